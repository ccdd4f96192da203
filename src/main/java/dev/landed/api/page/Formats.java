package dev.landed.api.page;

import dev.landed.operator.Severity;
import dev.landed.operator.SubjectPage;
import dev.landed.text.Phrases;
import dev.landed.text.Words;
import dev.landed.time.Durations;
import dev.landed.trigger.State;
import io.quarkus.qute.TemplateExtension;
import io.quarkus.qute.TemplateExtension.TemplateAttribute;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** How values read on the page. A template calls these as properties: <code>{row.since.ago}</code>. */
@TemplateExtension
final class Formats {
    /** The attribute of a template that holds the time from which ages are counted. */
    static final String NOW = "now";

    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("MMM d", Locale.ENGLISH).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private Formats() {}

    static String ago(Instant time, @TemplateAttribute(NOW) Object now) {
        return Phrases.relative(time, (Instant) now);
    }

    static String age(Instant time, @TemplateAttribute(NOW) Object now) {
        return spelt(Duration.between(time, (Instant) now).truncatedTo(ChronoUnit.SECONDS));
    }

    static String clock(Instant time) {
        return CLOCK.format(time);
    }

    static String stamp(Instant time) {
        return DAY.format(time) + " " + clock(time);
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

    static Severity severity(State state) {
        return Severity.of(state);
    }

    static String link(String name) {
        return Links.why(name);
    }

    /** The timeline's {@code trigger:gold} as {@code trigger gold}. */
    static String spaced(String about) {
        return about.replace(':', ' ');
    }

    /** The text cut after each dot and slash, where a narrow screen may break a name. */
    static List<String> pieces(String text) {
        return List.of(text.split("(?<=[./])(?=\\S)", -1));
    }

    static Remark remark(String text) {
        return Remark.of(text);
    }

    /** A subject's state in a few words. The one table of an {@code each} subject is not named again. */
    static String gist(SubjectPage.Row row) {
        boolean own = row.blockers().size() == 1
                && row.name().endsWith("/" + row.blockers().get(0));
        String tables = own ? "its table" : Phrases.list(row.blockers());
        return switch (row.state()) {
            case PAUSED -> "Paused by an operator";
            case UNREACHABLE -> "Cannot read " + tables;
            case NOT_VISIBLE -> "Cannot see " + tables;
            case NEVER_REFRESHED -> "No refresh yet of " + tables;
            case BEHIND -> "Older data than announced in " + tables;
            case TOO_OLD -> "Data past max-age in " + tables;
            case TOO_FEW_ROWS -> "Fewer than min-rows in " + tables;
            case WAITING ->
                "No new refresh of "
                        + (row.blockers().size() > 1 ? row.blockers().size() + " tables" : tables);
            case THROTTLED -> "A refresh waits for min-interval";
            case UNCHANGED -> "Refreshed with no change";
            case SKEWED -> "Past max-skew: " + tables;
        };
    }
}
