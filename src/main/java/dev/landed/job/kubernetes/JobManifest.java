package dev.landed.job.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.json.DataJson;
import dev.landed.event.Event;
import dev.landed.event.LastSuccess;
import dev.landed.job.NewAttempt;
import dev.landed.job.launcher.JsonApi;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a Kubernetes Job from a CronJob's template. */
final class JobManifest {
    /** The label that holds the Job's name, since a selector can list several labels but not several names. */
    static final String LABEL = "landed-run";

    static final Set<String> OUR_VARIABLES = Set.of(
            "LANDED_EVENT",
            "LANDED_EVENT_ID",
            "LANDED_TRIGGER",
            "LANDED_SUBJECT",
            "LANDED_REASON",
            "LANDED_AS_OF",
            "LANDED_INTERVAL_START",
            "LANDED_INTERVAL_END",
            "LANDED_INTERVAL_DATE",
            "LANDED_LAST_SUCCESS_DATA_TIMESTAMP",
            "LANDED_LAST_SUCCESS_AS_OF",
            "LANDED_LAST_SUCCESS_CUTOFF");

    /** Deleting a Job loses its outcome and frees its name, which is what prevents a second start. */
    private static final Duration KEPT = Duration.ofDays(7);

    /** Finished Jobs count towards a quota, so one whose outcome is stored goes sooner. */
    private static final Duration KEPT_ONCE_STORED = Duration.ofHours(1);

    /** A name has 63 characters. The pods of an Indexed Job add a dash and up to five digits. */
    private static final int LONGEST_NAME = 57;

    private JobManifest() {}

    static String name(String cronJob, String key) {
        String prefix = cronJob.substring(0, Math.min(cronJob.length(), LONGEST_NAME - key.length() - 1));
        return prefix.replace('.', '-').replaceFirst("-*$", "-") + key;
    }

    /** The Job has no owner, or the CronJob's history limits would delete it. */
    static ObjectNode of(JsonNode template, String name, NewAttempt attempt) {
        ObjectNode job = JsonApi.object().put("apiVersion", "batch/v1").put("kind", "Job");
        job.setAll((ObjectNode) template.deepCopy());
        ObjectNode metadata = job.withObjectProperty("metadata")
                .retain("labels", "annotations")
                .put("name", name);
        // Argo CD prunes an ownerless object that has its application's label. It can be set to go by any other label.
        metadata.withObjectProperty("labels").put(LABEL, name).remove("app.kubernetes.io/instance");
        metadata.withObjectProperty("annotations")
                .put("argocd.argoproj.io/sync-options", "Prune=false")
                .put("argocd.argoproj.io/compare-options", "IgnoreExtraneous");
        ObjectNode spec = job.withObjectProperty("spec");
        spec.put(
                "ttlSecondsAfterFinished",
                Math.max(KEPT.toSeconds(), spec.path("ttlSecondsAfterFinished").asLong()));

        Map<String, String> variables = variables(attempt);
        Stream.of("initContainers", "containers")
                .flatMap(kind -> spec.at("/template/spec/" + kind).valueStream())
                .forEach(container -> setVariables((ObjectNode) container, variables));
        return job;
    }

    /** The patch for a Job whose outcome is stored. */
    static ObjectNode released(JsonNode template) {
        ObjectNode patch = JsonApi.object();
        patch.putObject("spec")
                .put(
                        "ttlSecondsAfterFinished",
                        template.at("/spec/ttlSecondsAfterFinished").asLong(KEPT_ONCE_STORED.toSeconds()));
        return patch;
    }

    private static Map<String, String> variables(NewAttempt attempt) {
        Event event = attempt.event();
        JsonNode data = JsonApi.parse(event.body()).path("data");
        Map<String, String> variables = new LinkedHashMap<>();
        variables.put("LANDED_EVENT", event.body());
        variables.put("LANDED_EVENT_ID", event.id());
        variables.put("LANDED_TRIGGER", data.path("trigger").asText());
        variables.put("LANDED_SUBJECT", event.subject());
        variables.put("LANDED_REASON", data.path("reason").asText());
        if (data.hasNonNull("as_of")) {
            variables.put("LANDED_AS_OF", data.path("as_of").asText());
        }
        JsonNode interval = data.path("interval");
        if (interval.isObject()) {
            variables.put("LANDED_INTERVAL_START", interval.path("start").asText());
            variables.put("LANDED_INTERVAL_END", interval.path("end").asText());
            variables.put("LANDED_INTERVAL_DATE", interval.path("date").asText());
        }
        LastSuccess last = attempt.values().lastSuccess();
        if (last != null) {
            putTime(variables, "LANDED_LAST_SUCCESS_DATA_TIMESTAMP", last.dataTimestamp());
            putTime(variables, "LANDED_LAST_SUCCESS_AS_OF", last.asOf());
            putTime(variables, "LANDED_LAST_SUCCESS_CUTOFF", last.cutoff());
        }
        attempt.parameters().forEachEntry((name, value) -> variables.put(name, JsonApi.asText(value)));
        return variables;
    }

    private static void putTime(Map<String, String> variables, String name, @Nullable Instant time) {
        if (time != null) {
            variables.put(name, DataJson.time(time));
        }
    }

    /** Ours come first, so that the template's can refer to them. Kubernetes expands $(NAME), and reads $$ as $. */
    private static void setVariables(ObjectNode container, Map<String, String> variables) {
        JsonNode own = container.path("env");
        ArrayNode env = container.putArray("env");
        variables.forEach((name, value) -> env.addObject().put("name", name).put("value", value.replace("$", "$$")));
        own.valueStream()
                .filter(variable -> !variables.containsKey(variable.path("name").asText()))
                .forEach(env::add);
    }
}
