package dev.landed.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.FakeSlack;
import dev.landed.testing.InAWorld;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The recipe's night, on a clock that the test moves. */
class DeadlineRecipeTest extends InAWorld {
    private static final Duration STEP = Duration.ofMinutes(1);

    @Test
    void slackAndPagerDutyAreToldWhatThePageShows() throws IOException {
        Page page = Page.named("recipes/deadline-alerts");
        world.clock.advance(Duration.ofHours(12).plusMinutes(30)); // 23:30 in Berlin
        SimulatedTable payments = snowflake.create("shop.raw.payments");
        snowflake.create("shop.core.sales").reads(payments.name());
        SimulatedTable revenue =
                snowflake.create("shop.marts.revenue").reads("shop.core.sales").alter("target_lag", "12 hours");
        revenue.refresh();
        try (var slack = new FakeSlack(world.clock);
                var pagerDuty = new FakePagerDuty()) {
            world.configure(page.file("landed.yaml")
                    .replaceFirst("(?s)snowflake:.*?\n(?=\\S)", "# warehouse\n")
                    .replace("${ONCALL_TOKEN}", "o".repeat(48))
                    .replace("${SLACK_WEBHOOK}", slack.receiver.url())
                    .replace(
                            "pagerduty: {routing-key: \"${PAGERDUTY_KEY}\"",
                            pagerDuty.yaml().replaceFirst("}$", "")));
            runTheReport();

            payments.breakWith(100038, "Numeric value 'n/a' is not recognized");
            world.jump(Duration.ofMinutes(40));
            revenue.refresh();
            world.run(Duration.ofHours(7), Duration.ofMinutes(10));
            payments.repair();
            revenue.refresh();
            world.run(STEP, STEP);
            runTheReport();
            world.run(STEP.multipliedBy(3), STEP);

            String inSlack = String.join("\n\n", slack.messages());
            String inPagerDuty =
                    pagerDuty.pages().stream().map(FakePagerDuty.Page::summary).collect(joining("\n"));
            List<String> shown = page.blocks().stream()
                    .filter(block -> block.language().equals("text"))
                    .map(Page.Block::text)
                    .toList();
            assertThat(inSlack).matches(text -> ShownOutput.matches(shown.get(0), text), "as the page shows");
            assertThat(inPagerDuty).matches(text -> ShownOutput.matches(shown.get(1), text), "as the page shows");
            assertThat(pagerDuty.pages()).singleElement().matches(incident -> !incident.open(), "resolved");
        }
    }

    private void runTheReport() {
        Claims.Claim claim = world.claims().claim("report", "worker").orElseThrow();
        for (RunState state : List.of(RunState.RUNNING, RunState.SUCCEEDED)) {
            world.reports()
                    .take(new Reports.Report("report", claim.event(), state, claim.key(), "worker", true, "", ""));
        }
    }
}
