package dev.landed.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can go wrong in a run. */
enum FaultKind {
    LEADER_KILLED,
    LEADER_STOPPED,
    LEADER_FROZEN_BRIEFLY,
    LEADER_FROZEN_PAST_ITS_LEASE,
    STANDBY_KILLED,
    BROKER_KILLED,
    BROKER_RESTARTED,
    BROKER_FROZEN,
    DATABASE_KILLED,
    DATABASE_RESTARTED,
    RECEIVER_DOWN,
    SNOWFLAKE_FAILING;

    /** In an order that gives a short run the kinds that matter most. Those that wait for a lease or a JVM are rarer. */
    private static final List<FaultKind> ROUND = List.of(
            LEADER_KILLED,
            BROKER_KILLED,
            DATABASE_KILLED,
            LEADER_FROZEN_BRIEFLY,
            RECEIVER_DOWN,
            LEADER_STOPPED,
            SNOWFLAKE_FAILING,
            DATABASE_RESTARTED,
            BROKER_FROZEN,
            LEADER_FROZEN_BRIEFLY,
            DATABASE_KILLED,
            RECEIVER_DOWN,
            DATABASE_RESTARTED,
            LEADER_FROZEN_BRIEFLY,
            BROKER_FROZEN,
            SNOWFLAKE_FAILING,
            DATABASE_KILLED,
            DATABASE_RESTARTED,
            LEADER_FROZEN_PAST_ITS_LEASE);

    private static final List<FaultKind> DECK = Stream.of(STANDBY_KILLED, BROKER_RESTARTED)
            .flatMap(last -> Stream.concat(ROUND.stream(), Stream.of(last)))
            .toList();

    /** The count decides how many there are of each kind, and the seed their order. */
    static List<FaultKind> deal(int count, Random random) {
        List<FaultKind> hand = new ArrayList<>(IntStream.range(0, count)
                .mapToObj(i -> DECK.get(i % DECK.size()))
                .toList());
        Collections.shuffle(hand, random);
        return hand;
    }

    boolean strikesADaemon() {
        return compareTo(STANDBY_KILLED) <= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
