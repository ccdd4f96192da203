package dev.landed.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.landed.config.Config;
import dev.landed.delivery.Outbox;
import dev.landed.doctor.Forecast.Outlook;
import dev.landed.event.CloudEvents;
import dev.landed.simulator.SimulatedTable;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Decision;
import dev.landed.trigger.Rule;
import dev.landed.trigger.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ForecastTest extends DoctorFixture {
    private static final int CLOCK_READS = 144;

    private final SimulatedTable orders = snowflake.create("shop.gold.orders");

    @BeforeEach
    void fill() {
        orders.refresh();
        snowflake.create("shop.gold.hourly").alter("target_lag", "1 hour").refresh();
    }

    @Test
    void eventsFollowLagsAndRules() {
        snowflake.createPlainTable("shop.raw.log");
        triggers = """
                fast: {tables: [shop.gold.orders]},
                  any: {tables: [shop.gold.orders, shop.gold.hourly]},
                  all: {tables: [shop.gold.orders, shop.gold.hourly], when: all},
                  throttled: {tables: [shop.gold.orders], min-interval: 6h},
                  weekdays: {tables: [shop.gold.orders], cutoff: "0 */2 * * MON-FRI"},
                  nights: {tables: [shop.gold.orders], window: 22:00-06:00},
                  nightly: {tables: [shop.gold.orders], window: 22:00-06:00, cutoff: "0 * * * *"},
                  paced: {tables: [shop.gold.orders], min-interval: 6h, cutoff: "0 * * * *"},
                  required: {tables: [shop.gold.hourly], requires: [shop.gold.orders]},
                  commits: {tables: [{name: shop.raw.log, signal: commit}]}""";

        Forecast forecast = examine().forecast();

        assertThat(forecast.triggers())
                .extracting(Outlook::trigger, Outlook::eventsPerDay, Outlook::unscheduled)
                .containsExactly(
                        tuple("fast", 1800L, false),
                        tuple("any", 1828L, false),
                        tuple("all", 28L, false),
                        tuple("throttled", 4L, false),
                        tuple("weekdays", 9L, false),
                        tuple("nights", 601L, false),
                        tuple("nightly", 24L, false),
                        tuple("paced", 24L, false),
                        tuple("required", 28L, false),
                        tuple("commits", 0L, true));
        assertThat(forecast.statementsPerDay()).isEqualTo(2 * 5760 + CLOCK_READS);
        assertThat(forecast.creditsPerDay()).isZero();
    }

    @Test
    void historyCostsAMinuteOfWarehouseARound() {
        warehouse = "small_wh";
        triggers = "orders: {tables: [shop.gold.orders], fire-on: change}";
        Forecast hourly = examine().forecast();
        assertThat(hourly.statementsPerDay()).isEqualTo(5760 + 24 + CLOCK_READS);
        assertThat(hourly.creditsPerDay()).isCloseTo(0.4, withinPercentage(0.1));

        more = "poll: {history-interval: never}";
        assertThat(examine().forecast().creditsPerDay()).isZero();
    }

    @Test
    void aRoundOfManyRowsTakesSeveralStatements() {
        warehouse = "small_wh";
        IntStream.range(0, 500).forEach(i -> snowflake.create("shop.gold.t" + i).refresh());
        triggers = "gold: {each: 'shop.gold.*', fire-on: change}";

        // 65 minutes of 501 tables are about 41,000 rows.
        assertThat(examine().forecast().statementsPerDay()).isEqualTo(5760 + 24 * 5 + CLOCK_READS);
    }

    @Test
    void aScopeThatTakesSeveralStatementsIsCountedAndWarnedOf() {
        IntStream.range(0, 10_000).forEach(i -> snowflake.create("shop.s" + i % 500 + ".t" + i));
        triggers = "orders: {each: 'shop.*.orders', fire-on: refresh}, hourly: {tables: [shop.gold.hourly]}";

        Diagnosis diagnosis = examine();

        assertThat(diagnosis.forecast().statementsPerDay()).isEqualTo(2 * 5760 + CLOCK_READS);
        assertThat(diagnosis.checks())
                .filteredOn(check -> check.name().equals("scope") && check.status() == Check.Status.WARNING)
                .singleElement()
                .extracting(Check::message)
                .asString()
                .contains("each read takes 2: about 11,520 a day, where poll.interval allows for 5,760");
    }

    @Test
    void whatWouldFireNowFollowsFirstRunsAndTheGate() {
        snowflake.create("shop.gold.unfilled");
        triggers =
                "gold: {each: 'shop.gold.*', fire-on: refresh}, quiet: {tables: [shop.gold.orders], first-run: skip}";

        assertThat(examine().forecast().triggers())
                .extracting(Outlook::now)
                .containsExactly(Map.of("fire", 2L, "never-refreshed", 1L), Map.of("waiting", 1L));
    }

    @Test
    void whatWouldFireNowFollowsTheStoreOfARunningDaemon() {
        Config config = config().config();
        try (Store store = Store.open(config.store(), "acme-test", clock)) {
            Subject subject = config.triggers().get(0).subject();
            store.update(tx -> new Cursors(tx)
                    .save(Map.of(
                            "orders",
                            fire(subject, orders.dataTimestamp().orElseThrow()).next())));
            assertThat(now()).containsOnlyKeys("waiting");

            orders.refresh();
            assertThat(now()).containsOnlyKeys("fire");

            store.update(tx -> tx.pauses()
                    .add(Pauses.Kind.TRIGGER, "orders", new Pauses.Pause(clock.instant(), "oncall", null, null)));
            assertThat(now()).containsOnlyKeys("paused");
        }
    }

    @Test
    void storageIsCloseToWhatADayOfEventsTakes() throws IOException {
        Config config = config().config();
        Subject subject = config.triggers().get(0).subject();
        Forecast forecast = examine().forecast();
        Store.open(config.store(), "acme-test", clock).close();
        long empty = Files.size(folder.resolve("landed.db"));

        try (Store store = Store.open(config.store(), "acme-test", clock)) {
            CloudEvents events = new CloudEvents("acme-test");
            store.update(tx -> LongStream.range(0, forecast.eventsPerDay())
                    .mapToObj(i ->
                            events.landed(subject, fire(subject, clock.instant().plusSeconds(i)), clock.instant()))
                    .forEach(event -> new Outbox(tx)
                            .post(List.of(new Outbox.NewEvent(event, config.subscribers())), clock.instant())));
        }

        assertThat(forecast.bytesPerDay())
                .isCloseTo(Files.size(folder.resolve("landed.db")) - empty, withinPercentage(25));
        assertThat(forecast.bytesRetained()).isEqualTo(7 * forecast.bytesPerDay());
    }

    @Test
    void aForecastThatDoesNotFitMaxSizeIsAWarning() {
        more = "store: {max-size: 1GiB}";
        assertThat(examine().checks()).noneMatch(check -> check.message().contains("max-size"));

        more = "store: {max-size: 2.5MB}";
        assertThat(examine().checks())
                .filteredOn(check ->
                        check.status() == Check.Status.WARNING && check.name().equals("store"))
                .singleElement()
                .extracting(Check::message)
                .asString()
                .contains("7d of events may take", "store.max-size is 2.5 MB", "removed after about 1d");
    }

    private Map<String, Long> now() {
        return examine().forecast().triggers().get(0).now();
    }

    private Decision.Fire fire(Subject subject, Instant dataTimestamp) {
        var reading = new TableState.Filled(new Version.Refresh(orders.createdOn(), dataTimestamp), 1L, 64L);
        return (Decision.Fire) Rule.decide(subject, Cursor.NONE, input -> reading, false, clock.instant());
    }
}
