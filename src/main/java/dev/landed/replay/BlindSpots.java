package dev.landed.replay;

import dev.landed.base.text.Phrases;
import dev.landed.config.Config;
import dev.landed.job.Job;
import dev.landed.snowflake.Signal;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What refresh history cannot tell about a trigger, and what a replay assumes in its place. */
final class BlindSpots {
    private BlindSpots() {}

    /** Why the trigger cannot be replayed at all, if it cannot. */
    static Optional<String> whyNotReplayable(Trigger trigger, History history) {
        List<String> commits = names(trigger, input -> input.signal() == Signal.COMMIT && input.fires());
        if (!commits.isEmpty()) {
            return Optional.of("it fires on commits to " + Phrases.list(commits) + ", and history has only refreshes.");
        }
        List<String> missing = new ArrayList<>(
                names(trigger, input -> input.signal() == Signal.REFRESH && !history.covers(input.name())));
        trigger.each().stream()
                .filter(pattern -> !history.covers(pattern))
                .forEach(pattern -> missing.add(pattern.toString()));
        history.leftOut.stream().filter(trigger::selects).sorted().forEach(table -> missing.add(table.toString()));
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("the history was saved without " + Phrases.list(missing)
                        + ". Save it again with this configuration.");
    }

    /** Each text completes a sentence that starts with "History cannot tell". */
    static List<String> of(Trigger trigger, Config config, History history, boolean unknownStart, boolean unknownIds) {
        List<String> spots = new ArrayList<>();
        if (trigger.quality().maxRowDrop() != null
                || !names(trigger, input -> input.minRows() != null).isEmpty()) {
            spots.add("row counts, so min-rows and max-row-drop are taken to pass.");
        }
        if (!trigger.quality().checks().isEmpty()) {
            spots.add("the results of checks, so they are taken to pass at once.");
        }
        if (trigger.quality().lateRows() != null) {
            spots.add("which intervals got late rows, so none is restated.");
        }
        if (trigger.policy().fireOn() == Policy.FireOn.CHANGE && trigger.time().cutoff() != null) {
            spots.add(
                    "when a daemon learns that an interval was unchanged, so each is passed over at once. A daemon runs it if a change comes first.");
        }
        if (trigger.policy().fireOn() == Policy.FireOn.CHANGE) {
            spots.add(
                    "sizes, so every write counts at once. A daemon finds one that leaves the size equal later, or never.");
        }
        List<String> commits = names(trigger, input -> input.signal() == Signal.COMMIT);
        if (!commits.isEmpty()) {
            spots.add("commits, which are part of an id. " + Phrases.list(commits) + " is taken to be there.");
        } else if (unknownIds) {
            spots.add("the ids from before a table was replaced, since they depend on when the old one was created.");
        }
        List<String> jobs = config.jobsOf(trigger.name()).stream()
                .filter(job -> job.deadline() != null)
                .map(Job::name)
                .sorted()
                .toList();
        if (!jobs.isEmpty()) {
            spots.add("when jobs ended, so it does not judge the deadline of " + Phrases.list(jobs) + ".");
        }
        List<String> absent =
                names(trigger, input -> input.signal() == Signal.REFRESH && !history.tables.containsKey(input.name()));
        if (!absent.isEmpty()) {
            spots.add("anything of " + Phrases.list(absent) + ", which was not visible when it was read.");
        }
        if (unknownStart) {
            spots.add(
                    "a table's state before the first refresh that it has kept, so that time is unknown. It keeps 7 days, of the tables on which the role has MONITOR.");
        }
        return spots;
    }

    private static List<String> names(Trigger trigger, Predicate<Input> test) {
        return trigger.inputs().stream()
                .filter(test)
                .map(input -> input.name().toString())
                .sorted()
                .toList();
    }
}
