package dev.landed.watch;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.store.Timeline;
import dev.landed.trigger.LogFields;
import dev.landed.trigger.State;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the log what was decided, in one line if it was much. */
final class DecisionLog {
    private static final Logger LOG = LoggerFactory.getLogger(Decider.class);
    private static final int MOST_LINES = 10;
    private static final Set<String> HOLDS_WORTH_A_LINE = Stream.of(
                    State.NOT_VISIBLE,
                    State.NEVER_REFRESHED,
                    State.BEHIND,
                    State.TOO_OLD,
                    State.TOO_FEW_ROWS,
                    State.SHRUNK,
                    State.CHECK_FAILED,
                    State.CHECK_ERROR)
            .map(Words::of)
            .collect(toSet());

    private DecisionLog() {}

    static void fired(List<DecisionBatch.Fired> fired) {
        if (fired.size() > MOST_LINES) {
            LOG.info("{} subjects fired. landed events lists them.", fired.size());
        } else {
            fired.forEach(event -> LogFields.ofSubject(event.subject().name())
                    .event(event.id())
                    .info(LOG, "{} fired {} ({}).", event.subject().name(), event.id(), Words.of(event.reason())));
        }
    }

    static void holds(List<Timeline.Entry> transitions) {
        List<Timeline.Entry> held = transitions.stream()
                .filter(entry -> HOLDS_WORTH_A_LINE.contains(entry.what()))
                .toList();
        if (held.size() > MOST_LINES) {
            LOG.info("{} subjects are now held. landed status lists them.", held.size());
        } else {
            held.forEach(entry -> LogFields.ofSubject(entry.about())
                    .info(LOG, "{} is held as {} by {}.", entry.about(), entry.what(), entry.detail()));
        }
        transitions.stream()
                .filter(entry -> entry.what().equals(Words.of(State.BROKEN)))
                .limit(MOST_LINES)
                .forEach(entry -> LogFields.ofSubject(entry.about())
                        .error(
                                LOG,
                                "{} is held as broken, and the other subjects go on. {}",
                                entry.about(),
                                entry.detail()));
    }
}
