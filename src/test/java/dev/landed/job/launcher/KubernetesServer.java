package dev.landed.job.launcher;

import static dev.landed.job.launcher.Attempts.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.demo.Ports;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.simulator.LoginKey;
import dev.landed.testing.PrivateCa;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An API server with RBAC and the Job controller. With no kubelet, the test sets each pod's phase. */
final class KubernetesServer extends RealServer {
    private static final String BATCH = "/apis/batch/v1/namespaces/ml/";
    private static final String PODS = "/api/v1/namespaces/ml/pods";
    private static final String ADMIN = "token-of-the-administrator";

    /** Opens a Role that may only read. */
    static final String READER = "token-of-a-reader";

    KubernetesServer(Path folder) {
        super("kubernetes", folder);
    }

    @Override
    String url() {
        return "https://127.0.0.1:" + port;
    }

    @Override
    void start() throws IOException {
        String etcd = "http://127.0.0.1:" + Ports.free();
        launch(
                "etcd",
                "--data-dir=etcd",
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=http://127.0.0.1:" + Ports.free());
        write("ca.crt", PrivateCa.shared().authorityPem());
        write("server.crt", PrivateCa.shared().serverCertificatePem());
        write("server.key", PrivateCa.shared().serverKeyPem());
        write("signing.key", LoginKey.generate().privatePem());
        write("tokens", ADMIN + ",admin,1,system:masters\n" + PASSWORD + ",landed,2\n" + READER + ",reader,3\n");
        launch(
                "kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                "--endpoint-reconciler-type=none",
                "--tls-cert-file=server.crt",
                "--tls-private-key-file=server.key",
                "--token-auth-file=tokens",
                "--authorization-mode=RBAC",
                "--service-cluster-ip-range=10.0.0.0/24",
                "--service-account-issuer=landed",
                "--service-account-key-file=signing.key",
                "--service-account-signing-key-file=signing.key",
                "--disable-admission-plugins=ServiceAccount");
        adminHeaders.putAll(ApiLogin.bearer(ADMIN));
        await("the API server")
                .until(() -> send("GET", "/readyz", adminHeaders, "").status() == 200);
        write(
                "kubeconfig",
                """
                {apiVersion: v1, kind: Config, current-context: test,
                 clusters: [{name: test, cluster: {server: '%s', certificate-authority: ca.crt}}],
                 users: [{name: test, user: {token: %s}}], contexts: [{name: test, context: {cluster: test, user: test}}]}
                """.formatted(url(), ADMIN).transform(Attempts::json).toString());
        launch(
                "kube-controller-manager",
                "--kubeconfig=kubeconfig",
                "--secure-port=0",
                "--leader-elect=false",
                "--controllers=job,cronjob,ttl-after-finished,garbagecollector,resourcequota");

        admin("POST", "/api/v1/namespaces", json("{metadata: {name: ml}}"));
        grant("landed", rulesOfTheManual());
        grant("reader", json("[{apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get, list]}]"));
        createCronJob("work", "");
        createCronJob("parked", "suspend: true");
    }

    /** Its history limits would delete a Job as soon as it ended, if Landed let them. */
    void createCronJob(String name, String moreOfJobSpec) {
        admin("POST", BATCH + "cronjobs", json("""
                metadata: {name: %s}
                spec:
                  suspend: true
                  schedule: "@yearly"
                  successfulJobsHistoryLimit: 0
                  failedJobsHistoryLimit: 0
                  jobTemplate:
                    metadata: {labels: {team: growth, app.kubernetes.io/instance: ml-app}}
                    spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never,
                      initContainers: [{name: fetch, image: none}],
                      containers: [{name: train, image: none, env: [{name: model, value: default}, {name: OUT, value: "out/$(model)"}]}]}}, %s}
                """, name, moreOfJobSpec));
    }

    /** Sets a quota that has room for one Job besides those that there are, until the result is closed. */
    AutoCloseable allowOneMoreJob() {
        String quotas = "/api/v1/namespaces/ml/resourcequotas";
        admin(
                "POST",
                quotas,
                json("{metadata: {name: jobs}, spec: {hard: {count/jobs.batch: '%d'}}}", jobs("").count() + 1));
        await("the quota to be counted")
                .until(() -> !get(quotas + "/jobs").at("/status/used").isEmpty());
        return () -> admin("DELETE", quotas + "/jobs", "");
    }

    private static JsonNode rulesOfTheManual() throws IOException {
        Matcher block = Pattern.compile("(?s)```yaml\nrules:\n(.*?)```")
                .matcher(Files.readString(Path.of("docs/kubernetes.md")));
        assertThat(block.find()).isTrue();
        return json(block.group(1));
    }

    private void grant(String user, JsonNode rules) {
        String rbac = "/apis/rbac.authorization.k8s.io/v1/namespaces/ml/";
        admin("POST", rbac + "roles", json("{metadata: {name: %s}, rules: %s}", user, rules));
        admin(
                "POST",
                rbac + "rolebindings",
                json(
                        "{metadata: {name: %1$s}, roleRef: {kind: Role, name: %1$s}, subjects: [{kind: User, name: %1$s}]}",
                        user));
    }

    @Override
    String yaml(String url, String target, String password) {
        Path token = folder.resolve(password);
        return "kubernetes: {url: '%s', namespace: ml, cron-job: %s, token-file: '%s', ca-file: '%s'}"
                .formatted(
                        url,
                        target,
                        Files.exists(token) ? token : write(password, password + "\n"),
                        folder.resolve("ca.crt"));
    }

    @Override
    boolean starts(Call call) {
        return call.line().matches("POST .*/jobs");
    }

    @Override
    List<String> keysOf(String event) {
        return jobs(event)
                .map(KubernetesServer::nameOf)
                .map(name -> name.substring(name.indexOf(event)))
                .toList();
    }

    JsonNode job(String key) {
        return jobs(key).findFirst().orElseThrow();
    }

    @Override
    String modelOf(String key) {
        return pod(key).at("/spec/containers/0/env")
                .valueStream()
                .filter(variable -> variable.path("name").asText().equals("model"))
                .map(variable -> variable.path("value").asText())
                .collect(joining(" and "));
    }

    @Override
    void finish(String key, boolean success) {
        Map<String, String> headers = new HashMap<>(adminHeaders);
        headers.put("Content-Type", "application/merge-patch+json");
        String patch =
                json("{status: {phase: %s}}", success ? "Succeeded" : "Failed").toString();
        assertThat(send("PATCH", PODS + "/" + nameOf(pod(key)) + "/status", headers, patch)
                        .status())
                .isEqualTo(200);
    }

    @Override
    void delete(String key) {
        admin("DELETE", BATCH + "jobs/" + nameOf(job(key)) + "?propagationPolicy=Background", "");
    }

    @Override
    void awaitStop(String key) {
        await("the Job to fail")
                .until(() -> job(key).at("/status/conditions")
                        .findValuesAsText("type")
                        .contains("Failed"));
    }

    private JsonNode pod(String key) {
        String path = PODS + "?labelSelector=job-name%3D" + nameOf(job(key));
        return await("the Job's pod").until(() -> get(path).at("/items/0"), JsonNode::isObject);
    }

    private Stream<JsonNode> jobs(String part) {
        return get(BATCH + "jobs")
                .path("items")
                .valueStream()
                .filter(job -> nameOf(job).contains(part));
    }

    private static String nameOf(JsonNode object) {
        return object.at("/metadata/name").asText();
    }
}
