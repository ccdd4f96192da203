package dev.landed.event;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.config.Given;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.testing.EventSchema;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Decision;
import dev.landed.trigger.Input;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Rule;
import dev.landed.trigger.Subject;
import io.cloudevents.CloudEvent;
import io.cloudevents.jackson.JsonFormat;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CloudEventsTest {
    private static final Instant NOW = Instant.parse("2026-05-07T10:00:03.120456Z");
    private static final TableName ODD = TableName.parse("db.s.\"été 100%/*\"");
    private static final TableName PLAIN = TableName.parse("db.s.plain");

    private final CloudEvents events = new CloudEvents("myorg-myaccount");
    private final Subject subject = Given.trigger(
                    "gold",
                    List.of(new Input(PLAIN, Signal.COMMIT, false, null, null, null)),
                    List.of(TablePattern.parse("db.s.*")),
                    Given.DEFAULT_POLICY,
                    Map.of("team", "growth"))
            .subject(ODD);
    private final Map<TableName, Version> versions = Map.of(
            ODD,
                    new Version.Refresh(
                            Instant.parse("2026-01-02T08:00:00Z"), Instant.parse("2026-05-07T10:00:00.123456789Z")),
            PLAIN, new Version.Commit(new BigInteger("1778148000764000001")));
    private final Event event = events.landed(
            subject,
            (Decision.Fire) Rule.decide(
                    subject,
                    Cursor.NONE,
                    input -> new TableState.Filled(versions.get(input.name()), input.fires() ? 12L : null, null),
                    false,
                    NOW),
            NOW);

    @Test
    void theTextIsTheDocumentedOne() throws IOException {
        assertThat(event.body()).isEqualTo("""
                {"specversion":"1.0","id":"%1$s",\
                "source":"landed://myorg-myaccount/gold%%2FDB.S.%%22%%C3%%A9t%%C3%%A9%%20100%%25%%2F%%2A%%22",\
                "type":"refresh.landed.v1","subject":"gold/DB.S.\\"été 100%%/*\\"","time":"2026-05-07T10:00:03.120Z",\
                "sequence":"00000000000000000001","datacontenttype":"application/json",\
                "data":{"trigger":"gold","run_key":"%1$s","reason":"first-run","labels":{"team":"growth"},"tables":[\
                {"name":"DB.S.\\"été 100%%/*\\"","created_on":"2026-01-02T08:00:00.000Z","data_timestamp":"2026-05-07T10:00:00.123456789Z",\
                "previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":12},\
                {"name":"DB.S.PLAIN","commit_token":"1778148000764000001","created_on":null,"data_timestamp":null,\
                "previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":null}]}}\
                """.formatted(RunKey.of("gold", versions, Reason.FIRST_RUN, 1)));
        EventSchema.assertValid(new ObjectMapper().readTree(event.body()));
    }

    @Test
    void theOfficialSdkReadsIt() {
        CloudEvent read = new JsonFormat().deserialize(event.bytes());
        assertThat(read.getId()).isEqualTo(event.id());
        assertThat(read.getSource().getPath()).isEqualTo("/" + subject.name());
        assertThat(read.getExtension("sequence")).isEqualTo("00000000000000000001");
    }

    @Test
    void aRerunHashesTheOriginalVersionsWithItsOwnSequence() {
        Event rerun = events.rerun(events.rerun(event, 8, NOW), 9, NOW);
        assertThat(rerun.id()).isEqualTo(RunKey.of("gold", versions, Reason.RERUN, 9));
        assertThat(rerun.landedData().runKey()).isEqualTo(rerun.id());
    }
}
