package dev.landed.config;

import static java.util.Objects.requireNonNull;

import dev.landed.base.yaml.ConfigMessage;
import dev.landed.base.yaml.Confinement;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.base.yaml.LoadContext;
import dev.landed.base.yaml.Place;
import dev.landed.base.yaml.Value;
import dev.landed.trigger.TriggerSection;
import java.nio.file.Path;
import java.time.Instant;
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
        int subscribers,
        int jobs,
        List<TimePreview> times) {

    /** With {@code noSecrets}, variables may be unset and files of keys and certificates absent, as they are in CI. */
    public static ConfigReport on(Path file, Map<String, String> environment, boolean noSecrets, Instant now) {
        LoadContext load = new LoadContext(environment, noSecrets);
        Optional<Config> config = Loader.read(file, load, null);
        return of(
                load,
                config.map(read -> new Defined(read.triggers(), read.subscribers(), read.jobs()))
                        .orElse(Defined.NOTHING),
                now);
    }

    /** One team's files by themselves. Whatever they need of the main file's settings counts as given. */
    public static ConfigReport onTeam(
            List<Path> files, String prefix, Map<String, String> environment, boolean noSecrets, Instant now) {
        LoadContext load = new LoadContext(environment, noSecrets)
                .confinedTo(new Confinement(
                        prefix, requireNonNull(files.get(0).toAbsolutePath().getRoot()), null));
        Definitions team = new Definitions(UnmetNeeds.NONE);
        team.addFiles(Optional.of(files), load);
        return of(load, team.read(Defined.NOTHING, name -> false), now);
    }

    /** The first name in these files that has a hyphen, up to that hyphen. */
    public static Optional<String> likelyPrefix(List<Path> files) {
        LoadContext load = new LoadContext(Map.of(), true);
        return files.stream()
                .flatMap(file -> Value.ofFile(file, load).stream())
                .map(Definitions.KEYS::read)
                .flatMap(file ->
                        Definitions.KEYS.all().stream().flatMap(key -> file.value(key).entries().keySet().stream()))
                .filter(name -> name.matches("[a-z0-9]+-.*"))
                .map(name -> name.substring(0, name.indexOf('-') + 1))
                .findFirst();
    }

    private static ConfigReport of(LoadContext load, Defined defined, Instant now) {
        return new ConfigReport(
                load.problemsWithTeams(),
                load.warnings(),
                load.unchecked(),
                load.problemCountWithTeams(),
                defined.triggers().size(),
                defined.subscribers().size(),
                defined.jobs().size(),
                TimePreview.of(defined, now));
    }

    /** The problems that a YAML map of triggers has by itself, whichever configuration includes it. */
    public static List<ConfigMessage> onTriggers(String yaml) {
        LoadContext load = new LoadContext(Map.of(), false);
        Value.ofText(new Place(load, Path.of(""), 0, ""), yaml)
                .ifPresent(map -> Definitions.TRIGGERS
                        .reader()
                        .apply(map)
                        .forEach((name, section) ->
                                TriggerSection.read(name, section, Optional.empty(), Optional.empty())));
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
