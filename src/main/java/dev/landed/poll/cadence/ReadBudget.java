package dev.landed.poll.cadence;

/**
 * Keeps a scope's reads level with those of fixed polling. Each interval earns one, a few can be saved or borrowed, and
 * the fewer are saved, the more waiting a read must prevent. Times are epoch milliseconds.
 */
final class ReadBudget {
    static final int MOST_SAVED = 10;
    static final int MOST_BORROWED = 6;

    /** A planned read counts as a little more than one, so that in the long run there are fewer than in fixed polling. */
    private static final double PLANNED_READ = 1.03;

    private final long interval;
    private long lastRead;
    private double saved;

    /** Opens as if the scope had been read evenly until {@code now}, with {@code saved} reads in hand. */
    ReadBudget(long interval, long now, double saved) {
        this.interval = interval;
        this.lastRead = now - interval;
        this.saved = saved;
    }

    void spend(long started, boolean planned) {
        double earned = (double) Math.max(0, started - lastRead) / interval;
        saved = Math.max(-MOST_BORROWED, Math.min(MOST_SAVED, saved + earned - (planned ? PLANNED_READ : 1)));
        lastRead = started;
    }

    double saved() {
        return saved;
    }

    long interval() {
        return interval;
    }

    long lastRead() {
        return lastRead;
    }

    /** The earliest time at which the budget allows another read. */
    long earliest() {
        return lastRead + (long) Math.ceil(Math.max(0, PLANNED_READ - MOST_BORROWED - saved) * interval);
    }

    long longestGap() {
        return 3 * interval;
    }

    /**
     * How many milliseconds of waiting a read must save, given the landings per millisecond. With nothing left to borrow,
     * that is as much as one more read would save in fixed polling. It halves with every two reads in hand.
     */
    double price(double rate) {
        return rate * interval * interval / 2 * Math.pow(0.5, (saved + MOST_BORROWED) / 2);
    }
}
