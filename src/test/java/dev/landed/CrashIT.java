package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.demo.TestBroker;
import dev.landed.faults.DeliveryAudit;
import dev.landed.faults.StoreAudit;
import dev.landed.faults.Workload;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import dev.landed.testing.TopicReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class CrashIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int KILLS = Integer.getInteger("kills", 4);

    @Test
    void killsAtSeededMomentsLoseNothingAndRepeatsAreTheSameBytes(@TempDir Path directory) throws InterruptedException {
        Random random = new Random(SEED);
        try (SimulatedAccount account = new SimulatedAccount();
                TestBroker broker = TestBroker.start(directory.resolve("broker"));
                Receiver receiver = Receiver.start();
                TopicReader topic = new TopicReader(broker, "crashes");
                Workload workload = new Workload(account, SEED);
                DaemonProcess daemon =
                        new DaemonProcess(directory, account.yaml() + Workload.yaml(broker, "crashes", receiver))) {
            broker.createTopic("crashes", 3);
            StoreReader store = StoreReader.of(daemon);

            killAsTheStoreIsCreated(daemon);
            for (int i = 0; i < KILLS; i++) {
                int requests = receiver.requests().size();
                daemon.launch();
                receiver.awaitRequests(requests + 1);
                Thread.sleep(random.nextInt(1_000));
                if (i == 0) {
                    leaveARequestUnanswered(receiver);
                }
                daemon.kill();
                receiver.answer(Reply.OK);
            }
            daemon.start();
            workload.settle(store);

            List<Envelope> stored = store.events();
            assertThat(workload.audit(stored)).matches(StoreAudit::passed);
            assertThat(DeliveryAudit.of(stored, Envelope.in(topic))).matches(DeliveryAudit::passed);
            DeliveryAudit webhook = DeliveryAudit.of(stored, Envelope.at(receiver));
            assertThat(webhook).matches(DeliveryAudit::passed);
            assertThat(webhook.repeats()).isPositive();
            assertThat(receiver.requests())
                    .allMatch(request -> request.header("webhook-id")
                            .equals(request.json().path("id").asText()));
        }
    }

    private static void killAsTheStoreIsCreated(DaemonProcess daemon) {
        daemon.launch();
        daemon.await("the store's file")
                .pollInterval(Duration.ofMillis(5))
                .until(() -> Files.exists(daemon.directory().resolve("landed.db")));
        daemon.kill();
    }

    /** So that at least one kill is certain to cause a repeat. */
    private static void leaveARequestUnanswered(Receiver receiver) throws InterruptedException {
        CountDownLatch held = new CountDownLatch(1);
        receiver.answer(request -> {
            held.countDown();
            return Reply.OK.after(Duration.ofMinutes(1));
        });
        assertThat(held.await(1, TimeUnit.MINUTES)).isTrue();
    }
}
