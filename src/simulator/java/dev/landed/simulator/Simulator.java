package dev.landed.simulator;

import java.net.URI;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * A Snowflake account on loopback, which the real drivers can log in to.
 *
 * <pre>{@code
 * try (var snowflake = Simulator.start()) {
 *     SimulatedTable orders = snowflake.create("shop.gold.orders");
 *     Instant dataTimestamp = orders.refresh();
 *     // Connect to snowflake.url()
 * }
 * }</pre>
 *
 * Names are written as in SQL. Every method is safe to call from any thread.
 */
public final class Simulator implements AutoCloseable {
    private static final String QUIET_DRIVER = "disablePlatformDetection=true&disableOCSPChecks=true";

    private final Model model;
    private final Protocol protocol;
    private final Server server;
    private final List<Server> tlsServers = new CopyOnWriteArrayList<>();

    private Simulator(InstantSource clock, int port) {
        model = new Model(clock);
        protocol = new Protocol(model, clock);
        server = new Server(port, null);
    }

    /** Starts on a free port, by the real clock. */
    public static Simulator start() {
        return start(InstantSource.system());
    }

    /** Starts on a free port. When the clock jumps, all that fell due in between is played. */
    public static Simulator start(InstantSource clock) {
        return start(clock, 0);
    }

    public static Simulator start(InstantSource clock, int port) {
        return start(clock, port, simulator -> {});
    }

    /** Serves no request before the set-up has run, so a client that is already waiting never sees an empty account. */
    public static Simulator start(InstantSource clock, int port, Consumer<Simulator> setUp) {
        var simulator = new Simulator(clock, port);
        try {
            setUp.accept(simulator);
        } catch (RuntimeException e) {
            // The JDK's server frees its port only if it has run.
            simulator.server.start();
            simulator.close();
            throw e;
        }
        simulator.server.route(Control.PATH, new Control(simulator)::serve);
        simulator.serveDrivers(simulator.server);
        simulator.model.timeline.start();
        return simulator;
    }

    public int port() {
        return server.port();
    }

    /** The JDBC URL, with the driver's cloud probes and OCSP off. The connection must still name some account. */
    public String url() {
        return "jdbc:snowflake://127.0.0.1:" + port() + "/?ssl=off&" + QUIET_DRIVER;
    }

    /** Also serves drivers over TLS, on a free port, and returns its JDBC URL. The certificate must name 127.0.0.1. */
    public String listenWithTls(SSLContext context) {
        var secure = new Server(0, context);
        tlsServers.add(secure);
        serveDrivers(secure);
        return "jdbc:snowflake://127.0.0.1:" + secure.port() + "/?" + QUIET_DRIVER;
    }

    public URI controlUrl() {
        return URI.create("http://127.0.0.1:" + port() + Control.PATH);
    }

    public Instant now() {
        return model.timeline.call(model.timeline::now);
    }

    /** Creates a dynamic table, and its schema if need be. It has a one-minute lag, no refresh yet and no schedule. */
    public SimulatedTable create(String name) {
        return create(Relation.Kind.DYNAMIC_TABLE, name);
    }

    /** Creates a dynamic table whose name has these parts, unchecked, so that SHOW can list a name that SQL refuses. */
    public SimulatedTable createExactly(String database, String schema, String table) {
        var name = new QualifiedName(database, schema, table);
        atomically(() -> model.create(Relation.Kind.DYNAMIC_TABLE, name, List.of()));
        return new SimulatedTable(model, name);
    }

    public SimulatedTable createPlainTable(String name) {
        return create(Relation.Kind.TABLE, name);
    }

    public SimulatedTable createView(String name, String... sources) {
        return create(Relation.Kind.VIEW, name, sources);
    }

    public SimulatedTable table(String name) {
        return new SimulatedTable(model, QualifiedName.parse(name));
    }

    /** The role of that name. From the first call on, it reads only the rows and uses only the warehouses granted to it. */
    public SimulatedRole role(String name) {
        String role = QualifiedName.parts(name, 1, "role").get(0);
        atomically(() -> model.roles.declare(role));
        return new SimulatedRole(model, role);
    }

    public void createSchema(String name) {
        List<String> parts = QualifiedName.parts(name, 2, "database.schema");
        atomically(() -> model.catalog.addSchema(parts.get(0), parts.get(1)));
    }

    public void dropSchema(String name) {
        atomically(() -> model.catalog.dropSchema(QualifiedName.parts(name, 2, "database.schema")));
    }

    /** Runs several actions at one instant, with no statement between them. */
    public void atomically(Runnable actions) {
        model.timeline.run(actions);
    }

    /** Runs the actions, atomically, when the clock reaches that time. */
    public void at(Instant time, Runnable actions) {
        model.timeline.at(time, actions);
    }

    /** The listener runs as each refresh commits, before any statement can see it, so it must be quick. */
    public void onCommit(Consumer<Commit> listener) {
        model.refresher.listeners.add(listener);
    }

    public void enable(Quirk... quirks) {
        atomically(() -> model.quirks.addAll(List.of(quirks)));
    }

    public void disable(Quirk... quirks) {
        atomically(() -> model.quirks.removeAll(List.of(quirks)));
    }

    /** Refresh history shows things as they were this long ago, while SHOW is up to date. */
    public void lagHistory(Duration lag) {
        atomically(() -> model.historyLag = lag);
    }

    /** Refresh history keeps this many of the account's latest rows, in place of 500,000. */
    public void keepHistory(int rows) {
        atomically(() -> model.history.capacity = rows);
    }

    /** How many rows refresh history has returned, counting each as often as it was returned. */
    public long historyRowsServed() {
        return model.timeline.call(() -> model.history.rowsServed);
    }

    /** Maps the usual labels of SHOW DYNAMIC TABLES to those to send, in any order and case. New ones hold NULL. */
    public void showColumns(UnaryOperator<List<String>> labels) {
        atomically(() -> model.showColumns = labels);
    }

    /** Sets the user's key. Until a key or a token has been authorized, every login succeeds. */
    public void authorize(String user, PublicKey key) {
        protocol.credentials.authorize(user, key);
    }

    public void authorizeToken(String user, String accessToken) {
        protocol.credentials.authorize(user, accessToken);
    }

    /** The warehouse of later logins that ask for none. */
    public void defaultWarehouse(@Nullable String warehouse) {
        protocol.defaultWarehouse = warehouse;
    }

    /** Open sessions get 390112, on which drivers renew their token unseen. */
    public void expireSessionTokens() {
        protocol.sessions.expireTokens();
    }

    /** Open sessions get 390114, and must log in again. */
    public void endSessions() {
        protocol.sessions.endAll();
    }

    public int openSessions() {
        return protocol.sessions.count();
    }

    public void inject(Fault fault) {
        protocol.faults.add(fault);
    }

    /** Removes every fault, serves the requests that hang, and lets slow statements finish. */
    public void heal() {
        protocol.faults.heal();
        protocol.statements.finishAll();
    }

    /** How many {@linkplain Fault#slow slow} statements have begun and not ended. */
    public long runningStatements() {
        return protocol.statements.countRunning();
    }

    public Journal journal() {
        return protocol.journal;
    }

    @Override
    public void close() {
        tlsServers.forEach(Server::close);
        server.close();
        model.timeline.close();
    }

    private void serveDrivers(Server listener) {
        listener.route("/", protocol::serve);
        listener.route(Chunks.PATH, protocol.chunks::serve);
        listener.start();
    }

    private SimulatedTable create(Relation.Kind kind, String name, String... sources) {
        QualifiedName parsed = QualifiedName.parse(name);
        atomically(() -> model.create(
                kind, parsed, Stream.of(sources).map(QualifiedName::parse).toList()));
        return new SimulatedTable(model, parsed);
    }
}
