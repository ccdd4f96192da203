package dev.landed.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes statements from their arrival to their reply, with the faults, timeouts and cancels on the way. */
final class StatementRunner {
    /** The driver asks again without a pause, so a request is held this long before it hears "still running". */
    private static final Duration LONG_POLL = Duration.ofMillis(200);

    private static final String TIMEOUT = "STATEMENT_TIMEOUT_IN_SECONDS";
    private static final int MOST_UNFETCHED = 1_000;

    /**
     * A statement whose reply has not been fetched.
     *
     * @param computed what it gives if nothing ends it early
     * @param end completed by whatever ends it first
     * @param recorded follows {@code end}, once the journal has it
     */
    private record Started(
            String requestId,
            LoginSession session,
            Ending computed,
            CompletableFuture<Ending> end,
            CompletableFuture<Ending> recorded) {}

    private record Ending(Result result, @Nullable SnowflakeError error, boolean usedWarehouse) {
        static Ending failed(SnowflakeError error, boolean usedWarehouse) {
            return new Ending(new Result(List.of(), List.of()), error, usedWarehouse);
        }

        int code() {
            return error == null ? 0 : error.code;
        }
    }

    private final Model model;
    private final InjectedFaults faults;
    private final Journal journal;
    private final Chunks chunks;
    private final Cache<String, Started> unfetched =
            Caffeine.newBuilder().maximumSize(MOST_UNFETCHED).build();

    StatementRunner(Model model, InjectedFaults faults, Journal journal, Chunks chunks) {
        this.model = model;
        this.faults = faults;
        this.journal = journal;
        this.chunks = chunks;
    }

    void start(Exchange exchange, LoginSession session, JsonNode request) throws IOException, InterruptedException {
        String sql = request.path("sqlText").asText();
        var arrival = new Journal.Statement(
                model.timeline.call(model.timeline::now),
                session.user(),
                sql,
                0,
                false,
                Exchange.map(request.path("parameters")));
        Fault.Effect fault = faults.draw(Fault.Target.STATEMENT, sql).orElse(null);
        if (fault instanceof Fault.HttpStatus failure) {
            journal.add(arrival);
            exchange.reply(failure.status(), Map.of());
            return;
        }
        Consumer<Journal.Statement> record = journal::add;
        if (fault instanceof Fault.Stall stall) {
            faults.stall(stall.length(), () -> journal.add(arrival));
            record = outcome -> journal.settle(arrival, outcome);
        }
        Ending computed = fault instanceof Fault.Refuse refuse
                ? Ending.failed(refuse.refusal(), false)
                : compute(session, request);
        String id = UUID.randomUUID().toString();
        String requestId = exchange.parameter("requestId").orElse(id);
        if (fault instanceof Fault.Slow slow) {
            runSlowly(id, requestId, session, arrival, computed, slow.length());
            poll(exchange, id);
            return;
        }
        record.accept(arrival.with(computed.code(), computed.usedWarehouse()));
        if (has(Quirk.STILL_RUNNING_FIRST)) {
            CompletableFuture<Ending> ended = CompletableFuture.completedFuture(computed);
            unfetched.put(id, new Started(requestId, session, computed, ended, ended));
            Replies.stillRunning(exchange, id);
        } else {
            reply(exchange, id, session, computed);
        }
    }

    void poll(Exchange exchange, String id) throws IOException, InterruptedException {
        Started statement = unfetched.getIfPresent(id);
        if (statement == null) {
            throw new SnowflakeError(709, "02000", "Statement " + id + " not found");
        }
        try {
            reply(
                    exchange,
                    id,
                    statement.session(),
                    statement.recorded().get(LONG_POLL.toMillis(), TimeUnit.MILLISECONDS));
            unfetched.invalidate(id);
        } catch (TimeoutException e) {
            Replies.stillRunning(exchange, id);
        } catch (ExecutionException e) {
            throw new IllegalStateException("The journal could not record a statement", e);
        }
    }

    void abort(String requestId) {
        if (!has(Quirk.CANCEL_IS_IGNORED)) {
            running()
                    .filter(statement -> statement.requestId().equals(requestId))
                    .forEach(statement -> statement
                            .end()
                            .complete(Ending.failed(
                                    SnowflakeError.of(604), statement.computed().usedWarehouse())));
        }
    }

    void finishAll() {
        running().forEach(statement -> statement.end().complete(statement.computed()));
    }

    long countRunning() {
        return model.timeline.call(() -> running().count());
    }

    private Stream<Started> running() {
        return unfetched.asMap().values().stream()
                .filter(statement -> !statement.end().isDone());
    }

    private void runSlowly(
            String id,
            String requestId,
            LoginSession session,
            Journal.Statement arrival,
            Ending computed,
            Duration length) {
        Journal.Statement listed = arrival.with(0, computed.usedWarehouse());
        var end = new CompletableFuture<Ending>();
        CompletableFuture<Ending> recorded = end.thenApply(ending -> {
            journal.settle(listed, listed.with(ending.code(), ending.usedWarehouse()));
            return ending;
        });
        String timeout = String.valueOf(
                arrival.parameters().getOrDefault(TIMEOUT, session.parameters().get(TIMEOUT)));
        model.timeline.run(() -> {
            journal.add(listed);
            unfetched.put(id, new Started(requestId, session, computed, end, recorded));
            model.timeline.at(arrival.at().plus(length), () -> end.complete(computed));
            if (timeout.matches("[1-9]\\d{0,8}")) {
                int seconds = Integer.parseInt(timeout);
                model.timeline.at(
                        arrival.at().plusSeconds(seconds),
                        () -> end.complete(Ending.failed(SnowflakeError.timeout(seconds), computed.usedWarehouse())));
            }
        });
    }

    private Ending compute(LoginSession session, JsonNode request) {
        Query query = null;
        try {
            query = new Query(model, session, request);
            return new Ending(query.run(), null, query.usedWarehouse);
        } catch (SnowflakeError error) {
            return Ending.failed(error, query != null && query.usedWarehouse);
        } catch (ArithmeticException | DateTimeException e) {
            return Ending.failed(SnowflakeError.invalidValue("A value is out of range."), false);
        }
    }

    private void reply(Exchange exchange, String id, LoginSession session, Ending ending) throws IOException {
        SnowflakeError error = ending.error();
        if (error != null) {
            Replies.refusal(exchange, error);
            return;
        }
        Result result = ending.result();
        List<Chunks.Link> links =
                has(Quirk.RESULTS_IN_CHUNKS) ? chunks.store(exchange.origin(), result.rows()) : List.of();
        Replies.result(exchange, id, session, result, links);
    }

    private boolean has(Quirk quirk) {
        return model.timeline.call(() -> model.has(quirk));
    }
}
