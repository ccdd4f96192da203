package dev.landed.cli;

import dev.landed.store.Pauses;
import dev.landed.web.ActionRoutes.Target;
import dev.landed.web.ParameterConverters;
import picocli.CommandLine.Parameters;

/** What {@code pause} and {@code resume} act on. */
final class PauseTarget {
    @Parameters(
            index = "0",
            paramLabel = "trigger|subscriber|job",
            description =
                    "A paused trigger makes no events. A paused subscriber's events queue up. A paused job starts no attempt.")
    private String kind = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            hideParamSyntax = true,
            paramLabel = "NAME",
            description = "Its name in the configuration.")
    private String name = "";

    Target target() {
        if (name.isEmpty()) {
            throw ClientFailure.usage("Give both the kind and the name: trigger NAME, subscriber NAME or job NAME.");
        }
        return new Target(ParameterConverters.word("The word before the name", Pauses.Kind.class, kind), name);
    }
}
