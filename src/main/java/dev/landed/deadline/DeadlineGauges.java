package dev.landed.deadline;

import static java.util.stream.Collectors.groupingBy;

import dev.landed.base.metrics.Sample;
import dev.landed.job.JobSnapshot;
import dev.landed.trigger.Subject;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is late. Every deadline has its series, at zero while all is in time. */
public final class DeadlineGauges {
    private DeadlineGauges() {}

    public static void report(JobSnapshot snapshot, Sample sample) {
        Map<Tags, List<MissedDeadline>> open = new MissedDeadlines(snapshot.tx())
                .open().stream().collect(groupingBy(missed -> tags(missed.subject(), missed.job())));
        List<Tags> all = snapshot.config().triggers().stream()
                .filter(trigger -> trigger.time().cutoff() != null)
                .flatMap(trigger -> DeadlineRule.of(
                        trigger.name(), trigger, snapshot.config().jobs())
                        .stream())
                .map(rule -> tags(rule.subject(), rule.job()))
                .toList();
        sample.set(
                "landed.late.subjects",
                "Subjects that have missed a deadline, their own or a job's, and have not caught up",
                all,
                tags -> tags,
                tags -> open.getOrDefault(tags, List.of()).stream()
                        .map(MissedDeadline::subject)
                        .distinct()
                        .count());
        sample.set(
                "landed.late.seconds",
                "The longest that a subject has been late",
                all,
                tags -> tags,
                tags -> open.getOrDefault(tags, List.of()).stream()
                        .mapToDouble(missed -> sample.age(missed.dueAt()))
                        .max()
                        .orElse(0));
    }

    private static Tags tags(String subject, @Nullable String job) {
        return Tags.of("trigger", Subject.triggerOf(subject), "job_name", Objects.toString(job, ""));
    }
}
