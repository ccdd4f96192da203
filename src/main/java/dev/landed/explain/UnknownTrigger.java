package dev.landed.explain;

import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.config.Config;
import dev.landed.poll.StoredTables;
import dev.landed.snowflake.TableName;
import dev.landed.stage.WatchedTable;
import dev.landed.store.Tx;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Optional;

/** Says what a name is, when someone in a hurry has given it for a trigger's. */
public final class UnknownTrigger {
    private UnknownTrigger() {}

    public static Refusal noTrigger(Tx tx, Config config, String name) {
        config.refuseIfFrozen(name);
        return whatItIs(tx, config, name)
                .map(hint -> new Refusal(Refusal.Kind.UNKNOWN, "There is no trigger named " + name + ". " + hint))
                .orElseGet(() -> Refusal.unknown(
                        "trigger",
                        name,
                        config.triggers().stream().map(Trigger::name).sorted().toList()));
    }

    private static Optional<String> whatItIs(Tx tx, Config config, String name) {
        if (config.subscribers().stream()
                .anyMatch(subscriber -> subscriber.name().equals(name))) {
            return Optional.of("It is a subscriber, and landed status lists it.");
        }
        if (config.job(name).isPresent()) {
            return Optional.of("It is a job: landed runs --job " + name);
        }
        if (name.matches("[rhaj]-[0-9a-f]{32}")) {
            return Optional.of("It is an event's id: landed events --id " + name);
        }
        if (name.indexOf('/') > 0) {
            return Optional.of("That is a subject, whose trigger is " + Subject.triggerOf(name) + ".");
        }
        List<String> tables = new StoredTables(tx)
                .keys().stream()
                        .map(WatchedTable::table)
                        .filter(table -> table.table().equalsIgnoreCase(name))
                        .map(TableName::toString)
                        .distinct()
                        .sorted()
                        .toList();
        return tables.isEmpty()
                ? Optional.empty()
                : Optional.of("For a table, give its whole name: " + Phrases.list(tables));
    }
}
