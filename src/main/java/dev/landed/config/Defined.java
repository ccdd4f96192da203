package dev.landed.config;

import dev.landed.job.Job;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The triggers, subscribers and jobs of some files. */
public record Defined(List<Trigger> triggers, List<Subscriber> subscribers, List<Job> jobs) {
    static final Defined NOTHING = new Defined(List.of(), List.of(), List.of());

    Defined and(Defined other) {
        return new Defined(
                joined(triggers, other.triggers), joined(subscribers, other.subscribers), joined(jobs, other.jobs));
    }

    Defined without(Predicate<String> names) {
        return new Defined(
                triggers.stream().filter(one -> !names.test(one.name())).toList(),
                subscribers.stream().filter(one -> !names.test(one.name())).toList(),
                jobs.stream().filter(one -> !names.test(one.name())).toList());
    }

    static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
