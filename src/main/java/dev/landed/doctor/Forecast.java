package dev.landed.doctor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.config.Config;
import dev.landed.poll.ClockCheck;
import dev.landed.snowflake.HistoryRequest;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableDescription;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Decision;
import dev.landed.trigger.HistoryEvidence;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a daemon with this configuration would do at once, and in a day.
 *
 * @param creditsPerDay the least that refresh history costs if every round runs, on an X-Small warehouse
 * @param warehouseStatementsPerDay those of refresh history and of checks
 */
public record Forecast(
        List<Outlook> triggers,
        long statementsPerDay,
        long historyRoundsPerDay,
        double creditsPerDay,
        long warehouseStatementsPerDay,
        CheckCost checks,
        Duration retention) {
    static final String FIRE = "fire";

    private static final Duration DAY = Duration.ofDays(1);

    /** An X-Small costs a credit an hour, and a minute of that each time that it resumes. */
    private static final double CREDITS_PER_ROUND = 1.0 / 60;

    /**
     * One trigger's part.
     *
     * @param now how many subjects would be in each state, or {@code fire}; empty if the store could not be read
     * @param eventsPerDay an upper estimate of what scheduled refreshes cause
     * @param unscheduled whether commits or refreshes that follow no lag can cause more
     */
    public record Outlook(
            String trigger, Map<String, Long> now, long eventsPerDay, boolean unscheduled, long bytesPerDay) {}

    static Forecast of(
            Config config, Survey survey, List<Subject> subjects, @Nullable StoredState stored, Instant now) {
        Map<String, List<Subject>> byTrigger = subjects.stream()
                .collect(groupingBy(subject -> subject.trigger().name()));
        Rates rates = new Rates(config, survey, now);
        List<Outlook> outlooks = new ArrayList<>();
        for (Trigger trigger : config.triggers()) {
            List<Subject> own = byTrigger.getOrDefault(trigger.name(), List.of());
            Map<String, Long> states = new TreeMap<>();
            if (stored != null) {
                own.forEach(subject -> states.merge(word(stored.decide(subject, survey::reading, now)), 1L, Long::sum));
            }
            outlooks.add(new Outlook(
                    trigger.name(),
                    states,
                    Math.round(own.stream().mapToDouble(rates::eventsPerDay).sum()),
                    own.stream().anyMatch(rates::unscheduled),
                    Math.round(own.stream().mapToDouble(rates::bytesPerDay).sum())));
        }
        Duration historyInterval = config.poll().historyInterval();
        long perRound = historyInterval == null ? 0 : statementsPerRound(survey, subjects, historyInterval, now);
        long rounds = perRound == 0 || historyInterval == null ? 0 : (long) Math.ceil(perDay(historyInterval));
        long statements = Math.round((double) survey.statementsPerRead()
                        * perDay(config.poll().interval()))
                + rounds * perRound
                + Math.round(perDay(ClockCheck.WHILE_THEY_AGREE));
        CheckCost checks = CheckCost.of(subjects, rates);
        return new Forecast(
                outlooks,
                statements + checks.freeStatements() + checks.statements(),
                rounds,
                credits(rounds),
                rounds * perRound + checks.statements(),
                checks,
                config.store().retention());
    }

    public long eventsPerDay() {
        return triggers.stream().mapToLong(Outlook::eventsPerDay).sum();
    }

    public long bytesPerDay() {
        return triggers.stream().mapToLong(Outlook::bytesPerDay).sum();
    }

    public long bytesRetained() {
        return Math.round((double) bytesPerDay() / perDay(retention));
    }

    /** Capped at the cost of a warehouse that runs all day. */
    static double credits(long rounds) {
        return Math.min((double) DAY.toHours(), (double) rounds * CREDITS_PER_ROUND);
    }

    static double perDay(Duration period) {
        return (double) DAY.toMillis() / Math.max(1, period.toMillis());
    }

    /** By the daemon's own plan, for a round in which no table's counts have moved and all are asked about. */
    private static long statementsPerRound(Survey survey, List<Subject> subjects, Duration interval, Instant now) {
        Duration span = interval.plus(Collections.min(List.of(interval, HistoryEvidence.OVERLAP)));
        Map<TableName, Instant> after = subjects.stream()
                .filter(subject -> subject.trigger().policy().fireOn() == Policy.FireOn.CHANGE)
                .flatMap(subject -> subject.inputs().stream())
                .filter(input -> input.fires() && input.signal() == Signal.REFRESH)
                .collect(toMap(Input::name, input -> now.minus(span), (one, same) -> one));
        List<ListedTable> listed = survey.listed().values().stream()
                .map(TableDescription::observation)
                .toList();
        return new HistoryRequest(after, now, listed).expectedStatements();
    }

    private static String word(Decision decision) {
        return decision instanceof Decision.Hold hold ? Words.of(hold.state()) : FIRE;
    }
}
