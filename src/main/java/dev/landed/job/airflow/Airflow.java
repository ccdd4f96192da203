package dev.landed.job.airflow;

import static dev.landed.base.yaml.Scalars.require;

import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.event.template.Template;
import dev.landed.job.Job;
import dev.landed.job.JobKind;
import dev.landed.job.Launcher;
import dev.landed.job.Orchestrator;
import dev.landed.job.launcher.ApiServer;
import dev.landed.job.launcher.LoginSettings;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A DAG of Airflow 2.11 or 3. */
public record Airflow(
        ApiServer server,
        String dag,
        LoginSettings login,
        @Nullable Template logicalDate) implements Orchestrator {
    /** The entry of {@code conf} that holds the event. */
    static final String EVENT = "landed";

    private static final Keys KEYS = new Keys("airflow");
    private static final Key<Optional<HttpUrl>> URL =
            KEYS.required("url", ApiServer.URL, "Where Airflow's pages are, without `/api`");
    private static final Key<Optional<String>> DAG =
            KEYS.required("dag", ValueTypes.text(Airflow::dagId), "The DAG's id");
    private static final Key<Optional<String>> USER = KEYS.optional(
            "user", ValueTypes.TEXT, "With `password`. Airflow 2 needs `basic_auth` among its `auth_backends`");
    private static final Key<Optional<Secret>> PASSWORD =
            KEYS.optional("password", ValueTypes.PASSWORD, "That user's password");
    private static final Key<Optional<Secret>> TOKEN =
            KEYS.optional("token", LoginSettings.TOKEN, "A bearer token, in place of `user` and `password`");
    private static final Key<Optional<Template>> LOGICAL_DATE = KEYS.optional(
            "logical-date",
            Template.TYPE,
            "A template for the run's logical date, such as `\"{{ data_timestamp }}\"`. Without it, that is the start of the event's interval, if it has one");
    private static final Key<Optional<String>> CA_FILE = ApiServer.caFile(KEYS);

    public static final Alternative<JobKind> KIND = new Alternative<>(
            "airflow", KEYS.type().map(Airflow::read), "Starts a run of a DAG in [Airflow 2.11 or 3](airflow.md)");

    private static JobKind read(Section section) {
        ApiServer server = ApiServer.read(section, URL, CA_FILE);
        if (server.toString().matches(".*/api/v\\d")) {
            section.value(URL).problem("must end before /api, which Landed adds");
        }
        return new Airflow(
                server,
                section.get(DAG).orElse(""),
                LoginSettings.read(section, TOKEN, USER, PASSWORD, true),
                section.get(LOGICAL_DATE).orElse(null));
    }

    private static String dagId(String text) {
        require(
                text.matches("(?U)(?!\\.+$)[\\w.-]{1,250}"),
                "must be a DAG's id: letters, digits, dots, dashes and underscores");
        return text;
    }

    @Override
    public String address() {
        return "airflow " + server + " " + dag;
    }

    @Override
    public Launcher launcher(InstantSource clock) {
        return new AirflowLauncher(this, clock);
    }

    @Override
    public Stream<Template> templates() {
        return Stream.ofNullable(logicalDate);
    }

    @Override
    public List<String> problemsWith(Job job) {
        return job.parameters().fields().containsKey(EVENT)
                ? List.of("has a parameter named " + EVENT + ", which is where Airflow is given the event")
                : List.of();
    }
}
