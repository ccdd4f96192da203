package dev.landed.simulation;

import static dev.landed.simulation.Invariant.NO_OVERLAP;
import static dev.landed.simulation.Invariant.ONE_START;

import dev.landed.job.JobKind;
import dev.landed.job.RemoteRun;
import dev.landed.job.Run;
import dev.landed.job.RunAttempt;
import dev.landed.job.RunState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The work that is really being done, in orchestrators and by workers, whatever Landed believes. */
final class Work {
    private final List<Piece> pieces = new ArrayList<>();
    private final Set<String> lost = new HashSet<>();
    private final Map<List<String>, Integer> retries = new HashMap<>();
    private int checked;

    /** One attempt, as it exists outside Landed. */
    static final class Piece {
        final String job;
        final String key;
        final String event;
        final String subject;
        RemoteRun.Phase phase = RemoteRun.Phase.ACTIVE;

        Piece(String job, String key, String event, String subject) {
            this.job = job;
            this.key = key;
            this.event = event;
            this.subject = subject;
        }

        boolean active() {
            return phase == RemoteRun.Phase.ACTIVE;
        }

        @Override
        public String toString() {
            return job + " " + subject + " " + key + " " + phase;
        }
    }

    Piece begin(String job, String key, String event, String subject) {
        Piece piece = new Piece(job, key, event, subject);
        pieces.add(piece);
        return piece;
    }

    /**
     * Work may go on unseen beside the next only if it was given up on purpose: a silent worker's after a cancel or its
     * timeout, or that at an address which an edit has removed.
     */
    void saved(Run run) {
        if (run.state() != RunState.LOST) {
            return;
        }
        RunAttempt attempt = run.attempt();
        if (attempt.isOf(JobKind.WORKER)
                ? attempt.stop() != null
                : attempt.remarks().message().startsWith("Its job was removed")) {
            lost.add(run.key(attempt.number()));
        }
    }

    void retriedByHand(String job, String event) {
        retries.merge(List.of(job, event), 1, Integer::sum);
    }

    boolean succeeded(String job, String event) {
        return of(job, event).anyMatch(piece -> piece.phase == RemoteRun.Phase.SUCCEEDED);
    }

    /** Checks whatever has begun since the last call. It is called before anything else can end. */
    void check() {
        for (; checked < pieces.size(); checked++) {
            Piece piece = pieces.get(checked);
            List<Piece> same = of(piece.job, piece.event).toList();
            long excuses = retries.getOrDefault(List.of(piece.job, piece.event), 0)
                    + same.stream()
                            .filter(one -> !one.active() && one.phase != RemoteRun.Phase.SUCCEEDED)
                            .count();
            ONE_START.check(
                    same.stream().filter(one -> one.key.equals(piece.key)).count() == 1, "%s began twice", piece);
            ONE_START.check(same.size() <= 1 + excuses, "one run has attempts %s", same);

            List<Piece> active = pieces.stream()
                    .filter(one -> one.job.equals(piece.job) && one.active() && !lost.contains(one.key))
                    .toList();
            NO_OVERLAP.check(active.size() <= JobSetup.concurrency(piece.job), "too many are active: %s", active);
            NO_OVERLAP.check(
                    active.stream().map(one -> one.subject).distinct().count() == active.size(),
                    "two of a subject are active: %s",
                    active);
        }
    }

    private Stream<Piece> of(String job, String event) {
        return pieces.stream().filter(piece -> piece.job.equals(job) && piece.event.equals(event));
    }
}
