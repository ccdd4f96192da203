package dev.landed.trigger;

import dev.landed.base.metrics.Sample;
import dev.landed.base.text.Words;
import dev.landed.problem.Snapshot;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.function.Function;

/** The states of subjects. */
public final class TriggerGauges {
    private TriggerGauges() {}

    public static void report(Snapshot snapshot, TriggerConfig config, Sample sample) {
        sample.inUse("trigger", config.triggers().stream().map(Trigger::name).toList());
        List<Subjects.Tally> tallies = new Subjects(snapshot.tx()).tally();
        Function<Subjects.Tally, Tags> tags =
                tally -> Tags.of("trigger", tally.trigger(), "state", Words.of(tally.state()));
        sample.set("landed.subjects", "Subjects in a state", tallies, tags, Subjects.Tally::subjects);
        sample.set(
                "landed.state.age.seconds",
                "The longest that a subject has been in a state",
                tallies,
                tags,
                tally -> sample.age(tally.oldest()));
    }
}
