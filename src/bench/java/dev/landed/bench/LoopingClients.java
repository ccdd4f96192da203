package dev.landed.bench;

import dev.landed.testing.DaemonProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** API clients, each of which asks its next question as soon as it has an answer. */
final class LoopingClients implements AutoCloseable {
    private static final List<String> QUESTIONS = List.of(
            "/api/v1/status",
            "/api/v1/subjects",
            "/api/v1/why?name=all/BENCH.S0.TABLE_7",
            "/api/v1/events",
            "/api/v1/subjects?search=TABLE_12",
            "/");

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> clients = new ArrayList<>();
    private final LongAdder answers = new LongAdder();
    private final Instant began = Instant.now();
    private volatile boolean closed;

    LoopingClients(DaemonProcess daemon, int count) {
        IntStream.range(0, count).forEach(first -> clients.add(threads.submit(() -> ask(daemon, first))));
    }

    double answersPerSecond() {
        return 1000.0 * answers.sum() / Duration.between(began, Instant.now()).toMillis();
    }

    /** Fails if any question was refused. */
    @Override
    public void close() throws ExecutionException, InterruptedException {
        closed = true;
        threads.shutdown();
        for (Future<?> client : clients) {
            client.get();
        }
    }

    private void ask(DaemonProcess daemon, int first) {
        for (int i = first; !closed; i++) {
            var answer = daemon.get(QUESTIONS.get(i % QUESTIONS.size()));
            if (answer.statusCode() != 200) {
                throw new IllegalStateException(answer + ": " + answer.body());
            }
            answers.increment();
        }
    }
}
