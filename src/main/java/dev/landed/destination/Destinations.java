package dev.landed.destination;

import dev.landed.yaml.Alternative;
import java.util.List;

/** The kinds of destination, in the order of the manual. A subscriber has exactly one. */
public final class Destinations {
    public static final List<Alternative<? extends Destination>> KINDS = List.of(
            KafkaDestination.KIND,
            HttpDestination.WEBHOOK,
            HttpDestination.KIND,
            SlackDestination.KIND,
            PagerDutyDestination.KIND,
            StdoutDestination.KIND);

    private Destinations() {}
}
