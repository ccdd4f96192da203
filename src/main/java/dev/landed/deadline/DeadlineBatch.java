package dev.landed.deadline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.landed.base.text.Phrases;
import dev.landed.poll.ScopePoller;
import dev.landed.problem.ProblemOutcome;
import dev.landed.snowflake.TableState;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Cutoffs;
import dev.landed.trigger.Input;
import dev.landed.trigger.Rule;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** One transaction of judging deadlines. It feeds {@link DeadlineRule} from the store, and stores what that finds. */
final class DeadlineBatch {
    private final Tx tx;
    private final Function<Input, TableState> readings;
    private final Map<Subject, List<DeadlineRule>> rules;
    private final Instant now;
    private final Map<JudgedTicks.Owner, Instant> stored;
    private final Map<JudgedTicks.Owner, List<MissedDeadline>> open;
    private final Map<String, Instant> cutoffSince;
    private final Map<String, Cursor> cursors;
    private final Set<String> paused;
    private final Map<JudgedTicks.Owner, Instant> moved = new HashMap<>();
    private final List<MissedDeadline> ended = new ArrayList<>();
    private final Result result = new Result(new ArrayList<>(), new HashMap<>(), new HashSet<>());

    /**
     * What was found.
     *
     * @param nextDue each subject's next deadline
     * @param unsettled the subjects that cannot be judged until their first read has ended, or refresh history has answered
     */
    record Result(List<MissedDeadline> missed, Map<String, Instant> nextDue, Set<String> unsettled) {}

    /** @param progressed the subjects whose open misses may have been served since they were last judged */
    DeadlineBatch(
            Tx tx,
            Function<Input, TableState> readings,
            Map<Subject, List<DeadlineRule>> rules,
            Set<String> progressed,
            Instant now) {
        this.tx = tx;
        this.readings = readings;
        this.rules = rules;
        this.now = now;
        List<String> names = rules.keySet().stream().map(Subject::name).toList();
        stored = new JudgedTicks(tx).through(names);
        open = new MissedDeadlines(tx)
                .open(names.stream().filter(progressed::contains).toList()).stream()
                        .collect(groupingBy(JudgedTicks.Owner::of));
        cutoffSince = new Cutoffs(tx)
                .since(rules.keySet().stream().map(Subject::trigger).toList(), now);
        cursors = new Cursors(tx).of(names);
        paused = tx.pauses().of(Pauses.Kind.TRIGGER).keySet();
    }

    Result judge() {
        rules.forEach((subject, own) -> own.forEach(rule -> judge(subject, rule)));
        new JudgedTicks(tx).save(moved);
        new MissedDeadlines(tx).end(ended, ProblemOutcome.RECOVERED);
        if (!result.missed().isEmpty()) {
            new MissedDeadlines(tx).add(result.missed());
            tx.timeline()
                    .add(result.missed().stream()
                            .map(missed -> new Timeline.Entry(missed.subject(), now, "late", describe(missed), null))
                            .toList());
        }
        return result;
    }

    static String describe(MissedDeadline missed) {
        return "The tick of " + Phrases.time(missed.tick()) + " had no "
                + (missed.job() == null ? "event" : "succeeded run of " + missed.job()) + " by "
                + Phrases.time(missed.dueAt()) + ".";
    }

    private void judge(Subject subject, DeadlineRule rule) {
        JudgedTicks.Owner owner = JudgedTicks.Owner.of(rule);
        List<MissedDeadline> late = open.getOrDefault(owner, List.of());
        // A subject, job or deadline that is new owes nothing for the ticks that have passed.
        Instant through = Collections.max(List.of(
                stored.getOrDefault(owner, now),
                requireNonNull(cutoffSince.get(subject.trigger().name()))));
        Instant due = rule.nextDue(through);
        boolean unsettled = !late.isEmpty() || !due.isAfter(now);
        // Until the first read has ended, nothing says whether the subject is merely unchanged.
        boolean read = subject.inputs().stream().map(readings).noneMatch(ScopePoller.UNREAD::equals);
        if (unsettled && read) {
            Instant oldest = late.isEmpty() ? through : late.get(0).tick();
            DeadlineRule.Judgement judgement = rule.judge(
                    through, late, new JudgedTicks(tx).served(rule, oldest), tick -> undecided(subject, tick), now);
            result.missed().addAll(judgement.missed());
            ended.addAll(judgement.ended());
            boolean stopped = judgement.through().equals(through);
            through = judgement.through();
            due = rule.nextDue(through);
            unsettled = stopped && !due.isAfter(now);
        }
        if (!through.equals(stored.get(owner))) {
            moved.put(owner, through);
        }
        if (unsettled) {
            result.unsettled().add(subject.name());
        }
        if (!unsettled || due.isAfter(now)) {
            result.nextDue().merge(subject.name(), due, BinaryOperator.minBy(Comparator.naturalOrder()));
        }
    }

    private boolean undecided(Subject subject, Instant tick) {
        Cursor cursor = cursors.getOrDefault(subject.name(), Cursor.NONE).fittedTo(subject, readings);
        return Rule.merelyUnchanged(
                subject, cursor, readings, paused.contains(subject.trigger().name()), tick, now);
    }
}
