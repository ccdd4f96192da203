package dev.landed.deadline;

import dev.landed.event.CatchUp;
import dev.landed.job.Job;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Judges one subject's deadline, or that of one of its jobs. It goes by when each tick was served, not by when it is
 * asked, so a deadline that is judged late gets the same answer.
 *
 * @param job null for the trigger's own deadline
 * @param needsEachInterval false if a later tick serves the earlier ones too
 */
public record DeadlineRule(
        String subject, @Nullable String job, Cutoff cutoff, Deadline deadline, boolean needsEachInterval) {
    /** The rest are still due afterwards, and are judged by the next call. */
    private static final int MOST_TICKS = 100;

    /** An event or, for a job, a success, which serves the ticks after one time and up to another. */
    public record Served(Instant after, Instant tick, Instant at) {
        /** One that serves every earlier tick too. */
        public Served(Instant tick, Instant at) {
            this(Instant.MIN, tick, at);
        }
    }

    /**
     * What has been found.
     *
     * @param through every tick up to this time has now been judged
     * @param missed the deadlines that were newly missed, of which some may have ended already
     * @param ended those that were open and are no longer
     */
    public record Judgement(Instant through, List<MissedDeadline> missed, List<MissedDeadline> ended) {}

    /** A subject's deadlines: its trigger's own, and then those of the jobs among these that follow it. */
    public static List<DeadlineRule> of(String subject, Trigger trigger, List<Job> jobs) {
        Cutoff cutoff = trigger.time().cutoff();
        List<DeadlineRule> rules = new ArrayList<>();
        if (cutoff != null) {
            Optional.ofNullable(trigger.time().deadline())
                    .ifPresent(own -> rules.add(new DeadlineRule(subject, null, cutoff, own, false)));
            for (Job job : jobs) {
                if (job.deadline() != null && job.follows(trigger.name())) {
                    rules.add(new DeadlineRule(
                            subject, job.name(), cutoff, job.deadline(), job.catchUp() != CatchUp.LATEST));
                }
            }
        }
        return rules;
    }

    /** When the first tick after this time is due. */
    public Instant nextDue(Instant through) {
        return deadline.dueFor(cutoff.after(through), cutoff);
    }

    /**
     * Judges the ticks whose deadline has come, and ends the misses that have been served.
     *
     * @param through the ticks up to this time have been judged, or had passed when the rule was added
     * @param served at least all that serves an open miss or a tick after {@code through}
     * @param undecided whether the subject is {@linkplain Rule#merelyUnchanged merely unchanged} for a tick. Judging stops there
     */
    public Judgement judge(
            Instant through,
            List<MissedDeadline> open,
            List<Served> served,
            Predicate<Instant> undecided,
            Instant now) {
        List<MissedDeadline> ended = new ArrayList<>();
        for (MissedDeadline miss : open) {
            firstServed(miss.tick(), served)
                    .ifPresent(at -> ended.add(miss.ended(at.isAfter(miss.dueAt()) ? at : now)));
        }
        List<MissedDeadline> missed = new ArrayList<>();
        Instant judged = through;
        for (int i = 0; i < MOST_TICKS; i++) {
            Instant tick = cutoff.after(judged);
            Instant due = deadline.dueFor(tick, cutoff);
            if (now.isBefore(due)) {
                break;
            }
            Instant at = firstServed(tick, served).orElse(null);
            if (at == null && undecided.test(tick)) {
                break;
            }
            if (at == null || at.isAfter(due)) {
                missed.add(new MissedDeadline(subject, job, tick, due, at));
            }
            judged = tick;
        }
        return new Judgement(judged, missed, ended);
    }

    private static Optional<Instant> firstServed(Instant tick, List<Served> served) {
        return served.stream()
                .filter(one -> !one.tick().isBefore(tick) && one.after().isBefore(tick))
                .map(Served::at)
                .min(Comparator.naturalOrder());
    }
}
