package dev.landed.job.prefect;

import static dev.landed.base.yaml.Scalars.require;

import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.event.template.JsonTemplate;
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

/** A deployment in a Prefect 3 server or in Prefect Cloud. */
public record Prefect(ApiServer server, String flow, String deployment, LoginSettings login) implements Orchestrator {
    private static final String EVALUATED = "__prefect_kind";

    private static final Keys KEYS = new Keys("prefect");
    private static final Key<Optional<HttpUrl>> URL =
            KEYS.required("url", ApiServer.URL.map(Prefect::withApiPath), "The value of `PREFECT_API_URL`");
    private static final Key<Optional<String>> DEPLOYMENT = KEYS.required(
            "deployment", ValueTypes.text(Prefect::fullName), "`flow/name`, as `prefect deployment ls` shows it");
    private static final Key<Optional<Secret>> TOKEN =
            KEYS.optional("token", LoginSettings.TOKEN, "An API key of Prefect Cloud");
    private static final Key<Optional<String>> USER = KEYS.optional(
            "user", ValueTypes.TEXT, "For a server with `PREFECT_SERVER_API_AUTH_STRING`: the part before the colon");
    private static final Key<Optional<Secret>> PASSWORD =
            KEYS.optional("password", ValueTypes.PASSWORD, "The part after the colon");
    private static final Key<Optional<String>> CA_FILE = ApiServer.caFile(KEYS);

    public static final Alternative<JobKind> KIND = new Alternative<>(
            "prefect", KEYS.type().map(Prefect::read), "Starts a run of a deployment in [Prefect 3](prefect.md)");

    private static JobKind read(Section section) {
        String[] names = section.get(DEPLOYMENT).orElse("/").split("/", -1);
        return new Prefect(
                ApiServer.read(section, URL, CA_FILE),
                names[0],
                names[1],
                LoginSettings.read(section, TOKEN, USER, PASSWORD, false));
    }

    private static HttpUrl withApiPath(HttpUrl url) {
        return url.encodedPath().equals("/")
                ? url.newBuilder().addPathSegment("api").build()
                : url;
    }

    private static String fullName(String text) {
        require(
                text.matches("(?!\\.+/)[^/]+/(?!\\.+$)[^/]+"),
                "must be the flow's name, a slash and the deployment's name, such as retrain/prod");
        return text;
    }

    @Override
    public String address() {
        return "prefect " + server + " " + flow + "/" + deployment;
    }

    @Override
    public Launcher launcher(InstantSource clock) {
        return new PrefectLauncher(this, clock);
    }

    @Override
    public List<String> problemsWith(Job job) {
        return isEvaluated(job.parameters())
                ? List.of("has a parameter with " + EVALUATED
                        + ", which Prefect would evaluate with the event's text in it. Set it on the deployment")
                : List.of();
    }

    /** The page of a flow run. Prefect Cloud has its pages on another host than its API. */
    public String link(String id) {
        String pages = server.toString()
                .replaceFirst(
                        "^https://api\\.(.*)/api/accounts/([^/]+)/workspaces/([^/]+)$",
                        "https://app.$1/account/$2/workspace/$3")
                .replaceFirst("/api$", "");
        return pages + "/runs/flow-run/" + id;
    }

    private static boolean isEvaluated(JsonTemplate value) {
        if (value instanceof JsonTemplate.Fields map) {
            return map.fields().containsKey(EVALUATED)
                    || map.fields().values().stream().anyMatch(Prefect::isEvaluated);
        }
        return value instanceof JsonTemplate.Items list && list.items().stream().anyMatch(Prefect::isEvaluated);
    }
}
