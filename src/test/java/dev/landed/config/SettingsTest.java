package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.Secret;
import dev.landed.config.HttpSettings.Role;
import dev.landed.delivery.Subscriber;
import dev.landed.delivery.Subscriber.Kind;
import dev.landed.delivery.http.HttpDestination;
import dev.landed.delivery.http.RequestLimits;
import dev.landed.delivery.kafka.KafkaDestination;
import dev.landed.event.CatchUp;
import dev.landed.poll.PollSettings;
import dev.landed.simulator.LoginKey;
import dev.landed.snowflake.ErrorText;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.SnowflakeSettings;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Trigger;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    private static final String KEY = LoginKey.generate().privatePem();

    @TempDir
    Path folder;

    private Yaml yaml;

    @BeforeEach
    void start() {
        yaml = new Yaml(folder);
    }

    @Test
    void whatIsLeftOutTakesItsDefault() throws Exception {
        Config config =
                yaml.load("subscribers: {hook: {webhook: {url: 'https://x.test/', secrets: " + Yaml.WHSEC + "}}}");

        assertThat(config.snowflake().timeout()).hasSeconds(60);
        assertThat(config.snowflake().errorText()).isEqualTo(ErrorText.SAFE);
        assertThat(config.poll())
                .isEqualTo(new PollSettings(
                        Duration.ofSeconds(15),
                        PollSettings.Mode.PREDICTIVE,
                        PollSettings.Level.AUTO,
                        Duration.ofHours(1)));
        assertThat(config.store().sqliteFile()).contains(folder.resolve("landed.db"));
        assertThat(config.store().retention()).hasDays(7);
        assertThat(config.http()).isEqualTo(new HttpSettings("127.0.0.1", 8080, null, List.of(), null));
        assertThat(config.triggers().get(0).policy()).isEqualTo(Given.DEFAULT_POLICY);
        var webhook = HttpDestination.webhook(
                Secret.of("https://x.test/"),
                List.of(Secret.of(Yaml.WHSEC)),
                Map.of(),
                "application/cloudevents+json",
                new RequestLimits(null, Duration.ofSeconds(15), Duration.ofDays(3), 8));
        assertThat(config.subscribers())
                .containsExactly(new Subscriber("hook", List.of("*"), Set.of(Kind.LANDED), CatchUp.ALL, webhook));
    }

    @Test
    void everySettingReachesItsRecord() throws Exception {
        yaml.write("keys/key.p8", KEY);
        yaml.environment().put("ONCALL", "0123456789abcdef\n");
        Config config = yaml.load("""
                snowflake:
                  account: MyOrg-MyAccount
                  user: LANDED
                  private-key-file: keys/key.p8
                  private-key-passphrase: " with spaces "
                  role: ${ROLE:-}
                  warehouse: XS
                  url: jdbc:snowflake://127.0.0.1:1/
                  timeout: 2 minutes
                  error-text: full
                  properties: {ssl: off}
                poll: {interval: 100ms, mode: fixed, scope: account, history-interval: never}
                store: {url: "jdbc:sqlite:data/state.db", retention: 30d}
                kafka: {bootstrap.servers: "a:9092, b:9092", ssl.endpoint.identification.algorithm: ""}
                http:
                  host: 0.0.0.0
                  port: 0
                  tls: {certificate-file: , key-file: }
                  tokens: {oncall: {secret: "${ONCALL}", role: operator}}
                triggers:
                  churn:
                    tables: [ml.features.daily]
                    requires: [{name: 'ml."Raw".sessions', max-age: 5m, min-rows: 1, stale-after: 1h}]
                    when: all
                    fire-on: change
                    min-interval: 6h
                    max-skew: 0s
                    first-run: skip
                    labels: {country: no, version: 1.10, zip: 010}
                  gold: {each: analytics.gold.*, exclude: [analytics.gold.tmp_*], fire-on: refresh}
                subscribers:
                  bus: {triggers: [churn*], events: [landed, health], catch-up: latest, kafka: {topic: landed}}
                """);

        assertThat(config.snowflake())
                .isEqualTo(new SnowflakeSettings(
                        "myorg-myaccount",
                        "LANDED",
                        Secret.of(KEY),
                        Secret.of(" with spaces "),
                        null,
                        null,
                        "XS",
                        Secret.of("jdbc:snowflake://127.0.0.1:1/"),
                        Duration.ofMinutes(2),
                        ErrorText.FULL,
                        Map.of("ssl", Secret.of("off")),
                        null));
        assertThat(config.poll())
                .isEqualTo(new PollSettings(
                        Duration.ofMillis(100), PollSettings.Mode.FIXED, PollSettings.Level.ACCOUNT, null));
        assertThat(config.store().sqliteFile()).contains(folder.resolve("data/state.db"));
        assertThat(config.kafka())
                .containsEntry("bootstrap.servers", Secret.of("a:9092, b:9092"))
                .containsEntry("ssl.endpoint.identification.algorithm", Secret.of(""));
        var oncall = new HttpSettings.Token("oncall", Secret.of("0123456789abcdef"), Role.OPERATOR, "");
        assertThat(config.http()).isEqualTo(new HttpSettings("0.0.0.0", 0, null, List.of(oncall), null));
        Trigger churn = config.triggers().get(0);
        assertThat(churn.inputs())
                .containsExactly(
                        Input.of(new TableName("ML", "FEATURES", "DAILY")),
                        new Input(
                                new TableName("ML", "Raw", "SESSIONS"),
                                Signal.REFRESH,
                                false,
                                Duration.ofMinutes(5),
                                1L,
                                Duration.ofHours(1)));
        assertThat(churn.policy())
                .extracting(Policy::when, Policy::fireOn, Policy::minInterval, Policy::maxSkew, Policy::firstRun)
                .containsExactly(
                        Policy.When.ALL,
                        Policy.FireOn.CHANGE,
                        Duration.ofHours(6),
                        Duration.ZERO,
                        Policy.FirstRun.SKIP);
        assertThat(churn.labels()).isEqualTo(Map.of("country", "no", "version", "1.10", "zip", "010"));
        assertThat(config.triggers().get(1).selects(TableName.parse("analytics.gold.orders")))
                .isTrue();
        assertThat(config.triggers().get(1).selects(TableName.parse("analytics.gold.tmp_1")))
                .isFalse();
        assertThat(config.subscribers())
                .containsExactly(new Subscriber(
                        "bus",
                        List.of("churn*"),
                        Set.of(Kind.LANDED, Kind.HEALTH),
                        CatchUp.LATEST,
                        new KafkaDestination("landed")));
    }

    @Test
    void credentialsInFilesAreReadAgain() throws Exception {
        Path key = yaml.write("key.p8", KEY);
        yaml.write("phrase", "old\n");
        SnowflakeSettings snowflake = yaml.load(
                        "snowflake: {account: a, user: u, private-key-file: key.p8, private-key-passphrase: '${file:phrase}'}")
                .snowflake();

        String rotated = LoginKey.generate().privatePem();
        yaml.write("key.p8", rotated);
        yaml.write("phrase", "new\r\n");

        assertThat(snowflake.passphrase().reveal()).isEqualTo("old");
        assertThat(snowflake.passphrase().reread()).isEqualTo("new");
        assertThat(snowflake.privateKey().reread()).isEqualTo(rotated);
        Files.delete(key);
        assertThatThrownBy(snowflake.privateKey()::reread)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("snowflake.private-key-file: the file 'key.p8' does not exist");
    }

    @Test
    void aClientFindsTheDaemonWithoutItsSecrets() throws Exception {
        Path file = yaml.write("landed.yaml", """
                snowflake: {token: "${UNSET}"}
                http:
                  port: ${PORT:-9443}
                  tls: {certificate-file: tls.crt, key-file: tls.key}
                  tokens: {oncall: {secret: "${UNSET}"}}
                """);

        var tls = new HttpSettings.Tls(folder.resolve("tls.crt"), folder.resolve("tls.key"));
        assertThat(ConfigFile.address(file, Map.of()))
                .isEqualTo(new HttpSettings("127.0.0.1", 9443, tls, List.of(), null));
    }
}
