package dev.landed.explain;

import dev.landed.config.Config;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.job.JobSnapshot;
import dev.landed.problem.Faults;
import dev.landed.problem.Incident;
import dev.landed.problem.Incidents;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One transaction's view of the daemon as a whole, which every answer starts from. */
public final class StoreSnapshot extends JobSnapshot {

    private final Config config;

    private final List<Status.Fault> faults = new ArrayList<>();

    private final ScopeReads reads;

    private @Nullable List<Incident> incidents;
    private @Nullable Flags flags;
    private @Nullable List<MissedDeadline> openMisses;

    public StoreSnapshot(Store store, Tx tx, Config config, Instant now) {
        this(store.writeFailure(), tx, config, now);
    }

    public StoreSnapshot(Optional<String> writeFailure, Tx tx, Config config, Instant now) {
        super(tx, config, now);
        this.config = config;
        writeFailure.ifPresent(message -> faults.add(new Status.Fault(Status.Source.STORE, "", null, message)));
        for (Faults.Fault fault : storedFaults()) {
            faults.add(new Status.Fault(source(fault.kind()), fault.name(), fault.since(), fault.message()));
        }
        reads = new ScopeReads(tx, config, faults, now);
    }

    @Override
    public Config config() {
        return config;
    }

    ScopeReads reads() {
        return reads;
    }

    /** The missed deadlines whose tick has still not been served. */
    List<MissedDeadline> openMisses() {
        if (openMisses == null) {
            openMisses = new MissedDeadlines(tx()).open();
        }
        return openMisses;
    }

    List<Status.Fault> faults() {
        return List.copyOf(faults);
    }

    public Optional<Status.Fault> fault(Status.Source source, String name) {
        return faults.stream()
                .filter(fault -> fault.source() == source && fault.name().equals(name))
                .findFirst();
    }

    /** The fault of the team whose name this is. */
    public Optional<Status.Fault> teamFault(String name) {
        return config.teamOf(name).flatMap(team -> fault(Status.Source.TEAM, team.prefix()));
    }

    public Trigger requireTrigger(String name) {
        return trigger(name).orElseThrow(() -> UnknownTrigger.noTrigger(tx(), config, name));
    }

    List<Incident> incidents() {
        if (incidents == null) {
            incidents = new Incidents(tx()).all();
        }
        return incidents;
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
                since = teamFault(name).map(Status.Fault::since).orElse(now());
            }
            return new SubjectState(name, state, since, List.of());
        }
        Instant fired = cursor.lastEventAt();
        return state == State.WAITING && fired != null && fired.isAfter(stored.since())
                ? new SubjectState(name, state, fired, stored.blockers())
                : stored;
    }

    private static Status.Source source(Faults.Kind kind) {
        return switch (kind) {
            case SCOPE -> Status.Source.SCOPE;
            case SUBSCRIBER -> Status.Source.SUBSCRIBER;
            case JOB -> Status.Source.JOB;
            case STORE_SIZE -> Status.Source.STORE_SIZE;
            case HISTORY -> Status.Source.HISTORY;
            case CONFIGURATION -> Status.Source.CONFIGURATION;
            case TEAM -> Status.Source.TEAM;
        };
    }
}
