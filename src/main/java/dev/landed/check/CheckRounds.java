package dev.landed.check;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.landed.base.json.DataJson;
import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import dev.landed.trigger.CursorFormat;
import dev.landed.trigger.Intervals;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Each subject's latest round of checks. A damaged row counts as none, so the checks run again. */
public final class CheckRounds {
    public static final StoredRow<Map.Entry<String, CheckRound>> ROW = new StoredRow<>(
            "check_rounds",
            "subject",
            row -> Map.entry(row.getString("subject"), round(row)),
            "DELETE FROM check_rounds");

    private final Tx tx;
    private final Handle handle;

    public CheckRounds(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    public Optional<CheckRound> of(String subject) {
        return Optional.ofNullable(of(List.of(subject)).get(subject));
    }

    public Map<String, CheckRound> of(Collection<String> subjects) {
        return ROW.byKeys(tx, "SELECT * FROM check_rounds WHERE subject IN (<keys>)", subjects).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public List<String> subjects() {
        return handle.select("SELECT subject FROM check_rounds ORDER BY started_at, subject")
                .mapTo(String.class)
                .list();
    }

    public void save(Map<String, CheckRound> rounds) {
        Sql.batch(handle, """
                INSERT INTO check_rounds (subject, phase, origin, definition, versions, started_at, as_of, ended_at, results, errors, cause, fingerprints)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (subject) DO UPDATE SET phase = excluded.phase, origin = excluded.origin,
                    definition = excluded.definition, versions = excluded.versions, started_at = excluded.started_at,
                    as_of = excluded.as_of, ended_at = excluded.ended_at, results = excluded.results,
                    errors = excluded.errors, cause = excluded.cause,
                    fingerprints = excluded.fingerprints
                """, rounds.entrySet(), entry -> {
            CheckRound round = entry.getValue();
            return Sql.row(
                    entry.getKey(),
                    Words.of(round.phase()),
                    Words.of(round.origin()),
                    round.definition(),
                    CursorFormat.writeTables(round.tables()),
                    round.startedAt().toEpochMilli(),
                    Sql.millis(round.asOf()),
                    Sql.millis(round.endedAt()),
                    write(round.results()),
                    round.errors(),
                    round.cause(),
                    write(round.fingerprints()));
        });
    }

    public void remove(Collection<String> subjects) {
        Sql.batch(handle, "DELETE FROM check_rounds WHERE subject = ?", subjects, Sql::row);
    }

    private static CheckRound round(ResultSet row) throws SQLException {
        return new CheckRound(
                Words.parse(CheckRound.Phase.class, row.getString("phase")),
                Words.parse(CheckRound.Origin.class, row.getString("origin")),
                row.getString("definition"),
                CursorFormat.readTables(Sql.json(row, "versions")),
                Sql.time(row, "started_at"),
                Sql.timeOrNull(row, "as_of"),
                Sql.timeOrNull(row, "ended_at"),
                Sql.json(row, "results").valueStream().map(CheckRounds::result).toList(),
                row.getInt("errors"),
                row.getString("cause"),
                row.getString("fingerprints") == null ? null : fingerprints(Sql.json(row, "fingerprints")));
    }

    private static String write(List<CheckResult> results) {
        ArrayNode array = DataJson.MAPPER.createArrayNode();
        results.forEach(result -> array.addObject()
                .put("name", result.name())
                .put("outcome", Words.of(result.outcome()))
                .put("failures", result.failures())
                .put("cause", result.cause()));
        return array.toString();
    }

    private static CheckResult result(JsonNode node) {
        return new CheckResult(
                node.get("name").asText(),
                Words.parse(CheckResult.Verdict.class, node.get("outcome").asText()),
                CursorFormat.count(node.get("failures")),
                node.get("cause").textValue());
    }

    private static @Nullable String write(@Nullable Map<Instant, Intervals.Fingerprint> fingerprints) {
        if (fingerprints == null) {
            return null;
        }
        ArrayNode array = DataJson.MAPPER.createArrayNode();
        fingerprints.forEach((end, rows) ->
                array.addArray().add(end.toEpochMilli()).add(rows.count()).add(rows.hash()));
        return array.toString();
    }

    private static Map<Instant, Intervals.Fingerprint> fingerprints(JsonNode all) {
        return all.valueStream()
                .collect(toMap(
                        one -> Instant.ofEpochMilli(one.get(0).asLong()),
                        one -> new Intervals.Fingerprint(
                                one.get(1).asLong(), one.get(2).asText())));
    }
}
