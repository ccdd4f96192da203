package dev.landed.job;

import static java.util.stream.Collectors.toSet;

import dev.landed.event.template.TemplateValues;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts, follows and cancels one job's attempts at one address. It never waits for the orchestrator. */
final class JobDriver {
    private static final int MOST_REQUESTS = 4;
    private static final Duration FASTEST_FOLLOW = Duration.ofSeconds(1);
    private static final Duration SLOWEST_FOLLOW = Duration.ofSeconds(30);

    /** An attempt's end is seen within this fraction of the time that it has run. */
    private static final int FOLLOWS_PER_AGE = 60;

    private static final Duration BETWEEN_LOOKS_TO_CANCEL = Duration.ofSeconds(5);
    private static final Duration BETWEEN_CANCELS = Duration.ofSeconds(30);

    private final Term term;
    private final RunWiring wiring;
    private final Queue<LauncherAnswer> arrived = new ConcurrentLinkedQueue<>();
    private final List<LauncherAnswer> unstored = new ArrayList<>();

    /** The runs that have a start or a cancel in flight. A run stays here until the answer has been stored. */
    private final Set<Long> busy = new HashSet<>();

    private final Map<String, Instant> cancelSent = new HashMap<>();
    private final Map<Long, Instant> lookedFor = new HashMap<>();
    private final FailedRuns failedRuns = new FailedRuns();
    private volatile FailedRuns.@Nullable Answer ofFailedRuns;
    private boolean askingForFailedRuns;
    private Job job;
    private Orchestrator orchestrator;
    private Launcher launcher;
    private LauncherFaults faults;
    private boolean following;
    private Instant followedAt = Instant.MIN;

    JobDriver(Job job, Orchestrator orchestrator, Term term, RunWiring wiring) {
        this.job = job;
        this.orchestrator = orchestrator;
        this.term = term;
        this.wiring = wiring;
        launcher = wiring.launchers().apply(orchestrator);
        faults = new LauncherFaults(wiring.random());
    }

    /** Follows an edit that kept the address. A new password may be the fix, so whatever failed is tried again at once. */
    void edit(Job edited, Orchestrator settings) {
        job = edited;
        if (!settings.equals(orchestrator)) {
            launcher.close();
            orchestrator = settings;
            launcher = wiring.launchers().apply(settings);
            faults = new LauncherFaults(wiring.random());
        }
    }

    /** After the clock was set back, when its waits would end too late. */
    void forgetWaits() {
        faults = new LauncherFaults(wiring.random());
        cancelSent.clear();
        lookedFor.clear();
    }

    /** Stores the answers that have arrived. */
    void settle(JobConfig config, Instant now) {
        for (LauncherAnswer answer = arrived.poll(); answer != null; answer = arrived.poll()) {
            faults.note(answer, now);
            unstored.add(answer);
        }
        if (unstored.stream()
                .anyMatch(answer -> answer instanceof LauncherAnswer.Start
                        || (answer instanceof LauncherAnswer.Follow follow
                                && !follow.changed().isEmpty()))) {
            term.update(tx -> unstored.forEach(answer -> answer.store(tx, new RunLifecycle(tx, config, now))));
            release(unstored);
        }
        for (LauncherAnswer answer : unstored) {
            if (answer instanceof LauncherAnswer.Start start) {
                busy.remove(start.run().position());
            } else if (answer instanceof LauncherAnswer.Cancel cancel) {
                busy.remove(cancel.run().position());
            } else {
                following = false;
            }
        }
        unstored.clear();
        settleFailedRuns(config, now);
    }

    /** Asks, when that is due, whether someone has started a failed run again. */
    void lookAtFailedRuns(Instant now) {
        List<Run> runs = askingForFailedRuns || !faults.mayFollow(now)
                ? List.of()
                : failedRuns.due(term, job.name(), orchestrator, now);
        if (!runs.isEmpty()) {
            Launcher asOfNow = launcher;
            askingForFailedRuns = true;
            wiring.calls().execute(() -> ofFailedRuns = Requests.lookAgain(asOfNow, runs));
        }
    }

    /** Sends what is due for the attempts that are active. */
    void attend(List<Run> active, JobConfig config, Instant now) {
        for (Run run : active) {
            if (!busy.contains(run.position()) && busy.size() < MOST_REQUESTS) {
                if (run.state() == RunState.STARTING) {
                    resume(run, config, now);
                } else if (run.attempt().stop() != null) {
                    cancel(run, now);
                }
            }
        }
        cancelSent
                .keySet()
                .retainAll(active.stream().map(run -> run.attempt().handle()).collect(toSet()));
        lookedFor.keySet().retainAll(active.stream().map(Run::position).collect(toSet()));
        List<Run> running =
                active.stream().filter(run -> run.state() == RunState.RUNNING).toList();
        if (!following && !running.isEmpty() && faults.mayFollow(now) && followIsDue(running, now)) {
            following = true;
            followedAt = now;
            send(asked -> Requests.follow(asked, running));
        }
    }

    /** Starts waiting runs, as far as there are slots. While starts fail, one at a time tries. */
    void startDue(JobConfig config, Instant now) {
        int room = (faults.startsFail() ? 1 : MOST_REQUESTS) - busy.size();
        if (room <= 0
                || !faults.mayStart(now)
                || term.read(tx -> Slots.startable(tx, config, job, now, room)).isEmpty()) {
            return;
        }
        record Begun(Run run, TemplateValues values) {}
        List<Begun> begun = term.write(tx -> Slots.startable(tx, config, job, now, room).stream()
                .map(run -> new RunLifecycle(tx, config, now).aboutToStart(run, orchestrator))
                .map(run -> new RunLifecycle(tx, config, now)
                        .keyed(run, job.key(run.event().id(), run.attempt().number())))
                .map(run -> new Begun(run, AttemptValues.of(tx, config, run)))
                .toList());
        begun.forEach(one -> start(one.run(), one.values(), true));
    }

    LauncherFaults faults() {
        return faults;
    }

    boolean idle() {
        return busy.isEmpty() && !following && !askingForFailedRuns;
    }

    void close() {
        launcher.close();
    }

    /** These requests hold up no run, so one that fails is no fault of the job. */
    private void settleFailedRuns(JobConfig config, Instant now) {
        FailedRuns.Answer answer = ofFailedRuns;
        if (answer != null) {
            faults.noteRetryAfter(answer.failure(), now);
            if (answer.hasNews()) {
                term.update(tx -> answer.store(tx, new RunLifecycle(tx, config, now)));
            }
            ofFailedRuns = null;
            askingForFailedRuns = false;
        }
    }

    private void release(List<LauncherAnswer> stored) {
        List<String> ended = stored.stream()
                .flatMap(answer -> answer instanceof LauncherAnswer.Follow follow
                        ? follow.found().stream()
                        : Stream.ofNullable(answer instanceof LauncherAnswer.Start start ? start.remote() : null))
                .filter(remote -> remote.runState().ended())
                .map(RemoteRun::handle)
                .toList();
        if (!ended.isEmpty()) {
            Launcher asOfNow = launcher;
            String name = job.name();
            wiring.calls().execute(() -> Requests.release(asOfNow, name, ended));
        }
    }

    /** The run is starting, and no request of ours is in flight: its answer was unclear, or went to another leader. */
    private void resume(Run run, JobConfig config, Instant now) {
        boolean stopping = run.attempt().stop() != null;
        boolean onlyLooks = orchestrator.findsByKey() && stopping;
        if (!(onlyLooks ? faults.mayAsk(now) : faults.mayStart(now))) {
            return;
        }
        // Where a run cannot be looked for, only a repeat of its start gives the handle by which to cancel it.
        if (!orchestrator.findsByKey() || (!stopping && term.read(tx -> Slots.mayRepeat(tx, config, run, now)))) {
            start(run, term.read(tx -> AttemptValues.of(tx, config, run)), false);
        } else if (!now.isBefore(lookedFor
                .getOrDefault(run.position(), Instant.MIN)
                .plus(stopping ? BETWEEN_LOOKS_TO_CANCEL : SLOWEST_FOLLOW))) {
            lookedFor.put(run.position(), now);
            busy.add(run.position());
            send(asked -> Requests.lookFor(asked, run));
        }
    }

    private void start(Run run, TemplateValues values, boolean first) {
        Job asOfNow = job;
        busy.add(run.position());
        send(asked -> Requests.start(asked, asOfNow, run, values, first));
    }

    private void cancel(Run run, Instant now) {
        String handle = run.attempt().handle();
        if (faults.mayAsk(now)
                && !now.isBefore(cancelSent.getOrDefault(handle, Instant.MIN).plus(BETWEEN_CANCELS))) {
            cancelSent.put(handle, now);
            busy.add(run.position());
            send(asked -> Requests.cancel(asked, run));
        }
    }

    private void send(Function<Launcher, LauncherAnswer> request) {
        Launcher asOfNow = launcher;
        wiring.calls().execute(() -> arrived.add(request.apply(asOfNow)));
    }

    /** A young attempt is looked at often, and so is one that was just told to stop. */
    private boolean followIsDue(List<Run> running, Instant now) {
        Instant latest = running.stream()
                .map(Run::attempt)
                .map(attempt -> attempt.stop() == null
                        ? attempt.startedAt()
                        : attempt.stop().at())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Duration byAge = Duration.between(latest, now).dividedBy(FOLLOWS_PER_AGE);
        Duration interval = Collections.min(List.of(Collections.max(List.of(byAge, FASTEST_FOLLOW)), SLOWEST_FOLLOW));
        return !now.isBefore(followedAt.plus(interval)) || now.isBefore(followedAt);
    }
}
