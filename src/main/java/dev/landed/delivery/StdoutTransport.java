package dev.landed.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.event.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One event per line. A reader that stops reading holds up this subscriber's own thread, and nothing else. */
public final class StdoutTransport implements Transport {
    private static final int CONCURRENCY = 256;

    private final OutputStream out;
    private final ExecutorService writer = Executors.newSingleThreadExecutor();

    /** @param out an unbuffered stream that reports its errors, which a PrintStream does not */
    public StdoutTransport(OutputStream out) {
        this.out = out;
    }

    @Override
    public CompletableFuture<Outcome> send(Event event) {
        return CompletableFuture.supplyAsync(() -> write(event), writer);
    }

    @Override
    public int concurrency() {
        return CONCURRENCY;
    }

    @Override
    public void close() {
        writer.shutdown();
    }

    private Outcome write(Event event) {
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
