package dev.landed.trigger;

import static dev.landed.base.yaml.ValueTypes.text;

import dev.landed.base.text.Spelling;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueType;
import dev.landed.deadline.DeadlineSection;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads the keys of a trigger that are about the time of day. */
public final class TimeSection {

    static final Keys KEYS = new Keys("time");
    public static final ValueType<ZoneId> ZONE = text(TimeSection::zone);
    private static final Key<ZoneId> TIMEZONE = KEYS.withDefault(
            "timezone", ZONE, "UTC", "The IANA time zone of `window`, `cutoff` and deadlines, such as `Europe/Berlin`");
    private static final Key<List<WeeklyHours>> WINDOW = KEYS.nonEmptyList(
            "window",
            text(WeeklyHours::parse),
            "When the trigger may fire and its jobs may start: `22:00-06:00`, `Mon-Fri 08:00-18:00`, or a list");
    private static final Key<Optional<Cron>> CUTOFF = KEYS.optional(
            "cutoff",
            text(Cron::parse),
            "A time of day, or five cron fields. The time from one tick to the next is an interval, which gets its event when the data of all `tables` has reached its end");

    static {
        KEYS.with(DeadlineSection.TRIGGER_KEYS);
    }

    private TimeSection() {}

    static TimeRules read(Section trigger, boolean firesOnCommit) {
        ZoneId zone = trigger.get(TIMEZONE);
        List<WeeklyHours> hours = trigger.get(WINDOW);
        Cutoff cutoff = trigger.get(CUTOFF).map(cron -> new Cutoff(cron, zone)).orElse(null);

        TimeRules rules = new TimeRules(zone, hours.isEmpty() ? null : new Window(hours, zone), cutoff, null);
        if (cutoff != null && firesOnCommit) {
            trigger.value(CUTOFF)
                    .problem(
                            "does not go with signal: commit under tables, since a commit has no data timestamp. Move that table to requires");
        }
        return DeadlineSection.addTo(rules, trigger);
    }

    /** Only names: an offset such as +01:00 would silently ignore summer time. */
    private static ZoneId zone(String text) {
        Set<String> names = ZoneId.getAvailableZoneIds();
        if (names.contains(text)) {
            return ZoneId.of(text);
        }
        String city = "/" + text.replace(' ', '_').toLowerCase(Locale.ROOT);
        List<String> sorted = names.stream().sorted().toList();
        throw new IllegalArgumentException("'" + text + "' is not an IANA time zone. "
                + sorted.stream()
                        .filter(name -> ("/" + name).toLowerCase(Locale.ROOT).endsWith(city))
                        .findFirst()
                        .or(() -> Spelling.nearest(text, sorted))
                        .map(nearest -> "Did you mean " + nearest + "?")
                        .orElse("Write a name such as Europe/Berlin or America/New_York"));
    }
}
