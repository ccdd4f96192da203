package dev.landed.check;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.problem.Advice;
import dev.landed.problem.Snapshot;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.List;

/** Puts the holds that come from a subject's checks into words. */
public final class CheckAdvice {
    private final Snapshot snapshot;
    private final Subject subject;
    private final String held;
    private final String fire;

    public CheckAdvice(Snapshot snapshot, Subject subject) {
        this.snapshot = snapshot;
        this.subject = subject;
        held = ", so " + subject.name() + " is held";
        fire = Advice.fire(subject.name());
    }

    public Advice advice() {
        return new CheckRounds(snapshot.tx())
                .of(subject.name())
                .filter(round -> round.isFor(subject))
                .map(round -> switch (round.phase()) {
                    case RUNNING, PASSED, ANNOUNCED -> checking(round);
                    case FAILED -> failed(round);
                    case ERROR -> unanswered(round);
                })
                .orElseGet(() -> Advice.nothingToDo(
                        "The checks of " + subject.name() + " are about to start again.", "Ask again in a moment."));
    }

    /** For the alert of a failed check. By then another hold may have come, or the next round begun. */
    public Advice onFailure() {
        return new CheckRounds(snapshot.tx())
                .of(subject.name())
                .filter(round -> round.isFor(subject) && round.phase() == CheckRound.Phase.FAILED)
                .map(this::failed)
                .orElseGet(() -> new Advice(
                        "A check failed" + held + ". The checks are being run again.",
                        "To see what they find: landed why " + subject.name()));
    }

    private Advice checking(CheckRound round) {
        int checks = round.checksOf(subject).size();
        if (round.origin() == CheckRound.Origin.PAST
                || (checks == 0 && subject.trigger().quality().lateRows() != null)) {
            return Advice.nothingToDo(
                    "Landed is looking at the rows of " + subject.name() + ", for "
                            + (subject.trigger().quality().lateRows() == null
                                    ? "a backfill."
                                    : "the intervals that are to be run."),
                    "Ask again in a moment.");
        }
        if (checks == 0) {
            return Advice.nothingToDo(
                    subject.name() + " is about to fire. Landed is reading Snowflake's clock for the event's as_of.",
                    "Ask again in a moment.");
        }
        return Advice.nothingToDo(
                subject.name() + " fires when its " + (checks == 1 ? "check passes" : checks + " checks pass")
                        + ". The round began " + snapshot.ago(round.startedAt())
                        + (round.asOf() == null
                                ? "."
                                : ", and reads the data as of " + Phrases.time(round.asOf()) + "."),
                "To fire without the checks: " + fire + " --force");
    }

    private Advice failed(CheckRound round) {
        List<String> counts = round.culprits(subject).stream()
                .map(check -> check.name() + " counted "
                        + Words.count(
                                requireNonNull(
                                        round.resultOf(check).orElseThrow().failures()),
                                "failure")
                        + (check.maxFailures() == 0 ? "" : " (max-failures is " + check.maxFailures() + ")"))
                .toList();
        Instant due = round.retryAt(subject.trigger().quality().recheck());
        return new Advice(
                "Check " + Phrases.list(counts) + held + "."
                        + (subject.trigger().policy().minInterval() == null
                                ? ""
                                : " Once the checks pass, it fires without waiting for min-interval again."),
                "List the bad rows with the check's SQL, and fix their source. The checks run again after the next refresh"
                        + (due.isAfter(snapshot.now()) ? ", but not before " + Phrases.time(due) : "")
                        + ". To run them now, or to skip them with --force: " + fire);
    }

    private Advice unanswered(CheckRound round) {
        List<DataCheck> culprits = round.culprits(subject);
        String what = culprits.isEmpty()
                ? (round.asOf() == null
                        ? "Snowflake's clock could not be read for as_of"
                        : "The look for late rows could not answer")
                : "Check " + Phrases.list(culprits.stream().map(DataCheck::name).toList()) + " could not answer";
        String cause = culprits.isEmpty()
                ? round.cause()
                : round.resultOf(culprits.get(0)).orElseThrow().cause();
        Instant due = round.retryAt(subject.trigger().quality().recheck());
        return new Advice(
                what + held + ". " + Phrases.sentence(String.valueOf(cause)),
                "Landed tries again " + (due.isAfter(snapshot.now().plusSeconds(1)) ? snapshot.ago(due) : "now")
                        + ". If it lasts, run landed doctor, which compiles "
                        + (culprits.isEmpty() && round.asOf() != null ? "the statement" : "each check")
                        + " and prints the reader's grants.");
    }
}
