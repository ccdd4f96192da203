package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.ShowDaemonOutput;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A bad refresh, as the packaged daemon shows it and as an operator gets past it. */
@ExtendWith(ShowDaemonOutput.class)
class GoodDataIT {
    private static final Rows GOOD = Rows.of("id", "email").with(1, "ada@example.com");

    @AutoClose
    private final Simulator snowflake = Simulator.start();

    @Test
    void aFailedCheckShowsEverywhereAndOnlyAForcedFirePassesIt(@TempDir Path folder) {
        SimulatedTable orders = snowflake.create("db.s.orders");
        orders.refresh(GOOD);
        try (DaemonProcess daemon = new DaemonProcess(folder, """
                snowflake: {account: acme, user: LANDED, token: x, url: '%s', reader: {warehouse: XS}}
                poll: {interval: 200ms, mode: fixed}
                http: {port: $PORT}
                subscribers: {console: {stdout: {}}}
                triggers:
                  job:
                    tables: [db.s.orders]
                    checks:
                      - {not-null: id, where: "email <> '<b>'"}
                      - {name: numeric, sql: 'SELECT * FROM {{ table }} WHERE email::NUMBER > 0', severity: warn}
                """.formatted(snowflake.url())).start()) {
            daemon.await("the first event").until(() -> daemon.stdout().endsWith("\n"));
            String first = daemon.stdout().replaceAll("(?s).*?\"id\":\"(r-\\w+)\".*", "$1");
            orders.refresh(GOOD.with(null, "bob@example.com"));
            daemon.await("the hold")
                    .until(() -> daemon.get("/api/v1/why?name=job").body().contains("\"state\":\"check-failed\""));

            String why = daemon.run("why", "job").orThrow().stdout();
            assertThat(why)
                    .containsPattern("not-null-id +DB.S.ORDERS +failed +1")
                    .contains("AT(TIMESTAMP => ", "\"ID\" IS NULL", "100038");
            String page = daemon.get("/why?name=job").body();
            assertThat(page).contains("id=\"checks\"", "not-null-id", "&lt;b&gt;", "Fire anyway");
            String metrics = daemon.get("/q/metrics").body();
            assertThat(metrics).containsPattern("landed_checks_total\\{check=\"not-null-id\",outcome=\"failed\".*} 1");

            assertThat(daemon.run("rerun", first).stderr()).contains("is held as check-failed", "add --force");
            assertThat(daemon.run("rerun", first, "--force").orThrow().stdout()).startsWith("Made r-");
            CommandResult held = daemon.run("fire", "job");
            assertThat(held.exitCode()).isEqualTo(1);
            assertThat(held.stderr()).contains("job did not fire, because it is held as check-failed");
            assertThat(daemon.run("fire", "job", "--force").orThrow().stdout()).startsWith("Made r-");

            daemon.await("the forced event").until(() -> daemon.stdout().contains("\"checks_skipped\":true"));
            assertThat(why + page + metrics + daemon.stdout() + daemon.stderr()).doesNotContain("@example.com");
        }
    }
}
