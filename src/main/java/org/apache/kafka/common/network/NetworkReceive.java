package org.apache.kafka.common.network;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ScatteringByteChannel;
import org.apache.kafka.common.memory.MemoryPool;

/**
 * One message from a Kafka connection: four bytes of length, and then that many bytes.
 *
 * <p>This class takes the place of the one in kafka-clients, by coming first on the class path. That one allocates
 * whatever length a client is sent, and has no setting against it (KAFKA-4090). A TLS alert reads as 352 MB and "HTTP"
 * as 1.2 GB, so any wrong port, even one that a broker advertises, would end the process. This one drops such a
 * connection instead. {@code NetworkReceiveTest} fails if a new version of the library changes the class's members.
 */
public class NetworkReceive implements Receive {
    public static final String UNKNOWN_SOURCE = "";
    public static final int UNLIMITED = -1;

    /** Far more than any answer to a producer, or to a question about one topic. */
    private static final int LONGEST_FOR_A_CLIENT = 16 * 1024 * 1024;

    private final ByteBuffer header = ByteBuffer.allocate(Integer.BYTES);
    private final int longest;
    private final String source;
    private final MemoryPool pool;

    /** Null until the length is known and the pool has had room for it. */
    private ByteBuffer payload;

    public NetworkReceive() {
        this(UNKNOWN_SOURCE);
    }

    public NetworkReceive(String source) {
        this(UNLIMITED, source);
    }

    public NetworkReceive(String source, ByteBuffer payload) {
        this(source);
        this.payload = payload;
    }

    public NetworkReceive(int longest, String source) {
        this(longest, source, MemoryPool.NONE);
    }

    public NetworkReceive(int longest, String source, MemoryPool pool) {
        this.longest = longest == UNLIMITED ? LONGEST_FOR_A_CLIENT : longest;
        this.source = source;
        this.pool = pool;
    }

    @Override
    public long readFrom(ScatteringByteChannel channel) throws IOException {
        long read = header.hasRemaining() ? fill(header, channel) : 0;
        if (payload == null && requiredMemoryAmountKnown()) {
            int length = header.getInt(0);
            if (length < 0 || length > longest) {
                throw new InvalidReceiveException("A message of " + length + " bytes is not within 0 to " + longest);
            }
            payload = length == 0 ? ByteBuffer.allocate(0) : pool.tryAllocate(length);
        }
        return payload == null ? read : read + fill(payload, channel);
    }

    @Override
    public String source() {
        return source;
    }

    @Override
    public boolean complete() {
        return requiredMemoryAmountKnown() && payload != null && !payload.hasRemaining();
    }

    @Override
    public boolean requiredMemoryAmountKnown() {
        return !header.hasRemaining();
    }

    @Override
    public boolean memoryAllocated() {
        return payload != null;
    }

    @Override
    public void close() throws IOException {
        if (payload != null && payload.capacity() > 0) {
            pool.release(payload);
            payload = null;
        }
    }

    public ByteBuffer payload() {
        return payload;
    }

    public int bytesRead() {
        return header.position() + (payload == null ? 0 : payload.position());
    }

    public int size() {
        return header.limit() + payload.limit();
    }

    private static int fill(ByteBuffer buffer, ScatteringByteChannel channel) throws IOException {
        int read = channel.read(buffer);
        if (read < 0) {
            throw new EOFException();
        }
        return read;
    }
}
