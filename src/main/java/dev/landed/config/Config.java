package dev.landed.config;

import dev.landed.base.yaml.Secret;
import dev.landed.delivery.Subscriber;
import dev.landed.delivery.kafka.ClientSettings;
import dev.landed.job.Job;
import dev.landed.job.JobConfig;
import dev.landed.poll.PollSettings;
import dev.landed.snowflake.SnowflakeSettings;
import dev.landed.store.StoreSettings;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A whole, valid configuration. A feature sees only its own part of it, such as a {@link JobConfig}.
 *
 * @param kafka producer properties, any of which may be a password
 * @param heartbeat the URL that a leader calls while it works
 */
public record Config(
        SnowflakeSettings snowflake,
        PollSettings poll,
        StoreSettings store,
        Map<String, Secret> kafka,
        HttpSettings http,
        @Nullable Secret heartbeat,
        List<Trigger> triggers,
        List<Subscriber> subscribers,
        List<Job> jobs,
        List<Team> teams)
        implements JobConfig {

    @Override
    public String account() {
        return snowflake.account();
    }

    @Override
    public List<String> frozenTeams() {
        return teams.isEmpty()
                ? List.of()
                : teams.stream().filter(Team::frozen).map(Team::prefix).toList();
    }

    /** These settings with the parts of {@code edited} that apply without a restart. */
    public Config reloaded(Config edited) {
        return new Config(
                snowflake,
                poll,
                store,
                kafka,
                http.withTokensOf(edited.http),
                edited.heartbeat,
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

    public Optional<Team> teamOf(String name) {
        return teams.stream().filter(team -> team.owns(name)).findFirst();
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
