package dev.landed.manual;

import dev.landed.demo.Ports;
import dev.landed.simulator.Rows;
import dev.landed.testing.ShowDaemonOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Plays the tutorial, and the recipes that need no orchestrator. Those that do are played by the tests in {@code launcher}. */
@ExtendWith(ShowDaemonOutput.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ManualIT {
    private static final String CUSTOMERS =
            "SELECT X AS customer_id, CURRENT_DATE AS signed_up, 'pro' AS plan FROM SYSTEM_RANGE(1, 27000)";

    @AutoClose
    private static RecipeDaemon daemon;

    private static CompletableFuture<Void> tutorial;

    /** It starts its own simulator and daemon, as its reader does, and mostly waits. So it runs beside the recipes. */
    @BeforeAll
    static void startTutorial(@TempDir Path folder) {
        int port = Ports.free();
        int simulator = Ports.free();
        Map<String, String> environment = Map.of("LANDED_URL", "http://127.0.0.1:" + port);
        Map<String, String> standIns = Map.of(
                "--port 8099",
                "--port " + simulator,
                "port=8099",
                "port=" + simulator,
                "127.0.0.1:8099",
                "127.0.0.1:" + simulator,
                "Europe/Berlin",
                zoneFarFromMidnight());
        tutorial = CompletableFuture.runAsync(() -> {
            try (var terminal = new Terminal(folder, environment, standIns)) {
                terminal.play(
                        Page.at("docs/tutorial.md"),
                        yaml -> terminal.save("landed.yaml", yaml + "http: {port: " + port + "}\n"));
            }
        });
    }

    @AfterAll
    static void letTheTutorialEnd() {
        tutorial.exceptionally(toldByItsTest -> null).join();
    }

    @BeforeAll
    static void createTables(@TempDir Path folder) {
        daemon = new RecipeDaemon(
                folder,
                Map.of(
                        "ONCALL_TOKEN", "o".repeat(48),
                        "GROWTH_TOKEN", "g".repeat(48),
                        "FIN_TOKEN", "f".repeat(48)));
        daemon.snowflake.create("ml.features.customer_daily").refresh(Rows.from(CUSTOMERS));
        daemon.snowflake.create("shop.marts.orders").refresh();
        daemon.snowflake.create("shop.marts.revenue").refresh();
    }

    @Test
    void nightlyRetrain() {
        daemon.play("recipes/nightly-retrain", Map.of());
    }

    @Test
    void backfill() {
        daemon.play("recipes/backfill", Map.of());
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theTutorial() {
        tutorial.join();
    }

    /** The last recipe, since the daemon asks for tokens from then on. */
    @Test
    @Order(Integer.MAX_VALUE - 1)
    void manyTeams() {
        daemon.play("teams", Map.of());
    }

    @Test
    void replay(@TempDir Path folder) throws IOException {
        Files.copy(Path.of("docs/history.json"), folder.resolve("history.json"));
        try (var terminal = new Terminal(folder, Map.of(), Map.of())) {
            terminal.play(Page.named("replay"), yaml -> terminal.save("landed.yaml", yaml));
        }
    }

    @Test
    void insideSnowflake(@TempDir Path folder) {
        Map<String, String> given = Map.of("SNOWFLAKE_ACCOUNT", "XY12345", "WORKER_TOKEN", "w".repeat(48));
        Map<String, String> standIns = Map.of(
                "jdbc:snowflake://${SNOWFLAKE_HOST}/", daemon.snowflake.url(),
                "/snowflake/session/token", folder.resolve("token").toString(),
                "/var/lib/landed/landed.db", folder.resolve("landed.db").toString());
        try (var terminal = new Terminal(folder, given, standIns)) {
            terminal.save("token", "a-token-from-snowflake");
            terminal.play(Page.named("recipes/inside-snowflake"), yaml -> terminal.save("landed.yaml", yaml));
        }
    }

    private static String zoneFarFromMidnight() {
        return LocalTime.now(ZoneOffset.UTC).getHour() < 12 ? "Asia/Dubai" : "America/Sao_Paulo";
    }
}
