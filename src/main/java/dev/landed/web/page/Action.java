package dev.landed.web.page;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.ProblemReport;
import dev.landed.explain.Status;
import dev.landed.trigger.FireRequest;
import dev.landed.trigger.State;
import dev.landed.web.Json;
import io.quarkus.qute.TemplateExtension;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A button, and the request that it sends to the API.
 *
 * @param key what makes it the same button after an update. Pause and Resume share one, so that the focus stays
 * @param description the whole of what it does: its name for a screen reader, and the question that confirms it
 * @param names what it acts on. A token with a prefix is offered it only if all are its own
 * @param consequence what to weigh before confirming, or empty if it is sent at once
 */
record Action(
        String key,
        String label,
        String description,
        String path,
        String body,
        List<String> names,
        String consequence,
        String done) {

    @TemplateExtension(namespace = "act")
    static Action toggleTrigger(Explanation why) {
        String trigger = requireNonNull(why.trigger());
        if (why.state() == State.PAUSED) {
            return toggle("Resume trigger", "resume", "trigger", trigger, "");
        }
        String reach = trigger.equals(why.name())
                ? ""
                : "This holds every subject of " + trigger + ", not only this table's, until it is resumed.";
        return toggle("Pause trigger", "pause", "trigger", trigger, reach);
    }

    @TemplateExtension(namespace = "act")
    static Action toggleSubscriber(Status.SubscriberStatus subscriber) {
        return subscriber.pause() == null
                ? toggle(
                        "Pause",
                        "pause",
                        "subscriber",
                        subscriber.name(),
                        subscriber.name()
                                + " gets no event of any trigger until it is resumed. They wait in its queue.")
                : toggle("Resume", "resume", "subscriber", subscriber.name(), "");
    }

    @TemplateExtension(namespace = "act")
    static Action redeliver(EventReport event, String subscriber) {
        return new Action(
                "redeliver",
                "Redeliver",
                "Redeliver " + named(event) + " to " + subscriber,
                "api/v1/redeliver",
                Json.write(Map.of("id", event.id(), "to", subscriber)),
                Stream.concat(Stream.of(subscriber), event.owner().stream()).toList(),
                "Only " + subscriber + " gets it again, with the same id, " + event.id()
                        + ". A consumer that has handled that id skips it.",
                "Queued for " + subscriber + " again, with the same id.");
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
                "This queues " + Formats.counting(subscriber.parked(), "event")
                        + ", of all its subjects. Each may start a job.",
                "The parked events are queued for " + name + ".");
    }

    @TemplateExtension(namespace = "act")
    static Action rerun(EventReport event) {
        return new Action(
                "rerun",
                "Rerun",
                "Rerun " + named(event),
                "api/v1/rerun",
                Json.write(Map.of("id", event.id())),
                List.of(event.subject()),
                "Every subscriber of the trigger gets an event with the versions of " + event.id()
                        + " and a new id, so each job runs again. It cannot be taken back.",
                "A new event is on its way.");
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
                "This gives up all that is owed for " + problem.name()
                        + (problem.job() == null ? "" : " by " + problem.job())
                        + ", and closes its alerts. Your name and reason go on the record.",
                "It is dismissed.");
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
        if (new FireRequest(false, false).passes(state)) {
            return List.of(fire(
                    name,
                    false,
                    "Fire now",
                    "Fire " + name + " now",
                    "This makes an event from the present data" + (checked ? ", if its checks pass" : "")
                            + ", and its jobs start. It cannot be taken back."));
        }
        if (!new FireRequest(true, false).passes(state)) {
            return List.of();
        }
        Action force = fire(
                name,
                true,
                "Fire anyway",
                "Fire " + name + " although it is held as " + Words.of(state),
                "Its jobs start on the rows as they are now, which may be bad." + (checked ? " No check runs." : "")
                        + " It cannot be taken back.");
        if (state != State.CHECK_FAILED && state != State.CHECK_ERROR) {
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
                consequence,
                "Landed has been asked to fire " + subject + ".");
    }

    private static String named(EventReport event) {
        return "the event of " + event.subject() + " made " + Formats.stamp(event.time()) + " UTC";
    }

    static Action toggle(String label, String verb, String kind, String name, String consequence) {
        return new Action(
                "toggle",
                label,
                label.split(" ", 2)[0] + " " + kind + " " + name,
                "api/v1/" + verb,
                Json.write(Map.of("kind", kind, "name", name)),
                List.of(name),
                consequence,
                name + " is " + verb + "d.");
    }
}
