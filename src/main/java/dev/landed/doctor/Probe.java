package dev.landed.doctor;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.config.Config;
import dev.landed.poll.ScopePlan;
import dev.landed.snowflake.Inspection;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Scope;
import dev.landed.snowflake.SnowflakeSettings;
import dev.landed.snowflake.SucceededRefresh;
import dev.landed.snowflake.TableDescription;
import dev.landed.snowflake.TableName;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Watches a few of the account's tables for a while, to settle what Snowflake's documentation leaves open. It works in
 * a session that asks for no warehouse, and uses the configured one only if refresh history needs it.
 */
public final class Probe {
    private static final int MOST_TABLES = 10;
    private static final int MOST_SCHEMAS = 3;
    private static final Duration LONGEST_STEP = Duration.ofSeconds(5);
    private static final String SHOW_WAREHOUSE = "show-needs-warehouse";
    private static final String REFUSED = "It was refused in a session without one.";
    private static final String FINISHED = "finished";

    private final Config config;
    private final InstantSource clock;
    private final Sleeper sleeper;
    private final List<Answer> answers = new ArrayList<>();
    private final Map<TableName, Trace> traces = new HashMap<>();
    private final Map<TableName, Instant> firstSeen = new HashMap<>();

    /** Why a session that asked for no warehouse may have one all the same. */
    private @Nullable String whyWarehouseUnknown;

    /** Waits between looks. Tests move a clock instead. */
    public interface Sleeper {
        void sleep(Duration length) throws InterruptedException;
    }

    private interface Attempt {
        /** Returns whether it got as far as reading something. */
        boolean run() throws ReadFailure;
    }

    private Probe(Config config, InstantSource clock, Sleeper sleeper) {
        this.config = config;
        this.clock = clock;
        this.sleeper = sleeper;
    }

    /** Tells {@code notice} first what the probe may cost. */
    public static List<Answer> run(
            Config config, Duration length, InstantSource clock, Sleeper sleeper, Consumer<String> notice)
            throws InterruptedException {
        SnowflakeSettings settings = config.snowflake();
        String cost = settings.warehouse() == null
                ? ""
                : " This may wake the configured warehouse and keep it running until the end.";
        if (settings.reader() != null) {
            cost += " It may wake the reader's warehouse a few times.";
        }
        notice.accept("Probing for " + Durations.format(length) + "."
                + (cost.isEmpty() ? " No warehouse is configured, and the probe wakes none." : cost));
        Probe probe = new Probe(config, clock, sleeper);
        try (JdbcAccount bare = new JdbcAccount(withoutWarehouse(settings));
                JdbcAccount configured = new JdbcAccount(settings)) {
            probe.ask(bare, configured, length);
        } catch (ReadFailure failure) {
            probe.answers.add(stoppedBy(failure));
        }
        return probe.answers;
    }

    public static boolean finished(List<Answer> answers) {
        return answers.stream().noneMatch(answer -> answer.question().equals(FINISHED));
    }

    private static @Nullable String whyWarehouseUnknown(Inspection snowflake) {
        try {
            return snowflake.identity().warehouse() == null
                    ? null
                    : "The user's default warehouse attaches itself to every session.";
        } catch (ReadFailure failure) {
            return "CURRENT_WAREHOUSE() failed with error " + failure.code() + ", so the session may have a warehouse.";
        }
    }

    private void ask(JdbcAccount bare, JdbcAccount configured, Duration length)
            throws ReadFailure, InterruptedException {
        bare.inspection().logIn();
        whyWarehouseUnknown = whyWarehouseUnknown(bare.inspection());
        List<TableDescription> tables = new ArrayList<>();
        try {
            for (Scope scope : ScopePlan.of(config.triggers(), config.poll().scope())) {
                tables.addAll(bare.inspection().describe(scope));
            }
        } catch (ReadFailure failure) {
            if (failure.kind() == ReadFailure.Kind.WAREHOUSE) {
                answers.add(Answer.of(SHOW_WAREHOUSE, true, REFUSED));
            }
            throw failure;
        }
        choose(tables);
        if (traces.isEmpty()) {
            answers.add(Answer.of(
                    FINISHED,
                    false,
                    "No dynamic table in the watched scopes is visible, has refreshed and is not suspended."));
            return;
        }
        answers.add(Vocabulary.columns(tables.get(0)));
        answers.add(Vocabulary.words(tables));
        askWithoutWarehouse(SHOW_WAREHOUSE, () -> true);
        Answer tokens = askWithoutWarehouse(
                "token-needs-warehouse",
                () -> !bare.commitTokens(traces.keySet()).isEmpty());
        Answer history = askWithoutWarehouse(
                "history-needs-warehouse",
                () -> !bare.inspection().successes(justBeforeFirstSeen()).isEmpty());

        JdbcAccount fallback = config.snowflake().warehouse() == null ? null : configured;
        JdbcAccount historySession = history.verdict() == Answer.Verdict.NO ? bare : fallback;
        TimeTravelProbe timeTravel = new TimeTravelProbe(config.snowflake().reader() == null ? null : configured);
        watch(bare, tokens.verdict() == Answer.Verdict.NO ? bare : fallback, historySession, timeTravel, length);
        answers.addAll(new Traces(traces.values(), historySession != null, clock.instant()).answers());
        answers.add(timeTravel.answer());
    }

    /** The tables that refresh most often, from few enough schemas that each look is cheap. */
    private void choose(List<TableDescription> tables) {
        Set<Scope> schemas = new HashSet<>();
        List<ListedTable> candidates = tables.stream()
                .map(TableDescription::observation)
                .filter(table -> table.dataTimestamp().isPresent() && !table.suspended())
                .sorted(Comparator.comparing(
                        table -> requireNonNullElse(table.targetLag(), ChronoUnit.FOREVER.getDuration())))
                .toList();
        for (ListedTable table : candidates) {
            Scope schema = schemaOf(table.name());
            if (traces.size() < MOST_TABLES && (schemas.size() < MOST_SCHEMAS || schemas.contains(schema))) {
                schemas.add(schema);
                traces.put(table.name(), new Trace(clock.instant(), table.targetLag()));
                firstSeen.put(table.name(), table.dataTimestamp().orElseThrow());
            }
        }
    }

    /** From here on the history must have a row, so that an empty answer is not taken for one that worked. */
    private Map<TableName, Instant> justBeforeFirstSeen() {
        return firstSeen.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, seen -> seen.getValue().minus(Duration.ofHours(1))));
    }

    private Answer askWithoutWarehouse(String question, Attempt attempt) throws ReadFailure {
        Answer answer;
        try {
            if (whyWarehouseUnknown != null) {
                answer = Answer.unknown(question, whyWarehouseUnknown);
            } else if (attempt.run()) {
                answer = Answer.of(question, false, "It answered in a session without one.");
            } else {
                answer = Answer.unknown(question, "The role may not read it.");
            }
        } catch (ReadFailure failure) {
            answer = switch (failure.kind()) {
                case WAREHOUSE -> Answer.of(question, true, REFUSED);
                case STATEMENT -> Answer.unknown(question, "It failed with error " + failure.code() + ".");
                default -> throw failure;
            };
        }
        answers.add(answer);
        return answer;
    }

    private void watch(
            JdbcAccount showSession,
            @Nullable JdbcAccount tokens,
            @Nullable JdbcAccount historySession,
            TimeTravelProbe timeTravel,
            Duration length)
            throws ReadFailure, InterruptedException {
        Set<Scope> schemas = traces.keySet().stream().map(Probe::schemaOf).collect(toSet());
        Duration step = Collections.min(List.of(LONGEST_STEP, length.dividedBy(10)));
        Instant end = clock.instant().plus(length);
        while (clock.instant().isBefore(end)) {
            // In this order, a write that moved a token is in SHOW, and a refresh in SHOW is due in the history.
            if (tokens != null) {
                tokens.commitTokens(traces.keySet())
                        .forEach(table -> trace(table.name()).ifPresent(trace -> trace.sawToken(table.reading())));
            }
            for (Scope schema : schemas) {
                for (ListedTable table : showSession.dynamicTables(schema)) {
                    if (traces.containsKey(table.name())) {
                        timeTravel.saw(table);
                    }
                    trace(table.name())
                            .ifPresent(trace ->
                                    table.dataTimestamp().ifPresent(time -> trace.sawInShow(time, clock.instant())));
                }
            }
            if (historySession != null) {
                Map<TableName, List<SucceededRefresh>> history =
                        historySession.inspection().successes(firstSeen);
                traces.forEach(
                        (table, trace) -> trace.sawHistory(history.getOrDefault(table, List.of()), clock.instant()));
            }
            sleeper.sleep(step);
        }
    }

    private Optional<Trace> trace(TableName table) {
        return Optional.ofNullable(traces.get(table));
    }

    /** A failure's own words may name the user, the host or a table. Those about a reply's shape name only columns. */
    private static Answer stoppedBy(ReadFailure failure) {
        if (failure.kind() == ReadFailure.Kind.REPLY) {
            return Answer.of(FINISHED, false, failure.getMessage().replaceFirst("\\. .*", "."));
        }
        return Answer.of(
                FINISHED,
                false,
                "A read failed (%s, code %d). Run doctor without --probe for the cause."
                        .formatted(Words.of(failure.kind()), failure.code()));
    }

    private static Scope schemaOf(TableName table) {
        return new Scope(table.database(), table.schema(), Set.of());
    }

    private static SnowflakeSettings withoutWarehouse(SnowflakeSettings all) {
        return new SnowflakeSettings(
                all.account(),
                all.user(),
                all.privateKey(),
                all.passphrase(),
                all.token(),
                all.role(),
                null,
                all.url(),
                all.timeout(),
                all.errorText(),
                all.properties(),
                null);
    }
}
