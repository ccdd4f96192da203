package dev.landed.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.explain.Explanation;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Schedule;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.Reply;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RootCauseTest extends OnCall {
    private static final String ERROR = "invalid identifier '<!channel> & co'";
    private static final String GOLD = "# warehouse\ntriggers: {gold: {each: ['db.gold.*'], fire-on: refresh}}";

    private SimulatedTable bronze;

    private void pipeline(int golds) {
        bronze = snowflake.create("db.raw.bronze").alter("target_lag", "DOWNSTREAM");
        snowflake.create("db.mid.silver").alter("target_lag", "DOWNSTREAM").reads("db.raw.bronze");
        List<SimulatedTable> tables = IntStream.range(0, golds)
                .mapToObj(i -> snowflake.create("db.gold.t" + i).reads("db.mid.silver"))
                .toList();
        tables.forEach(SimulatedTable::refresh);
        tables.forEach(table -> table.schedule(Schedule.every(MINUTE)));
    }

    @Test
    void thirtyTablesBelowBronzeAreOneAlertAndTheMissedDeadlineNamesTheSameCause() {
        pipeline(30);
        watch("""
                # warehouse
                triggers:
                  gold: {each: ['db.gold.*'], fire-on: refresh}
                  revenue: {tables: [db.gold.t0], cutoff: '09:10', deadline: '09:15'}
                jobs:
                  report: {triggers: [revenue], external: {}}
                """);
        bronze.breakWith(904, ERROR);
        pass(12);
        world.restart();
        pass(1);

        assertThat(world.events())
                .filteredOn(event -> event.at("/data/problem").asText().equals("stale"))
                .hasSize(30);
        assertThat(slack.messages())
                .singleElement()
                .asString()
                .contains(
                        "30 tables are ",
                        "because DB.RAW.BRONZE is suspended",
                        ERROR,
                        "DB.GOLD.T0, and 29 more tables like it: ")
                .contains("This holds up gold, revenue and report.", "DB.RAW.BRONZE → DB.MID.SILVER → DB.GOLD.T0")
                .contains(
                        "ALTER DYNAMIC TABLE DB.RAW.BRONZE RESUME",
                        "<https://landed.example.com/ops/why?name=DB.GOLD.T0|");
        assertThat(pagerDuty.pages()).singleElement().satisfies(page -> {
            assertThat(page.summary()).contains("DB.RAW.BRONZE is suspended", ERROR);
            assertThat(page.triggers()).hasSize(1);
        });
        assertThat(graphReads())
                .as("one as they are suspended, and one as they turn stale")
                .isEqualTo(2);

        pass(3);
        assertThat(told())
                .as("nothing starts the external job either")
                .containsExactlyInAnyOrder("unhealthy late", "unhealthy job-stuck");
        assertThat(alerts())
                .filteredOn(alert -> alert.at("/data/job").isNull())
                .singleElement()
                .satisfies(late -> {
                    assertThat(late.at("/data/problem").asText()).isEqualTo("late");
                    assertThat(late.at("/data/cause/table").asText()).isEqualTo("DB.RAW.BRONZE");
                    assertThat(late.at("/data/cause/message").asText()).isEqualTo(ERROR);
                    assertThat(late.at("/data/cause/query_id").asText()).isNotBlank();
                });
        assertThat(slack.messages())
                .filteredOn(message -> !message.contains("is stuck"))
                .hasSize(2)
                .last()
                .asString()
                .contains("revenue is late, because DB.RAW.BRONZE is suspended", "This holds up report.");
        assertThat(pagerDuty.pages())
                .filteredOn(page -> !page.summary().contains("is stuck"))
                .singleElement()
                .satisfies(page -> assertThat(page.triggers()).hasSize(2));
        Explanation why = world.why("revenue");
        assertThat(why.cause().steps())
                .containsExactly("DB.RAW.BRONZE", "DB.MID.SILVER", "DB.GOLD.T0", "revenue", "job report");
        assertThat(why.nextStep()).endsWith("ALTER DYNAMIC TABLE DB.RAW.BRONZE RESUME");

        bronze.repair().resume();
        pass(2);
        pass(1);
        assertThat(told()).containsExactly("unhealthy job-stuck", "unhealthy late", "recovered late");
        assertThat(slack.messages())
                .filteredOn(message -> !message.contains("is stuck"))
                .hasSize(3)
                .last()
                .asString()
                .contains("Recovered after", "DB.RAW.BRONZE");
        assertThat(pagerDuty.pages())
                .filteredOn(page -> !page.summary().contains("is stuck"))
                .singleElement()
                .matches(page -> !page.open());
        assertThat(world.why("revenue").cause()).isNull();
    }

    @Test
    void aSecondReadWaitsFiveMinutesThroughARestartAndNoAlertWaitsForIt() {
        pipeline(1);
        SimulatedTable other = filled("db.gold.other").schedule(Schedule.every(MINUTE));
        watch(GOLD);
        bronze.suspend();
        pass(1);
        assertThat(graphReads()).isEqualTo(1);

        other.suspend();
        world.restart();
        pass(1);
        assertThat(world.events("tables/DB.GOLD.OTHER"))
                .singleElement()
                .matches(event -> !event.get("data").has("cause"));
        world.restart();
        pass(3);
        assertThat(graphReads()).isEqualTo(1);

        pass(1);
        assertThat(graphReads()).isEqualTo(2);
        assertThat(world.why("db.gold.other").cause().root().table()).isEqualTo("DB.GOLD.OTHER");
        pass(6);
        long settled = graphReads();
        world.restart().run(Duration.ofMinutes(20), Duration.ofMinutes(2));
        assertThat(graphReads())
                .as("trouble that merely lasts wakes no warehouse")
                .isEqualTo(settled);
    }

    @Test
    void anAlertWaitsThirtySecondsForASlowReadAndNoLonger() {
        pipeline(1);
        world.letCallsLinger();
        watch(GOLD);
        snowflake.inject(Fault.slow(Duration.ofSeconds(45)).on("INPUTS"));
        bronze.suspend();
        world.read().jump(Duration.ofSeconds(29));
        assertThat(slack.messages()).isEmpty();

        world.jump(Duration.ofSeconds(1)).until(() -> slack.messages().size() == 1);
        assertThat(slack.messages().get(0)).doesNotContain("BRONZE");
        world.jump(Duration.ofSeconds(15))
                .until(() -> world.why("db.gold.t0").cause().root() != null);
    }

    @Test
    void aReadThatFailsDelaysNoAlertAndIsTriedAgain() {
        pipeline(2);
        watch(GOLD);
        snowflake.inject(Fault.error(606, "No active warehouse").on("INPUTS"));
        bronze.suspend();
        pass(1);

        assertThat(slack.messages())
                .singleElement()
                .asString()
                .contains("2 tables are suspended")
                .doesNotContain("BRONZE");
        assertThat(world.why("gold/db.gold.t0").cause().message()).startsWith("The root cause could not be read");

        snowflake.heal();
        pass(5);
        assertThat(world.why("gold/db.gold.t0").cause().root().table()).isEqualTo("DB.RAW.BRONZE");
        assertThat(pagerDuty.pages()).as("the same tables, now stale too").hasSize(1);
        assertThat(slack.messages()).hasSize(2).last().asString().contains("because DB.RAW.BRONZE is suspended");
    }

    @Test
    void whySaysWhenTheWalkEndedAtATableThatIsNotGranted() {
        pipeline(1);
        watch(GOLD);
        bronze.revoke().breakWith(904, ERROR);
        pass(7);

        assertThat(world.why("gold/db.gold.t0").cause().message())
                .contains("ended at DB.RAW.BRONZE, which is not granted");
        assertThat(slack.messages())
                .singleElement()
                .asString()
                .contains("MONITOR")
                .doesNotContain("because", ERROR);
    }

    @Test
    void whySaysWhenNoWarehouseIsNamed() {
        pipeline(1);
        watch("triggers: {gold: {each: ['db.gold.*'], fire-on: refresh}}");
        bronze.suspend();
        pass(6);

        assertThat(world.why("gold/db.gold.t0").cause().message()).startsWith("No warehouse is named");
        assertThat(slack.messages()).singleElement().asString().contains("DB.GOLD.T0 is suspended");
        assertThat(graphReads()).isZero();
    }

    @Test
    void aHealthSubscriberGetsWhatItGotBeforeAndAloneCostsNothingMore() {
        pipeline(1);
        world.configure("# warehouse\ntriggers: {gold: {tables: [{name: db.gold.t0, max-age: 2m}]}}");
        bronze.suspend();
        pass(20);
        assertThat(graphReads()).isZero();
        assertThat(world.store().<List<StoredEvent>>read(tx -> new Events(tx).latest(Long.MAX_VALUE, 100)))
                .extracting(stored -> stored.event().type())
                .containsOnly(Event.LANDED, Event.UNHEALTHY);
        assertThat(world.events("tables/DB.GOLD.T0").get(0).get("data").fieldNames())
                .toIterable()
                .containsExactly("table", "problem", "since", "data_timestamp", "triggers", "detail", "next_step");

        int before = world.events().size();
        world.configure("""
                # warehouse
                triggers: {gold: {tables: [{name: db.gold.t0, max-age: 2m}]}}
                subscribers: {console: {stdout: {}, events: [landed, health]}, chat: {slack: {url: '%s'}}}
                """.formatted(slack.receiver.url()));
        pass(1);
        assertThat(slack.messages()).singleElement().asString().contains("because DB.RAW.BRONZE is suspended");
        assertThat(world.events()).hasSize(before);
    }

    @Test
    void anOutageOfPagerDutyAndARestartKeepTheKeyAndTheOrder() {
        pipeline(2);
        watch(GOLD);
        // The trigger arrives, but its answer is lost.
        pagerDuty.receiver.answer(request -> {
            pagerDuty.answer(request);
            return Reply.status(503);
        });
        bronze.suspend();
        pass(1);
        world.restart();
        bronze.resume();
        pass(2);
        assertThat(pagerDuty.pages()).singleElement().matches(FakePagerDuty.Page::open);

        pagerDuty.receiver.answer(pagerDuty::answer);
        pass(2);
        assertThat(pagerDuty.pages()).singleElement().matches(page -> !page.open());

        bronze.suspend();
        pass(1);
        assertThat(pagerDuty.pages())
                .extracting(FakePagerDuty.Page::key)
                .hasSize(2)
                .doesNotHaveDuplicates();
    }
}
