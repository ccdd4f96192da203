package dev.landed.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.simulator.Fault;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartialFailureTest extends DoctorFixture {

    @Test
    void aStatementThatFailsAfterTheLoginIsNamedAndTheRestIsChecked() {
        snowflake.inject(Fault.error(2003).on("CURRENT_WAREHOUSE"));

        List<Check> checks = examine().checks();

        assertThat(checks)
                .extracting(Check::name, Check::status)
                .startsWith(
                        tuple("login", Check.Status.OK),
                        tuple("session", Check.Status.WARNING),
                        tuple("scope", Check.Status.OK),
                        tuple("visibility", Check.Status.FAILED));
        assertThat(checks.get(1).message()).contains("SELECT CURRENT_ROLE()", "002003");
        assertThat(checks.get(3).fix()).isNotEmpty().allMatch(grant -> grant.endsWith("TO ROLE \"MONITOR\";"));
    }

    @Test
    void aCommitTokenThatFailsIsBlamedOnItsTable() {
        snowflake.createPlainTable("db.s.events");
        snowflake.createView("db.s.broken", "db.s.events");
        snowflake.inject(Fault.error(2057).on("BROKEN"));
        triggers = "job: {tables: [{name: db.s.events, signal: commit}, {name: db.s.broken, signal: commit}]}";

        assertThat(onlyComplaint("table", Check.Status.FAILED).message()).contains("DB.S.BROKEN", "002057");
    }
}
