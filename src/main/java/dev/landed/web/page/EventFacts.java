package dev.landed.web.page;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.text.Words;
import dev.landed.check.CheckResult;
import dev.landed.explain.EventReport;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an event says of its data: the cutoff that it serves, whether it names a day for that, and how its checks ended. */
record EventFacts(
        @Nullable Instant cutoff, boolean namesItsDay, List<CheckResult.Verdict> checks, boolean checksSkipped) {
    static EventFacts of(EventReport event) {
        JsonNode data = event.cloudEvent().path("data");
        return new EventFacts(
                data.hasNonNull("cutoff") ? Instant.parse(data.get("cutoff").asText()) : null,
                event.day() != null,
                data.path("checks").findValuesAsText("outcome").stream()
                        .map(outcome -> Words.parse(CheckResult.Verdict.class, outcome))
                        .toList(),
                data.path("checks_skipped").asBoolean());
    }

    /** The worst first, as in {@code 1 failed, 2 passed}. */
    static String tally(List<CheckResult.Verdict> outcomes) {
        return outcomes.stream()
                .collect(groupingBy(outcome -> outcome, TreeMap::new, counting()))
                .descendingMap()
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " "
                        + (count.getKey() == CheckResult.Verdict.ERROR ? "unanswered" : Words.of(count.getKey())))
                .collect(joining(", "));
    }

    /** What the event's heading leaves unsaid, which may be nothing. */
    String words(ZoneId zone) {
        List<String> parts = new ArrayList<>();
        if (cutoff != null && !namesItsDay) {
            parts.add("cutoff " + Formats.stamp(cutoff, zone));
        }
        if (checksSkipped) {
            parts.add("checks skipped");
        } else if (!checks.isEmpty()) {
            parts.add("checks: " + tally(checks));
        }
        return String.join(" · ", parts);
    }
}
