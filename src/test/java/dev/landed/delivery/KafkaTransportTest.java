package dev.landed.delivery;

import static dev.landed.delivery.KafkaTransport.blamesTheRecord;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.NotEnoughReplicasException;
import org.junit.jupiter.api.Test;

class KafkaTransportTest {
    @Test
    void onlyARecordsOwnFaultParksItHoweverThatIsWrapped() {
        assertThat(blamesTheRecord(exhausted(new InvalidRecordException("No schema"))))
                .isTrue();
        assertThat(blamesTheRecord(exhausted(new NotEnoughReplicasException()))).isFalse();
    }

    private static Throwable exhausted(Throwable cause) {
        return new IllegalStateException("Retries exhausted", cause);
    }
}
