package dev.landed.replay;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One table's refreshes, compressed. Scheduled refreshes come at equal steps, so their differences take a few bytes each,
 * where the objects would take 80.
 */
final class TableHistory {
    private static final int BYTES_PER_REFRESH = 2 * Long.BYTES + Integer.BYTES + 1;
    private static final int NANOS_PER_MILLI = 1_000_000;

    private final @Nullable Instant createdOn;
    private final byte[] packed;

    /** @param createdOn of the table that has the name now; null if that one has never refreshed */
    TableHistory(@Nullable Instant createdOn, List<PastRefresh> refreshes) {
        this.createdOn = createdOn;
        ByteBuffer plain = ByteBuffer.allocate(refreshes.size() * BYTES_PER_REFRESH);
        long previous = 0;
        for (PastRefresh refresh : refreshes.stream()
                .sorted(Comparator.comparing(PastRefresh::landedAt).thenComparing(PastRefresh::dataTimestamp))
                .toList()) {
            long millis = refresh.dataTimestamp().toEpochMilli();
            // A data timestamp is part of an id, so it keeps its nanoseconds.
            plain.putLong(millis - previous)
                    .putInt(refresh.dataTimestamp().get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLI)
                    .put((byte) (refresh.wrote() ? 1 : 0))
                    .putLong(refresh.landedAt().toEpochMilli() - millis);
            previous = millis;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(plain.array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        packed = bytes.toByteArray();
    }

    @Nullable
    Instant createdOn() {
        return createdOn;
    }

    /** In the order in which they landed. */
    List<PastRefresh> unpack() {
        ByteBuffer plain;
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            plain = ByteBuffer.wrap(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<PastRefresh> refreshes = new ArrayList<>(plain.remaining() / BYTES_PER_REFRESH);
        for (long millis = 0; plain.hasRemaining(); ) {
            millis += plain.getLong();
            Instant dataTimestamp = Instant.ofEpochMilli(millis).plusNanos(plain.getInt());
            boolean wrote = plain.get() == 1;
            refreshes.add(new PastRefresh(dataTimestamp, Instant.ofEpochMilli(millis + plain.getLong()), wrote));
        }
        return refreshes;
    }
}
