package dev.landed.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.landed.base.text.Words;
import dev.landed.deadline.LateAdvice;
import dev.landed.deadline.MissedDeadline;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Deadlines that were missed, and whose tick has still not been served. */
final class LateFlags implements FlagSource {
    private final StoreSnapshot snapshot;
    private final Map<String, List<MissedDeadline>> bySubject;

    LateFlags(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
        bySubject = snapshot.openMisses().stream()
                .collect(groupingBy(MissedDeadline::subject, LinkedHashMap::new, toList()));
    }

    @Override
    public List<Flag> ofSubject(String subject) {
        return bySubject.getOrDefault(subject, List.of()).stream()
                .map(missed -> missed.job() == null ? Flag.LATE : Flag.JOB_LATE)
                .toList();
    }

    /** One note for the trigger's own deadline and one for each job's. Each names the oldest tick. */
    @Override
    public List<String> notes(WhyTopic topic) {
        return bySubject.values().stream()
                .flatMap(List::stream)
                .filter(missed -> topic.kind() == Explanation.Kind.JOB
                        ? topic.name().equals(missed.job())
                        : topic.covers(missed.subject()))
                .sorted(Comparator.comparing(MissedDeadline::tick))
                .collect(groupingBy(missed -> Objects.toString(missed.job(), ""), TreeMap::new, toList()))
                .values()
                .stream()
                .map(this::note)
                .toList();
    }

    private String note(List<MissedDeadline> oldestFirst) {
        MissedDeadline oldest = oldestFirst.get(0);
        int more = oldestFirst.size() - 1;
        return LateAdvice.message(snapshot, oldest)
                + (more == 0
                        ? ""
                        : " " + Words.count(more, "more deadline") + (more == 1 ? " was" : " were") + " missed too.")
                + (oldest.job() == null
                        ? ""
                        : " "
                                + LateAdvice.ofJob(snapshot, oldest, oldest.job())
                                        .map(advice -> advice.message() + " " + advice.nextStep())
                                        .orElse("It has had no event to run for."));
    }
}
