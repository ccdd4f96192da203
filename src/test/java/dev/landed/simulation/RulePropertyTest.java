package dev.landed.simulation;

import static dev.landed.simulation.Invariant.NEVER_EARLY;
import static dev.landed.simulation.Invariant.NEVER_LOST;
import static dev.landed.simulation.Invariant.ONE_STATE_ONE_ID;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.landed.config.Given;
import dev.landed.event.RunKey;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.testing.ManualClock;
import dev.landed.testing.World;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.CursorEntry;
import dev.landed.trigger.Decision;
import dev.landed.trigger.HistoryEvidence;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Rule;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TableChange;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The rule alone, under random policies and timelines. */
class RulePropertyTest {
    private static final List<TableName> TABLES =
            Stream.of("d.s.a", "d.s.b", "d.s.c").map(TableName::parse).toList();

    @Property(tries = 2_000, seed = "7")
    void itIsNeverEarlyGivesAStateOneIdAndAnnouncesEveryChangeInTheEnd(@ForAll long seed) {
        new Run(new Random(seed)).play();
    }

    private static final class Run {
        final Random random;
        final ManualClock clock = new ManualClock(World.START);
        final Truth truth = new Truth(clock, TABLES);
        final Map<TableName, TableState> readings = new HashMap<>();
        final Map<TableName, Version> told = new HashMap<>();
        final Set<String> ids = new HashSet<>();
        final Subject subject;
        Cursor cursor = Cursor.NONE;

        Run(Random random) {
            this.random = random;
            Policy policy = Given.policy("when: %s, fire-on: %s, min-interval: %s"
                    .formatted(
                            pick(List.of(Policy.When.values())),
                            pick(List.of(Policy.FireOn.values())),
                            random.nextBoolean() ? "5m" : "none"));
            List<Input> inputs = List.of(
                    Input.of(TABLES.get(0)),
                    Input.of(TABLES.get(1)),
                    new Input(TABLES.get(2), Signal.REFRESH, random.nextBoolean(), null, null, null));
            subject = Given.trigger("t", inputs, policy).subject();
        }

        void play() {
            for (int step = 0; step < 80; step++) {
                clock.advance(Duration.ofSeconds(1 + random.nextInt(90)));
                TableName table = pick(TABLES);
                switch (random.nextInt(24)) {
                    case 0 -> truth.replace(table);
                    case 1 -> truth.swapBack(table);
                    case 2, 3 -> truth.refresh(table, 1L);
                    case 4, 5 -> truth.refresh(table, 0L);
                    case 6, 7, 8 -> round(Duration.ofSeconds(random.nextInt(120)));
                    case 9 -> read(name -> new TableState.Unreachable("down"));
                    case 10 -> read(name -> name.equals(table) ? new TableState.Absent() : truth.read(name, false));
                    case 11, 12, 13, 14, 15, 16 -> read(name -> truth.read(name, false));
                    default -> truth.refresh(table, null);
                }
            }
            clock.advance(Duration.ofSeconds(1));
            truth.heal();
            for (int i = 0; i < 3; i++) {
                clock.advance(Duration.ofMinutes(10));
                read(name -> truth.read(name, false));
                round(Duration.ZERO);
            }
            NEVER_LOST.check(!truth.owes(subject, told), "%s was last told %s", subject, told);
        }

        void read(Function<TableName, TableState> source) {
            TABLES.forEach(name -> readings.put(name, source.apply(name)));
            decide();
        }

        void round(Duration lag) {
            for (TableName name : TABLES) {
                if (cursor.entries().get(name) instanceof CursorEntry.At mark
                        && readings.get(name).dataTimestamp().isPresent()) {
                    HistoryEvidence known = requireNonNullElse(
                            mark.evidence(),
                            HistoryEvidence.since(mark.table().dataTimestamp().orElseThrow()));
                    Instant seen = readings.get(name).dataTimestamp().orElseThrow();
                    cursor = cursor.with(
                            name, mark.with(known.after(truth.history(name, known.checkedThrough(), lag), seen)));
                }
            }
            if (!readings.isEmpty()) {
                decide();
            }
        }

        void decide() {
            if (!(Rule.decide(subject, cursor, input -> readings.get(input.name()), false, clock.instant())
                    instanceof Decision.Fire fire)) {
                return;
            }
            Map<TableName, Version> versions =
                    fire.tables().stream().collect(toMap(TableChange::name, TableChange::version));
            for (TableName name : TABLES) {
                NEVER_EARLY.check(
                        readings.get(name) instanceof TableState.Filled filled
                                && filled.version().equals(versions.get(name)),
                        "%s",
                        fire);
                told.put(name, versions.get(name));
            }
            ONE_STATE_ONE_ID.check(
                    ids.add(RunKey.of("t", versions, fire.reason(), fire.next().sequence())),
                    "%s has had its event",
                    fire);
            cursor = fire.next();
        }

        <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
