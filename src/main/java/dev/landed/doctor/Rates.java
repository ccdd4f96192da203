package dev.landed.doctor;

import dev.landed.check.LateRows;
import dev.landed.config.Config;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.Signal;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TimeRules;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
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

    /** Every interval gets its event, however many are due together. Those that are restated cannot be foreseen. */
    double eventsPerDay(Subject subject) {
        double firings = firingsPerDay(subject);
        return subject.trigger().time().cutoff() == null || firings == 0
                ? firings
                : limit(subject).ticks();
    }

    /** The times that the rows are read: whenever the rule fires, and with {@code late-rows.every} in between. */
    double roundsPerDay(Subject subject) {
        double firings = firingsPerDay(subject);
        LateRows late = subject.trigger().quality().lateRows();
        if (late == null || late.every() == null || firings == 0) {
            return firings;
        }
        // Each firing is a look too, and starts the wait anew.
        double looks = firings * Math.ceil(Forecast.perDay(late.every()) / firings);
        return Math.max(firings, Math.min(looks, seen(refreshes(subject).getSum())));
    }

    private double firingsPerDay(Subject subject) {
        Policy policy = subject.trigger().policy();
        DoubleSummaryStatistics refreshes = refreshes(subject);
        // The data of every table must reach a tick.
        boolean slowestDecides =
                policy.when() == Policy.When.ALL || (policy.time().cutoff() != null && refreshes.getMin() > 0);
        double firings = seen(slowestDecides ? refreshes.getMin() : refreshes.getSum());
        if (policy.minInterval() != null) {
            firings = Math.min(firings, Forecast.perDay(policy.minInterval()));
        }
        return limit(subject).on(firings);
    }

    private DoubleSummaryStatistics refreshes(Subject subject) {
        return subject.inputs().stream()
                .filter(Input::fires)
                .mapToDouble(this::refreshesPerDay)
                .summaryStatistics();
    }

    /** Refreshes between two polls count as one. */
    private double seen(double refreshes) {
        return Math.min(refreshes, Forecast.perDay(config.poll().interval()));
    }

    private TimeLimit limit(Subject subject) {
        return limits.computeIfAbsent(subject.trigger().time(), rules -> TimeLimit.of(rules, now));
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
