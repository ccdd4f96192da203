package dev.landed.event.template;

import dev.landed.base.json.DataJson;
import dev.landed.event.EventText;
import dev.landed.snowflake.Signal;
import dev.landed.trigger.Trigger;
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
    DATA_TIMESTAMP(values -> values.oldestDataTimestamp().map(DataJson::time).orElse(null)) {
        @Override
        Optional<String> lackingIn(Trigger trigger) {
            boolean dynamic = trigger.perTable()
                    || trigger.inputs().stream().anyMatch(input -> input.fires() && input.signal() == Signal.REFRESH);
            return dynamic ? Optional.empty() : Optional.of("has no dynamic table under tables");
        }
    },
    AS_OF(values ->
            Optional.ofNullable(values.landed().asOf()).map(DataJson::time).orElse(null)) {
        @Override
        Optional<String> lackingIn(Trigger trigger) {
            return trigger.quality().snapshot() ? Optional.empty() : Optional.of("lacks snapshot: true");
        }
    },
    CUTOFF(values ->
            Optional.ofNullable(values.landed().cutoff()).map(DataJson::time).orElse(null)) {
        @Override
        Optional<String> lackingIn(Trigger trigger) {
            return trigger.time().cutoff() == null ? Optional.of("has no cutoff") : Optional.empty();
        }
    },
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
        return name().toLowerCase(Locale.ROOT);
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
        return Optional.empty();
    }
}
