package dev.landed.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.faults.JobAudit.Promise;
import dev.landed.faults.OperatorAudit.Shown;
import dev.landed.testing.Envelope;
import dev.landed.testing.Receiver;
import dev.landed.testing.StoreReader.StoredAttempt;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each check of jobs, rows, deadlines, waits and what operators see can fail. Times are seconds from the epoch. */
class PromiseAuditTest {
    private static final Promise LATEST = new Promise("train", 2, false, null);
    private static final String HEALTHY =
            "{\"severity\": \"ok\", \"faults\": [], \"knowledge\": {\"leader\": \"one\"}, \"jobs\": [{\"active\": 0}]}";

    private final Envelope a1 = event("a", 1, 0, "");
    private final Envelope a2 = event("a", 2, 0, "");
    private final Envelope b1 = event("b", 1, 0, "");

    @Test
    void aJobMaySkipEventsRetryAndFillItsSlots() {
        assertThat(audit(LATEST, List.of(a1, a2, b1), failed(a2, 1), done(b1, 1, 1), done(a2, 2, 5)))
                .matches(JobAudit::passed);
    }

    @Test
    void onlyTheNextAttemptAfterAFailureMayStart() {
        assertFails(audit(LATEST, List.of(a1), done(a1, 1, 1), done(a1, 1, 5)), JobAudit::startedTwice);
        assertFails(audit(LATEST, List.of(a1), done(a1, 1, 1), done(a1, 2, 5)), JobAudit::startedTwice);
        assertFails(audit(LATEST, List.of(a1), done(a1, 2, 1)), JobAudit::startedTwice);
    }

    @Test
    void attemptsMayNotOverlapInASubjectOrBeyondTheSlots() {
        assertFails(audit(LATEST, List.of(a1, a2), done(a1, 1, 1), done(a2, 1, 2)), JobAudit::overlaps);
        Promise oneSlot = new Promise("train", 1, false, null);
        assertFails(audit(oneSlot, List.of(a1, b1), done(a1, 1, 1), done(b1, 1, 2)), JobAudit::overlaps);
    }

    @Test
    void anOlderEventMayNotRunAfterANewer() {
        assertFails(audit(LATEST, List.of(a1, a2), done(a2, 1, 1), done(a1, 1, 5)), JobAudit::outOfOrder);
    }

    @Test
    void aJobMayNotStartBeforeItsPrerequisiteHasSucceeded() {
        Promise after = new Promise("train", 1, false, "prepare");
        Execution prepared = new Execution("prepare", a1.id(), 1, at(1), at(4), true);
        assertThat(audit(after, List.of(a1), prepared, done(a1, 1, 5))).matches(JobAudit::passed);
        assertFails(audit(after, List.of(a1), prepared, done(a1, 1, 3)), JobAudit::tooSoon);
        assertFails(audit(after, List.of(a1), done(a1, 1, 5)), JobAudit::tooSoon);
    }

    @Test
    void theStoreMustHaveEachAttemptWithItsOutcome() {
        List<Execution> done = List.of(done(a1, 1, 1));
        StoredAttempt lost = new StoredAttempt("train", a1.id(), 1, "lost");
        assertFails(JobAudit.of(LATEST, List.of(a1), done, List.of()), JobAudit::misrecorded);
        assertFails(JobAudit.of(LATEST, List.of(a1), done, List.of(lost)), JobAudit::misrecorded);
        assertFails(JobAudit.of(LATEST, List.of(a1), List.of(), List.of(lost)), JobAudit::misrecorded);
    }

    @Test
    void theNewestEventOrWithAllEachOneIsOwedASuccess() {
        assertFails(audit(LATEST, List.of(a1, a2), done(a1, 1, 1), failed(a2, 5)), JobAudit::unfinished);
        assertFails(audit(new Promise("train", 1, true, null), List.of(a1, a2), done(a2, 1, 1)), JobAudit::unfinished);
    }

    @Test
    void aSubjectMayNotWaitTooLong() {
        JobAudit job = audit(LATEST, List.of(a1), done(a1, 1, 200));
        assertThat(job.waits().longest()).isEqualTo(Duration.ofSeconds(200));
        assertThat(job.passed()).isFalse();
        assertThat(LatestAudit.of(List.of(a1), List.of(arrival(a1, 200))).passed())
                .isFalse();

        Envelope afterAQuietTime = event("a", 2, 199, "");
        assertThat(audit(LATEST, List.of(a1, afterAQuietTime), done(a1, 1, 1), done(afterAQuietTime, 1, 200)))
                .matches(JobAudit::passed);
    }

    @Test
    void aBusySubjectMayNotKeepOvertakingAnother() {
        List<Envelope> events = new ArrayList<>();
        IntStream.rangeClosed(1, 6).forEach(sequence -> events.add(event("a", sequence, 0, "")));
        events.add(b1);
        Function<Envelope, Integer> start = event -> 1 + 5 * events.indexOf(event);

        JobAudit job = audit(
                LATEST,
                events,
                events.stream().map(event -> done(event, 1, start.apply(event))).toArray(Execution[]::new));
        LatestAudit subscriber = LatestAudit.of(
                events,
                events.stream().map(event -> arrival(event, start.apply(event))).toList());

        assertThat(List.of(job.waits(), subscriber.waits())).allMatch(waits -> waits.mostOvertaken() == 6);
        assertThat(List.of(job.passed(), subscriber.passed())).containsOnly(false);
    }

    @Test
    void aLatestSubscriberMustEndWithTheNewestStoredEvent() {
        assertThat(LatestAudit.of(List.of(a1, a2), List.of(arrival(a2, 1)))).matches(LatestAudit::passed);
        assertThat(LatestAudit.of(List.of(a1, a2), List.of(arrival(a1, 1))))
                .matches(audit -> audit.behind() == 1 && !audit.passed());
        assertThat(LatestAudit.of(List.of(a1), List.of(arrival(a1, 1), arrival(b1, 2))))
                .matches(audit -> audit.unknown() == 1 && !audit.passed());
    }

    @Test
    void theRowsAtAsOfMustBeGoodAndChecked() {
        Envelope last = checked(30, 31, "passed");
        assertThat(rows(checked(10, 15, "passed"), last)).matches(RowsAudit::passed);
        assertThat(List.of(
                        rows(checked(10, 25, "passed"), last),
                        rows(checked(10, 15, "error"), last),
                        rows(checked(30, 15, "passed")),
                        rows(event("a", 1, 30, "")),
                        rows(checked(10, 15, "passed"))))
                .noneMatch(RowsAudit::passed)
                .containsExactly(
                        new RowsAudit(1, 2, 1, 0, 0),
                        new RowsAudit(1, 2, 0, 1, 0),
                        new RowsAudit(1, 1, 0, 1, 0),
                        new RowsAudit(1, 1, 0, 1, 0),
                        new RowsAudit(1, 1, 0, 0, 1));
    }

    @Test
    void aMissedDeadlineAndNoOtherHasAnAlertThatCloses() {
        JsonNode opens = alert("unhealthy");
        JsonNode closes = alert("recovered");
        assertThat(List.of(deadline(75), deadline(76, opens, closes, opens))).allMatch(DeadlineAudit::passed);
        assertThat(List.of(deadline(76), deadline(75, opens, closes), deadline(76, opens)))
                .noneMatch(DeadlineAudit::passed)
                .containsExactly(
                        new DeadlineAudit(1, 1, 1, 0, 0, 0),
                        new DeadlineAudit(1, 0, 0, 1, 1, 0),
                        new DeadlineAudit(1, 1, 0, 0, 1, 1));
    }

    @Test
    void anAlertClosesOnceAndOnlyAfterItsEvent() {
        Envelope late = event("a", 2, 76, "'cutoff': '" + at(60) + "',");
        JsonNode opens = alert("unhealthy");
        JsonNode closes = ((ObjectNode) alert("recovered")).put("time", at(80).toString());

        assertThat(RecoveryAudit.of(List.of(late), List.of(opens, closes))).matches(RecoveryAudit::passed);
        assertThat(List.of(
                        RecoveryAudit.of(List.of(late), List.of(closes)),
                        RecoveryAudit.of(List.of(a1), List.of(opens, closes))))
                .noneMatch(RecoveryAudit::passed)
                .containsExactly(new RecoveryAudit(1, 1, 0), new RecoveryAudit(1, 0, 1));
    }

    @Test
    void eachIntervalIsDoneOnItsFinalRowsAndNoMoreOften() {
        assertThat(minuteRunAt(70, 110)).matches(IntervalAudit::passed);
        assertThat(List.of(minuteRunAt(), minuteRunAt(70), minuteRunAt(70, 80, 110)))
                .noneMatch(IntervalAudit::passed)
                .containsExactly(
                        new IntervalAudit(1, 0, 0, 1, 0, 0),
                        new IntervalAudit(1, 0, 0, 0, 1, 0),
                        new IntervalAudit(1, 0, 0, 0, 0, 1));
    }

    /** The first minute gets a late row at 100. */
    private static IntervalAudit minuteRunAt(int... seconds) {
        List<Envelope> events = IntStream.of(seconds)
                .mapToObj(second -> event(
                        "a",
                        second,
                        second,
                        "'as_of': '%s', 'interval': {'start': '%s'},".formatted(at(second), at(0))))
                .toList();
        return IntervalAudit.of(
                events,
                events.stream()
                        .map(event -> done(event, 1, (int) event.sequence()))
                        .toList(),
                List.of(new IntervalAudit.Sale(at(5), at(100))),
                at(0),
                at(119));
    }

    @Test
    void bothReplicasMustShowOneLeaderAndNothingWrong() {
        assertThat(complaints(HEALTHY, metrics(0))).isEmpty();
        assertThat(List.of(
                        complaints(HEALTHY.replace("ok", "problem"), metrics(0)),
                        complaints(HEALTHY.replace("[]", "[{}]"), metrics(0)),
                        complaints(HEALTHY.replace("0", "1"), metrics(0)),
                        complaints(HEALTHY.replace("one", "two"), metrics(0)),
                        complaints(HEALTHY, metrics(1)),
                        complaints(HEALTHY, metrics(0).replace("job_up{} 1", "job_up{} 0")),
                        complaints(HEALTHY, metrics(0).replace("runs{} 0", "runs{} 1")),
                        complaints(HEALTHY, metrics(0).replace("store_up", "renamed"))))
                .allMatch(complaints -> complaints.size() == 1);
    }

    private static void assertFails(JobAudit audit, Function<JobAudit, Integer> count) {
        assertThat(count.apply(audit)).isOne();
        assertThat(audit.passed()).isFalse();
    }

    /** With a store that agrees with what was done. */
    private static JobAudit audit(Promise job, List<Envelope> events, Execution... done) {
        return JobAudit.of(
                job,
                events,
                List.of(done),
                Stream.of(done).map(Execution::asStored).toList());
    }

    private static Execution done(Envelope event, int attempt, int start) {
        return new Execution("train", event.id(), attempt, at(start), at(start + 2), true);
    }

    private static Execution failed(Envelope event, int start) {
        return new Execution("train", event.id(), 1, at(start), at(start + 2), false);
    }

    private static Receiver.Request arrival(Envelope event, int second) {
        return new Receiver.Request(at(second), "POST", "/", Map.of(), event.body());
    }

    /** The table is good from 10, bad from 20, and good again from 30. */
    private static RowsAudit rows(Envelope... events) {
        return RowsAudit.of(
                List.of(events),
                IntStream.of(10, 20, 30)
                        .mapToObj(second -> new RowsAudit.Refresh("T", at(second), at(second), second != 20))
                        .toList());
    }

    private static Envelope checked(int version, int asOf, String outcome) {
        return event("a", 1, version, "'as_of': '%s', 'checks': [{'outcome': '%s'}],".formatted(at(asOf), outcome));
    }

    /** There is one tick, at 60, and its event is made at that second. */
    private DeadlineAudit deadline(int second, JsonNode... alerts) {
        return DeadlineAudit.of(List.of(a1, event("a", 2, second, "")), List.of(alerts), at(100));
    }

    private static JsonNode alert(String change) {
        ObjectNode alert =
                JsonNodeFactory.instance.objectNode().put("id", change).put("type", "trigger." + change + ".v1");
        alert.putObject("data").put("problem", "late").put("cutoff", at(60).toString());
        return alert;
    }

    /** Those about a second replica, beside a healthy leader. */
    private static List<String> complaints(String status, String metrics) {
        return OperatorAudit.of(List.of(new Shown(HEALTHY, metrics(1)), new Shown(status, metrics)))
                .complaints();
    }

    private static String metrics(int leader) {
        return Stream.concat(
                        OperatorAudit.ALL_ONE.stream().map(name -> name + "{} 1.0"),
                        OperatorAudit.ALL_ZERO.stream().map(name -> name + "{} 0.0"))
                .collect(joining("\n", "landed_leader " + leader + "\n", ""));
    }

    /** It is made at the data timestamp of its one table. */
    private static Envelope event(String subject, int sequence, int second, String moreData) {
        return Envelope.parse(
                """
                {'id': '%1$s%2$d', 'subject': '%1$s', 'sequence': '%2$d', 'time': '%3$s',
                 'data': {%4$s 'tables': [{'name': 'T', 'created_on': '%3$s', 'data_timestamp': '%3$s'}]}}""".formatted(subject, sequence, at(second), moreData).replace('\'', '"'));
    }

    private static Instant at(int second) {
        return Instant.ofEpochSecond(second);
    }
}
