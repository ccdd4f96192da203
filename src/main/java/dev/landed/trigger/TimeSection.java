package dev.landed.trigger;

import static dev.landed.base.yaml.ValueTypes.text;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.deadline.DeadlineSection;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the keys of a trigger that are about the time of day. */
public final class TimeSection {

    private static final String NAME_A_CITY = "Write a name such as Europe/Berlin or America/New_York";
    private static final Pattern CITY =
            Pattern.compile("(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/(?!(North|South|West)$).*");

    static final Keys KEYS = new Keys("time");
    public static final ValueType<ZoneId> ZONE = new ValueType<>(TimeSection::zone, ValueTypes.TEXT.schema());
    private static final Key<ZoneId> TIMEZONE = KEYS.withDefault(
            "timezone", ZONE, "UTC", "The IANA time zone of `window`, `cutoff` and deadlines, such as `Europe/Berlin`");
    private static final Key<List<WeeklyHours>> WINDOW = KEYS.nonEmptyList(
            "window",
            text(WeeklyHours::parse),
            "When the trigger may fire and its jobs may start: `22:00-06:00`, `Mon-Fri 08:00-18:00`, or a list");
    private static final Key<Optional<Cron>> CUTOFF = KEYS.optional(
            "cutoff",
            text(Cron::parse),
            "A time of day, five cron fields, or a nickname such as `@daily`. The time from one tick to the next is an interval, which gets its event when the data of all `tables` has reached its end");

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

    private static Optional<ZoneId> zone(Value value) {
        Optional<ZoneId> zone = value.as(TimeSection::named);
        zone.filter(fixed -> fixed.getId().matches("Etc/GMT[+-][1-9]\\d?"))
                .ifPresent(fixed -> value.warn(
                        "is UTC" + fixed.normalized() + ", since these names have the opposite sign. " + NAME_A_CITY));
        return zone;
    }

    /** Only names: an offset such as +01:00 would silently ignore summer time. */
    private static ZoneId named(String text) {
        if (ZoneId.getAvailableZoneIds().contains(text)) {
            return ZoneId.of(text);
        }
        throw new IllegalArgumentException("'" + text + "' is not an IANA time zone. "
                + sameName(text).map(name -> "Did you mean " + name + "?").orElse(NAME_A_CITY));
    }

    /**
     * The zone that has this name or city, in any case and spacing. A name that is only near may be hours away: CET from
     * CST, Asia/Dili from Asia/Delhi, and Etc/GMT+8 from GMT+8.
     */
    private static Optional<String> sameName(String text) {
        String typed = folded(text);
        return ZoneId.getAvailableZoneIds().stream()
                .filter(name -> !name.startsWith("Etc/GMT"))
                .filter(name -> folded(name).equals(typed)
                        || (CITY.matcher(name).matches() && folded(name).endsWith("/" + typed)))
                .min(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()));
    }

    private static String folded(String name) {
        return name.replaceAll("[ _]", "").toLowerCase(Locale.ROOT);
    }
}
