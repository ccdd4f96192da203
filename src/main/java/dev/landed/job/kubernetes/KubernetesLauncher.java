package dev.landed.job.kubernetes;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.job.Job;
import dev.landed.job.LaunchFailure;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.launcher.ApiAnswer;
import dev.landed.job.launcher.ApiLauncher;
import dev.landed.job.launcher.ApiServer;
import dev.landed.job.launcher.JsonApi;
import dev.landed.job.launcher.Redaction;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** An attempt's key is the end of its Job's name. Its handle is the whole name. */
final class KubernetesLauncher extends ApiLauncher {
    private static final String NAMESPACES = "apis/batch/v1/namespaces";
    private static final int PAGE = 50;
    private static final List<String> VERBS_ON_JOBS = List.of("create", "get", "list", "patch");

    /** Cancelling sets a Job's deadline to this many seconds. Deleting it would lose its outcome and free its name. */
    private static final int CANCELLED_DEADLINE = 1;

    private static final Duration POD_START = Duration.ofMinutes(1);

    /** The longest that the Job controller waits before it replaces a failed pod. */
    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(10);

    private final InstantSource clock;
    private final ApiServer server;
    private final String namespace;
    private final String cronJob;

    KubernetesLauncher(Kubernetes kubernetes, InstantSource clock) {
        super(new JsonApi("Kubernetes", kubernetes.cluster().trusted(), kubernetes.cluster(), Redaction.NONE, clock));
        this.clock = clock;
        this.server = kubernetes.cluster().server();
        this.namespace = kubernetes.namespace();
        this.cronJob = kubernetes.cronJob();
    }

    @Override
    public RemoteRun start(NewAttempt attempt) throws LaunchFailure {
        String name = JobManifest.name(cronJob, attempt.key());
        ObjectNode job = JobManifest.of(cronJobSpec().path("jobTemplate"), name, attempt);

        ApiAnswer answer = api.start(server.at(NAMESPACES, namespace, "jobs"), job, attempt);
        if (answer.json().path("reason").asText().equals("AlreadyExists")) {
            return existingOr(attempt.key(), answer.failure(UNCLEAR, "reported a conflict, but shows no Job " + name));
        }
        // The values of variables are not validated, so any other refusal is the template's, a policy's or a quota's.
        if (answer.status() == 413) {
            return existingOr(
                    attempt.key(), answer.failure(REJECTED, "refused this run's event and parameters as too large"));
        }
        return run(answer.having("metadata"));
    }

    @Override
    public Optional<RemoteRun> find(String key) throws LaunchFailure {
        return read(JobManifest.name(cronJob, key));
    }

    @Override
    protected Optional<RemoteRun> read(String handle) throws LaunchFailure {
        ApiAnswer answer = api.get(server.at(NAMESPACES, namespace, "jobs", handle));
        return isMissing(answer, handle) ? Optional.empty() : Optional.of(run(answer.having("metadata")));
    }

    @Override
    protected List<RemoteRun> list(List<String> handles) throws LaunchFailure {
        List<RemoteRun> runs = new ArrayList<>();
        for (List<String> batch : batches(handles, PAGE)) {
            HttpUrl url = server.at(NAMESPACES, namespace, "jobs")
                    .newBuilder()
                    .addQueryParameter("labelSelector", JobManifest.LABEL + " in (" + String.join(",", batch) + ")")
                    .build();
            api.get(url).having("items").path("items").forEach(job -> runs.add(run(job)));
        }
        return runs;
    }

    @Override
    public void cancel(String handle) throws LaunchFailure {
        if (read(handle).filter(run -> run.runState().active()).isPresent()) {
            ObjectNode patch = JsonApi.object();
            patch.putObject("spec").put("activeDeadlineSeconds", CANCELLED_DEADLINE);
            patch(handle, patch);
        }
    }

    /** A CronJob that has been deleted has no say in how long the Job stays. */
    @Override
    public void release(String handle) throws LaunchFailure {
        ApiAnswer answer = api.get(server.at(NAMESPACES, namespace, "cronjobs", cronJob));
        JsonNode found = isMissing(answer, cronJob) ? JsonApi.object() : answer.having("spec");
        patch(handle, JobManifest.released(found.at("/spec/jobTemplate")));
    }

    private void patch(String handle, ObjectNode patch) throws LaunchFailure {
        ApiAnswer answer = api.send(
                "PATCH", server.at(NAMESPACES, namespace, "jobs", handle), "application/merge-patch+json", patch);
        if (!isMissing(answer, handle)) {
            answer.having("metadata");
        }
    }

    @Override
    public List<String> check(Job job) throws LaunchFailure {
        JsonNode spec = cronJobSpec();
        List<String> denied = new ArrayList<>();
        for (String verb : VERBS_ON_JOBS) {
            if (!isAllowed(verb)) {
                denied.add(verb);
            }
        }
        if (!denied.isEmpty()) {
            throw new LaunchFailure(
                    NOT_STARTED,
                    "The login's Role in namespace " + namespace + " lacks these verbs on jobs: "
                            + String.join(", ", denied) + ".");
        }
        return spec.path("suspend").asBoolean()
                ? List.of()
                : List.of(
                        "CronJob " + cronJob
                                + " also runs on its own schedule. Set suspend: true on it, which does not hold back Landed's Jobs.");
    }

    private boolean isAllowed(String verb) throws LaunchFailure {
        ObjectNode review =
                JsonApi.object().put("apiVersion", "authorization.k8s.io/v1").put("kind", "SelfSubjectAccessReview");
        review.withObject("/spec/resourceAttributes")
                .put("namespace", namespace)
                .put("group", "batch")
                .put("resource", "jobs")
                .put("verb", verb);
        return api.post(server.at("apis/authorization.k8s.io/v1/selfsubjectaccessreviews"), review)
                .having("status")
                .at("/status/allowed")
                .asBoolean();
    }

    private JsonNode cronJobSpec() throws LaunchFailure {
        ApiAnswer answer = api.get(server.at(NAMESPACES, namespace, "cronjobs", cronJob));
        if (answer.status() == 404 && answer.json().at("/details/name").isTextual()) {
            throw answer.failure(NOT_STARTED, "has no CronJob " + cronJob + " in namespace " + namespace);
        }
        return answer.having("spec").path("spec");
    }

    private static boolean isMissing(ApiAnswer answer, String name) {
        return answer.status() == 404
                && answer.json().at("/details/name").asText().equals(name);
    }

    private RemoteRun run(JsonNode job) {
        String name = job.at("/metadata/name").asText();
        boolean cancelled = job.at("/spec/activeDeadlineSeconds").asInt() == CANCELLED_DEADLINE;
        if (condition(job, "Complete").isPresent()) {
            return new RemoteRun(name, Phase.SUCCEEDED, "Complete", "", "");
        }
        Optional<JsonNode> failed = condition(job, "Failed");
        if (failed.isPresent()) {
            String reason = failed.get().path("reason").asText();
            return cancelled && reason.equals("DeadlineExceeded")
                    ? new RemoteRun(name, Phase.CANCELLED, reason, "", "")
                    : new RemoteRun(
                            name,
                            Phase.FAILED,
                            reason,
                            "",
                            Redaction.NONE.apply(failed.get().path("message").asText()) + ". See: kubectl logs -n "
                                    + namespace + " job/" + name);
        }
        if (condition(job, "Suspended").isPresent()) {
            // Its deadline does not run until it is resumed, and then ends it at once.
            return new RemoteRun(name, cancelled ? Phase.CANCELLED : Phase.ACTIVE, "Suspended", "", "");
        }
        if (job.at("/status/ready").asInt() > 0) {
            return new RemoteRun(name, Phase.ACTIVE, "Running", "", "");
        }
        return !cancelled && staysPending(job)
                ? new RemoteRun(
                        name,
                        Phase.BLOCKED,
                        "Pending",
                        "",
                        "Job %1$s still has no pod that is ready. It may lack a node, its image, a volume, a secret or quota. See the events in: kubectl describe -n %2$s job/%1$s, and: kubectl describe -n %2$s pods -l job-name=%1$s"
                                .formatted(name, namespace))
                : new RemoteRun(
                        name,
                        Phase.ACTIVE,
                        "Pending",
                        "",
                        "No pod is ready. If that lasts, see: kubectl describe -n " + namespace + " job/" + name);
    }

    /** For a Job with no ready pod. One that cannot be scheduled or pulled counts as active, and one that quota refuses does not. */
    private boolean staysPending(JsonNode job) {
        JsonNode status = job.path("status");
        boolean hasPod = status.path("active").asInt() > 0;
        boolean ending = condition(job, "SuccessCriteriaMet").isPresent()
                || condition(job, "FailureTarget").isPresent();
        // Before 1.24, Kubernetes does not count ready pods.
        if (ending || (hasPod && !status.has("ready"))) {
            return false;
        }
        Duration allowed = !hasPod && status.path("failed").asInt() > 0 ? LONGEST_BACK_OFF.plus(POD_START) : POD_START;
        return lastChange(job)
                .filter(time -> clock.instant().isAfter(time.plus(allowed)))
                .isPresent();
    }

    /** A pod may be replaced hours after its Job began. Only the managed fields say when the status was last written. */
    private static Optional<Instant> lastChange(JsonNode job) {
        Stream<JsonNode> statusWrites = job.at("/metadata/managedFields")
                .valueStream()
                .filter(fields -> fields.path("subresource").asText().equals("status"))
                .map(fields -> fields.path("time"));
        return Stream.concat(
                        statusWrites, Stream.of(job.at("/status/startTime"), job.at("/metadata/creationTimestamp")))
                .flatMap(KubernetesLauncher::time)
                .max(Comparator.naturalOrder());
    }

    private static Stream<Instant> time(JsonNode text) {
        try {
            return Stream.of(Instant.parse(text.asText()));
        } catch (DateTimeParseException none) {
            return Stream.empty();
        }
    }

    private static Optional<JsonNode> condition(JsonNode job, String type) {
        return job.at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asText().equals(type)
                        && condition.path("status").asText().equals("True"))
                .findFirst();
    }
}
