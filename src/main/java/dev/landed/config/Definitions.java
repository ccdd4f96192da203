package dev.landed.config;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.LoadContext;
import dev.landed.base.yaml.Place;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.delivery.Subscriber;
import dev.landed.delivery.SubscriberSection;
import dev.landed.job.Job;
import dev.landed.job.JobOrder;
import dev.landed.job.JobSection;
import dev.landed.trigger.Trigger;
import dev.landed.trigger.TriggerPatterns;
import dev.landed.trigger.TriggerSection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the triggers, subscribers and jobs of files that belong together: the trusted ones, or one team's. */
final class Definitions {
    /** What an included file may hold. */
    static final Keys KEYS = new Keys("included").withExtensions();

    static final Key<Map<String, Section>> TRIGGERS =
            KEYS.named("triggers", TriggerSection.KEYS, TriggerSection.RESERVED, "The rules that make events, by name");
    static final Key<Map<String, Section>> SUBSCRIBERS =
            KEYS.named("subscribers", SubscriberSection.KEYS, Map.of(), "Who receives events, by name");
    static final Key<Map<String, Section>> JOBS =
            KEYS.named("jobs", JobSection.KEYS, Map.of(), "The work that Landed starts and follows, by name");

    /** Each may have threads and connections of its own. */
    private static final int MOST_RECEIVERS_OF_A_TEAM = 500;

    private final UnmetNeeds needs;
    private final List<Trigger> triggers = new ArrayList<>();
    private final Map<String, Section> subscribers = new LinkedHashMap<>();
    private final Map<String, Section> jobs = new LinkedHashMap<>();
    private final Map<String, Place> triggerPlaces = new HashMap<>();

    /** Jobs and subscribers share one set of names. */
    private final Map<String, Place> receiverPlaces = new HashMap<>();

    private boolean allFilesRead = true;

    Definitions(UnmetNeeds needs) {
        this.needs = needs;
    }

    /** An empty collection, in which the names of this one are taken. */
    Definitions further() {
        Definitions further = new Definitions(needs);
        further.triggerPlaces.putAll(triggerPlaces);
        further.receiverPlaces.putAll(receiverPlaces);
        return further;
    }

    /** Adds included files. {@code files} is empty if even their names could not be read. */
    void addFiles(Optional<List<Path>> files, LoadContext load) {
        allFilesRead &= files.isPresent();
        for (Path file : files.orElse(List.of())) {
            Optional<Value> root = Value.ofFile(file, load);
            allFilesRead &= root.isPresent();
            root.ifPresent(value -> add(KEYS.read(value)));
        }
    }

    void add(Section file) {
        file.get(TRIGGERS).forEach((name, section) -> {
            checkOnce(section.place(), triggerPlaces.putIfAbsent(name, section.place()));
            triggers.add(TriggerSection.read(name, section, needs.history(), needs.reader()));
        });
        file.get(SUBSCRIBERS).forEach((name, section) -> addReceiver(name, section, subscribers));
        file.get(JOBS).forEach((name, section) -> addReceiver(name, section, jobs));
    }

    boolean allFilesRead() {
        return allFilesRead;
    }

    List<Trigger> triggers() {
        return List.copyOf(triggers);
    }

    /**
     * Reads the subscribers and jobs, which come last because they are checked against the triggers of every file.
     *
     * @param others what other files define
     * @param unseen the names of triggers and jobs that may exist though they are not among {@code others}
     */
    Defined read(Defined others, Predicate<String> unseen) {
        checkFollowed(others, unseen);
        return new Defined(
                triggers(), readSubscribers(Defined.joined(triggers, others.triggers())), readJobs(others, unseen));
    }

    /** Checks that the triggers which the subscribers and jobs follow exist. */
    void checkFollowed(Defined others, Predicate<String> unseen) {
        if (allFilesRead) {
            Set<String> names = Stream.concat(triggers.stream(), others.triggers().stream())
                    .map(Trigger::name)
                    .collect(toCollection(TreeSet::new));
            Stream.concat(subscribers.values().stream(), jobs.values().stream())
                    .forEach(receiver -> TriggerPatterns.checkMatches(receiver.value("triggers"), names, unseen));
        }
    }

    List<Subscriber> readSubscribers(List<Trigger> followable) {
        return subscribers.entrySet().stream()
                .map(entry -> SubscriberSection.read(entry.getKey(), entry.getValue(), followable, needs.kafka()))
                .toList();
    }

    List<Job> readJobs(Defined others, Predicate<String> unseen) {
        List<Trigger> all = Defined.joined(triggers, others.triggers());
        List<Job> own = jobs.entrySet().stream()
                .map(entry -> JobSection.read(entry.getKey(), entry.getValue(), all))
                .toList();
        JobOrder order = new JobOrder(Defined.joined(own, others.jobs()), all, unseen);
        if (allFilesRead) {
            own.forEach(job -> order.problemsOf(job)
                    .forEach(requireNonNull(jobs.get(job.name())).value(JobSection.AFTER)::problem));
        }
        return own;
    }

    /** Refuses the names that a team's last good version has too. Its files as they are now cannot show that. */
    void checkApartFrom(Defined lastGood) {
        Stream<String> receivers = Stream.concat(
                lastGood.subscribers().stream().map(Subscriber::name),
                lastGood.jobs().stream().map(Job::name));
        Stream.concat(
                        lastGood.triggers().stream().map(trigger -> triggerPlaces.get(trigger.name())),
                        receivers.map(receiverPlaces::get))
                .filter(Objects::nonNull)
                .forEach(place -> place.problem(
                        "is already used by a team whose files are broken, and whose last good version still applies"));
    }

    private void addReceiver(String name, Section section, Map<String, Section> kind) {
        Place place = section.place();
        if (place.load().ofTeam() && subscribers.size() + jobs.size() == MOST_RECEIVERS_OF_A_TEAM) {
            place.problem("is over the limit. A team may have " + MOST_RECEIVERS_OF_A_TEAM + " subscribers and jobs");
            return;
        }
        checkOnce(place, receiverPlaces.putIfAbsent(name, place));
        kind.putIfAbsent(name, section);
    }

    private static void checkOnce(Place place, @Nullable Place first) {
        if (first != null) {
            place.problem("appears twice. The first is at " + first.file() + ":" + first.line());
        }
    }
}
