package dev.landed.config;

import dev.landed.time.Durations;
import dev.landed.yaml.Scalars;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reads {@code poll}. */
final class PollSection {
    private static final Duration SHORTEST = Duration.ofMillis(100);

    private PollSection() {}

    static PollSettings read(Value value) {
        Section section = value.section("interval", "mode", "scope", "history-interval");
        Value history = section.get("history-interval");
        return new PollSettings(
                section.get("interval").as(PollSection::interval).orElse(Duration.ofSeconds(15)),
                section.get("mode").choice(PollSettings.Mode.PREDICTIVE),
                section.get("scope").choice(PollSettings.Level.AUTO),
                // A value that cannot be read counts as never, which spares fire-on a second, spurious problem.
                history.isSet() ? history.as(PollSection::historyInterval).orElse(null) : Duration.ofHours(1));
    }

    private static Duration interval(String text) {
        Duration interval = Durations.parse(text);
        Scalars.require(interval.compareTo(SHORTEST) >= 0, "must be at least 100ms");
        return interval;
    }

    private static @Nullable Duration historyInterval(String text) {
        try {
            return text.equalsIgnoreCase("never") ? null : Scalars.positive(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + ", or never", e);
        }
    }
}
