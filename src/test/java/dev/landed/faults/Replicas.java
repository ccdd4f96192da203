package dev.landed.faults;

import dev.landed.testing.DaemonProcess;
import dev.landed.testing.SimulatedAccount;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Two daemons on one store. Each logs in as a user of its own, so Snowflake's journal shows which one is polling. */
public final class Replicas implements AutoCloseable {
    private final SimulatedAccount account;
    private final Map<String, DaemonProcess> byUser = new TreeMap<>();

    public Replicas(Path directory, SimulatedAccount account, String yaml) {
        this.account = account;
        for (String user : List.of("FIRST", "SECOND")) {
            byUser.put(user, new DaemonProcess(directory.resolve(user), account.yamlWithReader(user) + yaml));
        }
    }

    public void startTogether() {
        all().forEach(DaemonProcess::launch);
        all().forEach(DaemonProcess::awaitReady);
    }

    public Collection<DaemonProcess> all() {
        return byUser.values();
    }

    /** Those that have sent Snowflake a SHOW since then. */
    public Set<DaemonProcess> pollingSince(Instant time) {
        return Set.copyOf(pollersSince(time));
    }

    /** Waits until one replica alone has made the last three reads. */
    public DaemonProcess awaitLeader() {
        Instant now = Instant.now();
        List<DaemonProcess> senders = all().iterator()
                .next()
                .await("one replica to poll")
                .until(
                        () -> pollersSince(now),
                        all -> all.size() >= 3
                                && Set.copyOf(all.subList(all.size() - 3, all.size()))
                                                .size()
                                        == 1);
        return senders.get(senders.size() - 1);
    }

    public DaemonProcess other(DaemonProcess replica) {
        return all().stream()
                .filter(candidate -> !candidate.equals(replica))
                .findAny()
                .orElseThrow();
    }

    /** Times from the start of a blow until a standby holds the lease, and until it has logged in and polls. */
    public record Handover(Duration untilLeading, Duration untilPolling) {}

    public Handover takeover(DaemonProcess leader, Consumer<DaemonProcess> blow) {
        DaemonProcess standby = other(leader);
        // One that has just woken from a freeze still believes that it leads, and would be taken for the heir.
        standby.await("the other replica to stand by").until(() -> !leads(standby));
        long deposed = leader.pid();
        Instant start = Instant.now();
        blow.accept(leader);
        // A leader that is started again in time is a standby too, and may be the one that wins.
        DaemonProcess heir = standby.await("a standby to lead")
                .until(
                        () -> all().stream()
                                .filter(replica -> replica.pid() != deposed && leads(replica))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
        Instant leading = Instant.now();
        heir.await("the new leader to poll").until(() -> pollingSince(leading).contains(heir));
        return new Handover(Duration.between(start, leading), Duration.between(start, Instant.now()));
    }

    private static boolean leads(DaemonProcess replica) {
        return replica.isReady() && replica.get("/q/metrics").body().contains("\nlanded_leader 1");
    }

    private List<DaemonProcess> pollersSince(Instant time) {
        return account.statementsSince(time).stream()
                .filter(statement -> statement.sql().contains("SHOW "))
                .map(statement -> byUser.get(statement.user()))
                .toList();
    }

    @Override
    public void close() {
        all().forEach(DaemonProcess::close);
    }
}
