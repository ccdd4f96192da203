package dev.landed.bench;

import dev.landed.simulator.Fault;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Receiver;
import java.time.Duration;
import java.time.Instant;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The daemon's threads while 500 scopes are read and their events go to 200 webhooks, and what a hung scope costs the rest. */
final class Threads {
    private static final int SCOPES = 500;
    private static final int WEBHOOKS = 200;
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private Threads() {}

    static void measure(Rig rig) {
        try (Simulator snowflake = Simulator.start();
                Receiver receiver = Receiver.start()) {
            List<SimulatedTable> tables = IntStream.range(0, SCOPES)
                    .mapToObj(i -> snowflake.create("bench.s" + i + ".t"))
                    .toList();
            tables.forEach(SimulatedTable::refresh);
            try (DaemonProcess daemon = Rig.daemon(rig.directory().resolve("threads"), settings(snowflake, receiver))) {
                daemon.launch();
                int most = mostThreadsUntil(daemon, receiver, SCOPES);
                snowflake.inject(Fault.hang().on("\"S0\""));
                Instant refreshed = Instant.now();
                snowflake.atomically(() -> tables.forEach(SimulatedTable::refresh));
                most = Math.max(most, mostThreadsUntil(daemon, receiver, 2 * SCOPES - 1));
                Report.row(
                        "Most threads with 500 scopes and 200 webhooks",
                        Integer.toString(most),
                        Report.text(
                                "With one scope hung, the others' events took up to %.1f s at an interval of %d s",
                                Duration.between(refreshed, Instant.now()).toMillis() / 1000.0, INTERVAL.toSeconds()));
                Report.atMost("Threads", most, 150, "");
                snowflake.heal();
            }
        }
    }

    private static int mostThreadsUntil(DaemonProcess daemon, Receiver receiver, int requests) {
        var seen = new IntSummaryStatistics();
        Rig.await(requests + " requests", () -> {
            seen.accept(Usage.threads(daemon.pid()));
            return receiver.requests().size() >= requests;
        });
        return seen.getMax();
    }

    private static String settings(Simulator snowflake, Receiver receiver) {
        StringBuilder yaml = new StringBuilder("""
                snowflake: {account: bench, user: threads, token: any, url: '%s'}
                poll: {interval: %ds, mode: fixed, scope: schema}
                triggers:
                """.formatted(snowflake.url(), INTERVAL.toSeconds()));
        IntStream.range(0, SCOPES)
                .forEach(i -> yaml.append("  hook%d-%d: {tables: [bench.s%2$d.t]}\n".formatted(i % WEBHOOKS, i)));
        yaml.append("subscribers:\n");
        IntStream.range(0, WEBHOOKS)
                .forEach(
                        i -> yaml.append("  hook%d: {triggers: ['hook%1$d-*'], webhook: {url: '%s', secrets: ['%s']}}\n"
                                .formatted(i, receiver.url(), Receiver.SECRET)));
        return yaml.toString();
    }
}
