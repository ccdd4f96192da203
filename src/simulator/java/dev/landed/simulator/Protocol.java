package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls that Snowflake's drivers make. */
final class Protocol {
    static final String SERVER_VERSION = "9.0.0";
    private static final Pattern RESULT_PATH = Pattern.compile("/queries/([^/]+)/result");

    final Credentials credentials = new Credentials();
    final LoginSessions sessions = new LoginSessions();
    final InjectedFaults faults = new InjectedFaults();
    final Journal journal = new Journal();
    final Chunks chunks = new Chunks(faults);
    final StatementRunner statements;
    volatile @Nullable String defaultWarehouse;

    private final Model model;
    private final InstantSource clock;

    Protocol(Model model, InstantSource clock) {
        this.model = model;
        this.clock = clock;
        statements = new StatementRunner(model, faults, journal, chunks);
    }

    void serve(Exchange exchange) throws IOException, InterruptedException {
        JsonNode body = JSON.readTree(exchange.body());
        String token = exchange.header("Authorization").replaceFirst(".*Token=\"(.*)\"", "$1");
        try {
            switch (exchange.path()) {
                case "/session/v1/login-request" -> login(exchange, body.path("data"));
                case "/queries/v1/query-request" -> statements.start(exchange, sessions.use(token), body);
                case "/session/token-request" -> {
                    LoginSessions.Grant grant = sessions.renew(token);
                    Replies.success(exchange, tokens(grant).put("sessionToken", grant.token()));
                }
                case "/queries/v1/abort-request" -> {
                    sessions.use(token);
                    statements.abort(body.path("requestId").asText());
                    Replies.success(exchange, null);
                }
                case "/session/heartbeat", "/telemetry/send" -> {
                    sessions.use(token);
                    Replies.success(exchange, null);
                }
                case "/session" -> {
                    sessions.close(token);
                    Replies.success(exchange, null);
                }
                default -> {
                    Matcher result = RESULT_PATH.matcher(exchange.path());
                    if (result.matches()) {
                        sessions.use(token);
                        statements.poll(exchange, result.group(1));
                    } else {
                        exchange.reply(404, Map.of("error", "The simulator has no " + exchange.path()));
                    }
                }
            }
        } catch (SnowflakeError refusal) {
            Replies.refusal(exchange, refusal);
        }
    }

    private void login(Exchange exchange, JsonNode request) throws IOException, InterruptedException {
        String user = request.path("LOGIN_NAME").asText().toUpperCase(Locale.ROOT);
        String account = request.path("ACCOUNT_NAME").asText().toUpperCase(Locale.ROOT);
        Fault.Effect fault = faults.draw(Fault.Target.LOGIN, "").orElse(null);
        SnowflakeError refusal = fault instanceof Fault.Refuse refuse ? refuse.refusal() : null;
        try {
            credentials.verify(account, user, request);
        } catch (SnowflakeError e) {
            refusal = e;
        }
        var entry = new Journal.Login(
                clock.instant(),
                user,
                request.path("AUTHENTICATOR").asText(),
                refusal == null ? 0 : refusal.code,
                Exchange.map(request.path("SESSION_PARAMETERS")),
                Exchange.map(request.path("CLIENT_ENVIRONMENT")));
        faults.stall(fault instanceof Fault.Stall stall ? stall.length() : Duration.ZERO, () -> journal.add(entry));
        if (fault instanceof Fault.HttpStatus failure) {
            exchange.reply(failure.status(), Map.of());
        } else if (refusal != null) {
            throw refusal;
        } else {
            List<String> namespace = Stream.of("databaseName", "schemaName")
                    .map(key -> named(exchange, key))
                    .takeWhile(Optional::isPresent)
                    .flatMap(Optional::stream)
                    .toList();
            String role = named(exchange, "roleName").orElse("PUBLIC");
            // If the role may not use the warehouse, the login succeeds and the session has none.
            String warehouse = named(exchange, "warehouse")
                    .or(() -> Optional.ofNullable(defaultWarehouse))
                    .filter(name -> model.timeline.call(() -> model.roles.mayUse(role, name)))
                    .orElse(null);
            var session = new LoginSession(user, account, role, warehouse, namespace, entry.sessionParameters());
            Replies.success(exchange, loginReply(sessions.open(session)));
        }
    }

    private static ObjectNode loginReply(LoginSessions.Grant grant) {
        LoginSession session = grant.session();
        ObjectNode data = tokens(grant)
                .put("token", grant.token())
                .put("sessionId", grant.masterToken().hashCode() & Integer.MAX_VALUE)
                .put("serverVersion", SERVER_VERSION);
        data.putArray("parameters").addObject().put("name", "AUTOCOMMIT").put("value", true);
        data.putObject("sessionInfo")
                .put("roleName", session.role())
                .put("warehouseName", session.warehouse())
                .put(
                        "databaseName",
                        session.namespace().isEmpty()
                                ? null
                                : session.namespace().get(0))
                .put(
                        "schemaName",
                        session.namespace().size() < 2
                                ? null
                                : session.namespace().get(1));
        return data;
    }

    private static ObjectNode tokens(LoginSessions.Grant grant) {
        return JSON.createObjectNode().put("masterToken", grant.masterToken()).put("masterValidityInSeconds", 14_400);
    }

    private static Optional<String> named(Exchange exchange, String parameter) {
        return exchange.parameter(parameter)
                .flatMap(text -> TokenStream.nameIn(text).stream().findFirst());
    }
}
