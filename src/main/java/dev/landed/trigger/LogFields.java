package dev.landed.trigger;

import dev.landed.store.Pauses;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.MDC;

/** Logs one line with what it is about. The JSON log shows these fields, and the plain log only the message. */
public final class LogFields {
    public static final LogFields NONE = new LogFields(Map.of());

    private final Map<String, String> fields;

    private LogFields(Map<String, String> fields) {
        this.fields = fields;
    }

    public static LogFields ofTrigger(@Nullable String trigger) {
        return NONE.with("trigger", trigger);
    }

    /** The subject and its trigger. The subject of a table's, a scope's or the daemon's alert has no trigger. */
    public static LogFields ofSubject(String subject) {
        boolean health = subject.startsWith("tables/")
                || subject.startsWith("scopes/")
                || subject.matches("daemon/[a-z-]+(/.*)?");
        return (health ? NONE : ofTrigger(Subject.triggerOf(subject))).with("subject", subject);
    }

    public static LogFields ofJob(String job) {
        return NONE.job(job);
    }

    /** What a pause is of. A subscriber has no field. */
    public static LogFields ofPaused(Pauses.Kind kind, String name) {
        return switch (kind) {
            case TRIGGER -> ofTrigger(name);
            case JOB -> ofJob(name);
            case SUBSCRIBER -> NONE;
        };
    }

    public LogFields job(@Nullable String job) {
        return with("job", job);
    }

    public LogFields event(@Nullable String id) {
        return with("event", id);
    }

    public void info(Logger log, String format, @Nullable Object... arguments) {
        around(() -> log.info(format, arguments));
    }

    public void warn(Logger log, String format, @Nullable Object... arguments) {
        around(() -> log.warn(format, arguments));
    }

    public void error(Logger log, String format, @Nullable Object... arguments) {
        around(() -> log.error(format, arguments));
    }

    private LogFields with(String name, @Nullable String value) {
        if (value == null) {
            return this;
        }
        Map<String, String> more = new HashMap<>(fields);
        more.put(name, value);
        return new LogFields(more);
    }

    private void around(Runnable line) {
        fields.forEach(MDC::put);
        try {
            line.run();
        } finally {
            fields.keySet().forEach(MDC::remove);
        }
    }
}
