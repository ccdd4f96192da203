package dev.landed.cli;

import dev.landed.api.ActionRoutes.PauseResult;
import dev.landed.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "pause", description = "Hold a trigger, a subscriber or a job until it is resumed.")
final class PauseCommand extends ClientCommand<PauseResult> {
    @Mixin
    private PauseTarget what = new PauseTarget();

    @Override
    PauseResult ask(DaemonClient daemon) {
        return daemon.act("pause", what.target(), PauseResult.class);
    }

    @Override
    void show(PauseResult result, Screen screen) {
        String target = Words.of(result.kind()) + " " + result.name();
        screen.line((result.changed() ? "Paused " + target : "The " + target + " was paused already")
                + ". To release it: landed resume " + target);
    }
}
