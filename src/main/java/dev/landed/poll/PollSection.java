package dev.landed.poll;

import static dev.landed.base.yaml.ValueTypes.choice;
import static dev.landed.base.yaml.ValueTypes.duration;
import static dev.landed.base.yaml.ValueTypes.durationOr;

import dev.landed.base.time.Durations;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Scalars;
import dev.landed.base.yaml.Section;
import java.time.Duration;
import java.util.Optional;

/** Reads {@code poll}. */
public final class PollSection {
    private static final Duration SHORTEST = Duration.ofMillis(100);

    public static final Keys KEYS = new Keys("poll");
    private static final Key<Duration> INTERVAL = KEYS.withDefault(
            "interval",
            duration(PollSection::interval),
            "15s",
            "The average time between two reads of a scope. At least 100ms");
    private static final Key<PollSettings.Mode> MODE = KEYS.withDefault(
            "mode",
            choice(PollSettings.Mode.class),
            "predictive",
            "`predictive` reads [just after refreshes are likely to land](performance.md#delay). `fixed` reads at even intervals");
    private static final Key<PollSettings.Level> SCOPE = KEYS.withDefault(
            "scope",
            choice(PollSettings.Level.class),
            "auto",
            "What one `SHOW` covers: `schema`, `database` or `account`");
    private static final Key<Optional<Duration>> HISTORY_INTERVAL = KEYS.withDefault(
            "history-interval",
            durationOr("never", Scalars::positive),
            "1h",
            "The least time between two rounds of refresh history, or `never`");

    private PollSection() {}

    public static PollSettings read(Section section) {
        return new PollSettings(
                section.get(INTERVAL),
                section.get(MODE),
                section.get(SCOPE),
                section.get(HISTORY_INTERVAL).orElse(null));
    }

    private static Duration interval(String text) {
        Duration interval = Durations.parse(text);
        Scalars.require(interval.compareTo(SHORTEST) >= 0, "must be at least 100ms");
        return interval;
    }
}
