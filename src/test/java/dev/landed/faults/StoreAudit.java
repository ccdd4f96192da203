package dev.landed.faults;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.testing.Envelope;
import dev.landed.testing.Envelope.TableVersion;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What was stored, against what Snowflake committed.
 *
 * @param early events that name a version which was never committed
 * @param unannounced subjects whose last event does not name their tables' newest versions, or that have none
 * @param statesWithTwoIds sets of versions that one subject announced under more than one id
 * @param stepsBack events that name an older version of a table than their subject's previous event
 * @param gaps events whose sequence is not one more than the previous event's
 */
public record StoreAudit(int events, int early, int unannounced, int statesWithTwoIds, int stepsBack, int gaps) {

    /** The commits are in the order in which they were made. */
    public static StoreAudit of(List<Envelope> stored, List<TableVersion> commits, Set<String> subjects) {
        Set<TableVersion> committed = Set.copyOf(commits);
        Map<String, TableVersion> newest =
                commits.stream().collect(toMap(TableVersion::name, version -> version, (older, newer) -> newer));
        Map<String, Envelope> last = new HashMap<>();
        Map<List<?>, Set<String>> idsByState = new HashMap<>();
        int early = 0;
        int stepsBack = 0;
        int gaps = 0;
        for (Envelope event : stored.stream()
                .sorted(Comparator.comparingLong(Envelope::sequence))
                .toList()) {
            Envelope previous = last.put(event.subject(), event);
            idsByState.computeIfAbsent(state(event), state -> new HashSet<>()).add(event.id());
            early += committed.containsAll(event.tables()) ? 0 : 1;
            stepsBack += previous != null && stepsBack(previous, event) ? 1 : 0;
            gaps += event.sequence() == (previous == null ? 1 : previous.sequence() + 1) ? 0 : 1;
        }
        long unannounced = subjects.stream()
                .map(last::get)
                .filter(event -> event == null || !newest.values().containsAll(event.tables()))
                .count();
        long twoIds = idsByState.values().stream().filter(ids -> ids.size() > 1).count();
        return new StoreAudit(stored.size(), early, (int) unannounced, (int) twoIds, stepsBack, gaps);
    }

    /** Intervals that are due together share their versions, and one that is run again has a new id on purpose. */
    private static List<?> state(Envelope event) {
        JsonNode data = event.json().path("data");
        boolean again = data.path("reason").asText().matches("backfill|restated");
        return List.of(
                event.subject(),
                data.has("interval") ? data.at("/interval/end") : event.tables(),
                again ? event.sequence() : 0);
    }

    private static boolean stepsBack(Envelope previous, Envelope next) {
        return IntStream.range(0, next.tables().size())
                .anyMatch(i -> next.tables()
                        .get(i)
                        .dataTimestamp()
                        .isBefore(previous.tables().get(i).dataTimestamp()));
    }

    public boolean passed() {
        return early + unannounced + statesWithTwoIds + stepsBack + gaps == 0;
    }
}
