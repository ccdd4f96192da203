package dev.landed.config;

import dev.landed.delivery.kafka.KafkaSection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What triggers and subscribers need from the settings that only a restart changes. Each is empty when the need is met,
 * and otherwise the problem to report.
 */
record UnmetNeeds(Optional<String> history, Optional<String> kafka, Optional<String> reader) {
    static final UnmetNeeds NONE = new UnmetNeeds(Optional.empty(), Optional.empty(), Optional.empty());

    private static final String RESTART = ", which the running daemon was started without. Restart it to apply this";

    /** The needs that the file leaves unmet and, on a reload, those that the running settings do. */
    static UnmetNeeds of(boolean historySettled, boolean hasServers, boolean hasReader, @Nullable Config running) {
        Optional<String> history = Optional.empty();
        if (!historySettled) {
            history = Optional.of("change needs snowflake.warehouse, to find updates that leave a table's size equal in"
                    + " refresh history. Name one, or set poll.history-interval: never and accept missing those");
        } else if (running != null
                && running.snowflake().warehouse() == null
                && running.poll().historyInterval() != null) {
            history = Optional.of("change needs snowflake.warehouse or poll.history-interval: never" + RESTART);
        }
        Optional<String> kafka = Optional.empty();
        if (!hasServers) {
            kafka = Optional.of("needs bootstrap.servers under the top-level key kafka");
        } else if (running != null && !running.kafka().containsKey(KafkaSection.SERVERS)) {
            kafka = Optional.of("needs kafka.bootstrap.servers" + RESTART);
        }
        Optional<String> reader = Optional.empty();
        if (!hasReader) {
            reader = Optional.of("need snowflake.reader, which names the warehouse that reads the rows");
        } else if (running != null && running.snowflake().reader() == null) {
            reader = Optional.of("need snowflake.reader" + RESTART);
        }
        return new UnmetNeeds(history, kafka, reader);
    }
}
