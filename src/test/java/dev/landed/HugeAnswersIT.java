package dev.landed;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(ShowDaemonOutput.class)
@Tag("slow")
class HugeAnswersIT {
    private static final int JOBS = 24;

    @Test
    void hugeAnswersAreTheirJobsProblemAndEventsGoOn(@TempDir Path directory) {
        Reply manyBytes = Reply.status(200).text("[" + "{},".repeat(5_300_000) + "0]");
        Reply manyValues = Reply.status(200).text("[" + "{},".repeat(1_300_000) + "0]");
        try (SimulatedAccount account = new SimulatedAccount();
                Receiver airflow = Receiver.start()
                        .answer(request -> request.path().endsWith("/version")
                                ? Reply.status(404)
                                : request.path().contains("even") ? manyBytes : manyValues);
                DaemonProcess daemon = new DaemonProcess(directory, account.yaml() + """
                        triggers: {t: {each: shop.gold.*, fire-on: refresh}}
                        subscribers: {console: {stdout: {}}}
                        jobs: {%s}
                        """.formatted(jobs(airflow)))) {
            var tables = account.filledTables("shop.gold", 1);
            daemon.env("LANDED_JAVA_OPTS", "-Xmx192m").start();

            daemon.await("each job to have the problem")
                    .until(() -> daemon.get("/api/v1/status").body().split("was too long", -1).length > JOBS);
            account.refresh(tables);

            daemon.await("the second event").until(() -> daemon.stdout().lines().count() >= 2);
            assertThat(daemon.stderr()).doesNotContain("OutOfMemoryError");
        }
    }

    private static String jobs(Receiver airflow) {
        return IntStream.range(0, JOBS)
                .mapToObj(i -> "j%d: {triggers: [t], airflow: {url: '%s', dag: %s%1$d, token: t0ken}}"
                        .formatted(i, airflow.url(), i % 2 == 0 ? "even" : "odd"))
                .collect(joining(", "));
    }
}
