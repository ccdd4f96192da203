package dev.landed.doctor;

import dev.landed.base.time.Durations;
import dev.landed.snowflake.TableDescription;
import dev.landed.snowflake.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Warns of visible tables that will not fire when their watchers expect it. */
final class TableChecks {
    private static final Duration LEAST_IDLE_LIMIT = Duration.ofHours(1);

    private final Survey survey;
    private final Grants grants;
    private final Instant now;
    private final Duration idleLimit;

    TableChecks(Survey survey, Grants grants, Instant now) {
        this.survey = survey;
        this.grants = grants;
        this.now = now;
        // SHOW does not say who consumes a table, but within this time any visible table that reads it would have
        // refreshed it.
        idleLimit = survey.listed().values().stream()
                .flatMap(table -> Stream.ofNullable(table.observation().targetLag()))
                .map(lag -> lag.multipliedBy(2))
                .reduce(LEAST_IDLE_LIMIT, (a, b) -> a.compareTo(b) > 0 ? a : b);
    }

    List<Check> all() {
        return survey.watched().stream()
                .filter(table -> !(table.observation().reading() instanceof TableState.Unreachable))
                .flatMap(table -> Stream.of(monitor(table), refreshing(table), mode(table)))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Check> monitor(TableDescription table) {
        if (!table.state().isEmpty() || table.schedulerDisabled()) {
            return Optional.empty();
        }
        return Optional.of(Check.warning(
                        "monitor",
                        table.name()
                                + " shows no scheduling state, as when the role lacks MONITOR. Its suspensions and refresh history would go unseen.")
                .fixedBy(grants.monitor(table.name())));
    }

    private Optional<Check> refreshing(TableDescription table) {
        if (table.schedulerDisabled()) {
            return warn(
                    "scheduler",
                    table,
                    "has its scheduler disabled, so it refreshes only when someone, such as dbt, refreshes it.");
        }
        if (table.observation().suspended()) {
            return warn("suspended", table, "is suspended, and does not refresh on schedule until it is resumed.");
        }
        Optional<Duration> age = table.observation().dataTimestamp().map(time -> Duration.between(time, now));
        if (table.lag().equals("DOWNSTREAM")
                && age.filter(length -> length.compareTo(idleLimit) <= 0).isEmpty()) {
            return warn(
                    "downstream",
                    table,
                    "has the lag DOWNSTREAM and %s. Such a table refreshes only for a dynamic table that reads it, and Landed is not one. Give it a lag of its own."
                            .formatted(age.map(length -> "has not refreshed for " + Durations.format(length))
                                    .orElse("has never refreshed")));
        }
        return age.isPresent()
                ? Optional.empty()
                : warn("never-refreshed", table, "has never refreshed, so its triggers are held until it does.");
    }

    private static Optional<Check> mode(TableDescription table) {
        return table.configuredMode().equals("AUTO") && table.mode().equals("FULL")
                ? warn(
                        "refresh-mode",
                        table,
                        "asked for the refresh mode AUTO and got FULL. Any change to a source rebuilds it, which counts as a change even if its rows come out the same.")
                : Optional.empty();
    }

    private static Optional<Check> warn(String name, TableDescription table, String problem) {
        return Optional.of(Check.warning(name, table.name() + " " + problem));
    }
}
