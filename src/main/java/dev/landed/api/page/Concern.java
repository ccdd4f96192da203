package dev.landed.api.page;

import static java.util.stream.Collectors.joining;

import dev.landed.operator.Explanation;
import dev.landed.operator.Explanations;
import dev.landed.operator.Overview;
import dev.landed.operator.Refusal;
import dev.landed.operator.Severity;
import dev.landed.operator.Status;
import dev.landed.operator.SubjectPage;
import dev.landed.operator.SubjectQuery;
import dev.landed.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A problem at the top of the overview, in words.
 *
 * @param link where to read more, or empty
 * @param alike how many more of its trigger's subjects are in the same state, in words, or empty
 */
record Concern(String title, String link, @Nullable Instant since, String words, String alike) {
    /** An outage holds every trigger for one reason, and the list of subjects has the rest. */
    static final int TRIGGERS_SHOWN = 5;

    /** Causes before effects: the daemon's own faults, the subscribers, then each trigger's worst subject. */
    static List<Concern> all(Status status, Overview overview, Explanations explanations) {
        Stream<Concern> faults = status.faults().stream().map(Concern::of);
        Stream<Concern> parked = status.subscribers().stream()
                .filter(subscriber -> subscriber.parked() > 0)
                .map(Concern::of);
        Stream<Concern> triggers = status.triggers().stream()
                .filter(trigger -> trigger.severity() == Severity.PROBLEM)
                .limit(TRIGGERS_SHOWN)
                .flatMap(trigger -> of(trigger, overview, explanations).stream());
        return Stream.concat(Stream.concat(faults, parked), triggers).toList();
    }

    private static Concern of(Status.Fault fault) {
        String title = switch (fault.source()) {
            case STORE -> "The store refuses writes";
            case SCOPE -> "Snowflake cannot be read for " + fault.name();
            case SUBSCRIBER -> "Deliveries to " + fault.name() + " are failing";
            case HISTORY -> "Refresh history cannot be read";
            case CONFIGURATION -> "The last edit of the configuration was refused";
        };
        return fault.source() == Status.Source.SUBSCRIBER
                ? new Concern(
                        title,
                        "#subscribers",
                        fault.since(),
                        "Its events wait in its queue. The last error: " + fault.message(),
                        "")
                : new Concern(title, "", fault.since(), fault.message(), "");
    }

    private static Concern of(Status.SubscriberStatus subscriber) {
        return new Concern(
                subscriber.name() + " has " + Formats.counting(subscriber.parked(), "parked event"),
                "#subscribers",
                null,
                "Landed has stopped trying. Fix the receiver, then: landed redeliver --parked --to "
                        + subscriber.name(),
                "");
    }

    private static Optional<Concern> of(Status.TriggerStatus trigger, Overview overview, Explanations explanations) {
        try {
            return overview.subjects(new SubjectQuery("", null, trigger.name(), 0, 1)).subjects().stream()
                    .findFirst()
                    .map(worst -> of(trigger, worst, explanations.why(worst.name())));
        } catch (Refusal removedJustNow) {
            return Optional.empty();
        }
    }

    private static Concern of(Status.TriggerStatus trigger, SubjectPage.Row row, Explanation why) {
        if (Severity.of(row.state()) != Severity.PROBLEM) {
            String problems = row.problems().stream().map(Words::of).collect(joining(" and "));
            String words = why.notes().isEmpty() ? why.message() : String.join(" ", why.notes());
            return new Concern(
                    row.name() + " reads a table that is " + problems, Links.why(row.name()), null, words, "");
        }
        int others = trigger.states().getOrDefault(row.state(), 1) - 1;
        return new Concern(
                row.name() + " is not firing",
                Links.why(row.name()),
                row.since(),
                why.message(),
                others > 0
                        ? Formats.counting(others, "more subject") + " of " + trigger.name() + " in this state."
                        : "");
    }
}
