package dev.landed.watch.cadence;

/** At most 20 reads in any 20 intervals, and never three intervals without one. Times are epoch milliseconds. */
final class ReadBudget {
    static final int READS = 20;

    private final long interval;
    private final long[] spent = new long[READS];

    /** Opens as if the scope had been read evenly until {@code now}, so that a restart earns no burst. */
    ReadBudget(long interval, long now) {
        this.interval = interval;
        for (int i = 0; i < READS; i++) {
            spent[i] = now - (READS - i) * interval;
        }
    }

    void spend(long started) {
        System.arraycopy(spent, 1, spent, 0, READS - 1);
        spent[READS - 1] = started;
    }

    long lastRead() {
        return spent[READS - 1];
    }

    long window() {
        return READS * interval;
    }

    long longestGap() {
        return 3 * interval;
    }

    /** The next read when nothing is known. The cap matters only after our clock was set back. */
    long evenly() {
        return Math.min(Math.max(lastRead() + interval, earliest()[0]), lastRead() + longestGap());
    }

    /** The earliest start of each of the next 20 reads. */
    long[] earliest() {
        long[] earliest = new long[READS];
        earliest[READS - 1] = lastRead() + window();
        for (int i = READS - 2; i >= 0; i--) {
            // A read taken too soon could leave the one after it unaffordable for more than the longest gap.
            earliest[i] = Math.max(spent[i] + window(), earliest[i + 1] - longestGap());
        }
        return earliest;
    }
}
