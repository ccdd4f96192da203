package dev.landed.event;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.landed.base.json.DataJson;

/** How the records of events are written as JSON, and read back. */
final class EventJson {
    private EventJson() {}

    static String write(Object value) {
        try {
            return DataJson.MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("An event cannot be written as JSON", e);
        }
    }

    static <T extends EventData> T readData(Event event, Class<T> type) {
        try {
            return DataJson.MAPPER.readerFor(type).at("/data").readValue(event.body());
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("Stored event " + event.id() + " is damaged", e);
        }
    }
}
