package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Receiver;
import dev.landed.testing.SecuredBroker;
import dev.landed.testing.SecuredBroker.Listener;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import java.nio.file.Path;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What only the packaged daemon can show about connecting to Kafka: its class path, and its limit on memory. */
@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class KafkaLoginIT {
    private final SecuredBroker secured = SecuredBroker.shared();

    @AutoClose
    private final SimulatedAccount account = new SimulatedAccount();

    @TempDir
    private Path directory;

    @Test
    void aTlsListenerWithoutSecurityProtocolFailsItsSubscriberAlone() {
        try (Receiver receiver = Receiver.startTls();
                DaemonProcess daemon = daemon("""
                kafka: {bootstrap.servers: '%s', request.timeout.ms: 2000}
                subscribers:
                  bus: {kafka: {topic: any}}
                  hook: {webhook: {url: '%s', secrets: ['%s'], ca-file: '%s'}}
                """.formatted(
                                secured.address(Listener.TLS), receiver.url(), Receiver.SECRET, secured.authority()))) {
            daemon.env("LANDED_JAVA_OPTS", "-Xmx128m").start();
            daemon.awaitLog("uses TLS, but kafka.security.protocol is PLAINTEXT");
            receiver.awaitRequests(1);
            assertThat(daemon.isReady()).isTrue();
            assertThat(daemon.stderr()).doesNotContain("\tat ");

            CommandResult doctor = daemon.run("doctor");
            assertThat(doctor.exitCode()).isEqualTo(1);
            assertThat(doctor.stdout().replaceAll("\\s+", " ")).contains("uses TLS", "accepts connections");
            assertThat(doctor.stderr()).isEmpty();
        }
    }

    @Test
    void anOauthLoginDeliversAsAVendorHandsItOut() {
        secured.broker().createTopic("oauth");
        secured.allow(AclOperation.WRITE, "oauth");
        try (DaemonProcess daemon = daemon("""
                kafka:
                  bootstrap.servers: %s
                  security.protocol: SASL_PLAINTEXT
                  sasl.mechanism: OAUTHBEARER
                  sasl.login.callback.handler.class: org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler
                  sasl.oauthbearer.token.endpoint.url: %s
                  sasl.jaas.config: >-
                    org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required
                    clientId="%s" clientSecret="%s";
                  compression.type: zstd
                subscribers: {bus: {kafka: {topic: oauth}}}
                """.formatted(
                secured.address(Listener.OAUTH), secured.tokenUrl(), SecuredBroker.USER, SecuredBroker.PASSWORD))) {
            daemon.start();
            StoreReader.of(daemon).awaitDeliveries("delivered", 1);
            assertThat(daemon.stderr()).doesNotContain(SecuredBroker.PASSWORD, "clientId=");
        }
    }

    private DaemonProcess daemon(String yaml) {
        account.filledTables("shop.gold", 1);
        return new DaemonProcess(directory, account.yaml() + "triggers: {orders: {tables: [shop.gold.t0]}}\n" + yaml);
    }
}
