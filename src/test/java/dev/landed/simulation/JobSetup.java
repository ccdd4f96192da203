package dev.landed.simulation;

import dev.landed.config.Config;
import dev.landed.config.Given;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** The configuration of the jobs' simulation. Each call is an edit, which leaves the jobs' concurrency alone. */
final class JobSetup {
    /** The jobs that no edit removes, and whose catch-up stays. */
    static final List<String> LATEST = List.of("train", "score");

    static final List<String> ALL = List.of("every", "export");
    static final List<String> WORKERS = List.of("score", "every");

    private JobSetup() {}

    static Config config(Path store, Random random) {
        String yaml = """
                snowflake: {account: acme, user: LANDED, token: unused}
                poll: {mode: fixed}
                subscribers: {oncall: {stdout: {}, events: [alerts]}}
                store: {url: 'jdbc:sqlite:%s', retention: 3m}
                triggers: {each: {each: [one.s.*, two.s.*], fire-on: refresh}}
                x-job: &job {triggers: each, attempts: %d, retry-delay: 3s, timeout: 45s}
                jobs:
                  train: {<<: *job, %s}
                  score: {<<: *job, after: %s, worker: {}}
                  every: {<<: *job, catch-up: all, concurrency: 2, timeout: 10m, worker: {}}
                  export: {<<: *job, catch-up: all, concurrency: 2, after: %s, %s}
                """.formatted(
                        store,
                        1 + random.nextInt(3),
                        airflow(random.nextInt(5) == 0 ? "moved" : "train", random),
                        List.of("[train]", "[train, every]", "[]").get(random.nextInt(3)),
                        random.nextBoolean() ? "[every]" : "[]",
                        "databricks: {url: 'http://127.0.0.1:1', job-id: 1, token: t" + random.nextInt(2) + "}");
        String passing = "  passing: {<<: *job, concurrency: 2, catch-up: %s, %s}\n"
                .formatted(random.nextBoolean() ? "all" : "latest", airflow("passing", random));
        return Given.config(random.nextInt(3) == 0 ? yaml : yaml + passing);
    }

    static int concurrency(String job) {
        return LATEST.contains(job) ? 1 : 2;
    }

    /** Nothing is sent there: the simulation puts its own launcher in the place of Airflow's. */
    private static String airflow(String dag, Random random) {
        return "airflow: {url: 'http://127.0.0.1:1', dag: " + dag + ", token: t" + random.nextInt(2) + "}";
    }
}
