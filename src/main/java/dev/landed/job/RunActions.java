package dev.landed.job;

import dev.landed.base.Refusal;
import dev.landed.base.text.Words;
import dev.landed.store.Store;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an operator can do about runs. */
@Singleton
public final class RunActions {
    private static final int RUNS_CONSIDERED = 500;

    private final Store store;
    private final Supplier<? extends JobConfig> config;
    private final InstantSource clock;

    public RunActions(Store store, Supplier<? extends JobConfig> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    /** Gives a run that has ended one further attempt. Without an event, it is the job's newest that no success has overtaken. */
    public RunReport retry(String name, @Nullable String event, boolean force, String actor) {
        refuseExternal(config.get().requireJob(name), "retried");
        return act("retry", actor, (tx, lifecycle) -> {
            Run run = chosen(
                    tx,
                    name,
                    event,
                    List.of(RunState.FAILED, RunState.LOST, RunState.CANCELLED),
                    "failed, was lost or was cancelled",
                    one -> force || overtakenBy(tx, one).isEmpty());
            if (!run.state().ended()) {
                throw new Refusal(
                        Refusal.Kind.CONFLICT,
                        describe(run) + " is " + Words.of(run.state())
                                + ", and only one that has ended can be retried.");
            }
            Optional<String> against = ForceNeeded.toRetry(new JobSnapshot(tx, config.get(), clock.instant()), run);
            if (against.isPresent() && !force) {
                throw new Refusal(
                        Refusal.Kind.CONFLICT,
                        against.get() + " To retry it anyway: landed retry " + name + " --event "
                                + run.event().id() + " --force");
            }
            return lifecycle.retry(run, force);
        });
    }

    /** Stops a run. Without an event, it is the job's newest that has not ended. */
    public RunReport cancel(String name, @Nullable String event, String actor) {
        config.get().refuseIfReceiverFrozen(name);
        config.get().job(name).ifPresent(job -> refuseExternal(job, "cancelled"));
        return act("cancel", actor, (tx, lifecycle) -> {
            Run run = chosen(
                    tx,
                    name,
                    event,
                    List.of(RunState.WAITING, RunState.STARTING, RunState.RUNNING),
                    "is waiting or active",
                    any -> true);
            if (run.state().ended()) {
                throw new Refusal(
                        Refusal.Kind.CONFLICT, describe(run) + " has already ended, as " + Words.of(run.state()) + ".");
            }
            return lifecycle.cancel(run, actor);
        });
    }

    static Run stored(Tx tx, JobConfig config, String job, String event) {
        config.refuseIfReceiverFrozen(job);
        return new Runs(tx)
                .find(job, event)
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.UNKNOWN,
                        "Job " + config.requireJob(job).name() + " has no run for event " + event
                                + ". landed runs lists those that it has."));
    }

    private RunReport act(String what, String actor, BiFunction<Tx, RunLifecycle, Run> action) {
        JobConfig current = config.get();
        return store.write(tx -> {
            Instant now = clock.instant();
            Run run = action.apply(tx, new RunLifecycle(tx, current, now));
            tx.timeline()
                    .add(List.of(new Timeline.Entry(
                            run.event().subject(),
                            now,
                            what,
                            run.job() + " for " + run.event().id(),
                            actor)));
            return RunReport.of(
                    new JobSnapshot(tx, current, now),
                    new Runs(tx).at(run.position()).orElseThrow());
        });
    }

    private Optional<Run> overtakenBy(Tx tx, Run run) {
        return new Runs(tx).overtaking(config.get().requireJob(run.job()), run.event());
    }

    /** Without an event, the newest run in these states that fits. If none does, the newest, so that the refusal can say why. */
    private Run chosen(
            Tx tx, String job, @Nullable String event, List<RunState> states, String inWords, Predicate<Run> fits) {
        if (event != null) {
            return stored(tx, config.get(), job, event);
        }
        List<Run> newestFirst = states.stream()
                .flatMap(state ->
                        new Runs(tx).search(new RunSearch(job, null, null, state, null), RUNS_CONSIDERED).stream())
                .sorted(Comparator.comparingLong(Run::position).reversed())
                .toList();
        return newestFirst.stream()
                .filter(fits)
                .findFirst()
                .or(() -> newestFirst.stream().findFirst())
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.UNKNOWN,
                        "Job " + config.get().requireJob(job).name() + " has no run that " + inWords + "."));
    }

    public static void refuseExternal(Job job, String done) {
        if (job.kind() instanceof JobKind.External) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "Job " + job.name() + " is external, so Landed only records its runs. They must be " + done
                            + " where they are started.");
        }
    }

    private static String describe(Run run) {
        return "The run of " + run.job() + " for " + run.event().id();
    }
}
