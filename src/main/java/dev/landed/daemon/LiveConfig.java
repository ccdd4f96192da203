package dev.landed.daemon;

import dev.landed.base.text.Words;
import dev.landed.base.yaml.ConfigMessage;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.config.Team;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The configuration in force: the last good one, with edits to triggers, subscribers and tokens applied as they come. */
final class LiveConfig implements Supplier<Config> {
    private static final Logger LOG = LoggerFactory.getLogger(LiveConfig.class);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(2);

    private final ConfigFile file;
    private volatile Config config;
    private volatile @Nullable String problem;

    LiveConfig(ConfigFile file) {
        this.file = file;
        config = file.config();
    }

    @Override
    public Config get() {
        return config;
    }

    /** Why the files as they are now are not wholly in force: an edit is invalid, or it needs a restart. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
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
            problem = e.getMessage();
            LOG.error(
                    "The configuration was edited and is not valid, so the last good one stays in force.\n{}", problem);
        }
        return Instant.now().plus(CHECK_EVERY);
    }

    private void apply(Config edited, List<ConfigMessage> warned) {
        String earlierProblem = problem;
        Config next = config.reloaded(edited);
        boolean changed = !next.equals(config);
        if (changed) {
            config = next;
        }
        List<String> waiting = config.awaitingRestart(edited);
        problem = waiting.isEmpty()
                ? null
                : "The edit to " + String.join(" and ", waiting)
                        + " takes effect only at the next restart. Restart Landed, or undo the edit.";
        boolean problemChanged = !Objects.equals(problem, earlierProblem);
        // A file with a Snowflake token may be rewritten every few minutes, and that is no news.
        if (changed || problemChanged || !warned.equals(file.warnings())) {
            LOG.info("The configuration was reloaded: {}.", summary());
            logWarnings();
        }
        if (problemChanged && problem != null) {
            LOG.warn("{}", problem);
        }
    }
}
