package dev.landed.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import dev.landed.trigger.Input;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The list of problems as each subject sees it. This decides how much attention a subject needs, for every answer alike. */
final class Flags {
    private static final Map<State, Condition> OF_STATES = Stream.of(State.values())
            .collect(toMap(state -> state, state -> new Condition(Words.of(state), state.severity())));

    private final StoreSnapshot snapshot;
    private final Map<String, List<Problem>> bySubject;
    private final Map<String, List<Problem>> byTable;
    private final DeliveryNotes deliveries;
    private final boolean allCurrent;
    private final Map<String, List<Flag>> ofTriggers = new HashMap<>();

    Flags(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
        bySubject = byName(ProblemKind.About.SUBJECT);
        byTable = byName(ProblemKind.About.TABLE);
        deliveries = new DeliveryNotes(snapshot);
        allCurrent = snapshot.reads().current(snapshot.reads().all());
    }

    /** The flags of a subject, or those that an {@code each} trigger gives all of its subjects. */
    List<Flag> of(String subject, State state) {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        flags.addAll(ofTriggers.computeIfAbsent(Subject.triggerOf(subject), this::ofTrigger));
        flags.addAll(deliveries.flags(subject));
        for (List<Problem> problems : List.of(bySubject.getOrDefault(subject, List.of()), ofOwnTable(subject))) {
            problems.forEach(problem -> flag(problem, state).ifPresent(flags::add));
        }
        if (!allCurrent && outOfDate(Subject.tableOf(subject).stream().map(Input::of))) {
            flags.add(Flag.OUT_OF_DATE);
        }
        return List.copyOf(flags);
    }

    /** The subject's state, unless a flag is worse than that. */
    Condition condition(String subject, State state) {
        Condition worst = requireNonNull(OF_STATES.get(state));
        for (Flag flag : of(subject, state)) {
            if (flag.severity().compareTo(worst.severity()) < 0) {
                worst = new Condition(Words.of(flag), flag.severity());
            }
        }
        return worst;
    }

    Stream<Problem> tableProblems(String subject) {
        return Stream.concat(ofNamedTables(Subject.triggerOf(subject)), ofOwnTable(subject).stream());
    }

    DeliveryNotes deliveries() {
        return deliveries;
    }

    /** Empty if the state says it already. */
    static Optional<Flag> flag(Problem problem, State state) {
        boolean shown = state.severity() == Severity.PROBLEM;
        return Optional.ofNullable(
                        switch (problem.kind()) {
                            case NOT_VISIBLE -> Flag.NOT_VISIBLE;
                            case SUSPENDED -> Flag.SUSPENDED;
                            case STALE -> Flag.STALE;
                            case CHECK_FAILED ->
                                shown ? null : state == State.CHECKING ? Flag.RECHECKING : Flag.CHECK_FAILED;
                            case HELD -> shown ? null : state == State.CHECKING ? Flag.RECHECKING : Flag.CHECK_ERROR;
                            case SKEWED -> Flag.SKEWED;
                            case JOB_STUCK -> Flag.JOB_STUCK;
                            case JOB_FAILED -> Flag.JOB_FAILED;
                            case LATE -> problem.job() == null ? Flag.LATE : Flag.JOB_LATE;
                            default -> null;
                        })
                .filter(flag -> state != State.PAUSED
                        || (problem.kind() != ProblemKind.HELD && problem.kind() != ProblemKind.CHECK_FAILED));
    }

    private List<Flag> ofTrigger(String name) {
        List<Flag> flags = new ArrayList<>();
        ofNamedTables(name).forEach(problem -> flag(problem, State.WAITING).ifPresent(flags::add));
        if (!allCurrent && outOfDate(inputs(name))) {
            flags.add(Flag.OUT_OF_DATE);
        }
        if (snapshot.config().jobs().stream()
                .anyMatch(job -> snapshot.pause(Pauses.Kind.JOB, job.name()).isPresent() && job.follows(name))) {
            flags.add(Flag.JOB_PAUSED);
        }
        return flags;
    }

    private Stream<Problem> ofNamedTables(String trigger) {
        return inputs(trigger)
                .flatMap(input -> byTable.getOrDefault(input.name().toString(), List.of()).stream());
    }

    private List<Problem> ofOwnTable(String subject) {
        return byTable.getOrDefault(subject.substring(subject.indexOf('/') + 1), List.of());
    }

    private Stream<Input> inputs(String trigger) {
        return snapshot.trigger(trigger).stream().flatMap(known -> known.inputs().stream());
    }

    /** What was well at the last read may not be now. */
    private boolean outOfDate(Stream<Input> inputs) {
        return !snapshot.reads()
                .current(inputs.flatMap(input -> snapshot.reads().scopeOf(input, null).stream())
                        .toList());
    }

    private Map<String, List<Problem>> byName(ProblemKind.About about) {
        return snapshot.problems().stream()
                .filter(problem -> problem.kind().about() == about)
                .collect(groupingBy(Problem::name));
    }
}
