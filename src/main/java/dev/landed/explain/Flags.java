package dev.landed.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Decides how much attention a subject needs, for {@code status}, {@code why} and the page alike. */
final class Flags {
    /** In the order of their notes, where no flag decides that. */
    private static final List<Function<StoreSnapshot, FlagSource>> SOURCES = List.of(
            ConfigurationFlags::new,
            LateFlags::new,
            IncidentFlags::new,
            CheckFlags::new,
            DeliveryFlags::new,
            JobFlags::new,
            ReadFlags::new);

    private static final Map<State, Condition> OF_STATES = Stream.of(State.values())
            .collect(toMap(state -> state, state -> new Condition(Words.of(state), state.severity())));

    private final StoreSnapshot snapshot;
    private final List<FlagSource> sources;
    private final Map<String, List<Flag>> ofTriggers = new HashMap<>();

    Flags(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
        sources = SOURCES.stream().map(source -> source.apply(snapshot)).toList();
    }

    /** The flags of a subject, or those that an {@code each} trigger gives all of its subjects. */
    List<Flag> of(String subject) {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        flags.addAll(ofTriggers.computeIfAbsent(Subject.triggerOf(subject), this::ofTrigger));
        sources.forEach(source -> flags.addAll(source.ofSubject(subject)));
        return List.copyOf(flags);
    }

    /** The subject's state, unless a flag is worse than that. */
    Condition condition(String subject, State state) {
        Condition worst = requireNonNull(OF_STATES.get(state));
        for (Flag flag : of(subject)) {
            if (flag.severity().compareTo(worst.severity()) < 0) {
                worst = new Condition(Words.of(flag), flag.severity());
            }
        }
        return worst;
    }

    /** In the order of a subject's flags, so the first note is about its first flag, and a cause precedes its effect. */
    List<String> notes(WhyTopic topic) {
        return sources.stream()
                .sorted(Comparator.comparingInt(source -> rank(source, topic)))
                .flatMap(source -> source.notes(topic).stream())
                .map(String::strip)
                .distinct()
                .toList();
    }

    Optional<String> nextStep(WhyTopic topic) {
        return sources.stream()
                .flatMap(source -> source.nextStep(topic).stream())
                .findFirst();
    }

    private static int rank(FlagSource source, WhyTopic topic) {
        Trigger trigger = topic.trigger();
        if (trigger == null || topic.kind() != Explanation.Kind.SUBJECT) {
            return 0;
        }
        return Stream.concat(source.ofTrigger(trigger).stream(), source.ofSubject(topic.name()).stream())
                .sorted()
                .findFirst()
                .map(List.of(Flag.values())::indexOf)
                .orElse(Integer.MAX_VALUE);
    }

    private List<Flag> ofTrigger(String name) {
        return snapshot.trigger(name).stream()
                .flatMap(trigger -> sources.stream().flatMap(source -> source.ofTrigger(trigger).stream()))
                .toList();
    }
}
