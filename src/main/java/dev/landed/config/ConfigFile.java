package dev.landed.config;

import dev.landed.base.yaml.ConfigMessage;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.base.yaml.LoadContext;
import dev.landed.base.yaml.SourceFiles;
import dev.landed.store.StoreSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A configuration on disk, and its last good reading. */
public final class ConfigFile {
    private static final Pattern DECIDING_KEY = Pattern.compile("include|triggers\\b(?!\\.[^.]+\\.(labels|checks))");

    private final Path file;
    private final Map<String, String> environment;
    private final Config atStart;
    private Config config;
    private List<ConfigMessage> warnings;
    private SourceFiles applied;

    /** What was last applied or refused. */
    private SourceFiles judged;

    /** What the last call read, if that was an edit. */
    private @Nullable SourceFiles candidate;

    private ConfigFile(Path file, LoadContext load) throws InvalidConfig {
        this.file = file;
        environment = load.environment();
        atStart = load.result(Loader.read(file, load, null));
        config = atStart;
        warnings = load.warnings();
        judged = load.sources();
        applied = judged;
    }

    public static ConfigFile open(Path file, Map<String, String> environment) throws InvalidConfig {
        return new ConfigFile(file, new LoadContext(Map.copyOf(environment), false));
    }

    /**
     * The configuration for trying its triggers, so a team's broken file is a problem too.
     *
     * @param noSecrets whether variables and files may be missing, except those that decide what fires
     */
    public static Config rules(Path file, Map<String, String> environment, boolean noSecrets) throws InvalidConfig {
        LoadContext load = new LoadContext(
                environment, key -> noSecrets && !DECIDING_KEY.matcher(key).lookingAt());
        Optional<Config> config = Loader.read(file, load, null);
        if (load.problemCountWithTeams() > 0) {
            throw new InvalidConfig(load.problemsWithTeams(), load.problemCountWithTeams());
        }
        return load.result(config);
    }

    /** Where the daemon listens, for its clients, who lack its secrets: no tokens, and nothing else is read. */
    public static HttpSettings address(Path file, Map<String, String> environment) throws InvalidConfig {
        LoadContext load = new LoadContext(environment, false);
        return load.result(Loader.address(file, load));
    }

    /** Where the store is, for a command that needs none of the other secrets. Nothing else is read. */
    public static StoreSettings store(Path file, Map<String, String> environment) throws InvalidConfig {
        LoadContext load = new LoadContext(environment, false);
        return load.result(Loader.store(file, load));
    }

    /** The last good configuration. */
    public synchronized Config config() {
        return config;
    }

    /** What is legal in the last good configuration, but probably not meant. */
    public synchronized List<ConfigMessage> warnings() {
        return warnings;
    }

    /**
     * The configuration, if it was edited. An edit counts once two calls in a row have found it the same, so that a
     * file is not taken half-written. A bad edit throws once.
     */
    public synchronized Optional<Config> reloadIfChanged() throws InvalidConfig {
        SourceFiles before = candidate;
        candidate = null;
        if (judged.now().sameContent(judged)) {
            return Optional.empty();
        }
        // Only a load can tell which files an edit brings in, and those may be half-written too.
        LoadContext load = new LoadContext(environment, false);
        load.sources().follow(applied);
        Optional<Config> edited = Loader.read(file, load, atStart.reloaded(config));
        if (before == null || !before.sameContent(load.sources())) {
            candidate = load.sources();
            return Optional.empty();
        }
        judged = load.sources();
        config = load.result(edited);
        applied = judged;
        warnings = load.warnings();
        return Optional.of(config);
    }
}
