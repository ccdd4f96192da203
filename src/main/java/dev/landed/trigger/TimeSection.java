package dev.landed.trigger;

import static dev.landed.base.yaml.ValueTypes.text;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Spelling;
import dev.landed.deadline.Deadline;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads the keys of a trigger that are about the time of day, and checks a job's deadline against them. */
public final class TimeSection {
    public static final ValueType<Deadline> DEADLINE_TYPE = text(Deadline::parse);

    private static final String NEVER_MET =
            "can never be met, since the window%s is never open between a tick and this deadline";

    static final Keys KEYS = new Keys("time");
    private static final Key<ZoneId> TIMEZONE = KEYS.withDefault(
            "timezone",
            text(TimeSection::zone),
            "UTC",
            "The IANA time zone of `window`, `cutoff` and deadlines, such as `Europe/Berlin`");
    private static final Key<List<WeeklyHours>> WINDOW = KEYS.nonEmptyList(
            "window",
            text(WeeklyHours::parse),
            "When the trigger may fire and its jobs may start: `22:00-06:00`, `Mon-Fri 08:00-18:00`, or a list");
    private static final Key<Optional<Cron>> CUTOFF = KEYS.optional(
            "cutoff",
            text(Cron::parse),
            "A time of day, or five cron fields. The trigger fires once per tick, when the data of all `tables` has reached it");
    private static final Key<Optional<Deadline>> DEADLINE = KEYS.optional(
            "deadline",
            DEADLINE_TYPE,
            "A duration after each tick of `cutoff`, such as `90m`, or a time of day. With no event by then, the trigger is late");

    private TimeSection() {}

    static TimeRules read(Section trigger, boolean firesOnCommit) {
        ZoneId zone = trigger.get(TIMEZONE);
        List<WeeklyHours> hours = trigger.get(WINDOW);
        Cutoff cutoff = trigger.get(CUTOFF).map(cron -> new Cutoff(cron, zone)).orElse(null);
        Deadline deadline = trigger.get(DEADLINE).orElse(null);
        TimeRules rules = new TimeRules(
                zone, hours.isEmpty() ? null : new Window(hours, zone), cutoff, cutoff == null ? null : deadline);
        if (cutoff != null && firesOnCommit) {
            trigger.value(CUTOFF)
                    .problem(
                            "does not go with signal: commit under tables, since a commit has no data timestamp. Move that table to requires");
        }
        if (deadline != null && !trigger.value(CUTOFF).isSet()) {
            trigger.value(DEADLINE).problem("needs cutoff, whose ticks it counts from. For example, cutoff: \"00:00\"");
        } else if (deadline != null && !rules.canMeet(deadline)) {
            trigger.value(DEADLINE).problem(NEVER_MET.formatted(""));
        }
        return rules;
    }

    public static void checkJob(Deadline deadline, List<Trigger> triggers, Value written) {
        List<String> without = triggers.stream()
                .filter(trigger -> trigger.time().cutoff() == null)
                .map(Trigger::name)
                .toList();
        if (!without.isEmpty()) {
            written.problem("needs cutoff on all of the job's triggers, and there is none on " + Phrases.list(without));
        }
        triggers.stream()
                .filter(trigger -> !trigger.time().canMeet(deadline))
                .findFirst()
                .ifPresent(trigger -> written.problem(NEVER_MET.formatted(" of trigger " + trigger.name())));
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
