package dev.landed.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.nio.file.Path;

/** The JSON Schema of the events, which the Python package is tested against too. */
public final class EventSchema {
    private static final JsonSchema SCHEMA = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
            .getSchema(Path.of("config/event.schema.json").toUri());

    private EventSchema() {}

    public static void assertValid(JsonNode event) {
        assertThat(SCHEMA.validate(event)).as(event.toString()).isEmpty();
    }
}
