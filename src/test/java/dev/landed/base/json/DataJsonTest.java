package dev.landed.base.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataJsonTest {
    @ParameterizedTest
    @CsvSource({
        "2026-05-07T09:00:00Z,           2026-05-07T09:00:00.000Z",
        "2026-05-07T09:00:00.12Z,        2026-05-07T09:00:00.120Z",
        "2026-05-07T09:00:00.123400Z,    2026-05-07T09:00:00.1234Z",
        "2026-05-07T09:00:00.000000001Z, 2026-05-07T09:00:00.000000001Z"
    })
    void aTimeHasAtLeastMilliseconds(Instant time, String text) throws JsonProcessingException {
        String json = DataJson.MAPPER.writeValueAsString(time);

        assertThat(json).isEqualTo('"' + text + '"');
        assertThat(DataJson.MAPPER.readValue(json, Instant.class)).isEqualTo(time);
    }
}
