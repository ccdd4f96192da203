package dev.landed.simulator;

import dev.landed.simulator.Lexer.Kind;
import dev.landed.simulator.Lexer.Token;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query over tables' rows. Under the account's lock it finds the version of each table that the query names, and
 * puts the text into H2's dialect. H2 does the rest, without the lock.
 */
final class RowQuery {
    private static final int DEEPEST_VIEW = 20;

    /** Functions that H2 has under another spelling, with their opening parenthesis. */
    private static final Map<String, String> RESPELT =
            Map.of("COUNT_IF", "COUNT(*) FILTER (WHERE ", "IFF", "CASEWHEN(");

    /** Each mention of a table gets a schema of its own, since each may be of another time. */
    private record Mention(String schema, String table, Rows rows) {}

    private final Query query;
    private final TokenStream sql;
    private final List<Mention> mentions = new ArrayList<>();
    private final Set<Relation> tables = new LinkedHashSet<>();
    private final StringBuilder text = new StringBuilder();
    private final List<HashAgg> hashes = new ArrayList<>();

    /** Where in the text each token's translation starts. */
    private final Map<Integer, Integer> offsets = new HashMap<>();

    RowQuery(Query query) {
        this.query = query;
        this.sql = query.sql;
        while (!sql.is(Kind.END) && !sql.sees(0, ";")) {
            translateNext();
        }
        offsets.put(sql.mark(), text.length());
        if (sql.accept(";") && !sql.is(Kind.END)) {
            throw new SnowflakeError(
                    8, "0A000", "Actual statement count 2 did not match the desired statement count 1.");
        }
    }

    /** With {@code compileOnly} the result has no rows, and no warehouse is needed. */
    Result run(boolean compileOnly) {
        try (RowEngine engine = RowEngine.open()) {
            mentions.forEach(mention -> engine.load(mention.schema(), mention.table(), mention.rows()));
            String translated = text.toString();
            for (HashAgg hash : hashes) {
                String from = text.substring(offset(hash.from()), offset(hash.end()));
                translated = translated.replace(hash.placeholder(), hash.translated(engine, from));
            }
            translated = BooleanTexts.cast(
                    translated, mentions.stream().map(Mention::rows).toList());
            List<Column> columns = engine.describe(translated);
            if (compileOnly) {
                return new Result(columns, List.of());
            }
            query.model.timeline.run(query::useWarehouse);
            return engine.select(translated);
        }
    }

    /** A table's contents, if the role may read them. */
    static Rows presentRows(Query query, List<String> name) {
        Relation table = query.relation(name);
        requireSelect(query, table);
        return behindViews(query, table).contents.current().orElseThrow(() -> noRows(table));
    }

    Set<Relation> tables() {
        return tables;
    }

    private int offset(int token) {
        return offsets.getOrDefault(token, text.length());
    }

    private void translateNext() {
        text.append(sql.followsAGap() ? " " : "");
        offsets.put(sql.mark(), text.length());
        boolean tableFollows = sql.sees(0, "FROM") || sql.sees(0, "JOIN");
        if (tableFollows || sql.sees(0, ",")) {
            text.append(sql.next().text()).append(' ');
            table(tableFollows);
        } else if (sql.sees(0, "CURRENT_TIMESTAMP") || sql.sees(0, "CURRENT_DATE")) {
            String type = sql.next().text().equals("CURRENT_DATE") ? "DATE" : "TIMESTAMP_TZ";
            sql.accept("(", ")");
            text.append("CAST(TIMESTAMP WITH TIME ZONE '%s' AS %s)".formatted(query.model.commits.read(), type));
        } else if (sql.accept("HASH_AGG", "(")) {
            HashAgg hash = HashAgg.read(sql, this::argument);
            hashes.add(hash);
            text.append(hash.placeholder());
        } else if (sql.accept("DATE_PART", "(")) {
            datePart();
        } else if (sql.sees(0, "TO_TIMESTAMP_NTZ") || sql.sees(0, "TO_TIMESTAMP_LTZ")) {
            Object time = Expressions.constant(query);
            text.append(time instanceof Instant ? "TIMESTAMP WITH TIME ZONE '" : "TIMESTAMP '")
                    .append(
                            time instanceof LocalDateTime local
                                    ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local)
                                    : time)
                    .append("'");
        } else {
            Token token = sql.next();
            String respelt = token.kind() == Kind.WORD ? RESPELT.get(token.text()) : null;
            text.append(respelt != null && sql.accept("(") ? respelt : written(token));
        }
    }

    private void datePart() {
        String part = sql.take(sql.is(Kind.STRING) ? Kind.STRING : Kind.WORD).toUpperCase(Locale.ROOT);
        sql.expect(",");
        String time = argument();
        sql.expect(")");
        text.append("CAST(FLOOR(EXTRACT(%s FROM %s)) AS BIGINT)"
                .formatted(part.matches("EPOCH_SECONDS?") ? "EPOCH" : part, time));
    }

    /** Translates one argument of a call, and hands it over in place of adding it to the text. */
    private String argument() {
        int start = text.length();
        while (!sql.sees(0, ",") && !sql.sees(0, ")")) {
            translateBalanced();
        }
        String argument = text.substring(start);
        text.setLength(start);
        return argument;
    }

    private void translateBalanced() {
        if (sql.is(Kind.END)) {
            throw sql.unexpected();
        }
        boolean opens = sql.sees(0, "(")
                || (sql.sees(1, "(") && RESPELT.keySet().stream().anyMatch(name -> sql.sees(0, name)));
        translateNext();
        if (opens) {
            while (!sql.sees(0, ")")) {
                translateBalanced();
            }
            translateNext();
        }
    }

    private static String written(Token token) {
        return switch (token.kind()) {
            case STRING -> "'" + token.text().replace("'", "''") + "'";
            case QUOTED -> RowEngine.quoted(token.text());
            default -> token.text();
        };
    }

    /** Takes a table's name if one is next. A shorter name is left to H2 unless it finds a table: it may be a CTE's. */
    private void table(boolean expected) {
        int start = sql.mark();
        List<String> parts = sql.nameAhead();
        boolean isTable = parts.size() == 3 || (expected && !parts.isEmpty() && query.finds(parts));
        if (!isTable || sql.sees(0, "(")) {
            sql.reset(start);
            return;
        }
        Relation table = query.relation(parts);
        requireSelect(query, table);
        var mention = new Mention(
                "MENTION" + mentions.size(),
                RowEngine.quoted(table.name.table()),
                rowsOf(behindViews(query, table), pointInTime()));
        mentions.add(mention);
        tables.add(table);
        text.append(mention.schema()).append('.').append(mention.table());
    }

    private static void requireSelect(Query query, Relation table) {
        Set<String> held = query.model.roles.privileges(query.session.role(), table);
        if (!held.contains(Roles.SELECT) && !held.contains("OWNERSHIP")) {
            throw held.isEmpty() ? SnowflakeError.missing("Object", table.name) : SnowflakeError.of(3001);
        }
    }

    private @Nullable Instant pointInTime() {
        if (!sql.accept("AT", "(")) {
            return null;
        }
        sql.expect("TIMESTAMP", "=>");
        Object value = Expressions.constant(query);
        sql.expect(")");
        if (value == null) {
            throw SnowflakeError.invalidValue("The time of AT may not be NULL.");
        }
        return Values.timestamp(value, ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
    }

    /** A view has the rows of the first table that it is over. */
    private static Relation behindViews(Query query, Relation relation) {
        Relation table = relation;
        for (int depth = 0; depth < DEEPEST_VIEW && !table.sources.isEmpty(); depth++) {
            QualifiedName source = table.sources.get(0);
            table = query.model.catalog.find(source).orElseThrow(() -> SnowflakeError.missing("Object", source));
        }
        return table;
    }

    private Rows rowsOf(Relation table, @Nullable Instant time) {
        if (time != null) {
            requireReachable(table, time);
        }
        if (table.kind == Relation.Kind.DYNAMIC_TABLE && table.dataTimestamp == null) {
            throw new SnowflakeError(
                    2741,
                    "55000",
                    "Dynamic Table '" + table.name
                            + "' is not initialized. Please run a manual refresh or wait for a scheduled refresh before querying.");
        }
        Optional<Rows> rows = time == null
                ? table.contents.current()
                : table.contents.at(time, query.model.has(Quirk.TIME_TRAVEL_FOLLOWS_DATA_TIMESTAMP));
        return rows.map(all -> table.rowsHidden ? all.emptied() : all).orElseThrow(() -> noRows(table));
    }

    private static SnowflakeError noRows(Relation table) {
        return SnowflakeError.unsupported("reading " + table.name + ", which the simulator was given no rows for");
    }

    private void requireReachable(Relation table, Instant time) {
        Instant now = query.model.commits.read();
        if (time.isAfter(now)) {
            throw new SnowflakeError(
                    708, "02000", "Future data is not yet available for table " + table.name.table() + ".");
        }
        if (!table.contents.reaches(time, now)) {
            throw new SnowflakeError(
                    707,
                    "02000",
                    "Time travel data is not available for table " + table.name.table()
                            + ". The requested time is either beyond the allowed time travel period or before the object creation time.");
        }
    }
}
