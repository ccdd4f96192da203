package dev.landed.config;

import dev.landed.base.http.HttpValues;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.LoadContext;
import dev.landed.base.yaml.Place;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.delivery.kafka.KafkaSection;
import dev.landed.job.Job;
import dev.landed.poll.PollSection;
import dev.landed.poll.PollSettings;
import dev.landed.snowflake.SnowflakeSection;
import dev.landed.store.StoreSection;
import dev.landed.store.StoreSettings;
import dev.landed.trigger.Trigger;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the main file and those it includes into one configuration. */
final class Loader {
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
    private static final Key<Optional<Secret>> HEARTBEAT = KEYS.optional(
            "heartbeat",
            HttpValues.URL,
            "A monitor's URL, which the leader calls each minute while it works. It is a secret");
    private static final Key<List<Include>> INCLUDE =
            KEYS.list("include", Include.TYPE, "Files or globs with more triggers, jobs and subscribers");

    static {
        KEYS.with(Definitions.KEYS);
    }

    private Loader() {}

    /**
     * The configuration, with stand-ins wherever {@code load} now has a problem.
     *
     * @param running on a reload, the configuration in force, whose settings stay, as does what a team with broken files last defined
     */
    static Optional<Config> read(Path file, LoadContext load, @Nullable Config running) {
        return root(file, load).map(KEYS::read).map(main -> read(main, load, running));
    }

    static Optional<HttpSettings> address(Path file, LoadContext load) {
        return root(file, load)
                .map(root -> new HttpSection(new Section(root.place(), root.entries()).get(HTTP)).address());
    }

    /** It checks the top-level keys, since a misspelt {@code store} would lead to the default one. */
    static Optional<StoreSettings> store(Path file, LoadContext load) {
        return root(file, load).map(KEYS::read).map(main -> StoreSection.read(main.get(STORE)));
    }

    private static Optional<Value> root(Path file, LoadContext load) {
        Optional<Value> root = Value.ofFile(file, load);
        root.filter(value -> !value.isMap())
                .ifPresent(value -> value.problem((value.isWritten() ? "is not a map of settings" : "is empty")
                        + ". It needs snowflake, triggers, and jobs or subscribers"));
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
        List<Include> includes = main.get(INCLUDE);
        List<TeamEntries.Entry> entries = TeamEntries.of(includes, main.place().file());
        Definitions trusted = new Definitions(needs);
        trusted.add(main);
        addTrusted(trusted, includes, entries, main.place());
        TeamLoader teams = new TeamLoader(entries, running == null ? List.of() : running.teams(), trusted, load);
        Defined all = teams.all();
        if (trusted.allFilesRead() && teams.teams().stream().noneMatch(Team::frozen)) {
            checkNotEmpty(main, all, includes.stream().anyMatch(Include::ofTeam));
        }
        List<Trigger> triggers = all.triggers();
        if ((running == null ? poll : running.poll()).historyInterval() == null) {
            triggers = triggers.stream().map(Trigger::withoutHistory).toList();
            if (!triggers.equals(all.triggers())) {
                main.value(POLL)
                        .warn(
                                "has history-interval: never, so no interval is known to be unchanged, and a trigger with a cutoff fires for each one whatever its fire-on");
            }
        }
        Config config = new Config(
                SnowflakeSection.read(snowflake),
                poll,
                StoreSection.read(main.get(STORE)),
                KafkaSection.read(kafka),
                new HttpSection(main.get(HTTP)).read(running == null ? null : running.http()),
                main.get(HEARTBEAT).orElse(null),
                triggers,
                all.subscribers(),
                all.jobs(),
                teams.teams());
        // A token whose secret is missing here has been left out, and may be the one that a job needs.
        boolean allTokensKnown = load.unchecked().isEmpty();
        for (Job job : config.jobs()) {
            JobWarnings.of(job, config, allTokensKnown)
                    .forEach(warning -> main.value(Definitions.JOBS).warn("has " + job.name() + ", which " + warning));
        }
        return config;
    }

    /** A file that a team's entry matches is the team's, though a plain entry matches it too. */
    private static void addTrusted(
            Definitions trusted, List<Include> includes, List<TeamEntries.Entry> teams, Place main) {
        Set<Path> seen = new HashSet<>(Set.of(identity(main.file())));
        teams.forEach(team -> team.files().forEach(file -> seen.add(identity(file))));
        for (Include include : includes) {
            if (!include.ofTeam()) {
                Optional<List<Path>> files = include.files()
                        .map(all -> all.stream()
                                .filter(file -> seen.add(identity(file)))
                                .toList());
                trusted.addFiles(files, main.load());
                files.orElse(List.of()).forEach(file -> warnIfInATeamsFolder(include, file, teams));
            }
        }
    }

    private static void warnIfInATeamsFolder(Include include, Path file, List<TeamEntries.Entry> teams) {
        teams.stream()
                .filter(team -> team.reaches(file))
                .findFirst()
                .ifPresent(team -> include.path()
                        .warn("trusts " + file + " fully, though it is in the folder of the team " + team.prefix()));
    }

    private static Path identity(Path file) {
        return file.toAbsolutePath().normalize();
    }

    /** With teams, the last subscriber may be a team's, and removing it must not stop the others' edits. */
    private static void checkNotEmpty(Section main, Defined all, boolean hasTeams) {
        if (all.subscribers().isEmpty() && all.jobs().isEmpty()) {
            Value subscribers = main.value(Definitions.SUBSCRIBERS);
            Consumer<String> note = hasTeams ? subscribers::warn : subscribers::problem;
            note.accept("needs at least one entry, unless there are jobs. To try things out: console: {stdout: {}}");
        }
        if (all.triggers().isEmpty()) {
            main.value(Definitions.TRIGGERS).warn("has no entry, so nothing is watched");
        }
    }
}
