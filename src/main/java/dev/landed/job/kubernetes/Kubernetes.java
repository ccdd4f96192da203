package dev.landed.job.kubernetes;

import static dev.landed.base.yaml.Scalars.require;

import dev.landed.base.text.Printable;
import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.job.Job;
import dev.landed.job.JobKind;
import dev.landed.job.Launcher;
import dev.landed.job.Orchestrator;
import dev.landed.job.launcher.ApiServer;
import dev.landed.job.launcher.LoginSettings;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/** A CronJob whose template Kubernetes Jobs are made from. */
public record Kubernetes(Cluster cluster, String namespace, String cronJob) implements Orchestrator {
    private static final Keys KEYS = new Keys("kubernetes");
    private static final Key<Optional<String>> NAMESPACE = KEYS.required(
            "namespace", ValueTypes.text(Kubernetes::objectName), "Where the CronJob is, and the Jobs are made");
    private static final Key<Optional<String>> CRON_JOB = KEYS.required(
            "cron-job", ValueTypes.text(Kubernetes::objectName), "The CronJob whose `jobTemplate` is copied");
    private static final Key<Optional<HttpUrl>> URL =
            KEYS.optional("url", ApiServer.URL, "The API server. Without it, that of the pod in which Landed runs");
    private static final Key<Optional<Secret>> TOKEN_FILE = KEYS.optional(
            "token-file",
            ValueTypes.secretFile(LoginSettings::checkToken),
            "A file with a bearer token, read for each request. Required with `url`. Without it, the pod's own token");
    private static final Key<Optional<String>> CA_FILE = ApiServer.caFile(KEYS);

    public static final Alternative<JobKind> KIND = new Alternative<>(
            "kubernetes",
            KEYS.type().map(Kubernetes::read),
            "Starts a [Kubernetes Job](kubernetes.md) from a CronJob's template");

    private static JobKind read(Section section) {
        return new Kubernetes(
                cluster(section),
                section.get(NAMESPACE).orElse(""),
                section.get(CRON_JOB).orElse(""));
    }

    private static Cluster cluster(Section section) {
        Secret token = section.get(TOKEN_FILE).orElse(null);
        if (!section.value(URL).isSet()) {
            if (section.place().load().ofTeam()) {
                section.value(URL)
                        .problem(
                                "is required in a team's file, with token-file, since the pod's own login is Landed's");
            }
            return Cluster.ofPod(
                    section.place().load().environment(),
                    Cluster.POD_FILES,
                    token,
                    section.get(CA_FILE).orElse(null));
        }
        if (!section.value(TOKEN_FILE).isSet()) {
            section.value(TOKEN_FILE)
                    .problem("is required with url, since the pod's own token is sent only to its own cluster");
        }
        return new Cluster(ApiServer.read(section, URL, CA_FILE), token, null);
    }

    private static String objectName(String text) {
        require(
                text.matches("[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?"),
                "must be a Kubernetes name: up to 63 lower-case letters, digits, dashes and dots");
        return text;
    }

    @Override
    public String address() {
        return "kubernetes " + cluster.describe() + " " + namespace + "/" + cronJob;
    }

    @Override
    public Launcher launcher(InstantSource clock) {
        return new KubernetesLauncher(this, clock);
    }

    @Override
    public List<String> problemsWith(Job job) {
        return job.parameters().fields().keySet().stream()
                .filter(name -> !name.matches("[A-Za-z_]\\w*") || JobManifest.OUR_VARIABLES.contains(name))
                .map(name -> "has the parameter " + Printable.of(name)
                        + (JobManifest.OUR_VARIABLES.contains(name)
                                ? ", which is a variable that Landed sets itself"
                                : ", which cannot name an environment variable. Use letters, digits and underscores"))
                .toList();
    }
}
