package dev.landed.event;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.landed.table.TableName;
import dev.landed.text.Words;
import dev.landed.time.UtcText;
import java.io.IOException;
import java.time.Instant;
import java.util.function.Function;

/** How the records of events are written as JSON, and read back. */
public final class EventJson {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .addModule(new SimpleModule()
                    .addSerializer(Instant.class, writing(EventJson::time))
                    .addDeserializer(Instant.class, reading(Instant::parse))
                    .addSerializer(TableName.class, writing(TableName::toString))
                    .addDeserializer(TableName.class, reading(TableName::parseStored))
                    .addSerializer(Enum.class, writing(constant -> Words.of((Enum<?>) constant)))
                    .setDeserializerModifier(new EnumsAsWords()))
            .build();

    private EventJson() {}

    /** A time as events give it: in UTC, with at least milliseconds. */
    public static String time(Instant time) {
        return UtcText.format(time);
    }

    static String write(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("An event cannot be written as JSON", e);
        }
    }

    static <T extends EventData> T readData(Event event, Class<T> type) {
        try {
            return JSON.readerFor(type).at("/data").readValue(event.body());
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("Stored event " + event.id() + " is damaged", e);
        }
    }

    private static <T> JsonSerializer<T> writing(Function<T, String> text) {
        return new JsonSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator json, SerializerProvider provider) throws IOException {
                json.writeString(text.apply(value));
            }
        };
    }

    private static <T> JsonDeserializer<T> reading(Function<String, T> parse) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser json, DeserializationContext context) throws IOException {
                return parse.apply(json.getText());
            }
        };
    }

    private static final class EnumsAsWords extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        @SuppressWarnings({"unchecked", "rawtypes"}) // Jackson calls this for enums alone, but its types cannot say so.
        public JsonDeserializer<?> modifyEnumDeserializer(
                DeserializationConfig config, JavaType type, BeanDescription bean, JsonDeserializer<?> standard) {
            return reading(word -> Words.parse((Class) type.getRawClass(), word));
        }
    }
}
