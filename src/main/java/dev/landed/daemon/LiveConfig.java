package dev.landed.daemon;

import dev.landed.base.text.Words;
import dev.landed.base.yaml.ConfigMessage;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.config.Team;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The configuration in force: the last good one, with edits to triggers, subscribers and tokens applied as they come. */
final class LiveConfig implements Supplier<Config> {
    private static final Logger LOG = LoggerFactory.getLogger(LiveConfig.class);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(2);

    private final ConfigFile file;
    private volatile Config config;
    private volatile Map<ProblemKind, String> problems = Map.of();

    LiveConfig(ConfigFile file) {
        this.file = file;
        config = file.config();
    }

    @Override
    public Config get() {
        return config;
    }

    /** Why the files as they are now are not wholly in force: an edit is invalid, or it needs a restart. */
    Map<ProblemKind, String> problems() {
        return problems;
    }

    /** Raises and ends the problems of an edit. */
    void storeProblems(Store store, Instant now) {
        for (ProblemKind kind : List.of(ProblemKind.EDIT_REFUSED, ProblemKind.RESTART_NEEDED)) {
            Optional<String> detail = Optional.ofNullable(problems.get(kind));
            if (!detail.equals(
                    store.readForDaemon(tx -> new Problems(tx).find(kind, "")).map(Problem::detail))) {
                store.update(tx -> new Problems(tx).set(kind, "", detail.orElse(null), now));
            }
        }
    }

    String summary() {
        return Words.count(config.triggers().size(), "trigger")
                + (config.jobs().isEmpty()
                        ? ""
                        : ", " + Words.count(config.jobs().size(), "job")) + " and "
                + Words.count(config.subscribers().size(), "subscriber");
    }

    void logWarnings() {
        file.warnings().forEach(warning -> LOG.warn("{}", warning));
        for (Team team : config.teams()) {
            team.fault().ifPresent(fault -> LOG.error("The files of the team {} are broken. {}", team.prefix(), fault));
        }
    }

    /** Applies an edit if there is one, and says when to look again. */
    Instant reload() {
        try {
            List<ConfigMessage> warned = file.warnings();
            file.reloadIfChanged().ifPresent(edited -> apply(edited, warned));
        } catch (InvalidConfig e) {
            Map<ProblemKind, String> now = new EnumMap<>(ProblemKind.class);
            now.putAll(problems);
            now.put(ProblemKind.EDIT_REFUSED, e.getMessage());
            problems = now;
            LOG.error(
                    "The configuration was edited and is not valid, so the last good one stays in force.\n{}",
                    e.getMessage());
        }
        return Instant.now().plus(CHECK_EVERY);
    }

    private void apply(Config edited, List<ConfigMessage> warned) {
        Map<ProblemKind, String> earlier = problems;
        Config next = config.reloaded(edited);
        boolean changed = !next.equals(config);
        if (changed) {
            config = next;
        }
        List<String> waiting = config.awaitingRestart(edited);
        problems = waiting.isEmpty()
                ? Map.of()
                : Map.of(
                        ProblemKind.RESTART_NEEDED,
                        "The edit to " + String.join(" and ", waiting) + " takes effect only at the next restart.");
        boolean problemChanged = !problems.equals(earlier);
        // A file with a Snowflake token may be rewritten every few minutes, and that is no news.
        if (changed || problemChanged || !warned.equals(file.warnings())) {
            LOG.info("The configuration was reloaded: {}.", summary());
            logWarnings();
        }
        if (problemChanged) {
            problems.values().forEach(problem -> LOG.warn("{} Restart Landed, or undo the edit.", problem));
        }
    }
}
