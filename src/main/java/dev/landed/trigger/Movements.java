package dev.landed.trigger;

import dev.landed.snowflake.TableState;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The stored {@link Movement} of some subjects, in one transaction. A restart must neither cut a wait short nor begin it anew. */
public final class Movements {

    private final Tx tx;
    private final Map<String, Movement> known = new HashMap<>();
    private final Map<String, Movement> changed = new HashMap<>();

    public Movements(Tx tx, List<Subject> subjects) {
        this.tx = tx;
        Sql.byKeys(
                        tx.handle(),
                        "SELECT * FROM movements WHERE subject IN (<keys>)",
                        subjects.stream()
                                .filter(subject -> subject.trigger().policy().settle() != null)
                                .map(Subject::name)
                                .toList(),
                        (row, context) -> Map.entry(
                                row.getString("subject"),
                                new Movement(
                                        row.getString("versions"),
                                        Sql.time(row, "first_at"),
                                        Sql.time(row, "last_at"))))
                .forEach(row -> known.put(row.getKey(), row.getValue()));
    }

    public void note(Subject subject, Function<Input, TableState> readings, Instant now) {
        Movement movement = Movement.after(known.get(subject.name()), subject, readings, now);
        if (movement != null && !movement.equals(known.put(subject.name(), movement))) {
            changed.put(subject.name(), movement);
        }
    }

    /** Empty without {@code settle}. */
    public Optional<Instant> settlesAt(Subject subject, Cursor cursor) {
        return Optional.ofNullable(subject.trigger().policy().settle())
                .flatMap(settle -> Optional.ofNullable(known.get(subject.name()))
                        .map(movement -> movement.settlesAt(settle, cursor)));
    }

    public void save() {
        Sql.batch(
                tx.handle(),
                """
                INSERT INTO movements (subject, versions, first_at, last_at) VALUES (?, ?, ?, ?)
                ON CONFLICT (subject) DO UPDATE SET versions = excluded.versions, first_at = excluded.first_at, last_at = excluded.last_at
                """,
                changed.entrySet(),
                one -> Sql.row(
                        one.getKey(),
                        one.getValue().versions(),
                        one.getValue().first().toEpochMilli(),
                        one.getValue().last().toEpochMilli()));
    }
}
