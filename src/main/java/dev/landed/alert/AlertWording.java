package dev.landed.alert;

import dev.landed.config.Config;
import dev.landed.config.HttpSettings;
import dev.landed.delivery.Recipients;
import dev.landed.delivery.Subscriber;
import dev.landed.event.AlertData;
import dev.landed.event.DaemonData;
import dev.landed.event.HealthData;
import dev.landed.event.ProblemData;
import dev.landed.explain.ProblemAdvice;
import dev.landed.explain.StoreSnapshot;
import dev.landed.job.Job;
import dev.landed.job.JobOrder;
import dev.landed.poll.ScopePollers;
import dev.landed.problem.Advice;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.TableName;
import dev.landed.stage.WatchList;
import dev.landed.store.Tx;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes what an alert's event says, from a problem and the store as it is now. */
final class AlertWording {
    private final StoreSnapshot snapshot;
    private final Config config;
    private final WatchList watchList;
    private final ScopePollers pollers;
    private final ProblemAdvice advice;
    private final Map<List<String>, List<String>> heldUp = new HashMap<>();

    AlertWording(Tx tx, Config config, WatchList watchList, ScopePollers pollers, Instant now) {
        this.config = config;
        this.watchList = watchList;
        this.pollers = pollers;
        snapshot = new StoreSnapshot(Optional.empty(), tx, config, now);
        advice = new ProblemAdvice(snapshot);
    }

    ProblemAdvice advice() {
        return advice;
    }

    ProblemData of(Problem problem) {
        Advice words = advice.of(problem);
        RootCause cause = advice.cause(problem).orElse(null);
        HttpSettings http = config.http();
        if (problem.kind().ofHealth()) {
            TableName table = problem.kind() == ProblemKind.UNREACHABLE ? null : problem.table();
            return new HealthData(
                    table,
                    problem.kind(),
                    problem.since(),
                    table == null ? null : snapshot.rows().dataTimestamp(table),
                    triggers(problem),
                    problem.detail(),
                    words.nextStep(),
                    cause,
                    table == null ? null : http.linkTo(table),
                    null);
        }
        if (problem.kind().about() != ProblemKind.About.SUBJECT) {
            return new DaemonData(
                    problem.kind(),
                    problem.kind().about(),
                    problem.name(),
                    problem.since(),
                    words.message(),
                    words.nextStep(),
                    http.publicUrl(),
                    null);
        }
        String trigger = Subject.triggerOf(problem.name());
        return new AlertData(
                trigger,
                problem.name(),
                problem.kind(),
                problem.job(),
                problem.key().cutoff(),
                problem.since(),
                new TreeMap<>(snapshot.trigger(trigger).map(Trigger::labels).orElse(Map.of())),
                holdsUp(problem),
                words.message(),
                words.nextStep(),
                cause,
                http.linkTo(problem.name()),
                null);
    }

    boolean follows(Subscriber subscriber, Problem problem) {
        return Recipients.follows(subscriber, problem.kind(), problem.name(), triggers(problem));
    }

    /** For a table or a scope, its triggers and their jobs. For a subject, its jobs, or those that come after the one at fault. */
    List<String> holdsUp(Problem problem) {
        List<String> triggers = triggers(problem);
        if (problem.kind().about() != ProblemKind.About.SUBJECT) {
            return Stream.concat(
                            triggers.stream(), triggers.stream().flatMap(trigger -> jobsAfter("", trigger).stream()))
                    .toList();
        }
        return jobsAfter(problem.key().job(), triggers.get(0));
    }

    private List<String> jobsAfter(String job, String trigger) {
        return heldUp.computeIfAbsent(
                List.of(job, trigger),
                first -> job.isEmpty()
                        ? config.jobsOf(trigger).stream().map(Job::name).toList()
                        : JobOrder.after(job, config.jobsOf(trigger)));
    }

    private List<String> triggers(Problem problem) {
        return switch (problem.kind().about()) {
            case SUBJECT -> List.of(Subject.triggerOf(problem.name()));
            case TABLE -> watchList.triggersOf(problem.table());
            case SCOPE ->
                config.triggers().stream()
                        .filter(trigger -> pollers.of(trigger)
                                .anyMatch(poller -> poller.name().equals(problem.name())))
                        .map(Trigger::name)
                        .sorted()
                        .toList();
            case DAEMON, TEAM, JOB, SUBSCRIBER -> List.of();
        };
    }
}
