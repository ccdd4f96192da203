package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.cause.StoredCauses;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.FakeSlack;
import dev.landed.testing.InAWorld;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowValuesTest extends InAWorld {
    @Test
    void theValueThatARefreshFailedOnReachesNoMessageEventAnswerOrStoredCause() {
        SimulatedTable raw = snowflake.create("db.raw.payments");
        SimulatedTable gold = snowflake.create("db.gold.revenue").reads(raw.name());
        gold.refresh();
        try (var slack = new FakeSlack(world.clock);
                var pagerDuty = new FakePagerDuty()) {
            world.configure("""
                    # warehouse
                    triggers: {revenue: {tables: [db.gold.revenue], fire-on: refresh}}
                    subscribers:
                      console: {stdout: {}, events: [alerts]}
                      chat: {slack: {url: '%s'}}
                      pager: {%s}
                    """.formatted(slack.receiver.url(), pagerDuty.yaml()));
            world.jump(Duration.ofMinutes(1));
            raw.breakWith(100038, "Numeric value 'a.b@example.com' is not recognized")
                    .refresh();
            raw.suspend();
            world.run(Duration.ofMinutes(3), Duration.ofSeconds(30));

            var stored = world.store().read(tx -> new StoredCauses(tx).of(List.of(TableName.parse(gold.name()))));
            assertThat(List.<Object>of(
                            slack.messages(), pagerDuty.pages(), world.events(), world.why("revenue"), stored))
                    .allSatisfy(told -> assertThat(told.toString())
                            .contains("not a valid number (error 100038)")
                            .doesNotContain("a.b@example.com"));
        }
    }
}
