package dev.landed.config;

import dev.landed.yaml.ConfigMessage;
import dev.landed.yaml.InvalidConfig;
import dev.landed.yaml.LoadContext;
import dev.landed.yaml.Place;
import dev.landed.yaml.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that can be said of a configuration without connecting to anything.
 *
 * @param unchecked values that were left alone because their variable or file is missing here
 * @param problemCount includes the problems past the first 100, which are not listed
 */
public record ConfigReport(
        List<ConfigMessage> problems,
        List<ConfigMessage> warnings,
        List<ConfigMessage> unchecked,
        int problemCount,
        int triggers,
        int subscribers) {

    /** With {@code noSecrets}, variables may be unset and files of keys and certificates absent, as they are in CI. */
    public static ConfigReport on(Path file, Map<String, String> environment, boolean noSecrets) {
        LoadContext load = new LoadContext(environment, noSecrets);
        Optional<Config> config = Loader.read(file, load, null);
        return new ConfigReport(
                load.problems(),
                load.warnings(),
                load.unchecked(),
                load.problemCount(),
                config.map(read -> read.triggers().size()).orElse(0),
                config.map(read -> read.subscribers().size()).orElse(0));
    }

    /** The problems that a YAML map of triggers has by itself, whichever configuration includes it. */
    public static List<ConfigMessage> onTriggers(String yaml) {
        LoadContext load = new LoadContext(Map.of(), false);
        UnmetNeeds met = new UnmetNeeds(Optional.empty(), Optional.empty(), Optional.empty());
        Value.ofText(new Place(load, Path.of(""), 0, ""), yaml)
                .ifPresent(map -> Loader.TRIGGERS
                        .reader()
                        .apply(map)
                        .forEach((name, section) -> TriggerSection.read(name, section, met)));
        return load.problems();
    }

    public boolean valid() {
        return problems.isEmpty();
    }

    public void requireValid() throws InvalidConfig {
        if (!valid()) {
            throw new InvalidConfig(problems, problemCount);
        }
    }
}
