package dev.landed.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.landed.event.RunKey;
import dev.landed.snowflake.TableState;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import dev.landed.trigger.CursorFormat;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;

/** When each subject's rows were last looked at for {@code late-rows}, and under which definition. */
public final class LateLooks {
    private final Handle handle;

    /**
     * One look.
     *
     * @param at when its round began. Every change from before then has been dealt with
     * @param versions a hash of the versions of the subject's {@code tables}, or empty if a later look was left unfinished
     */
    record Look(String definition, Instant at, String versions) {
        static Look of(Subject subject, Function<Input, TableState> readings, Instant at) {
            List<String> versions = subject.inputs().stream()
                    .filter(Input::fires)
                    .map(input -> readings.apply(input) instanceof TableState.Filled table
                            ? CursorFormat.write(table.version())
                            : "")
                    .toList();
            return new Look(
                    requireNonNull(subject.trigger().quality().lateRows()).definition(subject),
                    at,
                    RunKey.hash(versions));
        }

        Look withMoreToDo() {
            return new Look(definition, at, "");
        }

        boolean hasMoreToDo() {
            return versions.isEmpty();
        }
    }

    public LateLooks(Tx tx) {
        handle = tx.handle();
    }

    Optional<Look> of(String subject) {
        return Optional.ofNullable(of(List.of(subject)).get(subject));
    }

    Map<String, Look> of(Collection<String> subjects) {
        return Sql.byKeys(
                        handle,
                        "SELECT * FROM late_looks WHERE subject IN (<keys>)",
                        subjects,
                        (row, context) -> Map.entry(
                                row.getString("subject"),
                                new Look(
                                        row.getString("definition"),
                                        Sql.time(row, "looked_at"),
                                        row.getString("versions"))))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    void save(String subject, Look look) {
        handle.execute("""
    INSERT INTO late_looks (subject, definition, looked_at, versions) VALUES (?, ?, ?, ?)
    ON CONFLICT (subject) DO UPDATE SET definition = excluded.definition, looked_at = excluded.looked_at, versions = excluded.versions
    """, subject, look.definition(), look.at().toEpochMilli(), look.versions());
    }

    /** So that turning {@code late-rows} on again takes a new baseline. */
    public void forget(Predicate<String> subjects) {
        Sql.batch(
                handle,
                "DELETE FROM late_looks WHERE subject = ?",
                handle.select("SELECT subject FROM late_looks").mapTo(String.class).list().stream()
                        .filter(subjects)
                        .toList(),
                Sql::row);
    }
}
