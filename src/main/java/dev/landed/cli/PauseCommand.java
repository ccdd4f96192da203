package dev.landed.cli;

import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.web.ActionRoutes.PauseRequest;
import dev.landed.web.ActionRoutes.PauseResult;
import dev.landed.web.ActionRoutes.Target;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "pause", description = "Hold a trigger, a subscriber or a job until it is resumed.")
final class PauseCommand extends ClientCommand<PauseResult> {
    @Mixin
    private PauseTarget what = new PauseTarget();

    @Option(names = "--reason", paramLabel = "TEXT", description = "A note for whoever finds it paused.")
    private @Nullable String reason;

    @Option(names = "--for", paramLabel = "DURATION", description = "End the pause after this long, as in 2h.")
    private @Nullable String length;

    @Override
    PauseResult ask(DaemonClient daemon) {
        Target target = what.target();
        return daemon.act("pause", new PauseRequest(target.kind(), target.name(), reason, length), PauseResult.class);
    }

    @Override
    void show(PauseResult result, Screen screen) {
        String target = Words.of(result.kind()) + " " + result.name();
        screen.line((result.changed() ? "Paused " + target : "The " + target + " was paused already")
                + (length == null
                        ? ". To release it"
                        : " for " + Durations.format(Durations.parse(length)) + ". To release it sooner")
                + ": landed resume " + target);
    }
}
