package dev.landed.job.databricks;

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

/** A job of a Databricks workspace. */
public record Databricks(ApiServer server, long jobId, LoginSettings login) implements Orchestrator {
    private static final Keys KEYS = new Keys("databricks");
    private static final Key<Optional<HttpUrl>> URL = KEYS.required("url", ApiServer.URL, "The workspace's address");
    private static final Key<Optional<Long>> JOB_ID =
            KEYS.required("job-id", ValueTypes.COUNT, "The number on the job's page");
    private static final Key<Optional<String>> CLIENT_ID = KEYS.optional(
            "client-id", ValueTypes.TEXT, "A service principal's, with `client-secret`. Landed renews its OAuth token");
    private static final Key<Optional<Secret>> CLIENT_SECRET =
            KEYS.optional("client-secret", ValueTypes.SECRET, "That service principal's OAuth secret");
    private static final Key<Optional<Secret>> TOKEN =
            KEYS.optional("token", LoginSettings.TOKEN, "A personal access token, in place of those two");
    private static final Key<Optional<String>> CA_FILE = ApiServer.caFile(KEYS);

    public static final Alternative<JobKind> KIND = new Alternative<>(
            "databricks", KEYS.type().map(Databricks::read), "Starts a run of a job in [Databricks](databricks.md)");

    private static JobKind read(Section section) {
        return new Databricks(
                ApiServer.read(section, URL, CA_FILE),
                section.get(JOB_ID).orElse(0L),
                LoginSettings.read(section, TOKEN, CLIENT_ID, CLIENT_SECRET, true));
    }

    @Override
    public String address() {
        return "databricks " + server + " " + jobId;
    }

    @Override
    public Launcher launcher(InstantSource clock) {
        return new DatabricksLauncher(this, clock);
    }

    @Override
    public boolean findsByKey() {
        return false;
    }

    @Override
    public List<String> problemsWith(Job job) {
        return job.parameters().fields().keySet().stream()
                .filter(name -> !name.matches("[\\w.-]+"))
                .map(name -> "has the parameter " + Printable.of(name)
                        + ", but Databricks allows only letters, digits and _-. in a name")
                .toList();
    }
}
