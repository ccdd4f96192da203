package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.delivery.kafka.ClientSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSectionTest {
    private static final String KAFKA = "kafka:\n  bootstrap.servers: a:9092\n  ";

    private Yaml yaml;

    @BeforeEach
    void inFolder(@TempDir Path folder) {
        yaml = new Yaml(folder);
    }

    @Test
    void aPropertyWithNoValueIsSaidToKeepItsDefault() {
        assertThat(yaml.report(Yaml.with(KAFKA + "ssl.endpoint.identification.algorithm:"))
                        .warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("stays https", "write \"\""));
        assertThat(yaml.report(Yaml.with(KAFKA + "ssl.endpoint.identification.algorithm: ''"))
                        .warnings())
                .isEmpty();
    }

    @Test
    void propertiesFromWhichNoProducerCanBeBuiltAreRefused() {
        assertThat(yaml.problems(KAFKA + "delivery.timeout.ms: 5000")).isEmpty();
        assertThat(yaml.problems(KAFKA + "delivery.timeout.ms: 5000\n  request.timeout.ms: 6000"))
                .singleElement()
                .asString()
                .contains("must be at least request.timeout.ms");
        assertThat(yaml.problems(KAFKA + "max.in.flight.requests.per.connection: 6"))
                .singleElement()
                .asString()
                .contains("at most 5");
        assertThat(yaml.problems(KAFKA + "partitioner.class: in.a.Plugin")).isEmpty();
    }

    @Test
    void idleConnectionsEndBeforeAzureDropsThem() throws Exception {
        Map<String, String> properties =
                ClientSettings.read(yaml.load(KAFKA).kafka()).properties();
        assertThat(List.of("connections.max.idle.ms", "metadata.max.age.ms"))
                .allSatisfy(
                        name -> assertThat(Long.parseLong(properties.get(name))).isLessThan(240_000));
    }

    @Test
    void aRenewedFileGivesNewSettingsAndAsksForNoRestart() throws Exception {
        Path store = yaml.write("client.p12", "old");
        yaml.write("password", "old");
        String text = KAFKA + "ssl.keystore.location: " + store + "\n  ssl.keystore.password: ${file:password}";
        Config running = yaml.load(text);
        ClientSettings first = ClientSettings.read(running.kafka());
        assertThat(ClientSettings.read(running.kafka())).isEqualTo(first);

        yaml.write("client.p12", "new");
        assertThat(ClientSettings.read(running.kafka())).isNotEqualTo(first);
        yaml.write("password", "new");
        assertThat(ClientSettings.read(running.kafka()).properties()).containsEntry("ssl.keystore.password", "new");
        assertThat(running.awaitingRestart(yaml.load(text))).isEmpty();
        assertThat(running.awaitingRestart(yaml.load(text + "\n  linger.ms: 5")))
                .containsExactly("kafka");
    }
}
