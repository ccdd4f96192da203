package dev.landed.trigger;

import static dev.landed.base.yaml.ValueTypes.UNREAD;
import static dev.landed.base.yaml.ValueTypes.choice;
import static dev.landed.base.yaml.ValueTypes.durationOr;
import static dev.landed.base.yaml.ValueTypes.text;

import dev.landed.base.time.Durations;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.check.QualitySection;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import dev.landed.trigger.Policy.FireOn;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads one entry of {@code triggers}. */
public final class TriggerSection {
    private static final String TAKEN = "cannot be a trigger's name, since the subjects of health events start with it";
    public static final Map<String, String> RESERVED = Map.of("tables", TAKEN, "scopes", TAKEN);

    public static final Keys KEYS = new Keys("trigger")
            .schemaRule(
                    "oneOf",
                    List.of(Map.of("required", List.of("tables")), Map.of("required", List.of("each", "fire-on"))));
    private static final Key<List<Section>> TABLES =
            KEYS.nonEmptyList("tables", TableEntry.TYPE, "The tables that fire the trigger");
    private static final Key<List<TablePattern>> EACH = KEYS.nonEmptyList(
            "each",
            text(TablePattern::parse),
            "Patterns with `*` in the schema or table part. Every dynamic table that matches fires by itself");
    private static final Key<List<TablePattern>> EXCLUDE = KEYS.list(
            "exclude",
            text(TablePattern::parse),
            "Patterns that `each` leaves out. It always leaves out dbt's `*__dbt_backup` and `*__dbt_tmp`");
    private static final Key<List<Section>> REQUIRES = KEYS.list(
            "requires",
            TableEntry.TYPE,
            "Tables that must have data and be within their limits, but whose refreshes never fire the trigger. At most one of them may match `each` too");
    private static final Key<Policy.When> WHEN = KEYS.withDefault(
            "when", choice(Policy.When.class), "any", "How many of `tables` must advance: `any` or `all`");
    private static final Key<FireOn> FIRE_ON = KEYS.withDefault(
            "fire-on",
            choice(FireOn.class),
            "refresh",
            "Fire on every `refresh`, or only on a `change` of rows. With `each` it has no default");
    private static final Key<Optional<Duration>> MIN_INTERVAL = KEYS.withDefault(
            "min-interval", durationOr("none", Durations::parse), "none", "The least time between two events");
    private static final Key<Optional<Duration>> SETTLE = KEYS.optional(
            "settle",
            ValueTypes.DURATION,
            "Holds the trigger until none of `tables` has moved for this long, but at most six times as long");
    private static final Key<Optional<Duration>> MAX_SKEW = KEYS.withDefault(
            "max-skew",
            durationOr("none", Durations::parse),
            "none",
            "How far apart the data timestamps of `tables` may be");
    private static final Key<Policy.FirstRun> FIRST_RUN = KEYS.withDefault(
            "first-run",
            choice(Policy.FirstRun.class),
            "fire",
            "Whether a new trigger makes an event for the state that it finds: `fire` or `skip`");
    private static final Key<Map<String, String>> LABELS =
            KEYS.map("labels", UNREAD.map(label -> label.text().orElse("")), "A map that is copied into each event");

    static {
        KEYS.with(QualitySection.KEYS);
        KEYS.with(TimeSection.KEYS);
    }

    /** The keys that choose the tables. dbt's lineage does that for an imported trigger, and its meta takes the rest. */
    public static final List<Key<?>> SELECTION = List.of(TABLES, EACH, EXCLUDE, REQUIRES);

    private final Section section;
    private final Map<TableName, Input> inputs = new LinkedHashMap<>();

    private final Map<TableName, String> timeColumns = new TreeMap<>();

    private TriggerSection(Section section) {
        this.section = section;
    }

    /** {@code noHistory} and {@code noReader} are the problems to report if the trigger needs a warehouse or the reader. */
    public static Trigger read(String name, Section section, Optional<String> noHistory, Optional<String> noReader) {
        return new TriggerSection(section).read(name, noHistory, noReader);
    }

    private Trigger read(String name, Optional<String> noHistory, Optional<String> noReader) {
        checkShape();
        section.get(TABLES).forEach(entry -> addInput(entry, true));
        section.get(REQUIRES).forEach(entry -> addInput(entry, false));
        Policy policy = policy(noHistory);
        boolean paced = policy.minInterval() != null
                || policy.fireOn() == FireOn.CHANGE
                || section.value("cutoff").isSet();
        Trigger trigger = new Trigger(
                name,
                List.copyOf(inputs.values()),
                section.get(EACH).stream().distinct().toList(),
                section.get(EXCLUDE).stream().distinct().toList(),
                policy,
                QualitySection.read(section, List.copyOf(inputs.values()), timeColumns, policy.time(), paced, noReader),
                section.get(LABELS));
        checkRunKeysDiffer(trigger);
        return trigger;
    }

    /** A run key names the trigger and its tables, so two subjects that read the same tables would share one. */
    private void checkRunKeysDiffer(Trigger trigger) {
        List<TableName> both = inputs.keySet().stream().filter(trigger::selects).toList();
        if (both.size() > 1 && section.value(REQUIRES).isWritten()) {
            section.value(REQUIRES)
                    .problem(
                            "names %s and %s, which the pattern under each matches too, so their events would share ids. Put them in exclude"
                                    .formatted(both.get(0), both.get(1)));
        }
    }

    private void checkShape() {
        boolean each = section.value(EACH).isWritten();
        if (each == section.value(TABLES).isWritten()) {
            section.place().problem(each ? "has both tables and each. Keep one" : "needs tables or each");
        }
        if (each && !section.value(FIRE_ON).isSet()) {
            section.value(FIRE_ON)
                    .problem("is required with each, since an idle table can refresh 1,800 times a day."
                            + " Choose refresh or change");
        }
        if (!each && !section.value(EXCLUDE).items().isEmpty()) {
            section.value(EXCLUDE).problem("works only with the key each, which this trigger does not have");
        }
    }

    private Policy policy(Optional<String> noHistory) {
        Policy policy = new Policy(
                section.get(WHEN),
                section.get(FIRE_ON),
                section.get(MIN_INTERVAL).orElse(null),
                section.get(MAX_SKEW).orElse(null),
                section.get(SETTLE).orElse(null),
                section.get(FIRST_RUN),
                TimeSection.read(section, firesOn(Signal.COMMIT)));
        if (policy.fireOn() == FireOn.CHANGE && (section.value(EACH).isWritten() || firesOn(Signal.REFRESH))) {
            noHistory.ifPresent(section.value(FIRE_ON)::problem);
        }
        if (policy.fireOn() == FireOn.CHANGE && section.value("late-rows").isWritten()) {
            section.value(FIRE_ON)
                    .problem(
                            "cannot be change with late-rows: a day whose rows all came late would get no event, and so would never run. Choose refresh");
        }
        if (policy.maxSkew() != null && firesOn(Signal.COMMIT)) {
            section.value(MAX_SKEW).problem(TableEntry.NO_COMMIT);
        }
        return policy;
    }

    private boolean firesOn(Signal signal) {
        return inputs.values().stream().anyMatch(input -> input.fires() && input.signal() == signal);
    }

    private void addInput(Section entry, boolean fires) {
        TableEntry.read(entry, fires).ifPresent(input -> {
            entry.get(TableEntry.TIME_COLUMN).ifPresent(column -> {
                timeColumns.put(input.name(), column);
                if (!fires || !section.value("late-rows").isWritten()) {
                    entry.value(TableEntry.TIME_COLUMN).problem("works only under tables, in a trigger with late-rows");
                }
            });
            if (inputs.putIfAbsent(input.name(), input) != null) {
                entry.place()
                        .problem("names a table that this trigger already has. Name it once, in tables or in requires");
            }
        });
    }
}
