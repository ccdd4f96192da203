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
    SNOWFLAKE_FAILING,
    ORCHESTRATOR_LOSING_ANSWERS,
    ORCHESTRATOR_REFUSING;

    /** Faults with one target follow one another. */
    enum Target {
        DAEMONS,
        BROKER_AND_DATABASE,
        OTHER_SERVICES
    }

    /** In an order that gives a short run the kinds that matter most. Those that wait for a lease or a JVM are rarer. */
    private static final List<FaultKind> ROUND = List.of(
            LEADER_KILLED,
            BROKER_KILLED,
            DATABASE_KILLED,
            LEADER_STOPPED,
            ORCHESTRATOR_LOSING_ANSWERS,
            RECEIVER_DOWN,
            SNOWFLAKE_FAILING,
            LEADER_FROZEN_BRIEFLY,
            DATABASE_RESTARTED,
            ORCHESTRATOR_REFUSING,
            ORCHESTRATOR_LOSING_ANSWERS,
            RECEIVER_DOWN,
            SNOWFLAKE_FAILING,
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

    Target target() {
        if (compareTo(STANDBY_KILLED) <= 0) {
            return Target.DAEMONS;
        }
        return compareTo(DATABASE_RESTARTED) <= 0 ? Target.BROKER_AND_DATABASE : Target.OTHER_SERVICES;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
