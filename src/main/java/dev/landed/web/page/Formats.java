package dev.landed.web.page;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.config.Config;
import dev.landed.delivery.Delivery;
import dev.landed.delivery.DeliveryReport;
import dev.landed.explain.EventReport;
import dev.landed.explain.SubjectPage;
import dev.landed.job.RunReport;
import dev.landed.job.RunState;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import dev.landed.trigger.State;
import dev.landed.web.Caller;
import io.quarkus.qute.TemplateExtension;
import io.quarkus.qute.TemplateExtension.TemplateAttribute;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** How values read on the page. A template calls these as properties: <code>{row.since.ago}</code>. */
@TemplateExtension
final class Formats {
    /** The attribute of a template that holds the time from which ages are counted. */
    static final String NOW = "now";

    /** The attribute that holds who is looking, and so which buttons to offer. */
    static final String CALLER = "caller";

    /** The attribute that holds the configuration in force, which also says which buttons to offer. */
    static final String CONFIG = "config";

    /** The attribute that holds the one time zone of a page. */
    static final String ZONE = "zone";

    static final ZoneId UTC = ZoneId.of("UTC");

    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("MMM d HH:mm:ss z", Locale.ENGLISH);
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss z", Locale.ENGLISH);

    private Formats() {}

    static String ago(Instant time, @TemplateAttribute(NOW) Object now) {
        return Phrases.relative(time, (Instant) now);
    }

    static String age(Instant time, @TemplateAttribute(NOW) Object now) {
        return spelt(Duration.between(time, (Instant) now).truncatedTo(ChronoUnit.SECONDS));
    }

    static String inBrackets(Pauses.Pause pause, @TemplateAttribute(NOW) Object now) {
        return pause.terms((Instant) now);
    }

    /** A button that the API would refuse is not offered. */
    static boolean offered(
            Action action, @TemplateAttribute(CALLER) Object caller, @TemplateAttribute(CONFIG) Object config) {
        return action.names().stream().allMatch(((Caller) caller)::covers)
                && action.possible().test((Config) config);
    }

    static String clock(Instant time, @TemplateAttribute(ZONE) Object zone) {
        return CLOCK.format(time.atZone((ZoneId) zone));
    }

    static String stamp(Instant time, @TemplateAttribute(ZONE) Object zone) {
        return STAMP.format(time.atZone((ZoneId) zone));
    }

    static String spelt(Duration duration) {
        return Durations.format(duration);
    }

    static String grouped(Number number) {
        return String.format(Locale.ENGLISH, "%,d", number.longValue());
    }

    static String counting(Number number, String noun) {
        return Words.count(number.longValue(), noun);
    }

    static String word(Enum<?> constant) {
        return Words.of(constant);
    }

    /** The severity in which to draw a state. A subject with a more severe flag gets no check mark. */
    static String symbol(State state, Severity ofSubject) {
        return state.severity() == Severity.OK && ofSubject != Severity.OK ? "neutral" : word(state.severity());
    }

    static Severity severity(State state) {
        return state.severity();
    }

    static String link(String name) {
        return Links.why(name);
    }

    static String jobLink(String name) {
        return Links.job(name);
    }

    static String subscriberLink(String name) {
        return Links.subscriber(name);
    }

    /** When a delivery's next attempt comes. One that is overdue waits for its subscriber, not for a time. */
    static String due(Instant time, @TemplateAttribute(NOW) Object now) {
        return time.isAfter(((Instant) now).plusSeconds(1))
                ? "The next attempt is " + ago(time, now) + "."
                : "It is due, and waits for its turn.";
    }

    /** Only a delivery that has arrived gets a check mark. */
    static String symbol(DeliveryReport delivery) {
        return delivery.severity() == Severity.OK && delivery.status() != Delivery.Status.DELIVERED
                ? "neutral"
                : word(delivery.severity());
    }

    /** Only a run that has succeeded, on rows that were not forced past their checks, gets a check mark. */
    static String symbol(RunReport run) {
        if (run.state() == RunState.SUCCEEDED && run.checksSkipped()) {
            return word(Severity.HELD);
        }
        return run.severity() == Severity.OK && run.state() != RunState.SUCCEEDED ? "neutral" : word(run.severity());
    }

    /** Whether it can be sent to that subscriber again, which it cannot while it is on its way there. */
    static boolean settledFor(EventReport event, String subscriber) {
        return event.deliveries().stream()
                .noneMatch(delivery ->
                        delivery.subscriber().equals(subscriber) && delivery.status() == Delivery.Status.PENDING);
    }

    /** The text cut after each dot and slash, where a narrow screen may break a name. */
    static List<String> pieces(String text) {
        return List.of(text.split("(?<=[./])(?=\\S)", -1));
    }

    static String facts(EventReport event, @TemplateAttribute(ZONE) Object zone) {
        return EventFacts.of(event).words((ZoneId) zone);
    }

    static Remark remark(String text, @TemplateAttribute(ZONE) Object zone) {
        return Remark.of(text, (ZoneId) zone);
    }

    /** A subject's state in a few words. The one table of an {@code each} subject is not named again. */
    static String gist(SubjectPage.Row row) {
        boolean own = row.blockers().size() == 1
                && row.name().endsWith("/" + row.blockers().get(0));
        if (row.severity() != row.state().severity() && !row.flags().isEmpty()) {
            return "It " + row.flags().get(0).predicate();
        }
        String tables = own ? "its table" : Phrases.list(row.blockers());
        return switch (row.state()) {
            case PAUSED -> "Paused by an operator";
            case UNREACHABLE -> "Cannot read " + tables;
            case NOT_VISIBLE -> "Cannot see " + tables;
            case NEVER_REFRESHED -> "No refresh yet of " + tables;
            case BEHIND -> "Older data than announced in " + tables;
            case TOO_OLD -> "Data past max-age in " + tables;
            case TOO_FEW_ROWS -> "Fewer than min-rows in " + tables;
            case SHRUNK -> "Past max-row-drop: " + tables;
            case CHECKING -> "Its checks are running";
            case CHECK_FAILED -> "A check failed on " + tables;
            case CHECK_ERROR -> "A check could not answer";
            case WAITING ->
                "No new refresh of "
                        + (row.blockers().size() > 1 ? row.blockers().size() + " tables" : tables);
            case BEFORE_CUTOFF -> "No data for the next cutoff yet in " + tables;
            case OUTSIDE_WINDOW -> "A refresh waits for the window";
            case THROTTLED -> "A refresh waits for min-interval";
            case BROKEN ->
                row.problems().contains(ProblemKind.TEAM_BROKEN)
                        ? "Frozen until its team's files are fixed"
                        : "Landed cannot decide about it";
            case UNCHANGED -> "Refreshed with no change";
            case SETTLING -> "Its tables are still moving";
            case SKEWED -> "Past max-skew: " + tables;
        };
    }
}
