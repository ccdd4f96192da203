package dev.landed.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Supplier;
import org.awaitility.core.ConditionTimeoutException;

/** The packaged daemon on the account: it checks a day's rows and sends its event, and restates it for a late row. */
final class DaemonCheck {

    private DaemonCheck() {}

    static void checksAndRestates(Scratch account) throws SQLException, IOException {
        String source = account.source();
        String table = account.copyOf(source);
        String yaml = account.target.yaml() + """
                poll: {interval: 1s, mode: fixed}
                subscribers: {console: {stdout: {}}}
                triggers:
                  sales:
                    tables: [%s.%s]
                    cutoff: "00:00"
                    checks: [not-null: id]
                    late-rows: {column: sold_on, within: 3d, every: 1s}
                """.formatted(account.schema, table);
        try (DaemonProcess daemon = new DaemonProcess(
                Files.createTempDirectory(Path.of("target"), "contract").toAbsolutePath(), yaml)) {
            account.target.variables().forEach(daemon::env);
            JsonNode checked = event(daemon.start(), "first-run");
            assertThat(checked.at("/checks/0/outcome").asText()).isEqualTo("passed");
            String day = checked.at("/interval/date").asText();

            account.run("INSERT INTO $." + source + " VALUES (3, 30, DATE '" + day + "')");
            account.refresh(table);
            JsonNode restated = event(daemon, "restated").get("interval");
            assertThat(restated.get("date").asText()).isEqualTo(day);
            assertThat(restated.get("rows").asInt())
                    .isEqualTo(restated.get("previous_rows").asInt() + 1);
        }
    }

    private static JsonNode event(DaemonProcess daemon, String reason) throws IOException {
        Supplier<Optional<String>> line = () -> daemon.stdout()
                .lines()
                .filter(one -> one.contains("\"reason\":\"" + reason + "\"") && one.endsWith("}"))
                .findFirst();
        try {
            daemon.await("an event").until(() -> line.get().isPresent());
        } catch (ConditionTimeoutException e) {
            throw new AssertionError(
                    "No " + reason + " event came. "
                            + daemon.run("why", "sales").output(),
                    e);
        }
        return new ObjectMapper().readTree(line.get().orElseThrow()).get("data");
    }
}
