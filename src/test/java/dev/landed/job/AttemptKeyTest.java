package dev.landed.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigFile;
import dev.landed.job.RemoteRun.Phase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which run in an orchestrator is a job's own. */
class AttemptKeyTest extends WithAnOrchestrator {
    private static final String PLAIN = "-116f54-1";

    @Test
    void productionDoesNotTakeTheRunOfStaging() {
        jobs(job("{target: staging}"));
        remote.replaceAll((key, phase) -> Phase.SUCCEEDED);

        startOnAnotherStore(job("{target: production}"));

        assertThat(states("train")).containsExactly(RunState.RUNNING);
        assertThat(starts).extracting(attempt -> attempt.event().id()).containsExactly(id(1), id(1));
        assertThat(remote).hasSize(2);
    }

    @Test
    void aLostStoreFindsTheRunOfTheSameParameters() {
        jobs(job("{target: production, password: old}"));
        remote.replaceAll((key, phase) -> Phase.SUCCEEDED);

        startOnAnotherStore(job("{password: new, target: production}"));

        assertThat(states("train")).containsExactly(RunState.SUCCEEDED);
        assertThat(remote).hasSize(1);
    }

    @Test
    void aJobWithNoParametersHasThePlainKey() {
        jobs(job("{}"));

        assertThat(remote).containsOnlyKeys(id(1) + PLAIN);
    }

    @Test
    void aWaitingRunShowsTheKeyThatItWillGet() {
        jobs(job("{a: 1}"));
        refresh();
        String shown = last("train").key();

        remote.replaceAll((key, phase) -> Phase.SUCCEEDED);
        pass(Duration.ofMinutes(1));

        assertThat(starts.get(1).key()).isEqualTo(shown).doesNotEndWith(PLAIN);
    }

    @Test
    void anUnclearStartKeepsItsKeyThroughAnEditAndARestart() {
        losesAnswers = true;
        jobs(job("{target: a}"));
        jobs(job("{target: b}"));
        losesAnswers = false;

        world.restart();
        pass(Duration.ofMinutes(1));

        assertThat(states("train")).containsExactly(RunState.RUNNING);
        assertThat(remote).containsOnlyKeys(last("train").key());
    }

    @Test
    void anAttemptThatWasStoredWithNoKeyIsFoundUnderThePlainOne() {
        losesAnswers = true;
        jobs(job("{target: a}"));
        world.sql("UPDATE runs SET attempts = json_remove(attempts, '$[0].key')");
        remote.clear();
        remote.put(id(1) + PLAIN, Phase.ACTIVE);
        losesAnswers = false;

        world.restart();

        assertThat(states("train")).containsExactly(RunState.RUNNING);
        assertThat(remote).containsOnlyKeys(id(1) + PLAIN);
        assertThat(last("train").key()).isEqualTo(id(1) + PLAIN);
    }

    /** Each is read twice, with other values in the variables and in the file. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {target: '${STAGE}'}                       | false
            {a: [{b: '${STAGE}'}]}                     | false
            {secret_scope: '${STAGE}'}                 | false
            {max_tokens: '${STAGE}'}                   | false
            {url: '${STAGE}?t=${API_TOKEN}'}           | false
            {url: 'https://a?t=${API_TOKEN}'}          | true
            {login: '${API_TOKEN:-none}'}              | true
            {login: '${file:db-password.txt}'}         | true
            {db: {apiKey: '${STAGE}'}}                 | true
            """)
    void onlyASecretCanChangeAndLeaveTheKeyAsItIs(String parameters, boolean same) throws Exception {
        assertThat(key(parameters, "one").equals(key(parameters, "other"))).isEqualTo(same);
    }

    /** A release that changed it would start again what a lost store had started. */
    @Test
    void theHashOfParametersIsFixed() throws Exception {
        assertThat(key("{a: [1, x], b: '{{ id }}'}", "")).isEqualTo("r-d3bb74-1");
    }

    private String key(String parameters, String value) throws IOException, InvalidConfig {
        Files.writeString(world.directory().resolve("db-password.txt"), value);
        Path file = Files.writeString(
                world.directory().resolve("other.yaml"),
                "snowflake: {account: acme, user: LANDED, token: t}\n" + TRIGGER + "jobs: {" + job(parameters) + "}");
        return ConfigFile.open(file, Map.of("STAGE", value, "API_TOKEN", value))
                .config()
                .requireJob("train")
                .key("r", 1);
    }

    private void startOnAnotherStore(String job) {
        store = "store: {url: 'jdbc:sqlite:" + world.directory().resolve("other.db") + "'}\n";
        jobs(job);
        world.restart();
    }

    private static String job(String parameters) {
        return "train: {triggers: t, parameters: " + parameters + ", " + AIRFLOW + "}";
    }
}
