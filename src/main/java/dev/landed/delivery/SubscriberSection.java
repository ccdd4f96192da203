package dev.landed.delivery;

import static dev.landed.base.yaml.ValueTypes.choice;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Glob;
import dev.landed.base.text.Words;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.OneOf;
import dev.landed.base.yaml.Section;
import dev.landed.delivery.Subscriber.Kind;
import dev.landed.delivery.kafka.KafkaDestination;
import dev.landed.event.CatchUp;
import dev.landed.trigger.Trigger;
import dev.landed.trigger.TriggerPatterns;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads one entry of {@code subscribers}. */
public final class SubscriberSection {
    public static final Keys KEYS = new Keys("subscriber");
    private static final Key<List<String>> TRIGGERS = KEYS.nonEmptyList(
            "triggers",
            TriggerPatterns.TYPE,
            "Names of triggers, or patterns with `*`. Left out, it means all, or in a team's file all of the team's");
    private static final Key<List<Kind>> EVENTS = KEYS.withDefault(
            "events",
            choice(Kind.class).nonEmptyList(),
            "landed",
            "The kinds of event: any of `landed`, `health`, `alerts` and `runs`. For `slack` and `pagerduty` the default is `alerts`");
    private static final Key<CatchUp> CATCH_UP = KEYS.withDefault(
            "catch-up",
            choice(CatchUp.class),
            "all",
            "`all` sends every event. With `latest`, a subject's newer event supersedes those not yet delivered");
    private static final OneOf<Destination> DESTINATION = KEYS.oneOf(Destinations.KINDS);

    private SubscriberSection() {}

    public static Subscriber read(String name, Section section, List<Trigger> triggers, Optional<String> noKafka) {
        List<String> patterns = section.get(TRIGGERS);

        Destination destination = section.get(DESTINATION).orElseGet(StdoutDestination::new);
        if (destination instanceof KafkaDestination) {
            noKafka.ifPresent(section.value(KafkaDestination.KIND.name())::problem);
        }
        List<String> chosen =
                patterns.isEmpty() ? List.of(section.place().load().prefix() + "*") : patterns;
        Set<Kind> events = section.value(EVENTS).isSet()
                ? Set.copyOf(section.get(EVENTS))
                : Set.of(Words.parse(Kind.class, destination.defaultEvents()));
        Destination serving = destination.serving(
                events.stream().map(Words::of).collect(toSet()),
                triggers.stream()
                        .filter(trigger -> chosen.stream().anyMatch(pattern -> Glob.matches(pattern, trigger.name())))
                        .toList(),
                section.place()::problem);
        return new Subscriber(
                name,
                chosen,
                events,
                section.get(CATCH_UP),
                serving,
                section.place().load().prefix());
    }
}
