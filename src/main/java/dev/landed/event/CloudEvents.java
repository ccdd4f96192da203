package dev.landed.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.trigger.Decision;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes one account's events, as CloudEvents 1.0 in structured JSON. */
public final class CloudEvents {
    private static final int SEQUENCE_DIGITS = 20;

    private final String sourcePrefix;

    record Body(
            String specversion,
            String id,
            String source,
            String type,
            String subject,
            Instant time,
            String sequence,
            String datacontenttype,
            EventData data) {}

    public CloudEvents(String account) {
        sourcePrefix = "landed://" + percentEncoded(account) + "/";
    }

    /** For a decision that makes one event. */
    public Event landed(Subject subject, Decision.Fire fire, Instant now) {
        Interval interval = fire.interval();
        return landed(
                subject,
                fire,
                interval == null
                        ? null
                        : LandedInterval.of(interval, subject.trigger().time().zone()),
                now);
    }

    public Event landed(Subject subject, Decision.Fire fire, @Nullable LandedInterval interval, Instant now) {
        Trigger trigger = subject.trigger();
        long sequence = fire.next().sequence();
        String id = RunKey.of(trigger.name(), fire);
        Decision.Checked checked = fire.checked();
        LandedData data = new LandedData(
                trigger.name(),
                id,
                fire.reason(),
                new TreeMap<>(trigger.labels()),
                fire.tables().stream()
                        .map(table -> LandedTable.of(table, trigger.quality()))
                        .toList(),
                interval == null ? null : interval.end(),
                interval,
                checked.asOf(),
                checked.results().isEmpty()
                        ? null
                        : checked.results().stream().map(LandedCheck::of).toList(),
                checked.skipped(),
                null);
        return event(id, Event.LANDED, subject.name(), sequence, now, data);
    }

    /** A new event with the versions of a landed one. */
    public Event rerun(Event original, long sequence, Instant now) {
        LandedData data = original.landedData();
        LandedInterval interval = data.interval();
        String id = RunKey.of(
                data.trigger(), data.versions(), interval == null ? null : interval.bounds(), Reason.RERUN, sequence);
        return event(id, Event.LANDED, original.subject(), sequence, now, data.rerun(id));
    }

    /** Opens an alert or, if the data has an outcome, closes it. */
    public Event alert(String subject, ProblemData data, long sequence, Instant now) {
        boolean opens = data.outcome() == null;
        if (data instanceof HealthData) {
            String type = opens ? Event.UNHEALTHY : Event.RECOVERED;
            return event(
                    RunKey.ofHealth(type, subject, data.problem(), data.since(), sequence),
                    type,
                    subject,
                    sequence,
                    now,
                    data);
        }
        String type = data instanceof AlertData
                ? (opens ? Event.ALERT_OPENED : Event.ALERT_CLOSED)
                : (opens ? Event.DAEMON_OPENED : Event.DAEMON_CLOSED);
        return event(RunKey.ofAlert(type, subject, data.since(), sequence), type, subject, sequence, now, data);
    }

    /** The end of a run. {@code type} is {@link Event#RUN_SUCCEEDED} or {@link Event#RUN_FAILED}. */
    public Event run(String type, RunData data, long sequence, Instant now) {
        return event(
                RunKey.ofRunEnd(data.key(), data.attempt(), data.state()),
                type,
                data.eventSubject(),
                sequence,
                now,
                data);
    }

    /** A message about a group of alerts. {@code type} is {@link Event#GROUP_OPENED} or {@link Event#GROUP_CLOSED}. */
    public Event group(String type, GroupData data, long sequence, Instant now) {
        String subject = data.eventSubject();
        return event(RunKey.ofAlert(type, subject, data.since(), sequence), type, subject, sequence, now, data);
    }

    private Event event(String id, String type, String subject, long sequence, Instant now, EventData data) {
        Instant time = now.truncatedTo(ChronoUnit.MILLIS);
        String digits = Long.toString(sequence);
        // The sequence extension is ordered as text.
        String padded = "0".repeat(SEQUENCE_DIGITS - digits.length()) + digits;
        Body body = new Body(
                "1.0",
                id,
                sourcePrefix + percentEncoded(subject),
                type,
                subject,
                time,
                padded,
                "application/json",
                data);
        return new Event(id, type, subject, sequence, time, EventJson.write(body));
    }

    private static String percentEncoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
