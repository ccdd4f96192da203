package dev.landed.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose intervals by their starts. */
final class RangeOptions {
    @Option(
            names = "--from",
            paramLabel = "T",
            description = "The first interval's start: a date in the trigger's zone, a time, or how long ago (30d).")
    @Nullable
    String from;

    @Option(names = "--through", paramLabel = "T", description = "The last interval's start, in the same way.")
    @Nullable
    String through;

    @Nullable
    String from() {
        return forTheDaemon("--from", from);
    }

    @Nullable
    String through() {
        return forTheDaemon("--through", through);
    }

    /** Only the daemon knows the trigger's zone, so dates and times go to it as they are. */
    private static @Nullable String forTheDaemon(String option, @Nullable String text) {
        return text != null && text.matches("now|\\d+ ?[a-z].*")
                ? ClientCommand.time(option, text).toString()
                : text;
    }
}
