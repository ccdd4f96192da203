package dev.landed.deadline;

import dev.landed.base.text.Phrases;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.trigger.TimeRules;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Optional;

/** Reads the {@code deadline} of a trigger or a job, and refuses one that could not be met. */
public final class DeadlineSection {
    private static final ValueType<Deadline> TYPE = ValueTypes.text(Deadline::parse);
    private static final String NEVER_MET =
            "can never be met, since the window%s is never open between a tick and this deadline";

    public static final Keys TRIGGER_KEYS = new Keys("trigger-deadline");
    private static final Key<Optional<Deadline>> OF_TRIGGER = TRIGGER_KEYS.optional(
            "deadline",
            TYPE,
            "A duration after each tick of `cutoff`, such as `90m`, or a time of day. With no event by then, the trigger is late");

    public static final Keys JOB_KEYS = new Keys("job-deadline");
    private static final Key<Optional<Deadline>> OF_JOB = JOB_KEYS.optional(
            "deadline",
            TYPE,
            "A duration after each tick of its triggers' `cutoff`, such as `90m`, or a time of day. With no success by then, the job is late");

    private DeadlineSection() {}

    /** The trigger's other rules of time, with its deadline added. */
    public static TimeRules addTo(TimeRules rules, Section trigger) {
        Deadline deadline = trigger.get(OF_TRIGGER).orElse(null);
        if (deadline != null && !trigger.value("cutoff").isSet()) {
            trigger.value(OF_TRIGGER)
                    .problem("needs cutoff, whose ticks it counts from. For example, cutoff: \"00:00\"");
        } else if (deadline != null && !rules.canMeet(deadline)) {
            trigger.value(OF_TRIGGER).problem(NEVER_MET.formatted(""));
        }
        return new TimeRules(rules.zone(), rules.window(), rules.cutoff(), rules.cutoff() == null ? null : deadline);
    }

    public static Optional<Deadline> ofJob(Section job) {
        return job.get(OF_JOB);
    }

    public static void checkJob(Deadline deadline, List<Trigger> triggers, Section job) {
        Value written = job.value(OF_JOB);

        List<String> without = triggers.stream()
                .filter(trigger -> trigger.time().cutoff() == null)
                .map(Trigger::name)
                .toList();
        if (!without.isEmpty()) {
            written.problem("needs cutoff on all of the job's triggers, and there is none on " + Phrases.list(without));
        }
        triggers.stream()
                .filter(trigger -> !trigger.time().canMeet(deadline))
                .findFirst()
                .ifPresent(trigger -> written.problem(NEVER_MET.formatted(" of trigger " + trigger.name())));
    }
}
