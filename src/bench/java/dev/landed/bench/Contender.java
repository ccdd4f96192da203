package dev.landed.bench;

import java.time.Instant;
import java.util.List;

/** Something that watches the simulator's tables and announces their refreshes. */
interface Contender extends AutoCloseable {

    record Announcement(String table, Instant dataTimestamp, Instant at) {}

    /** Also its user in the simulator, in upper case. */
    String name();

    /** All so far, oldest first. */
    List<Announcement> announcements();

    Usage usage();

    @Override
    void close();
}
