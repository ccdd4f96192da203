package dev.landed.web.page;

import dev.landed.base.Refusal;
import dev.landed.base.text.Words;
import dev.landed.explain.Explanation;
import dev.landed.explain.Explanations;
import dev.landed.explain.Flag;
import dev.landed.explain.Overview;
import dev.landed.explain.Status;
import dev.landed.explain.SubjectPage;
import dev.landed.explain.SubjectQuery;
import dev.landed.problem.RootCause;
import dev.landed.problem.Severity;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A problem at the top of the overview, in words.
 *
 * @param link where to read more, or empty
 * @param besides its root cause, and how many more of its trigger's subjects are in the same state, or empty
 */
record Concern(String title, String link, @Nullable Instant since, String words, String besides) {
    /** An outage holds every trigger for one reason, and the list of subjects has the rest. */
    static final int TRIGGERS_SHOWN = 5;

    /** Causes before effects: the daemon's own faults, the subscribers, then each trigger's worst subject. */
    static List<Concern> all(Status status, Overview overview, Explanations explanations) {
        Stream<Concern> faults = status.faults().stream().map(Concern::of);
        Stream<Concern> parked = status.subscribers().stream()
                .filter(subscriber -> subscriber.parked() > 0)
                .map(Concern::of);
        Stream<Concern> triggers = status.triggers().stream()
                .filter(Concern::hasOwnProblem)
                .limit(TRIGGERS_SHOWN)
                .flatMap(trigger -> of(trigger, overview, explanations).stream());
        return Stream.concat(Stream.concat(faults, parked), triggers).toList();
    }

    /** Being out of date does not count, since the page has one warning for that. */
    static boolean hasOwnProblem(Status.TriggerStatus trigger) {
        return trigger.severity() == Severity.PROBLEM
                && !trigger.conditions().get(0).condition().name().equals(Words.of(Flag.OUT_OF_DATE));
    }

    private static Concern of(Status.Fault fault) {
        String title = switch (fault.source()) {
            case STORE -> "The store refuses writes";
            case SCOPE -> "Snowflake cannot be read for " + fault.name();
            case JOB -> "Job " + fault.name() + " is held up";
            case SUBSCRIBER -> "Deliveries to " + fault.name() + " are failing";
            case STORE_SIZE -> "The store is short of space";
            case HISTORY -> "Refresh history cannot be read";
            case TEAM -> "The files of the team “" + fault.name() + "” are broken";
            case CONFIGURATION -> "The last edit of the configuration was not fully applied";
        };
        return fault.source() == Status.Source.SUBSCRIBER
                ? new Concern(
                        title,
                        Links.subscriber(fault.name()),
                        fault.since(),
                        "Its events wait in its queue. The last error: " + fault.message(),
                        "")
                : new Concern(
                        title,
                        fault.source() == Status.Source.JOB ? Links.job(fault.name()) : "",
                        fault.since(),
                        fault.message(),
                        "");
    }

    private static Concern of(Status.SubscriberStatus subscriber) {
        return new Concern(
                subscriber.name() + " has " + Formats.counting(subscriber.parked(), "parked event"),
                Links.subscriber(subscriber.name()),
                null,
                "Landed has stopped trying. Fix the receiver, then: landed redeliver --parked --to "
                        + subscriber.name(),
                "");
    }

    private static Optional<Concern> of(Status.TriggerStatus trigger, Overview overview, Explanations explanations) {
        try {
            return overview.subjects(new SubjectQuery("", null, null, trigger.name(), 0, 1)).subjects().stream()
                    .findFirst()
                    // It is read a moment after the status, and may have recovered since.
                    .filter(worst -> worst.severity() == Severity.PROBLEM)
                    .map(worst -> of(trigger, worst, explanations.why(worst.name())));
        } catch (Refusal removedJustNow) {
            return Optional.empty();
        }
    }

    private static Concern of(Status.TriggerStatus trigger, SubjectPage.Row row, Explanation why) {
        int others = trigger.conditions().get(0).subjects() - 1;
        String alike = others > 0
                ? "The same goes for " + Formats.counting(others, "more subject") + " of " + trigger.name() + "."
                : "";
        RootCause root = why.cause() == null ? null : why.cause().root();
        String cause = root == null || !root.certain() ? "" : "The root cause: " + root.headline() + ". ";
        String more = (cause + alike).strip();
        if (row.state().severity() == Severity.PROBLEM || row.flags().isEmpty()) {
            return new Concern(row.name() + " is not firing", Links.why(row.name()), row.since(), why.message(), more);
        }
        String words = why.notes().isEmpty() ? why.message() : why.notes().get(0);
        return new Concern(row.name() + " " + row.flags().get(0).predicate(), Links.why(row.name()), null, words, more);
    }
}
