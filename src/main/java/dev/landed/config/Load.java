package dev.landed.config;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One pass over the configuration: what it may read, and what it has found so far. */
final class Load {
    private final Map<String, String> environment;
    private final boolean noSecrets;
    private final Sources sources = new Sources();
    private final Set<Finding> problems = new LinkedHashSet<>();
    private final Set<Finding> warnings = new LinkedHashSet<>();
    private final Set<Finding> unchecked = new LinkedHashSet<>();

    Load(Map<String, String> environment, boolean noSecrets) {
        this.environment = environment;
        this.noSecrets = noSecrets;
    }

    Map<String, String> environment() {
        return environment;
    }

    Sources sources() {
        return sources;
    }

    void problem(Finding finding) {
        problems.add(finding);
    }

    void warn(Finding finding) {
        warnings.add(finding);
    }

    /** A variable or a file is not there, which is a problem unless secrets were declared absent. */
    void unavailable(Finding finding) {
        (noSecrets ? unchecked : problems).add(finding);
    }

    List<Finding> problems() {
        return inOrder(problems);
    }

    List<Finding> warnings() {
        return inOrder(warnings);
    }

    List<Finding> unchecked() {
        return inOrder(unchecked);
    }

    /** What was read, which holds stand-ins for bad values and so is given out only when there were none. */
    <T> T result(Optional<T> read) throws InvalidConfig {
        if (!problems.isEmpty()) {
            throw new InvalidConfig(problems());
        }
        return read.orElseThrow();
    }

    private static List<Finding> inOrder(Set<Finding> findings) {
        return findings.stream()
                .sorted(Comparator.comparing(Finding::file).thenComparingInt(Finding::line))
                .toList();
    }
}
