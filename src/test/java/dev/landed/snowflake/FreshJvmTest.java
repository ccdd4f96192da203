package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.yaml.Secret;
import dev.landed.simulator.Fault;
import dev.landed.testing.Child;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The driver settles some things once per JVM: its socket timeout, and what it keeps in the home folder. */
class FreshJvmTest extends OnASimulator {

    @Test
    void withNowhereToWriteTheDriverLogsInQuietlyAndGivesUpOnASilentServer() throws Exception {
        snowflake.authorize("LANDED", KEY.publicKey());
        snowflake.create("db.gold.orders");
        snowflake.inject(Fault.hang().times(2));
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=/dev/null/home",
                "-Djava.io.tmpdir=/dev/null/tmp",
                "-cp",
                System.getProperty("java.class.path"),
                ReadUntilAnswered.class.getName(),
                url);
        command.environment().put("HOME", "/dev/null/home");
        command.environment().put("KEY", LoginTest.encrypted("open sesame"));

        try (Child child = Child.start(command)) {
            assertThat(child.awaitExit(Duration.ofSeconds(90)))
                    .as(child::stderr)
                    .isZero();
            assertThat(child.stdout()).contains("TIMEOUT").endsWith("DB.GOLD.ORDERS\n");
            assertThat(child.stderr()).doesNotContain("snowflake");
        }
    }

    static final class ReadUntilAnswered {
        public static void main(String[] args) throws InterruptedException {
            var settings = new SnowflakeSettings(
                    "acme-test",
                    "LANDED",
                    Secret.of(System.getenv("KEY")),
                    Secret.of("open sesame"),
                    null,
                    null,
                    null,
                    Secret.of(args[0]),
                    Duration.ofSeconds(1),
                    ErrorText.SAFE,
                    Map.of(),
                    null);
            try (var account = new JdbcAccount(settings)) {
                while (true) {
                    try {
                        System.out.println(account.dynamicTables(new Scope("DB", "GOLD", Set.of()))
                                .get(0)
                                .name());
                        return;
                    } catch (ReadFailure failure) {
                        System.out.println(failure.kind());
                        Thread.sleep(200);
                    }
                }
            }
        }
    }
}
