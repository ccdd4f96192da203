package dev.landed.config;

import static java.util.stream.Collectors.toSet;

import dev.landed.config.Subscriber.CatchUp;
import dev.landed.config.Subscriber.Kind;
import dev.landed.text.Glob;
import dev.landed.text.Spelling;
import dev.landed.yaml.Scalars;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads one entry of {@code subscribers}. */
final class SubscriberSection {
    private SubscriberSection() {}

    static Subscriber read(String name, Value value, Set<String> triggers, UnmetNeeds needs) {
        Scalars.checkName(name, value);
        Section section = value.section("triggers", "events", "catch-up", "kafka", "webhook", "stdout");
        List<String> patterns = section.get("triggers").someItems().stream()
                .flatMap(item -> pattern(item, triggers).stream())
                .toList();
        Set<Kind> events = section.get("events").someItems().stream()
                .map(item -> item.choice(Kind.LANDED))
                .collect(toSet());
        return new Subscriber(
                name,
                patterns.isEmpty() ? List.of("*") : patterns,
                events.isEmpty() ? Set.of(Kind.LANDED) : Set.copyOf(events),
                section.get("catch-up").choice(CatchUp.ALL),
                destination(section, needs));
    }

    private static Optional<String> pattern(Value item, Set<String> triggers) {
        Optional<String> read = item.as(text -> {
            String pattern = text.toLowerCase(Locale.ROOT);
            Scalars.require(
                    pattern.matches("[a-z0-9*-]+"), "'" + text + "' is not a trigger's name or a pattern with *");
            return pattern;
        });
        read.filter(pattern -> !triggers.contains(pattern))
                .filter(pattern -> triggers.stream().noneMatch(trigger -> Glob.matches(pattern, trigger)))
                .ifPresent(pattern -> item.warn("matches no trigger"
                        + Spelling.nearest(pattern, triggers)
                                .map(nearest -> ". Did you mean " + nearest + "?")
                                .orElse("")));
        return read;
    }

    private static Destination destination(Section section, UnmetNeeds needs) {
        List<Destination> given = new ArrayList<>();
        Value kafka = section.get("kafka");
        if (section.entries().containsKey("kafka")) {
            needs.kafka().ifPresent(kafka::problem);
            Value topic = kafka.section("topic").get("topic").required();
            given.add(new Destination.Kafka(topic.as(KafkaSection::topic).orElse("")));
        }
        if (section.entries().containsKey("webhook")) {
            given.add(WebhookSection.read(section.get("webhook")));
        }
        if (section.entries().containsKey("stdout")) {
            section.get("stdout").section();
            given.add(new Destination.Stdout());
        }
        if (given.size() != 1) {
            section.place().problem("needs exactly one of kafka, webhook and stdout, but has " + given.size());
        }
        return given.isEmpty() ? new Destination.Stdout() : given.get(0);
    }
}
