package dev.landed.snowflake;

import java.math.BigInteger;
import java.time.Instant;

/** One committed state of a table. */
public sealed interface Version {

    Signal signal();

    /** The creation time or the token: what rises in the normal course, and falls when an old state is restored. */
    BigInteger generation();

    default boolean sameGenerationAs(Version other) {
        return (this instanceof Refresh own && other instanceof Refresh refresh)
                ? own.createdOn.equals(refresh.createdOn)
                : generation().equals(other.generation());
    }

    /** Whether this version counts as an advance from {@code known}. */
    boolean advancedFrom(Version known);

    record Refresh(Instant createdOn, Instant dataTimestamp) implements Version {
        @Override
        public Signal signal() {
            return Signal.REFRESH;
        }

        @Override
        public BigInteger generation() {
            return epochNanos(createdOn);
        }

        @Override
        public boolean advancedFrom(Version known) {
            return !(known instanceof Refresh old)
                    || !createdOn.equals(old.createdOn)
                    || dataTimestamp.isAfter(old.dataTimestamp);
        }
    }

    record Commit(BigInteger token) implements Version {
        @Override
        public Signal signal() {
            return Signal.COMMIT;
        }

        @Override
        public BigInteger generation() {
            return token;
        }

        @Override
        public boolean advancedFrom(Version known) {
            return !equals(known);
        }
    }

    static BigInteger epochNanos(Instant instant) {
        if (Math.abs(instant.getEpochSecond()) < Long.MAX_VALUE / 1_000_000_000) {
            return BigInteger.valueOf(instant.getEpochSecond() * 1_000_000_000 + instant.getNano());
        }
        return BigInteger.valueOf(instant.getEpochSecond())
                .multiply(BigInteger.valueOf(1_000_000_000))
                .add(BigInteger.valueOf(instant.getNano()));
    }

    /** The same as {@code number.toString()}, which is slow even for a number that fits a long. */
    static String digits(BigInteger number) {
        return number.bitLength() < Long.SIZE ? Long.toString(number.longValue()) : number.toString();
    }
}
