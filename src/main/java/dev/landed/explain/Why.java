package dev.landed.explain;

import dev.landed.check.CheckReport;
import dev.landed.check.LateRowsReport;
import dev.landed.deadline.TimeReport;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.job.Job;
import dev.landed.job.JobReport;
import dev.landed.problem.Advice;
import dev.landed.problem.Severity;
import dev.landed.store.Timeline;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts an {@link Explanation} together from the parts that subjects, triggers and tables share. */
public final class Why {
    private static final int EVENTS_SHOWN = 20;
    private static final int ENTRIES_SHOWN = 50;
    private static final int STATES_SHOWN = 200;
    private static final int ACTIONS_READ = 1_000;

    private Why() {}

    /** What is particular to one kind of topic. {@code until} is when a hold will end, if that is known. */
    public record Answer(
            WhyTopic topic,
            Severity severity,
            Advice advice,
            @Nullable Instant until,
            List<String> notes) {}

    static Explanation explain(StoreSnapshot snapshot, Answer answer) {
        WhyTopic topic = answer.topic();
        SubjectState present = topic.present();
        CauseReport cause = WhyCause.of(snapshot, topic);
        Notes notes = new Notes(snapshot, topic);
        List<Advice> all =
                Stream.concat(notes.own().stream(), notes.around().stream()).toList();
        String nextStep = cause != null && cause.root() != null && WhyCause.explains(topic.state())
                ? cause.root().nextStep()
                : nextStep(answer, all);
        return new Explanation(
                topic.kind(),
                topic.name(),
                topic.trigger() == null ? null : topic.trigger().name(),
                topic.state(),
                answer.severity().orWorse(notes.severity()),
                present == null ? since(topic) : present.since(),
                answer.until(),
                present == null ? List.of() : present.blockers(),
                answer.advice().message(),
                nextStep,
                Stream.concat(
                                all.stream()
                                        // A remedy that has become the next step is not given twice.
                                        .map(note -> note.nextStep().equals(nextStep)
                                                ? note.message()
                                                : (note.message() + " " + note.nextStep()).strip()),
                                answer.notes().stream())
                        .distinct()
                        .toList(),
                topic.kind() == Explanation.Kind.SUBJECT && present != null
                        ? snapshot.flags().of(topic.name(), present.state())
                        : List.of(),
                ProblemReport.of(snapshot, notes.problems()),
                cause,
                snapshot.now(),
                topic.knowledge(),
                topic.tables(),
                topic.subject()
                        .map(subject -> CheckReport.of(snapshot, subject))
                        .orElse(List.of()),
                topic.trigger() == null ? null : TimeReport.of(snapshot, topic.trigger(), topic.name()),
                topic.trigger() == null ? null : LateRowsReport.of(snapshot, topic.trigger(), topic.subject()),
                topic.readers(),
                jobs(snapshot, topic),
                EventReport.of(snapshot, events(new Events(snapshot.tx()), topic)),
                timeline(snapshot, topic),
                states(snapshot, topic),
                snapshot.tx().timeline().absences(ENTRIES_SHOWN));
    }

    private static List<JobReport> jobs(StoreSnapshot snapshot, WhyTopic topic) {
        List<String> subjects = switch (topic.kind()) {
            case SUBJECT -> List.of(topic.name());
            case JOB ->
                topic.readers().subjects().stream().map(SubjectPage.Row::name).toList();
            case TRIGGER, TABLE -> List.of();
        };
        return topic.jobs(snapshot.config()).stream()
                .flatMap(job -> subjects.stream().map(subject -> JobReport.of(snapshot, job, subject)))
                .toList();
    }

    private static @Nullable Instant since(WhyTopic topic) {
        return topic.kind() == Explanation.Kind.TABLE ? topic.tables().get(0).since() : null;
    }

    /** The advice's next step, unless that is to do nothing while a note says otherwise. */
    private static String nextStep(Answer answer, List<Advice> notes) {
        State state = answer.topic().state();
        boolean worseThanItsState = answer.severity() != (state == null ? Severity.OK : state.severity());
        return Stream.concat(Stream.of(answer.advice()), notes.stream())
                .filter(Advice::needsAction)
                .map(Advice::nextStep)
                .findFirst()
                .orElse(
                        worseThanItsState
                                ? "Fix the problem above. The trigger's rule needs no change."
                                : answer.advice().nextStep());
    }

    private static List<StoredEvent> events(Events events, WhyTopic topic) {
        return topic.kind() == Explanation.Kind.TRIGGER
                ? events.ofTrigger(topic.name(), Long.MAX_VALUE, EVENTS_SHOWN)
                : events.ofSubject(topic.eventSubject(), Long.MAX_VALUE, EVENTS_SHOWN);
    }

    /** The topic's own entries, among those of its trigger, of its subscribers and jobs, and of Landed itself. */
    private static List<Timeline.Entry> timeline(StoreSnapshot snapshot, WhyTopic topic) {
        Timeline timeline = snapshot.tx().timeline();
        List<String> abouts = new ArrayList<>(List.of(topic.eventSubject(), Timeline.ABOUT_LANDED));
        Trigger trigger = topic.trigger();
        if (trigger != null) {
            snapshot.config()
                    .subscribersOf(trigger.name())
                    .forEach(subscriber -> abouts.add(Timeline.aboutSubscriber(subscriber.name())));
            topic.jobs(snapshot.config()).forEach(job -> abouts.add(Timeline.aboutJob(job.name())));
        }
        List<Timeline.Entry> entries = new ArrayList<>();
        abouts.forEach(about -> entries.addAll(timeline.about(about, ENTRIES_SHOWN)));
        if (topic.kind() == Explanation.Kind.TRIGGER) {
            entries.addAll(timeline.actionsOnSubjectsOf(topic.name(), ENTRIES_SHOWN));
        }
        if (topic.kind() == Explanation.Kind.JOB) {
            topic.jobs(snapshot.config())
                    .forEach(job -> timeline.actionsOnRuns(ACTIONS_READ).stream()
                            .filter(action -> concerns(action, job))
                            .forEach(entries::add));
        }
        return Interruptions.mergedInto(snapshot, topic, entries)
                .limit(ENTRIES_SHOWN)
                .toList();
    }

    private static List<Timeline.Entry> states(StoreSnapshot snapshot, WhyTopic topic) {
        return Interruptions.mergedInto(
                        snapshot, topic, snapshot.tx().timeline().about(topic.name(), State.values(), STATES_SHOWN))
                .filter(entry -> entry.about().equals(topic.name()))
                .limit(STATES_SHOWN)
                .toList();
    }

    /** A retry or a cancel is of the one job whose name its detail begins with. Any other action may reach all jobs of its subject. */
    private static boolean concerns(Timeline.Entry action, Job job) {
        return List.of("retry", "cancel").contains(action.what())
                ? action.detail().startsWith(job.name() + " ")
                : !action.about().startsWith(Timeline.aboutJob("")) && job.follows(Subject.triggerOf(action.about()));
    }
}
