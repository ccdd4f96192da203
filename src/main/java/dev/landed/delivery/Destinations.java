package dev.landed.delivery;

import dev.landed.base.yaml.Alternative;
import dev.landed.delivery.http.HttpDestination;
import dev.landed.delivery.http.PagerDutyDestination;
import dev.landed.delivery.http.SlackDestination;
import dev.landed.delivery.kafka.KafkaDestination;
import java.util.List;

/** The kinds of destination, in the order of the manual. A subscriber has exactly one. */
final class Destinations {
    public static final List<Alternative<? extends Destination>> KINDS = List.of(
            KafkaDestination.KIND,
            HttpDestination.WEBHOOK,
            HttpDestination.KIND,
            SlackDestination.KIND,
            PagerDutyDestination.KIND,
            StdoutDestination.KIND);

    private Destinations() {}
}
