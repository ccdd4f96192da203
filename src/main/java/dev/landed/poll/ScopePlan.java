package dev.landed.poll;

import dev.landed.snowflake.Scope;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TablePattern;
import dev.landed.trigger.Trigger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Chooses how widely each statement reads. */
public final class ScopePlan {
    private static final int MOST_DATABASES = 2;

    private ScopePlan() {}

    /** The scopes that serve these triggers. No table is in two of them. */
    public static List<Scope> of(List<Trigger> triggers, PollSettings.Level level) {
        Set<TablePattern> wanted = new HashSet<>();
        for (Trigger trigger : triggers) {
            wanted.addAll(trigger.each());
            trigger.inputs().stream()
                    .filter(input -> input.signal() == Signal.REFRESH)
                    .forEach(input -> wanted.add(TablePattern.exactly(input.name())));
        }
        if (wanted.isEmpty()) {
            return List.of();
        }
        Scope account = new Scope(null, null, wanted);
        List<Scope> databases = account.databases();
        if (level == PollSettings.Level.ACCOUNT
                || (level == PollSettings.Level.AUTO && databases.size() > MOST_DATABASES)) {
            return List.of(account);
        }
        return databases.stream()
                .flatMap(database -> narrowed(database, level).stream())
                .toList();
    }

    private static List<Scope> narrowed(Scope database, PollSettings.Level level) {
        return database.schemas()
                .filter(schemas ->
                        level == PollSettings.Level.SCHEMA || (level == PollSettings.Level.AUTO && schemas.size() == 1))
                .orElse(List.of(database));
    }
}
