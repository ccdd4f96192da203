package dev.landed.alert;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Words;
import dev.landed.cause.StoredCauses;
import dev.landed.config.Config;
import dev.landed.config.Team;
import dev.landed.event.AlertData;
import dev.landed.event.EventData;
import dev.landed.event.HealthData;
import dev.landed.event.StoredEvent;
import dev.landed.job.Job;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.TableName;
import dev.landed.stage.WatchList;
import dev.landed.store.Tx;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An alert of a subject, a table or a scope, in the terms that a group's message needs.
 *
 * @param noun {@code subject}, {@code table} or {@code scope}
 * @param kin what alerts with no cause must share, besides their problem, to be told together
 */
record OpenAlert(
        StoredEvent opening,
        String noun,
        String problem,
        String kin,
        String headline,
        String detail,
        List<String> holdsUp,
        @Nullable String nextStep,
        @Nullable RootCause cause,
        @Nullable String url) {
    private static final String SUBJECT = "subject";

    /** What an opening event says. An incident outlasts edits, so it also concerns the triggers that read its table now. */
    static EventData dataOf(StoredEvent opening, WatchList watchList) {
        EventData data = opening.event().data();
        return (data instanceof HealthData health && health.table() != null)
                ? health.alsoOf(watchList.triggersOf(health.table()))
                : data;
    }

    static OpenAlert of(StoredEvent opening, EventData data, Tx tx, Config config) {
        if (data instanceof AlertData alert) {
            return new OpenAlert(
                    opening,
                    SUBJECT,
                    alert.inAWord(),
                    requireNonNullElse(
                            alert.job(),
                            "of "
                                    + config.teamOf(alert.trigger())
                                            .filter(team -> team.fault().isPresent())
                                            .map(Team::prefix)
                                            .orElse(alert.trigger())),
                    alert.headline(),
                    alert.detail(),
                    alert.holdsUp(),
                    alert.nextStep(),
                    alert.cause(),
                    alert.url());
        }
        HealthData health = (HealthData) data;
        TableName table = health.table();
        // The cause may have been found after the event was made, as when the first subscriber to alerts is added.
        RootCause cause = health.cause() == null
                        && table != null
                        && config.findsCauses()
                        && health.problem().hasRootCause()
                ? new StoredCauses(tx).of(List.of(table)).get(table)
                : health.cause();
        Stream<String> jobs = health.triggers().stream()
                .flatMap(trigger -> config.jobsOf(trigger).stream())
                .map(Job::name);
        return new OpenAlert(
                opening,
                table == null ? "scope" : "table",
                health.inAWord(),
                "",
                health.headline(),
                health.detail(),
                Stream.concat(health.triggers().stream(), jobs).toList(),
                cause == null ? AlertAdvice.nextStep(health) : cause.nextStep(),
                cause,
                health.url());
    }

    boolean ofSubject() {
        return noun.equals(SUBJECT);
    }

    /** Its sentence, standing for this many alerts. That of a table or a scope does not name it. */
    String sentence(int alike) {
        String name = opening.event().subject().replaceFirst("^tables/", "");
        String others = alike == 1 ? "" : ", and " + Words.count(alike - 1, "more " + noun) + " like it";
        return ofSubject() ? detail : name + others + ": " + detail;
    }

    String root() {
        return cause == null ? "" : cause.table();
    }

    /** Equal for the alerts that belong in one message. */
    List<String> likeness() {
        return cause == null ? List.of(problem, kin) : List.of(cause.table());
    }
}
