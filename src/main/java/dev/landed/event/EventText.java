package dev.landed.event;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.RootCause;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event in words for a person. It is plain text, which each destination escapes in its own way.
 *
 * @param paragraphs what is wrong, what it holds up, the cause and the next step, as far as the event has them
 */
public record EventText(
        String headline, List<String> paragraphs, @Nullable String url) {

    public static EventText of(Event event) {
        EventData data = event.data();
        if (data instanceof GroupData group) {
            List<String> details = new ArrayList<>(group.details());
            if (group.more() > 0) {
                details.add("And " + Words.count(group.more(), "more alert") + ".");
            }
            return trouble(
                    group.headline(),
                    String.join("\n", details),
                    group.holdsUp(),
                    group.cause(),
                    group.nextStep(),
                    group.url());
        }
        if (data instanceof ProblemData alert) {
            ProblemOutcome outcome = Event.outcome(event.type(), alert.outcome());
            return outcome == null
                    ? trouble(
                            alert.headline(),
                            alert.detail(),
                            alert.holdsUp(),
                            alert.cause(),
                            alert.nextStep(),
                            alert.url())
                    : new EventText(outcome.heading() + ": " + alert.headline(), List.of(), alert.url());
        }
        if (data instanceof RunData run) {
            return new EventText(
                    "Job " + run.job() + " of " + run.subject() + on(run.interval()) + ": " + run.state(),
                    Stream.ofNullable(run.message()).toList(),
                    run.url());
        }
        List<String> tables = ((LandedData) data)
                .tables().stream().map(table -> table.name().toString()).toList();
        return new EventText(
                event.subject() + " has landed" + on(((LandedData) data).interval()),
                List.of("Event " + event.id() + " covers " + Phrases.list(tables) + "."),
                null);
    }

    /** All of it as one text, a line for each part. */
    public String whole() {
        return Stream.of(Stream.of(headline), paragraphs.stream(), Stream.ofNullable(url))
                .flatMap(lines -> lines)
                .collect(joining("\n"));
    }

    private static EventText trouble(
            String headline,
            String detail,
            List<String> holdsUp,
            @Nullable RootCause cause,
            @Nullable String nextStep,
            @Nullable String url) {
        Stream<String> paragraphs = Stream.of(
                detail,
                holdsUp.isEmpty() ? "" : "This holds up " + Phrases.list(holdsUp) + ".",
                cause == null ? "" : cause.sentences(),
                cause == null || cause.path().size() < 2 ? "" : "Path: " + String.join(" → ", cause.path()),
                nextStep == null ? "" : "Next: " + nextStep);
        return new EventText(
                headline, paragraphs.filter(text -> !text.isEmpty()).toList(), url);
    }

    private static String on(@Nullable LandedInterval interval) {
        return interval == null ? "" : " for " + interval.date();
    }
}
