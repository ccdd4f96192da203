package dev.landed.config;

import dev.landed.table.Signal;
import dev.landed.table.TableName;
import dev.landed.table.TablePattern;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Policy.FireOn;
import dev.landed.trigger.Trigger;
import dev.landed.yaml.Scalars;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one entry of {@code triggers}. */
final class TriggerSection {
    private static final Set<String> RESERVED = Set.of("tables", "scopes");
    private static final String NO_COMMIT = "cannot be used with signal: commit, which has no timestamp or row count";

    private final Section section;
    private final Map<TableName, Input> inputs = new LinkedHashMap<>();

    private TriggerSection(Value value) {
        section = value.section(
                "tables",
                "each",
                "exclude",
                "requires",
                "when",
                "fire-on",
                "min-interval",
                "max-skew",
                "first-run",
                "labels");
    }

    static Trigger read(String name, Value value, UnmetNeeds needs) {
        Scalars.checkName(name, value);
        if (RESERVED.contains(name)) {
            value.problem("cannot be a trigger's name, since the subjects of health events start with it");
        }
        return new TriggerSection(value).read(name, needs);
    }

    private Trigger read(String name, UnmetNeeds needs) {
        checkShape();
        section.get("tables").someItems().forEach(entry -> addInput(entry, true));
        section.get("requires").items().forEach(entry -> addInput(entry, false));
        Map<String, String> labels = new LinkedHashMap<>();
        section.get("labels")
                .entries()
                .forEach((key, label) -> labels.put(key, label.text().orElse("")));
        Trigger trigger = new Trigger(
                name,
                List.copyOf(inputs.values()),
                patterns(section.get("each").someItems()),
                patterns(section.get("exclude").items()),
                policy(needs),
                Collections.unmodifiableMap(labels));
        checkRunKeysDiffer(trigger);
        return trigger;
    }

    /** A run key names the trigger and its tables, so two subjects that read the same tables would share one. */
    private void checkRunKeysDiffer(Trigger trigger) {
        List<TableName> both = inputs.keySet().stream().filter(trigger::selects).toList();
        if (both.size() > 1 && section.get("requires").isWritten()) {
            section.get("requires")
                    .problem(
                            "names %s and %s, which each matches too, so their events would share ids. Put them in exclude"
                                    .formatted(both.get(0), both.get(1)));
        }
    }

    private void checkShape() {
        boolean each = section.get("each").isWritten();
        if (each == section.get("tables").isWritten()) {
            section.place().problem(each ? "has both tables and each. Keep one" : "needs tables or each");
        }
        if (each && !section.get("fire-on").isSet()) {
            section.get("fire-on")
                    .problem("is required with each, since an idle table can refresh 1,800 times a day."
                            + " Choose refresh or change");
        }
        if (!each && !section.get("exclude").items().isEmpty()) {
            section.get("exclude").problem("goes with each, which this trigger lacks");
        }
    }

    private Policy policy(UnmetNeeds needs) {
        Value fireOn = section.get("fire-on");
        Value maxSkew = section.get("max-skew");
        Policy policy = new Policy(
                section.get("when").choice(Policy.DEFAULT.when()),
                fireOn.choice(Policy.DEFAULT.fireOn()),
                section.get("min-interval").as(Scalars::durationOrNone).orElse(null),
                maxSkew.as(Scalars::durationOrNone).orElse(null),
                section.get("first-run").choice(Policy.DEFAULT.firstRun()));
        if (policy.fireOn() == FireOn.CHANGE && (section.get("each").isWritten() || firesOn(Signal.REFRESH))) {
            needs.history().ifPresent(fireOn::problem);
        }
        if (policy.maxSkew() != null && firesOn(Signal.COMMIT)) {
            maxSkew.problem(NO_COMMIT);
        }
        return policy;
    }

    private boolean firesOn(Signal signal) {
        return inputs.values().stream().anyMatch(input -> input.fires() && input.signal() == signal);
    }

    private void addInput(Value entry, boolean fires) {
        Section table = entry.isMap()
                ? entry.section("name", "signal", "max-age", "min-rows", "stale-after")
                : new Section(entry.place(), Map.of("name", entry));
        Signal signal = table.get("signal").choice(Signal.REFRESH);
        if (signal == Signal.COMMIT) {
            Stream.of(table.get("max-age"), table.get("min-rows"))
                    .filter(Value::isSet)
                    .forEach(limit -> limit.problem(NO_COMMIT));
        }
        Duration maxAge = table.get("max-age").as(Scalars::positive).orElse(null);
        Long minRows = table.get("min-rows")
                .as(text -> Scalars.whole(text, 0, Long.MAX_VALUE))
                .orElse(null);
        Duration staleAfter = table.get("stale-after").as(Scalars::positive).orElse(null);
        table.get("name").required().as(TableName::parse).ifPresent(name -> {
            if (inputs.putIfAbsent(name, new Input(name, signal, fires, maxAge, minRows, staleAfter)) != null) {
                entry.problem("names a table that this trigger already has. Each appears once, in tables or requires");
            }
        });
    }

    private static List<TablePattern> patterns(List<Value> items) {
        return items.stream()
                .flatMap(item -> item.as(TablePattern::parse).stream())
                .distinct()
                .toList();
    }
}
