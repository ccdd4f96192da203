package dev.landed.doctor;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Answers the questions that take time, from the traces of a few tables. */
record Traces(Collection<Trace> all, boolean withHistory, Instant end) {
    private static final String NO_HISTORY = "This needs refresh history. Name a warehouse in snowflake.warehouse.";
    private static final String TOO_FEW = "Too few refreshes were seen. Probe for longer.";
    private static final String NONE_IDLE =
            "No table had two refreshes without data. Probe for longer, or when sources are idle.";

    List<Answer> answers() {
        return List.of(
                fromHistory("show-moves-on-no-data", Trace::showMovesOnNoData, NONE_IDLE),
                historyLag(),
                fromHistory(
                        "token-moves-on-no-data",
                        Trace::tokenMovesOnNoData,
                        "No table was idle throughout and had a commit token that the role may read."),
                grid());
    }

    private Answer historyLag() {
        Answer answer = fromHistory("history-lags-show", Trace::historyLagsShow, TOO_FEW);
        if (answer.verdict() != Answer.Verdict.YES) {
            return answer;
        }
        Duration longest = all.stream()
                .map(trace -> trace.longestHistoryLag(end))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return Answer.of(
                answer.question(),
                true,
                answer.detail() + " The longest wait seen was " + Durations.format(longest) + ".");
    }

    private Answer grid() {
        Answer answer = any("refreshes-on-grid", Trace::onAGrid, TOO_FEW);
        String periods = all.stream()
                .filter(trace -> trace.onAGrid().orElse(false))
                .map(trace -> " Lag %s: every %s."
                        .formatted(
                                trace.lag() == null ? "none" : Durations.format(trace.lag()),
                                Durations.format(trace.shortestGap())))
                .distinct()
                .collect(joining());
        return new Answer(answer.question(), answer.verdict(), answer.detail() + periods);
    }

    private Answer fromHistory(String question, Function<Trace, Optional<Boolean>> test, String undecided) {
        return withHistory ? any(question, test, undecided) : Answer.unknown(question, NO_HISTORY);
    }

    /** Yes, if any table shows it. */
    private Answer any(String question, Function<Trace, Optional<Boolean>> test, String undecided) {
        List<Boolean> findings =
                all.stream().flatMap(trace -> test.apply(trace).stream()).toList();
        int yes = Collections.frequency(findings, true);
        return findings.isEmpty()
                ? Answer.unknown(question, undecided)
                : Answer.of(
                        question, yes > 0, "Seen on %d of %s.".formatted(yes, Words.count(findings.size(), "table")));
    }
}
