package dev.landed.doctor;

import dev.landed.config.Config;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.Signal;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TimeRules;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Estimates a subject's day from its tables' target lags, as if every refresh changed something. */
final class Rates {
    // Fitted to a SQLite file, indexes included.
    private static final int EVENT_BYTES = 520;
    private static final int COPIES_OF_THE_SUBJECT = 6;
    private static final int TABLE_BYTES = 240;
    private static final int DELIVERY_BYTES = 130;

    private final Config config;
    private final Survey survey;
    private final Instant now;
    private final Map<TimeRules, TimeLimit> limits = new HashMap<>();

    Rates(Config config, Survey survey, Instant now) {
        this.now = now;
        this.config = config;
        this.survey = survey;
    }

    double eventsPerDay(Subject subject) {
        Policy policy = subject.trigger().policy();
        var refreshes = subject.inputs().stream()
                .filter(Input::fires)
                .mapToDouble(this::refreshesPerDay)
                .summaryStatistics();
        double events = Math.min(
                policy.when() == Policy.When.ALL ? refreshes.getMin() : refreshes.getSum(),
                Forecast.perDay(config.poll().interval()));
        if (policy.minInterval() != null) {
            events = Math.min(events, Forecast.perDay(policy.minInterval()));
        }
        return limits.computeIfAbsent(policy.time(), rules -> TimeLimit.of(rules, now))
                .on(events);
    }

    boolean unscheduled(Subject subject) {
        return subject.inputs().stream()
                .filter(Input::fires)
                .anyMatch(input -> input.signal() == Signal.COMMIT
                        || survey.observation(input)
                                .filter(table -> table.targetLag() == null)
                                .isPresent());
    }

    double bytesPerDay(Subject subject) {
        Trigger trigger = subject.trigger();
        long deliveries = config.subscribersOf(trigger.name()).size();
        long tables = subject.inputs().stream()
                .mapToLong(input -> TABLE_BYTES + input.name().toString().length())
                .sum();
        long event = EVENT_BYTES
                + COPIES_OF_THE_SUBJECT * (long) subject.name().length()
                + trigger.labels().toString().length()
                + tables;
        return eventsPerDay(subject)
                * (double)
                        (event + deliveries * (DELIVERY_BYTES + subject.name().length()));
    }

    private double refreshesPerDay(Input input) {
        return survey.observation(input)
                .filter(table -> !table.suspended())
                .flatMap(ListedTable::refreshPeriod)
                .map(Forecast::perDay)
                .orElse(0.0);
    }
}
