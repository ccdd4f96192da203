package dev.landed.config;

import dev.landed.poll.PollSettings;
import dev.landed.snowflake.SnowflakeSettings;
import dev.landed.store.StoreSettings;
import dev.landed.delivery.Subscriber;

import dev.landed.job.Job;
import dev.landed.delivery.kafka.ClientSettings;
import dev.landed.trigger.Trigger;
import dev.landed.base.yaml.Secret;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A whole, valid configuration.
 *
 * @param kafka producer properties, any of which may be a password
 */
public record Config(
        SnowflakeSettings snowflake,
        PollSettings poll,
        StoreSettings store,
        Map<String, Secret> kafka,
        HttpSettings http,
        List<Trigger> triggers,
        List<Subscriber> subscribers,
        List<Job> jobs,
        List<Team> teams) {

    /** These settings with the parts of {@code edited} that apply without a restart. */
    public Config reloaded(Config edited) {
        return new Config(
                snowflake,
                poll,
                store,
                kafka,
                http.withTokensOf(edited.http),
                edited.triggers,
                edited.subscribers,
                edited.jobs,
                edited.teams);
    }

    /** The sections that {@code edited} changes in a way that only a restart applies. */
    public List<String> awaitingRestart(Config edited) {
        return Map.of(
                        "snowflake", snowflake.lasting().equals(edited.snowflake.lasting()),
                        "poll", poll.equals(edited.poll),
                        "store", store.equals(edited.store),
                        "kafka", !ClientSettings.differ(kafka, edited.kafka),
                        "http", http.withTokensOf(edited.http).equals(edited.http))
                .entrySet()
                .stream()
                .filter(same -> !same.getValue())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /**
     * Whether a trigger, a subject, a subscriber or a job is of a team whose files have been broken since the start. It
     * is then missing here, but was not removed, so nothing of it may be ended or deleted.
     */
    public boolean frozen(String name) {
        return teamOf(name).filter(Team::frozen).isPresent();
    }

    /** Whether a subscriber or a job is frozen. A trusted one that follows other triggers too is not, whatever its name. */
    public boolean receiverFrozen(String name) {
        return frozen(name)
                && job(name).isEmpty()
                && subscribers.stream()
                        .noneMatch(subscriber -> subscriber.name().equals(name));
    }

    public boolean anyFrozen() {
        return teams.stream().anyMatch(Team::frozen);
    }

    public Optional<Team> teamOf(String name) {
        return teams.stream().filter(team -> team.owns(name)).findFirst();
    }

    /** Who receives a trigger's landed events. */
    public List<Subscriber> subscribersOf(String trigger) {
        return subscribers.stream()
                .filter(subscriber -> subscriber.wants(Subscriber.Kind.LANDED, List.of(trigger)))
                .toList();
    }

    public Optional<Trigger> trigger(String name) {
        return triggers.stream().filter(trigger -> trigger.name().equals(name)).findFirst();
    }

    public Optional<Job> job(String name) {
        return jobs.stream().filter(job -> job.name().equals(name)).findFirst();
    }

    /** The jobs that run for a trigger's events. */
    public List<Job> jobsOf(String trigger) {
        return jobs.stream().filter(job -> job.follows(trigger)).toList();
    }

    /** Whether anything asks for alerts, as a frozen team may. If nothing does, none is looked for. */
    public boolean alerts() {
        return anyFrozen()
                || triggers.stream().anyMatch(trigger -> trigger.time().deadline() != null)
                || jobs.stream().anyMatch(job -> job.deadline() != null)
                || subscribers.stream()
                        .anyMatch(subscriber -> subscriber.events().contains(Subscriber.Kind.ALERTS)
                                || subscriber.destination().groupsAlerts());
    }

    public boolean findsCauses() {
        return snowflake.warehouse() != null && alerts();
    }
}
