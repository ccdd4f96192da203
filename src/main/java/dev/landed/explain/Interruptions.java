package dev.landed.explain;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.store.Timeline;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pauses and the outages of scopes are stored once, not once for each subject that they hold. This puts them back among
 * a subject's own states, as the subject lived through them.
 */
final class Interruptions {
    private static final Set<String> STATES =
            Stream.of(State.values()).map(Words::of).collect(toSet());

    private static final int MOST_READ = 200;

    private final String subject;
    private final Set<String> failingScopes = new HashSet<>();
    private boolean paused;
    private Timeline.@Nullable Entry own;
    private String shown = "";

    private Interruptions(String subject) {
        this.subject = subject;
    }

    /** Adds its trigger's entries to a topic's, and one for each state that an interruption showed. The newest is first. */
    static Stream<Timeline.Entry> mergedInto(StoreSnapshot snapshot, WhyTopic topic, List<Timeline.Entry> newestFirst) {
        List<Timeline.Entry> entries = new ArrayList<>(newestFirst);
        Trigger trigger = topic.trigger();
        if (trigger != null) {
            Stream.concat(
                            Stream.of(Timeline.aboutTrigger(trigger.name())),
                            snapshot.reads()
                                    .scopesOf(trigger, Subject.tableOf(topic.name()))
                                    .map(Timeline::aboutScope))
                    .forEach(about -> entries.addAll(snapshot.tx().timeline().about(about, MOST_READ)));
        }
        Collections.reverse(entries);
        entries.sort(Comparator.comparing(Timeline.Entry::at));
        List<Timeline.Entry> merged = merge(topic.name(), entries);
        Collections.reverse(merged);
        return merged.stream();
    }

    private static List<Timeline.Entry> merge(String subject, List<Timeline.Entry> entries) {
        Interruptions story = new Interruptions(subject);
        List<Timeline.Entry> merged = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            Timeline.Entry entry = entries.get(i);
            if (!story.absorb(entry)) {
                merged.add(entry);
            }
            if (i + 1 == entries.size() || !entries.get(i + 1).at().equals(entry.at())) {
                story.changeAt(entry.at()).ifPresent(merged::add);
            }
        }
        return merged;
    }

    /** Notes what an entry means for the subject, and says whether that is all there is to it. */
    private boolean absorb(Timeline.Entry entry) {
        if (entry.about().equals(subject) && STATES.contains(entry.what())) {
            own = entry;
            // A subject gets an entry of its own only while nothing interrupts it.
            failingScopes.clear();
            return true;
        }
        if (entry.about().equals(subject) && entry.what().equals("matched")) {
            own = null;
        }
        if (entry.about().startsWith(Timeline.aboutScope(""))) {
            String scope = entry.about().substring(Timeline.aboutScope("").length());
            if (entry.what().equals(Timeline.READABLE)) {
                failingScopes.remove(scope);
            } else {
                failingScopes.add(scope);
            }
            return true;
        }
        if (entry.about().equals(Timeline.aboutTrigger(Subject.triggerOf(subject)))) {
            paused = entry.what().equals("pause") || (paused && !entry.what().equals("resume"));
        }
        return false;
    }

    private Optional<Timeline.Entry> changeAt(Instant time) {
        String state = own == null ? "" : own.what();
        String detail = own == null ? "" : own.detail();
        if (paused) {
            state = Words.of(State.PAUSED);
            detail = "";
        } else if (!failingScopes.isEmpty()) {
            state = Words.of(State.UNREACHABLE);
            detail = String.join(", ", new TreeSet<>(failingScopes));
        }
        // An each trigger has a state only while a pattern matches nothing.
        boolean changed = !state.equals(shown) && own != null;
        shown = own == null ? "" : state;
        return changed ? Optional.of(new Timeline.Entry(subject, time, state, detail, null)) : Optional.empty();
    }
}
