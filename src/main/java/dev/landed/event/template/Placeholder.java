package dev.landed.event.template;

import dev.landed.base.json.DataJson;
import dev.landed.event.EventText;
import dev.landed.event.LandedInterval;
import dev.landed.event.LastSuccess;
import dev.landed.snowflake.Signal;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a template can put between double braces, except {@code labels.NAME}. */
enum Placeholder {
    ID(values -> values.event().id()),
    TRIGGER(values -> values.landed().trigger()),
    SUBJECT(values -> values.event().subject()),
    TABLE(values -> values.firstTable().toString()),
    DATA_TIMESTAMP(values -> values.oldestDataTimestamp().map(DataJson::time).orElse(null)),
    AS_OF(values ->
            Optional.ofNullable(values.landed().asOf()).map(DataJson::time).orElse(null)),
    CUTOFF(values ->
            Optional.ofNullable(values.landed().cutoff()).map(DataJson::time).orElse(null)),
    INTERVAL_START(values -> interval(values, interval -> DataJson.time(interval.start()))),
    INTERVAL_END(values -> interval(values, interval -> DataJson.time(interval.end()))),
    INTERVAL_DATE(values -> interval(values, LandedInterval::date)),
    LAST_SUCCESS_DATA_TIMESTAMP(values -> last(values, LastSuccess::dataTimestamp)),
    LAST_SUCCESS_AS_OF(values -> last(values, LastSuccess::asOf)),
    LAST_SUCCESS_CUTOFF(values -> last(values, LastSuccess::cutoff)),
    MESSAGE(values -> EventText.of(values.event()).whole()),
    EVENT(values -> values.event().body()),
    KEY(TemplateValues::key);

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Function<TemplateValues, @Nullable String> value;

    Placeholder(Function<TemplateValues, @Nullable String> value) {
        this.value = value;
    }

    static Optional<Placeholder> named(String name) {
        return Stream.of(values()).filter(one -> one.written().equals(name)).findFirst();
    }

    String written() {
        return name().toLowerCase(Locale.ROOT).replaceFirst("^(interval|last_success)_", "$1.");
    }

    @Nullable
    String value(TemplateValues values) {
        return fitsAnyEvent() || values.event().landed() ? value.apply(values) : null;
    }

    /** The others are filled from landed events alone. */
    boolean fitsAnyEvent() {
        return this == ID || this == SUBJECT || this == MESSAGE || this == EVENT;
    }

    /** Why this trigger's events cannot fill it, in words that follow the trigger's name. */
    Optional<String> lackingIn(Trigger trigger) {
        return Optional.ofNullable(
                switch (this) {
                    case DATA_TIMESTAMP, LAST_SUCCESS_DATA_TIMESTAMP ->
                        trigger.perTable()
                                        || trigger.inputs().stream()
                                                .anyMatch(input -> input.fires() && input.signal() == Signal.REFRESH)
                                ? null
                                : "has no dynamic table under tables";
                    case AS_OF, LAST_SUCCESS_AS_OF -> trigger.quality().snapshot() ? null : "lacks snapshot: true";
                    case CUTOFF, INTERVAL_START, INTERVAL_END, INTERVAL_DATE, LAST_SUCCESS_CUTOFF ->
                        trigger.time().cutoff() == null ? "has no cutoff" : null;
                    case ID, TRIGGER, SUBJECT, TABLE, MESSAGE, EVENT, KEY -> null;
                });
    }

    boolean onlyForAJob() {
        return this == KEY
                || this == LAST_SUCCESS_DATA_TIMESTAMP
                || this == LAST_SUCCESS_AS_OF
                || this == LAST_SUCCESS_CUTOFF;
    }

    private static @Nullable String interval(TemplateValues values, Function<LandedInterval, String> part) {
        return Optional.ofNullable(values.landed().interval()).map(part).orElse(null);
    }

    /** Empty on a first run. */
    private static String last(TemplateValues values, Function<LastSuccess, @Nullable Instant> part) {
        return Optional.ofNullable(values.lastSuccess())
                .map(part)
                .map(DataJson::time)
                .orElse("");
    }
}
