package dev.landed.explain;

import dev.landed.config.Config;
import dev.landed.job.JobSnapshot;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One transaction's view of the daemon as a whole, which every answer starts from. */
public final class StoreSnapshot extends JobSnapshot {

    private final Config config;

    private final Optional<String> writeFailure;
    private final ScopeReads reads;
    private final SubjectRows rows;
    private @Nullable List<Problem> problems;
    private @Nullable Flags flags;

    public StoreSnapshot(Store store, Tx tx, Config config, Instant now) {
        this(store.writeFailure(), tx, config, now);
    }

    public StoreSnapshot(Optional<String> writeFailure, Tx tx, Config config, Instant now) {
        super(tx, config, now);
        this.config = config;
        this.writeFailure = writeFailure;
        reads = new ScopeReads(tx, config, writeFailure.isPresent(), now);
        rows = new SubjectRows(tx);
    }

    @Override
    public Config config() {
        return config;
    }

    ScopeReads reads() {
        return reads;
    }

    public SubjectRows rows() {
        return rows;
    }

    /** The one list of all that is wrong, with causes before their effects, and then the oldest first. */
    public List<Problem> problems() {
        if (problems == null) {
            problems = Stream.of(
                            writeFailure
                                    .map(why -> Problem.of(ProblemKind.STORE_REFUSES_WRITES, "", now(), why))
                                    .stream(),
                            Stream.of(Problem.of(ProblemKind.NO_LEADER, "", now(), ""))
                                    .filter(none -> !reads.led()),
                            new Problems(tx())
                                    .open().stream().filter(problem -> !TimedProblems.includes(problem.kind())),
                            new TimedProblems(this).lasting().stream())
                    .flatMap(some -> some)
                    .filter(problem -> problem.listed(now()))
                    .sorted(Comparator.comparing(Problem::kind).thenComparing(Problem::since))
                    .toList();
        }
        return problems;
    }

    /** The problem of the team whose name this is. */
    Optional<Problem> teamProblem(String name) {
        return config.teamOf(name).flatMap(team -> problem(ProblemKind.TEAM_BROKEN, team.prefix()));
    }

    /** The subject of this name, if its trigger is configured and has such subjects. */
    Optional<Subject> subject(String name) {
        return trigger(Subject.triggerOf(name))
                .filter(trigger -> trigger.perTable() == name.contains("/"))
                .map(trigger -> trigger.subjectNamed(name));
    }

    public Trigger requireTrigger(String name) {
        return trigger(name).orElseThrow(() -> UnknownTrigger.noTrigger(tx(), config, name));
    }

    Flags flags() {
        if (flags == null) {
            flags = new Flags(this);
        }
        return flags;
    }

    /** A pause and a resume hold from the moment they are stored, whether or not the leader has noticed. */
    State presentState(String subject, State stored) {
        if (config.frozen(subject)) {
            return State.BROKEN;
        }
        if (pause(Pauses.Kind.TRIGGER, Subject.triggerOf(subject)).isPresent()) {
            return State.PAUSED;
        }
        return stored == State.PAUSED ? State.WAITING : stored;
    }

    /** A stored state as {@link #presentState} corrects it. A subject that fires stays {@code waiting}, but its wait begins anew. */
    SubjectState present(SubjectState stored, Cursor cursor) {
        String name = stored.subject();
        State state = presentState(name, stored.state());
        if (state != stored.state()) {
            Instant since = pause(Pauses.Kind.TRIGGER, Subject.triggerOf(name))
                    .map(Pauses.Pause::since)
                    .orElse(now());
            if (config.frozen(name)) {
                since = teamProblem(name).map(Problem::since).orElse(now());
            }
            return new SubjectState(name, state, since, List.of());
        }
        Instant fired = cursor.lastEventAt();
        return state == State.WAITING && fired != null && fired.isAfter(stored.since())
                ? new SubjectState(name, state, fired, stored.blockers())
                : stored;
    }
}
