package dev.landed.watch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.FireRequest;
import dev.landed.trigger.FireRequests;
import dev.landed.trigger.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The open requests of {@code landed fire} in one transaction. A subject's requests count as one, and share its answer. */
final class FireAnswers {
    private final Tx tx;
    private final Instant now;
    private final Map<String, List<FireRequests.StoredRequest>> open;
    private final List<FireRequests.StoredRequest> changed = new ArrayList<>();
    private final List<Timeline.Entry> entries = new ArrayList<>();

    FireAnswers(Tx tx, Instant now) {
        this.tx = tx;
        this.now = now;
        open = new FireRequests(tx)
                .open().stream()
                        .filter(request -> !request.overdue(now))
                        .collect(groupingBy(FireRequests.StoredRequest::subject));
    }

    @Nullable
    FireRequest of(String subject) {
        List<FireRequests.StoredRequest> requests = open.get(subject);
        return requests == null
                ? null
                : new FireRequest(
                        requests.stream()
                                .flatMap(request -> request.forced().stream())
                                .collect(toSet()),
                        requests.stream().allMatch(request -> request.progress() == FireRequests.Progress.CHECKING));
    }

    void fired(String subject, String event) {
        answer(subject, FireRequests.Progress.FIRED, event, null);
    }

    /** Checks that are running are no answer yet. Any other hold is. */
    void held(String subject, State state) {
        if (state == State.CHECKING) {
            answer(subject, FireRequests.Progress.CHECKING, null, null);
        } else if (open.containsKey(subject)) {
            answer(subject, FireRequests.Progress.HELD, null, state);
            entries.add(new Timeline.Entry(subject, now, "fire-held", Words.of(state), null));
        }
    }

    void save() {
        new FireRequests(tx).save(changed);
        tx.timeline().add(entries);
    }

    private void answer(String subject, FireRequests.Progress progress, @Nullable String event, @Nullable State hold) {
        open.getOrDefault(subject, List.of()).stream()
                .filter(request -> request.progress() != progress)
                .forEach(request -> changed.add(request.reaching(progress, event, hold)));
    }
}
