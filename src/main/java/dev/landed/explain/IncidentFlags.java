package dev.landed.explain;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.problem.Incident;
import dev.landed.problem.Problem;
import dev.landed.trigger.State;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A subject that waits for a stale or suspended table is not well, whatever its state. */
final class IncidentFlags implements FlagSource {
    private final StoreSnapshot snapshot;
    private final Map<String, List<Flag>> byTable = new HashMap<>();

    IncidentFlags(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
        for (Incident incident : snapshot.incidents()) {
            incident.table()
                    .ifPresent(table -> byTable.computeIfAbsent(table.toString(), name -> new ArrayList<>())
                            .add(flag(incident.problem())));
        }
    }

    @Override
    public List<Flag> ofTrigger(Trigger trigger) {
        return trigger.inputs().stream()
                .flatMap(input -> byTable.getOrDefault(input.name().toString(), List.of()).stream())
                .toList();
    }

    @Override
    public List<Flag> ofSubject(String subject) {
        return byTable.getOrDefault(subject.substring(subject.indexOf('/') + 1), List.of());
    }

    @Override
    public List<String> notes(WhyTopic topic) {
        boolean invisibilityIsTheAnswer = topic.trigger() == null || topic.state() == State.NOT_VISIBLE;
        return topic.tables().stream()
                .flatMap(table -> table.incidents().stream()
                        .filter(incident -> incident.problem() != Problem.NOT_VISIBLE || !invisibilityIsTheAnswer)
                        .map(incident -> note(table.name(), incident)))
                .toList();
    }

    private String note(String table, Incident incident) {
        String detail = Phrases.sentence(incident.detail());
        String named = detail.startsWith("It ")
                ? table + detail.substring("It".length())
                : table + " is " + Words.of(incident.problem()).replace('-', ' ') + ". " + detail;
        return named + " This began " + snapshot.ago(incident.since()) + ".";
    }

    private static Flag flag(Problem problem) {
        return switch (problem) {
            case STALE -> Flag.STALE;
            case SUSPENDED -> Flag.SUSPENDED;
            case NOT_VISIBLE -> Flag.NOT_VISIBLE;
            case UNREACHABLE -> Flag.OUT_OF_DATE;
        };
    }
}
