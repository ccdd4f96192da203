package dev.landed.job;

import static dev.landed.base.yaml.ValueTypes.DURATION;
import static dev.landed.base.yaml.ValueTypes.choice;
import static dev.landed.base.yaml.ValueTypes.whole;

import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.OneOf;
import dev.landed.base.yaml.Place;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.deadline.DeadlineSection;
import dev.landed.event.CatchUp;
import dev.landed.event.template.JsonTemplate;
import dev.landed.event.template.Template;
import dev.landed.job.airflow.Airflow;
import dev.landed.job.databricks.Databricks;
import dev.landed.job.kubernetes.Kubernetes;
import dev.landed.job.prefect.Prefect;
import dev.landed.trigger.Trigger;
import dev.landed.trigger.TriggerPatterns;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one entry of {@code jobs}. */
public final class JobSection {
    private static final Alternative<JobKind> WORKER = new Alternative<>(
            "worker",
            new Keys("worker").type().map(section -> JobKind.WORKER),
            "`{}`: workers such as `landed-exec` claim attempts over HTTP");
    private static final Alternative<JobKind> EXTERNAL = new Alternative<>(
            "external",
            new Keys("external").type().map(section -> JobKind.EXTERNAL),
            "`{}`: something else starts the job, and reports how it went");

    public static final Keys KEYS = new Keys("job");
    private static final Key<Optional<List<String>>> TRIGGERS =
            KEYS.required("triggers", TriggerPatterns.TYPE.nonEmptyList(), "Names of triggers, or patterns with `*`");
    private static final OneOf<JobKind> KIND =
            KEYS.oneOf(List.of(Airflow.KIND, Prefect.KIND, Databricks.KIND, Kubernetes.KIND, WORKER, EXTERNAL));
    public static final Key<List<String>> AFTER = KEYS.list(
            "after", ValueTypes.reference(name -> name.toLowerCase(Locale.ROOT)), "Jobs that must succeed first");
    private static final Key<Optional<CatchUp>> CATCH_UP = KEYS.optional(
            "catch-up",
            choice(CatchUp.class),
            "With `latest`, a subject's newer run supersedes one that still waits. `all` runs every event, in order. Left out, it runs every interval of a `cutoff`, and is otherwise `latest`");
    private static final Key<Integer> CONCURRENCY = KEYS.withDefault(
            "concurrency", whole(1, 1_000), "1", "Attempts active at once, over all subjects. A subject never has two");
    private static final Key<Integer> ATTEMPTS = KEYS.withDefault(
            "attempts", whole(1, 100), "1", "How many times a run is tried before it has failed for good");
    private static final Key<Duration> RETRY_DELAY = KEYS.withDefault(
            "retry-delay", DURATION, "1m", "The wait before the second attempt. It then doubles, up to an hour");
    private static final Key<Duration> TIMEOUT =
            KEYS.withDefault("timeout", DURATION, "24h", "An attempt that takes longer is cancelled, and has failed");

    private static final Key<Job.OnLost> ON_LOST = KEYS.withDefault(
            "on-lost",
            choice(Job.OnLost.class),
            "wait",
            "When a worker falls silent, `wait` keeps its slot until it reports, is cancelled or times out. `retry` counts a minute's silence as a failed attempt, so two may overlap");

    static {
        KEYS.with(DeadlineSection.JOB_KEYS);
    }

    private static final Key<Map<String, JsonTemplate>> PARAMETERS =
            KEYS.map("parameters", JsonTemplate.TYPE, "What the orchestrator is given, by name. Texts are templates");

    private JobSection() {}

    public static Job read(String name, Section section, List<Trigger> triggers) {
        Job job = new Job(
                name,
                section.get(TRIGGERS).orElse(List.of()),
                section.get(KIND).orElse(JobKind.WORKER),
                section.get(AFTER).stream().distinct().toList(),
                section.get(CATCH_UP).orElse(null),
                section.get(CONCURRENCY),
                section.get(ATTEMPTS),
                section.get(RETRY_DELAY),
                section.get(TIMEOUT),
                section.get(ON_LOST),
                DeadlineSection.ofJob(section).orElse(null),
                new JsonTemplate.Fields(section.get(PARAMETERS)));
        List<Trigger> followed =
                triggers.stream().filter(trigger -> job.follows(trigger.name())).toList();
        if (job.deadline() != null) {
            DeadlineSection.checkJob(job.deadline(), followed, section);
        }
        if (job.kind() instanceof Orchestrator orchestrator) {
            orchestrator.problemsWith(job).forEach(section.place()::problem);
            checkTemplates(orchestrator.templates(), followed, section.place());
            checkTemplates(
                    job.parameters().templates(),
                    followed,
                    section.value(PARAMETERS).place());
        } else if (section.value(PARAMETERS).isSet()) {
            section.value(PARAMETERS).warn("has no effect, since this kind of job is given the event itself");
        }
        if (job.kind() instanceof JobKind.External) {
            Stream.of(AFTER, ATTEMPTS, CONCURRENCY)
                    .map(section::value)
                    .filter(Value::isSet)
                    .forEach(value ->
                            value.problem("does not go with external, since Landed does not start such a job"));
        }
        if (!(job.kind() instanceof JobKind.Worker) && section.value(ON_LOST).isSet()) {
            section.value(ON_LOST).problem("works only with worker, since no other kind of job falls silent");
        }
        return job;
    }

    private static void checkTemplates(Stream<Template> templates, List<Trigger> triggers, Place place) {
        templates
                .flatMap(template -> triggers.stream().flatMap(trigger -> template.problemsWith(trigger).stream()))
                .distinct()
                .forEach(place::problem);
    }
}
