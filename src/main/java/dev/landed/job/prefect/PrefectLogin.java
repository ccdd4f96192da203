package dev.landed.job.prefect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.http.HttpCall;
import dev.landed.job.LaunchFailure;
import dev.landed.job.launcher.ApiAnswer;
import dev.landed.job.launcher.ApiLogin;
import dev.landed.job.launcher.JsonApi;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import okhttp3.HttpUrl;

/** The configured login, and a CSRF token once the server has asked for one. */
final class PrefectLogin implements ApiLogin {
    private final Prefect prefect;

    /** The server keeps one token for each client, so two launchers with one name would keep replacing each other's. */
    private final String client = "landed-" + UUID.randomUUID();

    private Map<String, String> headers;
    private boolean needsToken;

    PrefectLogin(Prefect prefect) {
        this.prefect = prefect;
        this.headers = prefect.login().headers();
    }

    @Override
    public synchronized Map<String, String> headers(JsonApi api) throws LaunchFailure {
        if (needsToken) {
            HttpUrl url = prefect.server()
                    .at("csrf-token")
                    .newBuilder()
                    .addQueryParameter("client", client)
                    .build();
            JsonNode granted = api.sendWithoutLogin(
                            new HttpCall("GET", url, prefect.login().headers(), null))
                    .having("token");
            Map<String, String> all = new HashMap<>(prefect.login().headers());
            all.put("Prefect-Csrf-Client", client);
            all.put("Prefect-Csrf-Token", granted.path("token").asText());
            headers = Map.copyOf(all);
            needsToken = false;
        }
        return headers;
    }

    @Override
    public synchronized boolean renew(Map<String, String> refused, ApiAnswer answer) {
        boolean asked = answer.says(403, "CSRF");
        needsToken |= asked && refused.equals(headers);
        return asked;
    }
}
