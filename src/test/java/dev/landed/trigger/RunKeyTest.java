package dev.landed.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.base.text.Words;
import dev.landed.event.RunKey;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.Version;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunKeyTest {

    static Stream<JsonNode> vectors() throws IOException {
        return new ObjectMapper()
                .readTree(RunKeyTest.class.getResource("/run-key-vectors.json").openStream())
                .valueStream();
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void matchesThePublishedVectors(JsonNode vector) {
        Map<TableName, Version> versions = new LinkedHashMap<>();
        for (JsonNode table : vector.get("tables")) {
            versions.put(
                    TableName.parse(table.get("name").asText()),
                    table.has("commit_token")
                            ? new Version.Commit(
                                    new BigInteger(table.get("commit_token").asText()))
                            : new Version.Refresh(
                                    Instant.parse(table.get("created_on").asText()),
                                    Instant.parse(table.get("data_timestamp").asText())));
        }
        Reason reason = Words.parse(Reason.class, vector.path("reason").asText("advanced"));
        assertThat(RunKey.of(
                        vector.get("trigger").asText(),
                        versions,
                        vector.has("interval")
                                ? new Interval(
                                        Instant.parse(
                                                vector.at("/interval/start").asText()),
                                        Instant.parse(vector.at("/interval/end").asText()))
                                : null,
                        reason,
                        vector.path("sequence").asLong(99)))
                .isEqualTo(vector.get("run_key").asText());
    }

    @Test
    void tablesSortByUtf8AndNotByUtf16() {
        TableName fullWidth = new TableName("D", "S", "Ａ");
        TableName duck = new TableName("D", "S", "🦆");
        assertThat(Stream.of(duck, fullWidth).sorted()).containsExactly(fullWidth, duck);
    }
}
