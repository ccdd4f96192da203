package dev.landed.job.launcher;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.landed.base.json.DataJson;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/**
 * The memory that one orchestrator's answer may take. A limit on each answer's bytes would not protect the heap: hundreds
 * of jobs may share a broken server, and a tree of JSON can be thirty times as large as its text.
 */
final class AnswerMemory implements AutoCloseable {
    /** A page of runs repeats the event and parameters of each. */
    static final int MOST_MEGABYTES = 4;

    /** An answer up to this length needs none of the shared bytes, so a job with huge answers starves no other. */
    private static final int OWN_BYTES = 64 * 1024;

    private static final Semaphore SHARED_BYTES = new Semaphore(16 * 1024 * 1024);

    private static final JsonFactory PARSERS = DataJson.MAPPER
            .getFactory()
            .rebuild()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxTokenCount(250_000).build())
            .build();

    private int borrowed;
    private boolean closed;

    synchronized boolean growTo(int bytes) {
        int more = Math.max(0, bytes - OWN_BYTES - borrowed);
        if (closed || !SHARED_BYTES.tryAcquire(more)) {
            return false;
        }
        borrowed += more;
        return true;
    }

    /** Builds one tree at a time. Gives a missing node if the text is not JSON, and nothing if the tree would be too large. */
    static synchronized Optional<JsonNode> parse(String text) {
        try (JsonParser parser = PARSERS.createParser(text)) {
            return Optional.<JsonNode>ofNullable(DataJson.MAPPER.readTree(parser))
                    .or(() -> Optional.of(MissingNode.getInstance()));
        } catch (StreamConstraintsException e) {
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(MissingNode.getInstance());
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        SHARED_BYTES.release(borrowed);
        borrowed = 0;
    }
}
