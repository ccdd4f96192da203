package dev.landed.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Keys;
import dev.landed.event.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One event per line. A reader that stops reading holds up this subscriber's own thread, and nothing else. */
public record StdoutDestination() implements Destination {
    static final Alternative<Destination> KIND = new Alternative<>(
            "stdout",
            new Keys("stdout").type().map(section -> new StdoutDestination()),
            "`{}`: one event per line on standard output");

    private static final int CONCURRENCY = 256;

    @Override
    public String describe() {
        return "standard output";
    }

    @Override
    public CompletableFuture<Reach> check(Connections connections) {
        return CompletableFuture.completedFuture(Reach.of(Optional.empty(), "is within reach."));
    }

    @Override
    public Transport open(Connections connections) {
        ExecutorService writer = Executors.newSingleThreadExecutor();
        return new Transport() {
            @Override
            public CompletableFuture<Outcome> send(Event event) {
                return CompletableFuture.supplyAsync(() -> write(event, connections.stdout()), writer);
            }

            @Override
            public int concurrency() {
                return CONCURRENCY;
            }

            @Override
            public void close() {
                writer.shutdown();
            }
        };
    }

    private static Outcome write(Event event, OutputStream out) {
        try {
            synchronized (out) {
                out.write((event.body() + '\n').getBytes(UTF_8));
                out.flush();
            }
            return new Outcome.Delivered("written");
        } catch (IOException e) {
            return new Outcome.Unreachable("Standard output cannot be written: " + e.getMessage());
        }
    }
}
