package dev.landed.config;

import dev.landed.delivery.Subscriber;
import dev.landed.job.Job;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The triggers, subscribers and jobs of some files. */
public record Defined(List<Trigger> triggers, List<Subscriber> subscribers, List<Job> jobs) {
    static final Defined NOTHING = new Defined(List.of(), List.of(), List.of());

    Defined and(Defined other) {
        return new Defined(
                joined(triggers, other.triggers), joined(subscribers, other.subscribers), joined(jobs, other.jobs));
    }

    /** Leaves out the frozen names. A subscriber or a job that follows other triggers too stays, or it would miss their events. */
    Defined without(Predicate<String> frozen) {
        BiPredicate<String, List<String>> stays =
                (name, followed) -> !frozen.test(name) || !followed.stream().allMatch(frozen);
        return new Defined(
                triggers.stream().filter(one -> !frozen.test(one.name())).toList(),
                subscribers.stream()
                        .filter(one -> stays.test(one.name(), one.triggers()))
                        .toList(),
                jobs.stream()
                        .filter(one -> stays.test(one.name(), one.triggers()))
                        .toList());
    }

    static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
