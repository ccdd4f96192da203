package dev.landed.config;

import dev.landed.trigger.Trigger;
import dev.landed.yaml.FileGlob;
import dev.landed.yaml.LoadContext;
import dev.landed.yaml.Place;
import dev.landed.yaml.Section;
import dev.landed.yaml.Unavailable;
import dev.landed.yaml.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the main file and those it includes into one configuration. */
final class Loader {
    private final LoadContext load;
    private final UnmetNeeds needs;
    private final Map<String, Place> triggerPlaces = new HashMap<>();
    private final List<Trigger> triggers = new ArrayList<>();
    private final Map<String, Value> subscribers = new LinkedHashMap<>();
    private boolean allFilesRead = true;

    private Loader(LoadContext load, UnmetNeeds needs) {
        this.load = load;
        this.needs = needs;
    }

    /**
     * The configuration, with stand-ins wherever {@code load} now has a problem.
     *
     * @param running on a reload, the configuration whose other settings stay in force
     */
    static Optional<Config> read(Path file, LoadContext load, @Nullable Config running) {
        return root(file, load)
                .map(root -> root.section(
                        "snowflake", "poll", "store", "kafka", "http", "include", "triggers", "subscribers"))
                .map(main -> read(main, load, running));
    }

    static Optional<HttpSettings> address(Path file, LoadContext load) {
        return root(file, load)
                .map(root -> new HttpSection(new Section(root.place(), root.entries()).get("http")).address());
    }

    private static Optional<Value> root(Path file, LoadContext load) {
        Optional<Value> root = Value.ofFile(file, load);
        root.filter(value -> !value.isMap())
                .ifPresent(value -> value.problem((value.isWritten() ? "is not a map of settings" : "is empty")
                        + ". It needs snowflake, triggers and subscribers"));
        return root.filter(Value::isMap);
    }

    private static Config read(Section main, LoadContext load, @Nullable Config running) {
        Section snowflake = SnowflakeSection.section(main.get("snowflake"));
        PollSettings poll = PollSection.read(main.get("poll"));
        Section kafka = new Section(main.get("kafka").place(), main.get("kafka").entries());
        UnmetNeeds needs = UnmetNeeds.of(
                snowflake.get("warehouse").isSet() || poll.historyInterval() == null,
                kafka.get(KafkaSection.SERVERS).isSet(),
                running);
        Loader loader = new Loader(load, needs);
        loader.add(main);
        loader.include(main);
        return new Config(
                SnowflakeSection.read(snowflake),
                poll,
                StoreSection.read(main.get("store")),
                KafkaSection.read(kafka.entries()),
                new HttpSection(main.get("http")).read(),
                List.copyOf(loader.triggers),
                loader.subscribers(main));
    }

    private void add(Section file) {
        file.get("triggers").entries().forEach((name, value) -> {
            checkOnce(value, triggerPlaces.putIfAbsent(name, value.place()));
            triggers.add(TriggerSection.read(name, value, needs));
        });
        file.get("subscribers").entries().forEach((name, value) -> {
            Value first = subscribers.putIfAbsent(name, value);
            checkOnce(value, first == null ? null : first.place());
        });
    }

    private static void checkOnce(Value value, @Nullable Place first) {
        if (first != null) {
            value.problem("appears twice. The first is at " + first.file() + ":" + first.line());
        }
    }

    private void include(Section main) {
        Set<Path> seen = new HashSet<>(Set.of(identity(main.place().file())));
        for (Value item : main.get("include").items()) {
            Optional<List<Path>> files = item.as(text -> files(item, text));
            allFilesRead &= files.isPresent();
            for (Path file : files.orElse(List.of())) {
                if (seen.add(identity(file))) {
                    Optional<Value> root = Value.ofFile(file, load);
                    allFilesRead &= root.isPresent();
                    root.ifPresent(value -> add(value.section("triggers", "subscribers")));
                }
            }
        }
    }

    private List<Path> files(Value item, String text) {
        Path file = item.place().interpolation().path(text);
        if (!text.contains("*")) {
            try {
                // Read here so that a missing file is reported on the line that names it.
                item.place().interpolation().read(text);
            } catch (Unavailable e) {
                throw new IllegalArgumentException(e.getMessage(), e); // It is no secret, so CI must have it too.
            }
            return List.of(file);
        }
        List<Path> matches = load.sources().expand(new FileGlob(item.place().folder(), text));
        if (matches.isEmpty()) {
            item.warn("matches no file");
        }
        return matches;
    }

    private static Path identity(Path file) {
        return file.toAbsolutePath().normalize();
    }

    /** Read last, because a subscriber's patterns are checked against the triggers of every file. */
    private List<Subscriber> subscribers(Section main) {
        if (allFilesRead && subscribers.isEmpty()) {
            main.get("subscribers").problem("needs at least one entry. To try things out: console: {stdout: {}}");
        }
        if (allFilesRead && triggers.isEmpty()) {
            main.get("triggers").warn("has no entry, so nothing is watched");
        }
        Set<String> names = new TreeSet<>(triggerPlaces.keySet());
        return subscribers.entrySet().stream()
                .map(entry -> SubscriberSection.read(entry.getKey(), entry.getValue(), names, needs))
                .toList();
    }
}
