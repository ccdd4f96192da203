package dev.landed.job.kubernetes;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.base.yaml.Pem;
import dev.landed.base.yaml.Secret;
import dev.landed.job.LaunchFailure;
import dev.landed.job.launcher.ApiLogin;
import dev.landed.job.launcher.ApiServer;
import dev.landed.job.launcher.JsonApi;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes API server and the login to it. The pod's files are not opened until a launcher needs them, so that
 * {@code landed check} works outside a cluster.
 *
 * @param configuredToken null for the pod's own
 * @param podFiles the folder of the pod's service account, if the server is the pod's own
 */
public record Cluster(
        ApiServer server,
        @Nullable Secret configuredToken,
        @Nullable Path podFiles) implements ApiLogin {
    static final Path POD_FILES = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

    /** Stands in for the server when there is no pod. It is never called. */
    private static final HttpUrl NO_POD = HttpUrl.get("https://no-pod.invalid");

    public static Cluster ofPod(
            Map<String, String> environment, Path podFiles, @Nullable Secret token, @Nullable String authorities) {
        String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
        String port = environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443");
        HttpUrl url = HttpUrl.parse("https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
        return new Cluster(new ApiServer(requireNonNullElse(url, NO_POD), authorities), token, podFiles);
    }

    String describe() {
        return podFiles == null ? server.toString() : "in-cluster";
    }

    /** The server, with the pod's certificate authority unless the configuration names one. */
    ApiServer trusted() {
        if (podFiles == null || server.authorities() != null || server.url().equals(NO_POD)) {
            return server;
        }
        try {
            String authorities = Files.readString(podFiles.resolve("ca.crt"));
            Pem.certificates(authorities);
            return new ApiServer(server.url(), authorities);
        } catch (IOException | IllegalArgumentException unusable) {
            // The first request then says what is missing: the token, or trust in the certificate.
            return server;
        }
    }

    /** Tokens are rotated in their files. */
    @Override
    public Map<String, String> headers(JsonApi api) throws LaunchFailure {
        if (server.url().equals(NO_POD)) {
            throw new LaunchFailure(
                    NOT_STARTED, "Landed is not running in a Kubernetes pod, so the job needs url and token-file.");
        }
        try {
            return ApiLogin.bearer(
                    configuredToken != null
                            ? configuredToken.reread()
                            : Files.readString(requireNonNull(podFiles).resolve("token"))
                                    .strip());
        } catch (UncheckedIOException e) {
            throw new LaunchFailure(NOT_STARTED, e.getMessage() + ".");
        } catch (IOException e) {
            throw new LaunchFailure(
                    NOT_STARTED,
                    "The pod has no token in " + podFiles
                            + ". Set automountServiceAccountToken to true, or give the job a token-file.");
        }
    }
}
