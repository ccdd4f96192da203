package dev.landed.explain;

import dev.landed.trigger.Subjects;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps a subject whose checks did not pass among the problems while they run again. */
final class CheckFlags implements FlagSource {
    private static final String STEP = "Ask again when they have ended, to see whether the data was repaired.";

    private final Set<String> rechecking;

    CheckFlags(StoreSnapshot snapshot) {
        rechecking = Set.copyOf(new Subjects(snapshot.tx()).namesCheckedAgain());
    }

    @Override
    public List<Flag> ofSubject(String subject) {
        return rechecking.contains(subject) ? List.of(Flag.RECHECKING) : List.of();
    }

    @Override
    public List<String> notes(WhyTopic topic) {
        return topic.kind() == Explanation.Kind.SUBJECT && rechecking.contains(topic.name())
                ? List.of("Its last checks did not pass, so it counts as a problem until these do. " + STEP)
                : List.of();
    }

    @Override
    public Optional<String> nextStep(WhyTopic topic) {
        return notes(topic).isEmpty() ? Optional.empty() : Optional.of(STEP);
    }
}
