package dev.landed.trigger;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.check.Quality;
import dev.landed.config.Given;
import dev.landed.snowflake.Refresh;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.trigger.Decision.Fire;
import dev.landed.trigger.Decision.Hold;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RuleTest {
    private static final Instant NOW = Instant.parse("2026-05-07T10:00:00Z");
    private static final TableName A = TableName.parse("db.s.a");
    private static final TableName B = TableName.parse("db.s.b");
    private static final TableName R = TableName.parse("db.s.r");

    private final Map<TableName, TableState> readings =
            new HashMap<>(Map.of(A, aged(20, 1), B, aged(20, 1), R, aged(20, 1)));
    private Subject subject = subject(Given.DEFAULT_POLICY, new Input(R, Signal.REFRESH, false, null, null, null));
    private Cursor cursor = Cursor.NONE;

    @Test
    void eachHoldYieldsToTheNextInTheOrderOfTheStates() {
        cursor = fire(NOW.minus(ofMinutes(10))).next().through(NOW.minus(ofMinutes(10)));
        subject = subject(
                Given.policy(
                        "when: all, fire-on: change, min-interval: 11m, max-skew: 1m, cutoff: 09:57, window: 10:02-11:00"),
                new Input(R, Signal.REFRESH, false, ofMinutes(5), 1L, null));
        List<State> states = new ArrayList<>();

        readings.put(R, new TableState.Unreachable("down"));
        readings.put(A, new TableState.Absent());
        readings.put(B, new TableState.Unfilled());
        states.add(((Hold) Rule.decide(subject, cursor, this::reading, true, NOW)).state());
        states.add(held(NOW, R));
        readings.put(R, aged(6, 0));
        states.add(held(NOW, A));
        readings.put(A, aged(21, 1));
        states.add(held(NOW, B));
        readings.put(B, aged(20, 1));
        states.add(held(NOW, A));
        readings.put(A, aged(3, 1));
        states.add(held(NOW, R));
        readings.put(R, aged(0, 0));
        states.add(held(NOW, R));
        readings.put(R, aged(0, 1));
        readings.put(A, aged(3, 0));
        states.add(held(NOW, A));
        readings.put(A, aged(3, 1));
        states.add(held(NOW, B));
        readings.put(B, aged(4, 1));
        states.add(held(NOW, B));
        readings.put(B, aged(1, 1));
        states.add(held(NOW));
        states.add(held(NOW.plus(ofMinutes(1))));
        Instant later = NOW.plus(ofMinutes(2));
        states.add(held(later, A, B));
        readings.put(B, aged(1, 2));
        states.add(held(later, A));
        readings.put(A, aged(2, 1));

        // The rule never gives BROKEN. That is the state of a subject whose deciding threw.
        assertThat(states).containsExactlyElementsOf(EnumSet.range(State.PAUSED, State.SKEWED));
        assertThat(fire(later).tables()).extracting(TableChange::changed).containsExactly(null, true, null);
    }

    @Test
    void aHoldSaysWhenTimeAloneMayEndOrChangeIt() {
        subject = subject(
                Given.policy("min-interval: 5m"), new Input(R, Signal.REFRESH, false, ofMinutes(30), null, null));
        cursor = fire(NOW).next();
        Instant tooOld = NOW.plus(ofMinutes(10)).plusNanos(1);
        assertThat(decide(NOW)).isEqualTo(new Hold(State.WAITING, List.of(A, B), Optional.of(tooOld)));
        assertThat(held(tooOld.minusNanos(1), A, B)).isEqualTo(State.WAITING);
        assertThat(held(tooOld, R)).isEqualTo(State.TOO_OLD);

        readings.put(A, aged(0, 1));
        assertThat(decide(NOW)).isEqualTo(new Hold(State.THROTTLED, List.of(), Optional.of(NOW.plus(ofMinutes(5)))));
    }

    @Test
    void aRowCountThatIsNotShownCannotPassAMinimum() {
        subject = subject(Given.DEFAULT_POLICY, new Input(R, Signal.REFRESH, false, null, 1L, null));
        readings.put(R, new TableState.Filled(aged(0, 0).version(), null, null));
        assertThat(held(NOW, R)).isEqualTo(State.TOO_FEW_ROWS);
    }

    @Test
    void changedIsFalseOnlyWhenHistoryProvesIt() {
        cursor = fire(NOW).next();
        Instant idle = NOW.minus(ofMinutes(5));
        HistoryEvidence once =
                HistoryEvidence.since(NOW.minus(ofMinutes(20))).after(List.of(new Refresh(idle, false)), idle);
        CursorEntry.At mark = (CursorEntry.At) cursor.entries().get(A);
        readings.put(A, aged(5, 1));

        cursor = cursor.with(A, mark.with(once));
        assertThat(fire(NOW).tables().get(0).changed()).isNull();
        cursor = cursor.with(A, mark.with(once.after(List.of(new Refresh(idle, false)), idle)));
        assertThat(fire(NOW).tables().get(0).changed()).isFalse();
    }

    @Test
    void aWriteThatShowHasYetToShowIsLeftForTheNextRound() {
        Instant seen = NOW.minusSeconds(48);
        List<Refresh> history = List.of(new Refresh(seen, false), new Refresh(NOW, true));
        HistoryEvidence early = HistoryEvidence.since(NOW.minus(ofMinutes(20))).after(history, seen);
        assertThat(early.wrote()).isFalse();
        assertThat(early.after(history, NOW).wrote()).isTrue();
    }

    @Test
    void aTokenThatFallsIsRestoredUntilItPassesTheHighest() {
        subject = Given.trigger("t", List.of(new Input(A, Signal.COMMIT, true, null, null, null)), Given.DEFAULT_POLICY)
                .subject();
        List<Reason> reasons = new ArrayList<>();
        for (long token : new long[] {5, 9, 5, 9, 10}) {
            readings.put(A, new TableState.Filled(new Version.Commit(BigInteger.valueOf(token)), null, null));
            Fire fire = fire(NOW);
            assertThat(fire.tables().get(0).replaced()).isFalse();
            reasons.add(fire.reason());
            cursor = fire.next();
        }
        assertThat(reasons)
                .containsExactly(Reason.FIRST_RUN, Reason.ADVANCED, Reason.RESTORED, Reason.RESTORED, Reason.ADVANCED);
    }

    private State held(Instant now, TableName... blockers) {
        Hold hold = (Hold) decide(now);
        assertThat(hold.blockers()).as("%s", hold.state()).containsExactly(blockers);
        return hold.state();
    }

    private Fire fire(Instant now) {
        return (Fire) decide(now);
    }

    private Decision decide(Instant now) {
        return Rule.decide(subject, cursor, this::reading, false, now);
    }

    private TableState reading(Input input) {
        return readings.get(input.name());
    }

    private static Subject subject(Policy policy, Input required) {
        return new Trigger(
                        "t",
                        List.of(required, Input.of(B), Input.of(A)),
                        List.of(),
                        List.of(),
                        policy,
                        new Quality(BigDecimal.TEN, false, false, List.of(), ofMinutes(10), null),
                        Map.of())
                .subject();
    }

    private static TableState.Filled aged(int minutes, long rows) {
        return new TableState.Filled(new Version.Refresh(Instant.EPOCH, NOW.minus(ofMinutes(minutes))), rows, 100L);
    }
}
