package dev.landed.daemon;

import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.text.Words;
import dev.landed.yaml.InvalidConfig;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The configuration in force: the last good one, with edits to triggers and subscribers applied as they come. */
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

    /** What is wrong with the files as they are now, if anything. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    String summary() {
        return Words.count(config.triggers().size(), "trigger") + " and "
                + Words.count(config.subscribers().size(), "subscriber");
    }

    void logWarnings() {
        file.warnings().forEach(warning -> LOG.warn("{}", warning));
    }

    /** Applies an edit if there is one, and says when to look again. */
    Instant reload() {
        try {
            file.reloadIfChanged().ifPresent(edited -> {
                config = config.reloaded(edited);
                problem = null;
                LOG.info("The configuration was reloaded: {}.", summary());
                config.awaitingRestart(edited)
                        .forEach(section -> LOG.warn("The edit to {} takes effect only at the next restart.", section));
                logWarnings();
            });
        } catch (InvalidConfig e) {
            problem = e.getMessage();
            LOG.error(
                    "The configuration was edited and is not valid, so the last good one stays in force.\n{}", problem);
        }
        return Instant.now().plus(CHECK_EVERY);
    }
}
