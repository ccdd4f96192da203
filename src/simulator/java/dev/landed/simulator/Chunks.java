package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;

import com.fasterxml.jackson.core.JsonGenerator;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Stands for the cloud storage from which drivers fetch the later parts of a large result, in gzip. */
final class Chunks {
    static final String PATH = "/chunks/";
    private static final int PARTS = 4;
    private static final Duration EXPIRY = Duration.ofMinutes(1);

    record Link(String url, int rowCount, int uncompressedSize, int compressedSize) {}

    private final InjectedFaults faults;
    private final Cache<String, byte[]> stored =
            Caffeine.newBuilder().expireAfterWrite(EXPIRY).build();

    Chunks(InjectedFaults faults) {
        this.faults = faults;
    }

    /** Stores all but the first part of the rows, which goes in the reply itself. */
    List<Link> store(String origin, List<@Nullable Object[]> rows) throws IOException {
        int size = rows.size() / PARTS + 1;
        List<Link> links = new ArrayList<>();
        for (int from = size; from < rows.size(); from += size) {
            List<@Nullable Object[]> part = rows.subList(from, Math.min(rows.size(), from + size));
            var array = new ByteArrayOutputStream();
            try (JsonGenerator json = JSON.createGenerator(array)) {
                Replies.rows(json, part);
            }
            // A chunk is a JSON array without its brackets.
            int length = array.size() - 2;
            var packed = new ByteArrayOutputStream();
            try (var gzip = new GZIPOutputStream(packed)) {
                gzip.write(array.toByteArray(), 1, length);
            }
            String path = PATH + UUID.randomUUID();
            stored.put(path, packed.toByteArray());
            links.add(new Link(origin + path, part.size(), length, packed.size()));
        }
        return links;
    }

    void serve(Exchange exchange) throws IOException, InterruptedException {
        Fault.Effect fault = faults.draw(Fault.Target.CHUNK, "").orElse(null);
        if (fault instanceof Fault.Stall stall) {
            faults.stall(stall.length(), () -> {});
        }
        byte[] chunk = stored.getIfPresent(exchange.path());
        if (chunk == null || fault instanceof Fault.HttpStatus) {
            exchange.reply(fault instanceof Fault.HttpStatus failure ? failure.status() : 404, Map.of());
            return;
        }
        exchange.http().getResponseHeaders().set("Content-Encoding", "gzip");
        exchange.http().sendResponseHeaders(200, chunk.length);
        exchange.http().getResponseBody().write(chunk);
    }
}
