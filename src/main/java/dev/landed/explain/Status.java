package dev.landed.explain;

import static java.util.stream.Collectors.joining;

import dev.landed.problem.Problem;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import dev.landed.trigger.State;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The whole daemon at a glance.
 *
 * @param problems the first hundred, with those that are alike as one
 * @param states how many subjects are in each state that has any
 * @param conditions how many are in each condition that has any, the worst first
 * @param triggers problems first
 * @param incidents the oldest of the {@code openIncidents}
 */
@Schema(name = "DaemonStatus")
public record Status(
        Instant at,
        String account,
        Severity severity,
        Knowledge knowledge,
        List<ProblemReport> problems,
        List<Fault> faults,
        List<ScopeStatus> scopes,
        Map<State, Integer> states,
        List<Count> conditions,
        List<TriggerStatus> triggers,
        int openIncidents,
        List<Incident> incidents,
        List<SubscriberStatus> subscribers,
        List<JobStatus> jobs) {

    /**
     * A problem that stops a whole part of the daemon.
     *
     * @param name the scope's, the subscriber's or the job's, a team's prefix, and otherwise empty
     * @param since null for the store, which cannot record its own failure
     */
    public record Fault(
            Source source, String name, @Nullable Instant since, String message) {
        static Optional<Fault> of(Problem problem) {
            Source source = switch (problem.kind()) {
                case STORE_REFUSES_WRITES -> Source.STORE;
                case UNREACHABLE -> Source.SCOPE;
                case SUBSCRIBER_FAILING, SUBSCRIBER_GONE -> Source.SUBSCRIBER;
                case HISTORY_FAILING -> Source.HISTORY;
                case STORE_SHORT_OF_SPACE -> Source.STORE_SIZE;
                case EDIT_REFUSED, RESTART_NEEDED -> Source.CONFIGURATION;
                case TEAM_BROKEN -> Source.TEAM;
                default -> null;
            };
            return source == null || problem.job() != null
                    ? Optional.empty()
                    : Optional.of(new Fault(
                            source, problem.name(), source == Source.STORE ? null : problem.since(), problem.detail()));
        }
    }

    public enum Source {
        STORE,
        SCOPE,
        SUBSCRIBER,
        JOB,
        HISTORY,
        STORE_SIZE,
        CONFIGURATION,
        TEAM
    }

    /**
     * What one statement reads.
     *
     * @param readAt when its last complete read began, or null if there has been none
     * @param overdue whether that is longer ago than polling and its timeout can account for
     */
    public record ScopeStatus(
            String name,
            @Nullable Instant readAt,
            boolean overdue,
            int tables,
            String cadence,
            @Nullable String fault) {}

    /** How many subjects are in a condition. */
    public record Count(Condition condition, int subjects) {
        /** {@code 1 stale, 30 waiting}. */
        public static String inWords(List<Count> counts) {
            return counts.stream()
                    .map(count -> count.subjects() + " " + count.condition().name())
                    .collect(joining(", "));
        }

        /** One count for each condition, the worst first. */
        static List<Count> sum(Stream<Count> counts) {
            Map<Condition, Integer> sums = new HashMap<>();
            counts.forEach(count -> sums.merge(count.condition(), count.subjects(), Integer::sum));
            return sums.entrySet().stream()
                    .sorted(Map.Entry.comparingByKey(Condition.WORST_FIRST))
                    .map(sum -> new Count(sum.getKey(), sum.getValue()))
                    .toList();
        }
    }

    /** A trigger, and how many of its subjects are in each state. {@code perTable} says that it has {@code each}. */
    public record TriggerStatus(
            String name,
            boolean perTable,
            Severity severity,
            Map<State, Integer> states,
            List<Count> conditions,
            Pauses.@Nullable Pause pause) {}

    /** A subscriber and its backlog. {@code oldestPending} is when the delivery that has waited longest was queued. */
    public record SubscriberStatus(
            String name,
            String destination,
            Severity severity,
            long pending,
            long parked,
            @Nullable Instant oldestPending,
            @Nullable Fault fault,
            Pauses.@Nullable Pause pause) {}
}
