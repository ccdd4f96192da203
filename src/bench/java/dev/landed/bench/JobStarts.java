package dev.landed.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.bench.StandInOrchestrator.Started;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * How soon a job starts: after its event, and after the run before it. An event's own time stands for when it was stored,
 * which is a little later.
 */
final class JobStarts {
    private static final int WARM_UP = 10;
    private static final int EVENTS = 200;
    private static final int QUEUED = 9;
    private static final String SETTINGS = """
            poll: {interval: 100ms, mode: fixed}
            triggers:
              launched: {tables: [bench.s0.table_0], fire-on: refresh}
              claimed: {tables: [bench.s0.table_1], fire-on: refresh}
              queued: {each: 'bench.queue.*', fire-on: refresh}
            jobs:
              launched: {triggers: [launched], %s}
              claimed: {triggers: [claimed], worker: {}}
              queued: {triggers: [queued], concurrency: 1, %s}
            """;

    private JobStarts() {}

    static void measure(Rig rig) throws Exception {
        ExecutorService worker = Executors.newSingleThreadExecutor();
        try (Simulator snowflake = Simulator.start();
                var quick = new StandInOrchestrator(run -> Duration.ZERO);
                var slow = new StandInOrchestrator(run -> Duration.ofMillis(1_000 + 170L * run))) {
            List<SimulatedTable> tables = Rig.fill(snowflake, 2);
            IntStream.range(0, QUEUED)
                    .forEach(i -> snowflake.create("bench.queue.t" + i).refresh());
            try (var landed =
                    new LandedContender(rig, snowflake, "jobs", SETTINGS.formatted(quick.yaml(), slow.yaml()))) {
                Api api = new Api(landed.daemon().awaitReady());
                List<Duration> claims = new ArrayList<>();
                Future<Duration> claim = worker.submit(() -> work(api));
                for (int event = 1; event <= WARM_UP + EVENTS; event++) {
                    int launched = event;
                    Rig.await("a launch", () -> quick.runs().size() == launched);
                    claims.add(claim.get());
                    claim = worker.submit(() -> work(api));
                    tables.forEach(SimulatedTable::refresh);
                }
                claim.get();
                Rig.await("the queued runs", () -> slow.runs().size() == QUEUED);
                report(landed, quick.runs(), claims, slow.runs());
            }
        } finally {
            worker.shutdownNow();
        }
    }

    /** Does one run, and says how old its event was when the claim was answered. */
    private static Duration work(Api api) throws IOException, InterruptedException {
        JsonNode claim = api.claim("claimed");
        Duration age =
                Duration.between(Instant.parse(claim.at("/cloud_event/time").asText()), Instant.now());
        api.succeed(claim);
        return age;
    }

    private static void report(
            LandedContender landed, List<Started> launches, List<Duration> claims, List<Started> queued) {
        Map<String, Instant> made = new HashMap<>();
        List<Duration> toKafka = new ArrayList<>();
        for (LandedContender.Arrival arrival : landed.arrivals()) {
            JsonNode event = Api.json(arrival.body());
            Instant time = Instant.parse(event.get("time").asText());
            made.put(event.get("id").asText(), time);
            toKafka.add(Duration.between(time, arrival.at()));
        }
        Samples kafka = new Samples(toKafka.subList(QUEUED + 2 * WARM_UP, toKafka.size()));
        // A key begins with its event's id.
        latency(
                "a launcher's request",
                kafka,
                launches.subList(WARM_UP, WARM_UP + EVENTS).stream()
                        .map(run -> Duration.between(made.get(run.key().replaceFirst("-\\w+-1$", "")), run.at()))
                        .toList());
        latency("a waiting worker", kafka, claims.subList(WARM_UP, claims.size()));

        Samples gaps = new Samples(IntStream.range(1, QUEUED)
                .mapToObj(i ->
                        Duration.between(queued.get(i - 1).end(), queued.get(i).at()))
                .toList());
        Report.row(
                "From a run's end to the next one's start, the worst of 8",
                Report.text("%.2f s", gaps.percentile(100)),
                Report.text("The mean is %.2f s", gaps.mean()));
        Report.atMost("A run's end to the next start", gaps.percentile(100), 2, "s");
    }

    private static void latency(String to, Samples kafka, List<Duration> times) {
        Samples samples = new Samples(times);
        Report.row(
                "From an event to " + to + ", p99",
                Report.text("%.0f ms", 1000 * samples.percentile(99)),
                Report.text(
                        "p50 %.0f ms. To a Kafka consumer, p99 %.0f ms",
                        1000 * samples.percentile(50), 1000 * kafka.percentile(99)));
        Report.atMost("An event to " + to + ", p99", 1000 * samples.percentile(99), 50, "ms");
    }
}
