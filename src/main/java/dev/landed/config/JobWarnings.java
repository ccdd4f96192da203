package dev.landed.config;

import dev.landed.base.text.Phrases;
import dev.landed.job.Job;
import dev.landed.job.JobKind;
import dev.landed.job.Orchestrator;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.List;

/** Warns of a worker or an external job that the rest of the configuration gives no way to run. */
final class JobWarnings {
    private JobWarnings() {}

    static List<String> of(Job job, Config config, boolean allTokensKnown) {
        if (job.kind() instanceof Orchestrator) {
            return List.of();
        }
        boolean external = job.kind() instanceof JobKind.External;
        List<String> warnings = new ArrayList<>();
        List<HttpSettings.Token> tokens = config.http().tokens();
        if (allTokensKnown
                && !tokens.isEmpty()
                && tokens.stream()
                        .allMatch(token -> token.role() == HttpSettings.Role.VIEWER
                                || !job.name().startsWith(token.prefix()))) {
            warnings.add("needs a token that may " + (external ? "report on" : "claim")
                    + " its runs, and http.tokens has none. Add one with role: worker");
        }
        List<String> unheard = config.triggers().stream()
                .map(Trigger::name)
                .filter(trigger -> external && job.follows(trigger))
                .filter(trigger -> config.subscribersOf(trigger).isEmpty())
                .toList();
        if (!unheard.isEmpty()) {
            warnings.add("is external, but no subscriber receives the events of " + Phrases.list(unheard)
                    + ", so nothing is sent that could start it");
        }
        return warnings;
    }
}
