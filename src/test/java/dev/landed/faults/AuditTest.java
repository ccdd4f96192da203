package dev.landed.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.Envelope;
import dev.landed.testing.Envelope.TableVersion;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each count of the audits can be other than zero. */
class AuditTest {
    private final Envelope first = event("a", 1, 10);
    private final Envelope second = event("b", 2, 20);
    private final List<Envelope> both = List.of(first, second);

    @Test
    void repeatsAreCountedAndAllowed() {
        DeliveryAudit audit = DeliveryAudit.of(both, List.of(first, first, second, first));
        assertThat(audit).isEqualTo(new DeliveryAudit(4, 0, 0, 0, 2, 1));
        assertThat(audit.passed()).isTrue();
    }

    @Test
    void anEventThatNeverArrivesIsLost() {
        assertFails(DeliveryAudit.of(both, List.of(second)), new DeliveryAudit(1, 1, 0, 0, 0, 0));
    }

    @Test
    void anOvertakenEventIsOutOfOrder() {
        assertFails(DeliveryAudit.of(both, List.of(second, first)), new DeliveryAudit(2, 0, 1, 0, 0, 0));
    }

    @Test
    void aRepeatWithOtherBytesIsUnknown() {
        assertFails(
                DeliveryAudit.of(both, List.of(first, second, event("b", 2, 21))), new DeliveryAudit(3, 0, 0, 1, 0, 0));
    }

    @Test
    void refreshesMayMerge() {
        assertThat(audit(both, 10, 15, 20).passed()).isTrue();
    }

    @Test
    void aVersionThatWasNeverCommittedIsEarly() {
        assertFails(audit(both, 20), new StoreAudit(2, 1, 0, 0, 0, 0));
    }

    @Test
    void theNewestVersionMustBeAnnounced() {
        assertFails(audit(both, 10, 20, 30), new StoreAudit(2, 0, 1, 0, 0, 0));
        assertFails(audit(List.of(), 10), new StoreAudit(0, 0, 1, 0, 0, 0));
    }

    @Test
    void aStateMayNotHaveTwoIds() {
        assertFails(audit(List.of(first, event("b", 2, 10)), 10), new StoreAudit(2, 0, 0, 1, 0, 0));
    }

    @Test
    void aSubjectMayNotStepBack() {
        assertFails(
                audit(List.of(first, event("b", 2, 5), event("c", 3, 20)), 5, 10, 20),
                new StoreAudit(3, 0, 0, 0, 1, 0));
    }

    @Test
    void aSequenceMayNotSkip() {
        assertFails(audit(List.of(first, event("b", 3, 20)), 10, 20), new StoreAudit(2, 0, 0, 0, 0, 1));
    }

    private static void assertFails(DeliveryAudit actual, DeliveryAudit expected) {
        assertThat(actual).isEqualTo(expected).doesNotMatch(DeliveryAudit::passed);
    }

    private static void assertFails(StoreAudit actual, StoreAudit expected) {
        assertThat(actual).isEqualTo(expected).doesNotMatch(StoreAudit::passed);
    }

    private static StoreAudit audit(List<Envelope> stored, int... commits) {
        return StoreAudit.of(
                stored, IntStream.of(commits).mapToObj(AuditTest::version).toList(), Set.of("orders"));
    }

    private static Envelope event(String id, long sequence, int second) {
        return new Envelope(
                id, "orders", sequence, List.of(version(second)), "\"" + id + sequence + "@" + second + "\"");
    }

    private static TableVersion version(int second) {
        return new TableVersion("SHOP.GOLD.ORDERS", Instant.EPOCH, Instant.ofEpochSecond(second));
    }
}
