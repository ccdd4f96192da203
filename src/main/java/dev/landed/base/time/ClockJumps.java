package dev.landed.base.time;

import java.time.Duration;
import java.time.Instant;

/** Notices when a clock has been set back, after which times that were noted earlier lie in the future. */
public final class ClockJumps {
    /** A time server's corrections, and the difference between two replicas' clocks, stay well within this. */
    public static final Duration SLACK = Duration.ofSeconds(30);

    private Instant last = Instant.MIN;

    /** Whether the clock shows an earlier time than at the last call. */
    public boolean setBack(Instant now) {
        boolean back = now.plus(SLACK).isBefore(last);
        last = now;
        return back;
    }
}
