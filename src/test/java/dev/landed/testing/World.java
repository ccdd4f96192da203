package dev.landed.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.delivery.Connections;
import dev.landed.delivery.DeliveryWiring;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Dispatcher;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import dev.landed.explain.Explanation;
import dev.landed.explain.Explanations;
import dev.landed.explain.IntervalPage;
import dev.landed.explain.Overview;
import dev.landed.explain.ProblemReport;
import dev.landed.explain.Status;
import dev.landed.job.Claims;
import dev.landed.job.JobRunner;
import dev.landed.job.Launcher;
import dev.landed.job.Orchestrator;
import dev.landed.job.Reports;
import dev.landed.job.RunActions;
import dev.landed.job.RunReport;
import dev.landed.job.RunSearch;
import dev.landed.job.RunState;
import dev.landed.job.RunWiring;
import dev.landed.operator.Actions;
import dev.landed.operator.BackfillRequests;
import dev.landed.operator.Dismissals;
import dev.landed.operator.FireReport;
import dev.landed.operator.Fires;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.retention.Retention;
import dev.landed.simulator.Simulator;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Store;
import dev.landed.store.Term;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.State;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import dev.landed.watch.Watcher;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The daemon without its threads: the real watcher, store and dispatcher, stepped by hand on a manual clock. It reads
 * the simulator through the real driver, and delivers through the real transports, one attempt at a time.
 */
public final class World implements AutoCloseable {
    public static final Instant START = Instant.parse("2026-05-07T09:00:00Z");
    public static final Duration INTERVAL = Duration.ofSeconds(15);

    private static final ObjectMapper JSON = new ObjectMapper();

    public final ManualClock clock = new ManualClock(START);

    /** How far Snowflake's clock is from the daemon's. */
    public volatile Duration snowflakeAhead = Duration.ZERO;

    /** While this is set, a call that begins never ends. */
    public boolean callsHang;

    public final Simulator snowflake = Simulator.start(() -> clock.instant().plus(this.snowflakeAhead));

    /** A test may put its own in the place of the real launchers, before the start. */
    public Function<Orchestrator, Launcher> launchers = orchestrator -> orchestrator.launcher(clock);

    /** Unless a test sets this, a stage that throws fails it. */
    public boolean stagesMayFail;

    private final Path directory;
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final Random random = new Random(1);
    private ConfigFile file;
    private Config config;
    private Store store;
    private Term term;
    private JdbcAccount account;
    private Watcher watcher;
    private Dispatcher dispatcher;
    private Retention retention;
    private JobRunner jobs;
    private boolean woken;
    private boolean callsMayLinger;

    public World(Path directory) {
        this.directory = directory;
    }

    /** That time on the first day, as {@code 09:50} or {@code 09:50:30}. */
    public static Instant at(String time) {
        return START.atZone(ZoneOffset.UTC).with(LocalTime.parse(time)).toInstant();
    }

    /**
     * Starts on a configuration, or edits the one in force, and does what is due. Unless the text has its own, it gets
     * a {@code snowflake} section (with a warehouse if it says {@code fire-on: change}), fixed polling, and a {@code
     * stdout} subscriber to every event.
     */
    public World configure(String yaml) {
        String warehouse = yaml.contains("fire-on: change") || yaml.contains("# warehouse") ? ", warehouse: XS" : "";
        String reader = yaml.contains("checks:") || yaml.contains("late-rows:")
                ? ", reader: {user: READER, role: READER, warehouse: CHECKS}"
                : "";
        String defaults = Stream.of(
                        "snowflake: {account: acme, user: LANDED, token: x, url: '" + snowflake.url() + "'" + warehouse
                                + reader + "}",
                        "poll: {mode: fixed}",
                        "subscribers: {console: {stdout: {}, events: [landed, health]}}")
                .filter(section -> yaml.lines().noneMatch(line -> line.startsWith(section.split(" ", 2)[0])))
                .collect(joining("\n"));
        try {
            file = ConfigFile.open(
                    Files.writeString(directory.resolve("landed.yaml"), yaml + "\n" + defaults), Map.of());
            config = file.config();
        } catch (IOException | InvalidConfig e) {
            throw new AssertionError(e.getMessage(), e);
        }
        return store == null ? restart() : settle();
    }

    /** Writes a file beside the configuration. A world that has started takes it up as an edit. */
    public World write(String name, String text) {
        try {
            Files.createDirectories(directory.resolve(name).getParent());
            Files.writeString(directory.resolve(name), text);
            if (file == null) {
                return this;
            }
            // An edit counts at the second look.
            file.reloadIfChanged();
            file.reloadIfChanged();
            config = file.config();
        } catch (IOException | InvalidConfig e) {
            throw new AssertionError(e.getMessage(), e);
        }
        return settle();
    }

    /** Restarts as a new process would, which remembers no last good version of a file. */
    public World restartFromFiles() {
        try {
            file = ConfigFile.open(directory.resolve("landed.yaml"), Map.of());
        } catch (InvalidConfig e) {
            throw new AssertionError(e.getMessage(), e);
        }
        config = file.config();
        return restart();
    }

    /** Forgets all that is not in the store, as a crash would, and starts again. */
    public World restart() {
        stop();
        store = Store.open(config.store(), config.snowflake().account(), clock);
        if (config.store().sqliteFile().isEmpty()) {
            // PostgreSQL times the lease by its own clock.
            sql("UPDATE lease SET ends_at = 0");
        }
        term = Term.begin(store, "world").orElseThrow();
        account = new JdbcAccount(config.snowflake(), clock);
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        Executor calls = call -> {
            if (callsHang) {
                return;
            }
            if (callsMayLinger) {
                runUntilItLingers(call);
            } else {
                call.run();
            }
            woken = true;
        };
        watcher = new Watcher(term, this::config, new WatchWiring(account, calls, clock, random, meters));
        dispatcher = new Dispatcher(
                term, this::config, new DeliveryWiring(this::transport, clock, random, meters, () -> woken = true));
        jobs = new JobRunner(term, this::config, new RunWiring(launchers, calls, clock, random));
        store.onCommit(commit -> woken = true);
        retention = new Retention(term, config.store(), clock);
        return settle();
    }

    /** Crashes after this many steps of the watcher, in the middle of whatever it was doing, and starts again. */
    public World crashAfter(int steps) {
        for (int i = 0; i < steps; i++) {
            watcher.step();
        }
        return restart();
    }

    /**
     * Stops, and gives a configuration with which the packaged daemon goes on in {@link #directory}, in real time. So a
     * world that began in the past leaves that daemon a history of days.
     */
    public String handOver() {
        stop();
        store = null;
        clock.release();
        try {
            return Files.readString(directory.resolve("landed.yaml"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Does a worker job's next attempt, and returns its run. */
    public RunReport work(String job, RunState outcome, String message) {
        Claims.Claim claim = claims().claim(job, "gpu").orElseThrow();
        return reports().take(new Reports.Report(job, claim.event(), outcome, claim.key(), "gpu", true, message, ""));
    }

    /** Moves on by one poll interval, so that every scope is read once. */
    public World read() {
        return jump(INTERVAL);
    }

    /** Moves the clock in one leap, and then does what is due. */
    public World jump(Duration length) {
        clock.advance(length);
        return settle();
    }

    public World jumpTo(String time) {
        clock.set(at(time));
        return settle();
    }

    /** Lets time pass in steps of this size. */
    public World run(Duration length, Duration step) {
        for (long i = length.dividedBy(step); i > 0; i--) {
            jump(step);
        }
        return this;
    }

    /** From now on, a call whose statement the simulator runs slowly goes on in the background, as in the daemon. */
    public World letCallsLinger() {
        callsMayLinger = true;
        return this;
    }

    /** Steps, with the clock standing still, until calls in the background have brought this about. */
    public World until(BooleanSupplier condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30))
                .until(() -> {
                    settle();
                    return condition.getAsBoolean();
                });
        return this;
    }

    /** Steps until nothing more is due at the present time. */
    public World settle() {
        for (int steps = 0; steps < 10_000; steps++) {
            woken = false;
            Instant next =
                    Collections.min(List.of(watcher.step(), dispatcher.step(), jobs.step(), retention.step(config)));
            assertThat(watcher.failing() && !stagesMayFail)
                    .as("a stage failed, as the log shows")
                    .isFalse();
            if (!woken && next.isAfter(clock.instant())) {
                return this;
            }
        }
        throw new AssertionError("The daemon never came to rest");
    }

    /** Every event that the {@code stdout} subscribers have printed. */
    public List<JsonNode> events() {
        return stdout.toString(UTF_8).lines().map(World::json).toList();
    }

    public List<JsonNode> events(String subject) {
        return events().stream()
                .filter(event -> event.get("subject").asText().equals(subject))
                .toList();
    }

    /** The landed events alone. */
    public List<JsonNode> landed() {
        return events().stream()
                .filter(event -> event.get("type").asText().equals(Event.LANDED))
                .toList();
    }

    /** The text at a JSON pointer, in each landed event. */
    public List<String> landed(String pointer) {
        return landed().stream().map(event -> event.at(pointer).asText()).toList();
    }

    public SubjectState subjectState(String subject) {
        return requireNonNull(
                store.read(tx -> new Subjects(tx).of(List.of(subject))).get(subject), subject);
    }

    public State state(String subject) {
        return subjectState(subject).state();
    }

    public Explanations explanations() {
        return new Explanations(store, this::config, clock);
    }

    public Explanation why(String name) {
        return explanations().why(name);
    }

    /** What status lists. No thread renews a world's lease, so the lack of a leader is left out. */
    public List<ProblemReport> listed() {
        return status().problems().stream()
                .filter(problem -> problem.kind() != ProblemKind.NO_LEADER)
                .toList();
    }

    public Status status() {
        return new Overview(store, this::config, clock).status();
    }

    /** Changes the store behind the daemon's back. */
    public void sql(String statement) {
        try (Connection store = DriverManager.getConnection(config.store().url().reveal());
                Statement plain = store.createStatement()) {
            plain.execute(statement);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    public RunActions runActions() {
        return new RunActions(store, this::config, clock);
    }

    /** A job's runs, oldest first. */
    public List<RunReport> runs(String job) {
        List<RunReport> runs = new ArrayList<>(explanations()
                .runs(new RunSearch(job, null, null, null, null), 500)
                .runs());
        Collections.reverse(runs);
        return runs;
    }

    public Claims claims() {
        return new Claims(store, this::config, clock);
    }

    public Reports reports() {
        return new Reports(store, this::config, clock);
    }

    public Fires fires() {
        return new Fires(store, this::config, clock);
    }

    /** Asks for an event by hand, and lets the leader look. */
    public FireReport fire(String subject, boolean force) {
        long id = fires().request(subject, force, "oncall").id();
        jump(Duration.ofSeconds(1));
        return fires().report(id);
    }

    public int dismiss(String name, String job, IntervalRange range) {
        int dismissed = new Dismissals(store, this::config, clock).dismiss(name, job, range, "not needed", "oncall");
        settle();
        return dismissed;
    }

    public BackfillRequests.Plan backfill(String subject, String from, String through, boolean missing, String... to) {
        BackfillRequests.Plan plan = new BackfillRequests(store, this::config, clock)
                .request(subject, new IntervalRange(from, through), List.of(to), missing, false, "oncall");
        jump(Duration.ofSeconds(1));
        return plan;
    }

    public List<IntervalPage.Row> intervals(String subject) {
        return explanations().intervals(subject, null, IntervalRange.ALL).intervals();
    }

    /** The stored problems of a kind that are open. */
    public List<Problem> problems(ProblemKind kind) {
        return store.read(tx -> new Problems(tx).open(kind));
    }

    /** Whether the daemon's heartbeat would go on. */
    public boolean well() {
        return !watcher.failing() && term.canWrite();
    }

    public Term term() {
        return term;
    }

    public Path directory() {
        return directory;
    }

    public Actions actions() {
        return new Actions(store, this::config, clock);
    }

    /** The store of the present life. */
    public Store store() {
        return store;
    }

    public Config config() {
        return config;
    }

    @Override
    public void close() {
        stop();
        snowflake.close();
    }

    private void runUntilItLingers(Runnable call) {
        long lingering = snowflake.runningStatements();
        Thread thread = new Thread(call);
        thread.setDaemon(true);
        thread.start();
        await().pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .until(() -> !thread.isAlive() || snowflake.runningStatements() > lingering);
    }

    /** Ends the daemon. The next {@link #configure} starts it again. */
    public void stop() {
        if (store != null) {
            watcher.close();
            dispatcher.close();
            jobs.close();
            account.close();
            store.close();
            store = null;
        }
    }

    private Transport transport(Destination destination) {
        Transport real = destination.open(new Connections(config.kafka(), stdout, clock));
        return new Transport() {
            @Override
            public CompletableFuture<Outcome> send(Event event) {
                return CompletableFuture.completedFuture(real.send(event).join());
            }

            @Override
            public int concurrency() {
                return real.concurrency();
            }

            @Override
            public void close() {
                real.close();
            }
        };
    }

    private static JsonNode json(String line) {
        try {
            return JSON.readTree(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
