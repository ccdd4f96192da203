package dev.landed.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose intervals by their starts. */
final class RangeOptions {
    @Option(
            names = "--from",
            paramLabel = "T",
            description = "The first interval's start: a date in the trigger's zone, or a time.")
    @Nullable
    String from;

    @Option(names = "--through", paramLabel = "T", description = "The last interval's start, in the same way.")
    @Nullable
    String through;
}
