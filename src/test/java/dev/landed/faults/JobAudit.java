package dev.landed.faults;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.testing.Envelope;
import dev.landed.testing.StoreReader.StoredAttempt;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one job's orchestrator or workers did, against the stored events and attempts.
 *
 * @param startedTwice executions of an event that were not the next attempt after a failure
 * @param overlaps those that began while all slots were taken, or while their subject had another
 * @param outOfOrder those for an older event than their subject's previous one
 * @param tooSoon those that began before the job that this one comes after had succeeded for their event
 * @param misrecorded attempts that were done and not stored, stored and not done, or stored with another outcome
 * @param unfinished events that are owed a success and have none
 */
record JobAudit(
        Promise job,
        int executions,
        int startedTwice,
        int overlaps,
        int outOfOrder,
        int tooSoon,
        int misrecorded,
        int unfinished,
        Waits waits) {

    /**
     * What a job's configuration promises.
     *
     * @param everyEvent whether it has {@code catch-up: all}
     * @param after the job that it comes after, or null
     */
    record Promise(String name, int concurrency, boolean everyEvent, String after) {}

    /** The events are those of the job's triggers, oldest first. The executions and attempts are of all jobs. */
    static JobAudit of(Promise job, List<Envelope> events, List<Execution> done, List<StoredAttempt> stored) {
        Map<String, Envelope> byId = events.stream().collect(toMap(Envelope::id, event -> event));
        // One for an event that the job was never given counts as misrecorded.
        List<Execution> own = executionsOf(job.name(), done)
                .filter(execution -> byId.containsKey(execution.event()))
                .sorted(Comparator.comparing(Execution::start))
                .toList();
        List<Waits.Turn> turns = own.stream()
                .map(execution -> new Waits.Turn(byId.get(execution.event()), execution.start(), execution.end()))
                .toList();
        return new JobAudit(
                job,
                own.size(),
                startedTwice(own),
                overlaps(turns, job.concurrency()),
                outOfOrder(turns),
                job.after() == null ? 0 : tooSoon(own, successes(job.after(), done)),
                misrecorded(job.name(), done, stored),
                unfinished(job, events, successes(job.name(), done).keySet()),
                Waits.of(events, turns));
    }

    /** With a backlog, or a wait for another job, subjects go in the order of their runs and not in turns. */
    boolean takesTurns() {
        return !job.everyEvent() && job.after() == null;
    }

    boolean passed() {
        return startedTwice + overlaps + outOfOrder + tooSoon + misrecorded + unfinished == 0
                && waits.shortEnough()
                && (waits.fair() || !takesTurns());
    }

    private static int startedTwice(List<Execution> executions) {
        Map<String, Execution> last = new HashMap<>();
        int count = 0;
        for (Execution execution : executions) {
            Execution previous = last.put(execution.event(), execution);
            boolean next = previous == null
                    ? execution.attempt() == 1
                    : !previous.succeeded() && execution.attempt() == previous.attempt() + 1;
            count += next ? 0 : 1;
        }
        return count;
    }

    private static int overlaps(List<Waits.Turn> turns, int concurrency) {
        List<Waits.Turn> active = new ArrayList<>();
        int count = 0;
        for (Waits.Turn turn : turns) {
            active.removeIf(other -> !other.end().isAfter(turn.start()));
            boolean subjectIsBusy = active.stream()
                    .anyMatch(
                            other -> other.event().subject().equals(turn.event().subject()));
            count += subjectIsBusy || active.size() >= concurrency ? 1 : 0;
            active.add(turn);
        }
        return count;
    }

    private static int outOfOrder(List<Waits.Turn> turns) {
        Map<String, Long> highest = new HashMap<>();
        int count = 0;
        for (Waits.Turn turn : turns) {
            Envelope event = turn.event();
            count += highest.merge(event.subject(), event.sequence(), Math::max) > event.sequence() ? 1 : 0;
        }
        return count;
    }

    private static int tooSoon(List<Execution> executions, Map<String, Execution> prerequisites) {
        return (int) executions.stream()
                .filter(execution -> !prerequisites.containsKey(execution.event())
                        || prerequisites.get(execution.event()).end().isAfter(execution.start()))
                .count();
    }

    private static int misrecorded(String job, List<Execution> done, List<StoredAttempt> stored) {
        Set<StoredAttempt> seen =
                executionsOf(job, done).map(Execution::asStored).collect(toSet());
        Set<StoredAttempt> recorded =
                stored.stream().filter(attempt -> attempt.job().equals(job)).collect(toSet());
        return (int) Stream.concat(seen.stream(), recorded.stream())
                .filter(attempt -> !seen.contains(attempt) || !recorded.contains(attempt))
                .map(attempt -> List.of(attempt.event(), attempt.number()))
                .distinct()
                .count();
    }

    private static int unfinished(Promise job, List<Envelope> events, Set<String> succeeded) {
        Collection<Envelope> owed = job.everyEvent() ? events : Envelope.newestOfEachSubject(events);
        return (int)
                owed.stream().filter(event -> !succeeded.contains(event.id())).count();
    }

    private static Map<String, Execution> successes(String job, List<Execution> done) {
        return executionsOf(job, done)
                .filter(Execution::succeeded)
                .collect(toMap(Execution::event, execution -> execution, (first, again) -> first));
    }

    private static Stream<Execution> executionsOf(String job, List<Execution> done) {
        return done.stream().filter(execution -> execution.job().equals(job));
    }
}
