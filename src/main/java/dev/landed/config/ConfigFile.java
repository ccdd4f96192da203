package dev.landed.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A configuration on disk, and its last good reading. */
public final class ConfigFile {
    private final Path file;
    private final Map<String, String> environment;
    private final Config atStart;
    private Config config;
    private List<Finding> warnings;
    /** What the last load read, whether it was good or bad. */
    private Sources judged;

    private Sources lastSeen;

    private ConfigFile(Path file, Load load) throws InvalidConfig {
        this.file = file;
        environment = load.environment();
        atStart = load.result(Loader.read(file, load, null));
        config = atStart;
        warnings = load.warnings();
        judged = load.sources();
        lastSeen = judged;
    }

    public static ConfigFile open(Path file, Map<String, String> environment) throws InvalidConfig {
        return new ConfigFile(file, new Load(Map.copyOf(environment), false));
    }

    /** Where the daemon listens, for its clients, who lack its secrets: no tokens, and nothing else is read. */
    public static HttpSettings address(Path file, Map<String, String> environment) throws InvalidConfig {
        Load load = new Load(environment, false);
        return load.result(Loader.address(file, load));
    }

    /** The last good configuration. */
    public synchronized Config config() {
        return config;
    }

    /** What is legal in the last good configuration, but probably not meant. */
    public synchronized List<Finding> warnings() {
        return warnings;
    }

    /**
     * The configuration, if it was edited. An edit counts once two calls in a row have found it the same, so that a
     * file is not taken half-written. A bad edit throws once.
     */
    public synchronized Optional<Config> reloadIfChanged() throws InvalidConfig {
        Sources before = lastSeen;
        lastSeen = before.now();
        if (lastSeen.sameContent(judged) || !lastSeen.sameContent(before)) {
            return Optional.empty();
        }
        Load load = new Load(environment, false);
        Optional<Config> edited = Loader.read(file, load, atStart);
        if (!before.now().sameContent(before)) {
            return Optional.empty();
        }
        judged = load.sources();
        lastSeen = judged;
        config = load.result(edited);
        warnings = load.warnings();
        return Optional.of(config);
    }
}
