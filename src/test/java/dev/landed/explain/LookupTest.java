package dev.landed.explain;

import static dev.landed.base.Refusal.Kind.INVALID;
import static dev.landed.base.Refusal.Kind.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.World;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Finding things by name: near misses, pages of events, and a table's freshness. */
class LookupTest extends Asking {
    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t").alter("target_lag", "1 hour");
    }

    @Test
    void aNameThatIsWrongGetsTheNearestRightOne() {
        filled("db.s.orders");
        world.configure(
                "triggers: {nightly: {tables: [db.s.t]}, gold: {each: db.s.o*, exclude: [db.s.old], fire-on: refresh}}");

        assertRefused(() -> why("nigthly"), UNKNOWN, "Did you mean nightly?");
        assertRefused(() -> why("gold/db.s.order"), UNKNOWN, "Did you mean gold/DB.S.ORDERS?");
        assertRefused(() -> why("db.s.roders"), UNKNOWN, "Did you mean DB.S.ORDERS?");
        assertRefused(() -> why("db.s.old"), UNKNOWN, "excluded");
        assertRefused(() -> why("nightly/db.s.t"), UNKNOWN, "has one subject");
        assertRefused(() -> why("s.t"), INVALID, "three parts");
        assertRefused(() -> why("scopes/DB.S"), INVALID, "landed status");
        assertRefused(() -> why(" "), INVALID, "Name a trigger");
    }

    @Test
    void eventsArePagedWithoutAGapWhileNewOnesArrive() {
        world.configure("triggers: {job: {tables: [db.s.t]}, gold: {each: db.s.*, fire-on: refresh}}");
        for (int i = 0; i < 3; i++) {
            world.read();
            table.refresh();
        }
        world.read();
        List<String> stored = new ArrayList<>(world.events("gold/DB.S.T").stream()
                .map(event -> event.get("id").asText())
                .toList());
        Collections.reverse(stored);

        EventPage first = explanations().events("gold", null, 2);
        table.refresh();
        world.read();
        EventPage second = explanations().events("gold/db.s.t", first.next(), 2);

        assertThat(Stream.of(first, second).flatMap(page -> page.events().stream()))
                .extracting(EventReport::id)
                .isEqualTo(stored);
        assertThat(second.next()).isNull();
        assertThat(explanations().events(null, null, 50).events()).hasSize(10);
        assertRefused(() -> explanations().events("jbo", null, 1), UNKNOWN, "Did you mean job?");
    }

    @Test
    void aTableIsFreshOnlyFromItsDataTimestampBack() {
        snowflake.createPlainTable("db.s.plain").write();
        snowflake.create("db.s.unfilled");
        world.configure("triggers: {job: {tables: [db.s.t, db.s.unfilled, {name: db.s.plain, signal: commit}]}}")
                .read();

        assertThat(explanations().freshness("db.s.t", World.START).reached()).isTrue();
        assertThat(explanations().freshness("db.s.t", World.START.plusNanos(1)).reached())
                .isFalse();
        assertThat(explanations().freshness("db.s.unfilled", Instant.EPOCH).reached())
                .isFalse();
        assertRefused(() -> explanations().freshness("db.s.plain", World.START), INVALID, "signal: commit");
        assertRefused(() -> explanations().freshness("job", World.START), INVALID, "job is a trigger", "DB.S.T");
        assertRefused(() -> explanations().freshness("job/db.s.t", World.START), INVALID, "is a subject", "DB.S.T.");
        assertRefused(() -> explanations().freshness("some-job", World.START), INVALID, "a table's whole name");
        assertRefused(() -> explanations().freshness("db.other.elsewhere", World.START), UNKNOWN, "No trigger watches");
    }
}
