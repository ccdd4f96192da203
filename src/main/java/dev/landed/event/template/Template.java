package dev.landed.event.template;

import dev.landed.base.text.Spelling;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Text with placeholders, such as {@code models/{{ trigger }}/{{ id }}}. It has no logic, and a value is never read again.
 * Teams write these, and a template engine would let them loop and call methods inside the daemon that all of them share.
 */
public record Template(String text) {
    public static final ValueType<Template> TYPE = ValueTypes.text(Template::new);

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*+([^{}]*?)\\s*+}}");
    private static final String LABELS = "labels.";

    /** The event has no value for a placeholder. An edit can do that to an event that was stored before it. */
    public static final class Unfilled extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfilled(String why) {
            super(why);
        }
    }

    public Template {
        for (String name : names(text)) {
            if (!name.startsWith(LABELS) && Placeholder.named(name).isEmpty()) {
                List<String> known = Stream.of(Placeholder.values())
                        .map(Placeholder::written)
                        .toList();
                throw new IllegalArgumentException(Spelling.nearest(name, known)
                        .map(nearest -> "has an unknown name between {{ and }}. Did you mean " + nearest + "?")
                        .orElse("has an unknown name between {{ and }}. The names are " + String.join(", ", known)
                                + " and labels.NAME"));
            }
        }
    }

    /** What is wrong with using this template for a trigger's events. */
    public List<String> problemsWith(Trigger trigger) {
        return names(text).stream()
                .flatMap(name -> lacking(name, trigger)
                        .map(why -> "uses {{ " + name + " }}, but trigger " + trigger.name() + " " + why)
                        .stream())
                .toList();
    }

    /** What is wrong with using this template for a subscriber, which follows these kinds of event and these triggers. */
    public List<String> problemsForSubscriber(Set<String> events, List<Trigger> triggers) {
        List<String> problems = new ArrayList<>();
        for (String name : names(text)) {
            Optional<Placeholder> placeholder = Placeholder.named(name);
            if (placeholder.filter(Placeholder::onlyForAJob).isPresent()) {
                problems.add("uses {{ " + name + " }}, which only a job has");
            } else if (!events.equals(Set.of("landed"))
                    && placeholder.filter(Placeholder::fitsAnyEvent).isEmpty()) {
                problems.add("uses {{ " + name
                        + " }}, which only landed events have. Any event has id, subject, message and event");
            }
        }
        return problems.isEmpty()
                ? triggers.stream()
                        .flatMap(trigger -> problemsWith(trigger).stream())
                        .toList()
                : problems;
    }

    public String fill(TemplateValues values) {
        return PLACEHOLDER.matcher(text).replaceAll(match -> Matcher.quoteReplacement(value(match.group(1), values)));
    }

    /** A parameter may hold a secret. */
    @Override
    public String toString() {
        return "Template" + names(text);
    }

    private static String value(String name, TemplateValues values) {
        String value = name.startsWith(LABELS)
                ? values.label(name.substring(LABELS.length()))
                : Placeholder.named(name).orElseThrow().value(values);
        if (value == null) {
            throw new Unfilled("The event has no value for {{ " + name + " }}.");
        }
        return value;
    }

    private static Optional<String> lacking(String name, Trigger trigger) {
        if (name.startsWith(LABELS)) {
            return trigger.labels().containsKey(name.substring(LABELS.length()))
                    ? Optional.empty()
                    : Optional.of("has no such label");
        }
        return Placeholder.named(name).orElseThrow().lackingIn(trigger);
    }

    private static List<String> names(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }
}
