package dev.landed.yaml;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One pass over the configuration: what it may read, and what it has found so far. */
public final class LoadContext {
    private final Map<String, String> environment;
    private final boolean noSecrets;
    private final SourceFiles sources = new SourceFiles();
    private final Messages problems = new Messages();
    private final Messages warnings = new Messages();
    private final Messages unchecked = new Messages();

    public LoadContext(Map<String, String> environment, boolean noSecrets) {
        this.environment = environment;
        this.noSecrets = noSecrets;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public SourceFiles sources() {
        return sources;
    }

    void problem(ConfigMessage message) {
        problems.add(message);
    }

    void warn(ConfigMessage message) {
        warnings.add(message);
    }

    /** A variable or a file is not there, which is a problem unless secrets were declared absent. */
    void unavailable(ConfigMessage message) {
        (noSecrets ? unchecked : problems).add(message);
    }

    public List<ConfigMessage> problems() {
        return problems.list();
    }

    /** All of them, also those past the 100 that {@link #problems} lists. */
    public int problemCount() {
        return problems.count();
    }

    public List<ConfigMessage> warnings() {
        return warnings.list();
    }

    public List<ConfigMessage> unchecked() {
        return unchecked.list();
    }

    /** What was read, which holds stand-ins for bad values and so is given out only when there were none. */
    public <T> T result(Optional<T> read) throws InvalidConfig {
        if (problemCount() > 0) {
            throw new InvalidConfig(problems(), problemCount());
        }
        return read.orElseThrow();
    }
}
