package dev.landed.yaml;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One pass over the configuration: what it may read, and what it has found so far. */
public final class LoadContext {
    private final Map<String, String> environment;
    private final boolean noSecrets;
    private final SourceFiles sources = new SourceFiles();
    private final Set<ConfigMessage> problems = new LinkedHashSet<>();
    private final Set<ConfigMessage> warnings = new LinkedHashSet<>();
    private final Set<ConfigMessage> unchecked = new LinkedHashSet<>();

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

    void problem(ConfigMessage finding) {
        problems.add(finding);
    }

    void warn(ConfigMessage finding) {
        warnings.add(finding);
    }

    /** A variable or a file is not there, which is a problem unless secrets were declared absent. */
    void unavailable(ConfigMessage finding) {
        (noSecrets ? unchecked : problems).add(finding);
    }

    public List<ConfigMessage> problems() {
        return inOrder(problems);
    }

    public List<ConfigMessage> warnings() {
        return inOrder(warnings);
    }

    public List<ConfigMessage> unchecked() {
        return inOrder(unchecked);
    }

    /** What was read, which holds stand-ins for bad values and so is given out only when there were none. */
    public <T> T result(Optional<T> read) throws InvalidConfig {
        if (!problems.isEmpty()) {
            throw new InvalidConfig(problems());
        }
        return read.orElseThrow();
    }

    private static List<ConfigMessage> inOrder(Set<ConfigMessage> findings) {
        return findings.stream()
                .sorted(Comparator.comparing(ConfigMessage::file).thenComparingInt(ConfigMessage::line))
                .toList();
    }
}
