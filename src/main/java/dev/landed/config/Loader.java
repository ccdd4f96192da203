package dev.landed.config;

import static dev.landed.yaml.ValueTypes.UNREAD;
import static java.util.Objects.requireNonNull;

import dev.landed.job.Job;
import dev.landed.trigger.Trigger;
import dev.landed.yaml.FileGlob;
import dev.landed.yaml.Key;
import dev.landed.yaml.Keys;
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
    /** What an included file may hold. */
    private static final Keys INCLUDED = new Keys("included").withExtensions();

    static final Key<Map<String, Section>> TRIGGERS = INCLUDED.named(
            "triggers", TriggerSection.KEYS, TriggerSection.RESERVED, "The rules that make events, by name");
    private static final Key<Map<String, Section>> SUBSCRIBERS =
            INCLUDED.named("subscribers", SubscriberSection.KEYS, Map.of(), "Who receives events, by name");

    private static final Key<Map<String, Section>> JOBS =
            INCLUDED.named("jobs", JobSection.KEYS, Map.of(), "The work that Landed starts and follows, by name");

    static final Keys KEYS = new Keys("main").withExtensions();
    private static final Key<Section> SNOWFLAKE =
            KEYS.section("snowflake", SnowflakeSection.KEYS, "How to reach Snowflake. Give exactly one way to log in");
    private static final Key<Section> POLL =
            KEYS.section("poll", PollSection.KEYS, "How often to read, and how widely");
    private static final Key<Section> STORE =
            KEYS.section("store", StoreSection.KEYS, "Where cursors and events are kept");
    private static final Key<Map<String, Value>> KAFKA =
            KEYS.map("kafka", KafkaSection.PROPERTY, "Kafka producer properties, such as `bootstrap.servers`");
    private static final Key<Section> HTTP =
            KEYS.section("http", HttpSection.KEYS, "The API, the status page and the probes");
    private static final Key<List<Value>> INCLUDE =
            KEYS.list("include", UNREAD, "Files or globs with more triggers, jobs and subscribers");

    static {
        KEYS.with(INCLUDED);
    }

    private final LoadContext load;
    private final UnmetNeeds needs;
    private final Map<String, Place> triggerPlaces = new HashMap<>();
    private final List<Trigger> triggers = new ArrayList<>();
    private final Map<String, Section> subscribers = new LinkedHashMap<>();
    private final Map<String, Section> jobs = new LinkedHashMap<>();

    /** Jobs and subscribers share one set of names. */
    private final Map<String, Place> receiverPlaces = new HashMap<>();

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
        return root(file, load).map(KEYS::read).map(main -> read(main, load, running));
    }

    static Optional<HttpSettings> address(Path file, LoadContext load) {
        return root(file, load)
                .map(root -> new HttpSection(new Section(root.place(), root.entries()).get(HTTP)).address());
    }

    private static Optional<Value> root(Path file, LoadContext load) {
        Optional<Value> root = Value.ofFile(file, load);
        root.filter(value -> !value.isMap())
                .ifPresent(value -> value.problem((value.isWritten() ? "is not a map of settings" : "is empty")
                        + ". It needs snowflake, triggers and subscribers"));
        return root.filter(Value::isMap);
    }

    static Config read(Section main, LoadContext load, @Nullable Config running) {
        Section snowflake = main.get(SNOWFLAKE);
        PollSettings poll = PollSection.read(main.get(POLL));
        Map<String, Value> kafka = main.get(KAFKA);
        Value servers = kafka.get(KafkaSection.SERVERS);
        UnmetNeeds needs = UnmetNeeds.of(
                snowflake.value(SnowflakeSection.WAREHOUSE).isSet() || poll.historyInterval() == null,
                servers != null && servers.joinedWithCommas().isSet(),
                snowflake.value(SnowflakeSection.READER).isSet(),
                running);
        Loader loader = new Loader(load, needs);
        loader.add(main);
        loader.include(main);
        return new Config(
                SnowflakeSection.read(snowflake),
                poll,
                StoreSection.read(main.get(STORE)),
                KafkaSection.read(kafka),
                new HttpSection(main.get(HTTP)).read(running == null ? null : running.http()),
                List.copyOf(loader.triggers),
                loader.subscribers(main),
                loader.jobs());
    }

    private void add(Section file) {
        file.get(TRIGGERS).forEach((name, section) -> {
            checkOnce(section.place(), triggerPlaces.putIfAbsent(name, section.place()));
            triggers.add(TriggerSection.read(name, section, needs));
        });
        file.get(SUBSCRIBERS).forEach((name, section) -> {
            checkOnce(section.place(), receiverPlaces.putIfAbsent(name, section.place()));
            subscribers.putIfAbsent(name, section);
        });
        file.get(JOBS).forEach((name, section) -> {
            checkOnce(section.place(), receiverPlaces.putIfAbsent(name, section.place()));
            jobs.putIfAbsent(name, section);
        });
    }

    private static void checkOnce(Place place, @Nullable Place first) {
        if (first != null) {
            place.problem("appears twice. The first is at " + first.file() + ":" + first.line());
        }
    }

    private void include(Section main) {
        Set<Path> seen = new HashSet<>(Set.of(identity(main.place().file())));
        for (Value item : main.get(INCLUDE)) {
            Optional<List<Path>> files = item.as(text -> files(item, text));
            allFilesRead &= files.isPresent();
            for (Path file : files.orElse(List.of())) {
                if (seen.add(identity(file))) {
                    Optional<Value> root = Value.ofFile(file, load);
                    allFilesRead &= root.isPresent();
                    root.ifPresent(value -> add(INCLUDED.read(value)));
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
        if (allFilesRead && receiverPlaces.isEmpty()) {
            main.value(SUBSCRIBERS)
                    .problem(
                            "needs at least one entry, unless there are jobs. To try things out: console: {stdout: {}}");
        }
        if (allFilesRead && triggers.isEmpty()) {
            main.value(TRIGGERS).warn("has no entry, so nothing is watched");
        }
        Set<String> names = new TreeSet<>(triggerPlaces.keySet());
        return subscribers.entrySet().stream()
                .map(entry -> SubscriberSection.read(entry.getKey(), entry.getValue(), names, needs))
                .toList();
    }

    private List<Job> jobs() {
        List<Job> all = jobs.entrySet().stream()
                .map(entry -> JobSection.read(entry.getKey(), entry.getValue(), triggers))
                .toList();
        JobOrder order = new JobOrder(all, triggers);
        if (allFilesRead) {
            all.forEach(job -> order.problemsOf(job)
                    .forEach(requireNonNull(jobs.get(job.name())).value(JobSection.AFTER)::problem));
        }
        return all;
    }
}
