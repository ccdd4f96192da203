package dev.landed.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.base.text.Words;
import dev.landed.problem.ProblemKind;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.Version;
import dev.landed.trigger.Decision;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import dev.landed.trigger.TableChange;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Event ids: 128 bits of SHA-256 over netstrings, so that the same state gives the same id on any machine. */
public final class RunKey {
    private static final String FORMAT = "1";

    private static final String OF_AN_INTERVAL = "2";
    private static final int ID_DIGITS = 32;
    private static final int JOB_DIGITS = 6;

    private RunKey() {}

    public static String of(String trigger, Decision.Fire fire) {
        Map<TableName, Version> versions = new HashMap<>();
        for (TableChange table : fire.tables()) {
            versions.put(table.name(), table.version());
        }
        return of(trigger, versions, fire.interval(), fire.reason(), fire.next().sequence());
    }

    /** An interval takes the place of the versions, so that a day has one id whichever refresh it was announced at. */
    public static String of(
            String trigger,
            Map<TableName, Version> versions,
            @Nullable Interval interval,
            Reason reason,
            long sequence) {
        if (interval == null) {
            return of(trigger, versions, reason, sequence);
        }
        List<String> fields = new ArrayList<>(List.of(OF_AN_INTERVAL, trigger));
        new TreeSet<>(versions.keySet()).forEach(name -> fields.add(name.toString()));
        Stream.of(interval.start(), interval.end())
                .forEach(time -> fields.add(Version.digits(Version.epochNanos(time))));
        if (reason.repeatsAState() && reason != Reason.RESTORED) {
            fields.add(Words.of(reason));
            fields.add(Long.toString(sequence));
        }
        return "r-" + hash(fields);
    }

    public static String of(String trigger, Map<TableName, Version> versions, Reason reason, long sequence) {
        List<String> fields = new ArrayList<>(List.of(FORMAT, trigger));
        new TreeMap<>(versions).forEach((name, version) -> {
            fields.add(name.toString());
            if (version instanceof Version.Refresh refresh) {
                fields.add(Version.digits(Version.epochNanos(refresh.createdOn())));
                fields.add(Version.digits(Version.epochNanos(refresh.dataTimestamp())));
            } else if (version instanceof Version.Commit commit) {
                fields.add("");
                fields.add(commit.token().toString());
            }
        });
        if (reason.repeatsAState()) {
            fields.add(Words.of(reason));
            fields.add(Long.toString(sequence));
        }
        return "r-" + hash(fields);
    }

    /** The id of a health event. A lost store counts from 1 again, so {@code since} tells its incidents from the old. */
    public static String ofHealth(String type, String subject, ProblemKind problem, Instant since, long sequence) {
        return "h-"
                + hash(List.of(
                        FORMAT,
                        type,
                        subject,
                        Words.of(problem),
                        Long.toString(since.toEpochMilli()),
                        Long.toString(sequence)));
    }

    /** The id of an event about an alert, or about a group of them. */
    static String ofAlert(String type, String subject, Instant since, long sequence) {
        return "a-"
                + hash(List.of(FORMAT, type, subject, Long.toString(since.toEpochMilli()), Long.toString(sequence)));
    }

    /** The id of the event that says how an attempt ended its run. One that repeats another's key is told from it by its number. */
    static String ofRunEnd(String attemptKey, int attempt, String state) {
        return "j-" + hash(List.of(FORMAT, attemptKey.substring(0, attemptKey.lastIndexOf('-') + 1) + attempt, state));
    }

    /** The key under which an orchestrator knows an attempt. It depends on no store, so a lost one finds its runs again. */
    public static String ofAttempt(String eventId, String job, int attempt) {
        return eventId + "-" + sha256(job).substring(0, JOB_DIGITS) + "-" + attempt;
    }

    public static String hash(List<String> fields) {
        StringBuilder netstrings = new StringBuilder();
        for (String field : fields) {
            netstrings
                    .append(field.getBytes(UTF_8).length)
                    .append(':')
                    .append(field)
                    .append(',');
        }
        return sha256(netstrings.toString()).substring(0, ID_DIGITS);
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
