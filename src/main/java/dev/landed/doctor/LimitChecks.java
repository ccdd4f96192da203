package dev.landed.doctor;

import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Input;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Warns of a {@code max-age}, {@code max-skew} or {@code min-rows} that may never pass. */
final class LimitChecks {
    private static final String NAME = "limit";

    private final Survey survey;
    private final Map<TableName, Duration> fastestRefresh;

    LimitChecks(Survey survey, Map<TableName, Duration> fastestRefresh) {
        this.survey = survey;
        this.fastestRefresh = fastestRefresh;
    }

    List<Check> of(List<Trigger> triggers) {
        List<Check> checks = new ArrayList<>();
        for (Trigger trigger : triggers) {
            Duration maxSkew = trigger.inputs().stream().filter(Input::fires).count() > 1
                    ? trigger.policy().maxSkew()
                    : null;
            Optional<Duration> shortestLag = shortestLag(trigger);
            for (Input input : trigger.inputs()) {
                survey.observation(input).stream()
                        .flatMap(table -> Stream.of(
                                time("max-age", input.maxAge(), table),
                                time(
                                        "max-skew",
                                        input.fires() && trailsAnother(table, shortestLag) ? maxSkew : null,
                                        table),
                                rows(input.minRows(), table)))
                        .flatMap(Optional::stream)
                        .forEach(problem -> checks.add(Check.warning(NAME, trigger.name() + ": " + problem)));
            }
        }
        return checks;
    }

    /** Tables with one lag tick together, and a skew of zero comes round with every tick. */
    private static boolean trailsAnother(ListedTable table, Optional<Duration> shortestLag) {
        Duration lag = table.targetLag();
        return shortestLag
                .filter(shortest -> lag == null || shortest.compareTo(lag) < 0)
                .isPresent();
    }

    private Optional<Duration> shortestLag(Trigger trigger) {
        return trigger.inputs().stream()
                .filter(Input::fires)
                .flatMap(input -> survey.observation(input).stream())
                .flatMap(table -> Stream.ofNullable(table.targetLag()))
                .min(Comparator.naturalOrder());
    }

    private Optional<String> time(String key, @Nullable Duration limit, ListedTable table) {
        if (limit == null) {
            return Optional.empty();
        }
        String setting = key + " is " + Durations.format(limit);
        Duration fastest = fastestRefresh.get(table.name());
        if (fastest != null) {
            return limit.compareTo(fastest) > 0
                    ? Optional.empty()
                    : Optional.of("%s, but the quickest recent refresh of %s took %s, so it may never pass."
                            .formatted(setting, table.name(), Durations.format(fastest)));
        }
        return Optional.ofNullable(table.targetLag())
                .filter(lag -> limit.compareTo(lag) < 0)
                .map(lag ->
                        "%s, but %s has a target lag of %s. It passes only soon after a refresh, and never if a refresh takes longer than that."
                                .formatted(setting, table.name(), Durations.format(lag)));
    }

    private static Optional<String> rows(@Nullable Long minRows, ListedTable table) {
        if (minRows != null
                && table.reading() instanceof TableState.Filled filled
                && filled.rows() != null
                && filled.rows() < minRows) {
            return Optional.of("min-rows is %s, but %s has %s."
                    .formatted(Thousands.format(minRows), table.name(), Words.count(filled.rows(), "row")));
        }
        return Optional.empty();
    }
}
