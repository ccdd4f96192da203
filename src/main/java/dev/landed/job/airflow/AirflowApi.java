package dev.landed.job.airflow;

import dev.landed.base.http.HttpCall;
import dev.landed.base.yaml.Secret;
import dev.landed.job.LaunchFailure;
import dev.landed.job.launcher.ApiAnswer;
import dev.landed.job.launcher.ApiLogin;
import dev.landed.job.launcher.JsonApi;
import dev.landed.job.launcher.TokenLogin;
import dev.landed.stage.LookTimer;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds out which Airflow a server is, and logs in as that one wants: 2 takes the password with each request, and 3 gives a token for it. */
final class AirflowApi implements ApiLogin {
    private final Airflow airflow;
    private final InstantSource clock;
    private final @Nullable TokenLogin tokens;

    /** A server may be upgraded while Landed runs. */
    private final LookTimer askAgain = new LookTimer(Duration.ofMinutes(2));

    private volatile String releaseOfTwo = "";

    AirflowApi(Airflow airflow, InstantSource clock) {
        this.airflow = airflow;
        this.clock = clock;
        Secret password = airflow.login().secret();
        tokens = password == null
                ? null
                : new TokenLogin(List.of(tokenRequest(airflow, password)), "user and password", clock);
    }

    private static HttpCall tokenRequest(Airflow airflow, Secret password) {
        String body = JsonApi.object()
                .put("username", airflow.login().name())
                .put("password", password.reveal())
                .toString();
        return new HttpCall(
                "POST", airflow.server().at("auth/token"), Map.of("Content-Type", "application/json"), body);
    }

    /** Only Airflow 2 answers under {@code api/v1}. After any other clear answer, the next request shows what may be wrong. */
    synchronized boolean isTwo(JsonApi api) throws LaunchFailure {
        if (askAgain.due(clock.instant())) {
            ApiAnswer answer = api.sendWithoutLogin(new HttpCall(
                    "GET",
                    airflow.server().at("api/v1/version"),
                    airflow.login().headers(),
                    null));
            if (answer.isTemporary()) {
                throw answer.failure(LaunchFailure.Kind.NOT_STARTED);
            }
            String release = answer.json().path("version").asText("");
            releaseOfTwo = release.matches("2\\.\\d{1,3}\\b.*") ? release : "";
            askAgain.looked(clock.instant());
        }
        return wasTwo();
    }

    /** What {@link #isTwo} last said. */
    boolean wasTwo() {
        return !releaseOfTwo.isEmpty();
    }

    boolean wasOlderThanSupported() {
        return wasTwo() && Integer.parseInt(releaseOfTwo.split("\\D", 3)[1]) < 11;
    }

    @Override
    public Map<String, String> headers(JsonApi api) throws LaunchFailure {
        return tokens == null || wasTwo() ? airflow.login().headers() : tokens.headers(api);
    }

    @Override
    public boolean renew(Map<String, String> refused, ApiAnswer answer) {
        return tokens != null && !wasTwo() && tokens.renew(refused, answer);
    }
}
