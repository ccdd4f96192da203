package dev.landed.alert;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Words;
import dev.landed.deadline.MissedDeadline;
import dev.landed.problem.AlertProblem;
import dev.landed.problem.Incident;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that is wrong now, and has an alert or will get one if it lasts. */
sealed interface Trouble {
    Alerts.Key key();

    Instant since();

    /** A table's or a scope's incident. Its events are the health events, so its alert only refers to them. */
    record OfTable(Incident incident) implements Trouble {
        @Override
        public Alerts.Key key() {
            return new Alerts.Key(incident.subject(), Words.of(incident.problem()), "", since());
        }

        @Override
        public Instant since() {
            return incident.since();
        }
    }

    /**
     * A subject's problem.
     *
     * @param missed the deadline, if the problem is {@code late}
     */
    record OfSubject(
            String subject,
            AlertProblem problem,
            @Nullable String job,
            Instant since,
            @Nullable MissedDeadline missed,
            Sign sign)
            implements Trouble {
        static final Duration PATIENCE = Duration.ofMinutes(15);

        enum Sign {
            SEEN,
            /** A check, an outage or an earlier hold hides it for now. That neither closes its alert nor opens one. */
            HIDDEN,
            /** The subject counts as held because its team's files are broken. */
            OF_TEAM
        }

        static OfSubject of(String subject, AlertProblem problem, @Nullable String job, Instant since) {
            return new OfSubject(subject, problem, job, since, null, Sign.SEEN);
        }

        static OfSubject late(MissedDeadline missed) {
            return new OfSubject(missed.subject(), AlertProblem.LATE, missed.job(), missed.dueAt(), missed, Sign.SEEN);
        }

        OfSubject as(Sign other) {
            return new OfSubject(subject, problem, job, since, missed, other);
        }

        /** The same trouble, counted from when the store first knew of it. */
        OfSubject countedFrom(Instant first) {
            return new OfSubject(subject, problem, job, first, missed, sign);
        }

        boolean due(Instant now) {
            boolean patient = problem == AlertProblem.HELD || problem == AlertProblem.JOB_STUCK;
            return sign != Sign.HIDDEN && !(patient && now.isBefore(since.plus(PATIENCE)));
        }

        @Override
        public Alerts.Key key() {
            return new Alerts.Key(
                    subject,
                    Words.of(problem),
                    requireNonNullElse(job, ""),
                    missed == null ? Instant.EPOCH : missed.tick());
        }
    }
}
