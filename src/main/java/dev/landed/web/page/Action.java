package dev.landed.web.page;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.config.Config;
import dev.landed.event.Event;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.ProblemReport;
import dev.landed.explain.Status;
import dev.landed.trigger.FireRequest;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.web.Json;
import io.quarkus.qute.TemplateExtension;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A button, and the request that it sends to the API.
 *
 * @param key what makes it the same button after an update. Pause and Resume share one, so that the focus stays
 * @param description the whole of what it does: its name for a screen reader, and the question that confirms it
 * @param names what it acts on. A token with a prefix is offered it only if all are its own
 * @param possible whether the API takes it under a configuration
 * @param consequence what to weigh before confirming. Every button asks, since an update may have changed it under the pointer
 */
record Action(
        String key,
        String label,
        String description,
        String path,
        String body,
        List<String> names,
        Predicate<Config> possible,
        String consequence) {
    static final Predicate<Config> ALWAYS = config -> true;

    @TemplateExtension(namespace = "act")
    static Action toggleTrigger(Explanation why) {
        String trigger = requireNonNull(why.trigger());
        String all = trigger.equals(why.name()) ? trigger : "every subject of " + trigger + ", not only this table's";
        if (why.state() != State.PAUSED) {
            return toggle(
                    "Pause trigger",
                    "pause",
                    "trigger",
                    trigger,
                    "This holds " + all + ". No event is made and no job starts until it is resumed.");
        }
        return toggle(
                "Resume trigger",
                "resume",
                "trigger",
                trigger,
                "This releases " + all + ". It fires "
                        + (why.time() == null || why.time().cutoff() == null
                                ? "once for whatever has landed"
                                : "for each interval that has ended")
                        + " meanwhile, and its jobs start.");
    }

    @TemplateExtension(namespace = "act")
    static Action toggleSubscriber(Status.SubscriberStatus subscriber) {
        String name = subscriber.name();
        return subscriber.pause() == null
                ? toggle(
                        "Pause",
                        "pause",
                        "subscriber",
                        name,
                        name + " gets no event of any trigger until it is resumed. They wait in its queue.")
                : toggle(
                        "Resume",
                        "resume",
                        "subscriber",
                        name,
                        name + " gets what waits in its queue: " + Formats.counting(subscriber.pending(), "event")
                                + ".");
    }

    @TemplateExtension(namespace = "act")
    static Action redeliver(EventReport event, String subscriber, ZoneId zone) {
        return new Action(
                "redeliver",
                "Redeliver",
                "Redeliver " + named(event, zone) + " to " + subscriber,
                "api/v1/redeliver",
                Json.write(Map.of("id", event.id(), "to", subscriber)),
                Stream.concat(Stream.of(subscriber), event.owner().stream()).toList(),
                config -> config.subscriber(subscriber).isPresent(),
                "Only " + subscriber + " gets it again, with the same id, " + event.id()
                        + ". A consumer that has handled that id skips it.");
    }

    @TemplateExtension(namespace = "act")
    static Action redeliverParked(Status.SubscriberStatus subscriber) {
        String name = subscriber.name();
        return new Action(
                "parked",
                "Redeliver parked",
                "Redeliver parked events to " + name,
                "api/v1/redeliver",
                Json.write(Map.of("parked", true, "to", name)),
                List.of(name),
                ALWAYS,
                "This queues " + Formats.counting(subscriber.parked(), "event")
                        + ", of all its subjects. Each may start a job.");
    }

    @TemplateExtension(namespace = "act")
    static Action rerun(EventReport event, ZoneId zone) {
        String against = event.rerunNeedsForce();
        return new Action(
                "rerun",
                against == null ? "Rerun" : "Rerun anyway",
                "Rerun " + named(event, zone),
                "api/v1/rerun",
                Json.write(against == null ? Map.of("id", event.id()) : Map.of("id", event.id(), "force", true)),
                List.of(event.subject()),
                config -> event.type().equals(Event.LANDED)
                        && config.trigger(Subject.triggerOf(event.subject())).isPresent(),
                (against == null ? "" : against + " ")
                        + "Every subscriber of the trigger gets an event with the versions of " + event.id()
                        + " and a new id, so each job runs again. It cannot be taken back.");
    }

    /** The page asks for the reason. */
    @TemplateExtension(namespace = "act")
    static Action dismiss(ProblemReport problem) {
        Map<String, String> body = new TreeMap<>(Map.of("name", problem.name(), "reason", ""));
        Optional.ofNullable(problem.job()).ifPresent(job -> body.put("job", job));
        return new Action(
                "dismiss",
                "Dismiss",
                "Dismiss “" + problem.headline() + "”",
                "api/v1/dismiss",
                Json.write(body),
                Stream.concat(Stream.of(problem.name()), Stream.ofNullable(problem.job()))
                        .toList(),
                config -> problem.dismissible(),
                "This gives up all that is owed for " + problem.name()
                        + (problem.job() == null ? "" : " by " + problem.job())
                        + ", and closes its alerts. Your name and reason go on the record.");
    }

    /** The ways to fire a subject by hand that can get past its present state. */
    @TemplateExtension(namespace = "act")
    static List<Action> fire(Explanation why) {
        State state = why.state();
        if (why.kind() != Explanation.Kind.SUBJECT || state == null || state == State.CHECKING) {
            return List.of();
        }
        String name = why.name();
        boolean checked = !why.checks().isEmpty();
        if (FireRequest.PLAIN.passes(state)) {
            return List.of(fire(
                    name,
                    false,
                    "Fire now",
                    "Fire " + name + " now",
                    "This makes an event from the present data" + (checked ? ", if its checks pass" : "")
                            + ", and its jobs start. It cannot be taken back."));
        }
        if (!FireRequest.takesForce(state)) {
            return List.of();
        }
        boolean byACheck = state.ofTheChecks();
        String checks = byACheck ? " No check runs." : " Its checks still run first.";
        Action force = fire(
                name,
                true,
                "Fire anyway",
                "Fire " + name + " although it is held as " + Words.of(state),
                "Its jobs start on the rows as they are now, which may be bad." + (checked ? checks : "")
                        + " It cannot be taken back.");
        if (!byACheck) {
            return List.of(force);
        }
        return List.of(
                fire(
                        name,
                        false,
                        "Check again",
                        "Check " + name + " again, and fire it if that passes",
                        "The checks use the reader's warehouse. If they pass, its jobs start."),
                force);
    }

    private static Action fire(String subject, boolean force, String label, String description, String consequence) {
        return new Action(
                force ? "force" : "fire",
                label,
                description,
                "api/v1/fire",
                Json.write(Map.of("subject", subject, "force", force)),
                List.of(subject),
                ALWAYS,
                consequence);
    }

    private static String named(EventReport event, ZoneId zone) {
        return "the event of " + event.subject() + (event.day() == null ? "" : " for " + event.day() + ",") + " made "
                + Formats.stamp(event.time(), zone);
    }

    static Action toggle(String label, String verb, String kind, String name, String consequence) {
        return new Action(
                "toggle",
                label,
                label.split(" ", 2)[0] + " " + kind + " " + name,
                "api/v1/" + verb,
                Json.write(Map.of("kind", kind, "name", name)),
                List.of(name),
                ALWAYS,
                consequence);
    }
}
