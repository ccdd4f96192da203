package dev.landed.cli;

import dev.landed.base.text.Words;
import dev.landed.store.Pauses;
import dev.landed.web.ActionRoutes.PauseResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "resume", description = "Release a paused trigger, subscriber or job.")
final class ResumeCommand extends ClientCommand<PauseResult> {
    @Mixin
    private PauseTarget what = new PauseTarget();

    @Override
    PauseResult ask(DaemonClient daemon) {
        return daemon.act("resume", what.target(), PauseResult.class);
    }

    @Override
    void show(PauseResult result, Screen screen) {
        String target = Words.of(result.kind()) + " " + result.name();
        String retries = result.kind() == Pauses.Kind.SUBSCRIBER ? " Any retries are brought forward." : "";
        screen.line(
                result.changed()
                        ? "Resumed " + target + "."
                                + (result.intervals() == 0
                                        ? ""
                                        : " That releases " + Words.count(result.intervals(), "interval") + ".")
                        : "The " + target + " was not paused." + retries);
    }
}
