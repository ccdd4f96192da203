package dev.landed.web;

import static com.fasterxml.jackson.annotation.Nulls.FAIL;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import dev.landed.base.Refusal;
import dev.landed.explain.Explanations;
import dev.landed.explain.Overview;
import dev.landed.explain.WaitingRequests;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunActions;
import dev.landed.job.RunPage;
import dev.landed.job.RunReport;
import dev.landed.job.RunSearch;
import dev.landed.job.RunState;
import dev.landed.trigger.LogFields;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Jobs' runs: for anyone to list, for workers to claim and report on, and for operators to retry and cancel. */
@Path("/api/v1/runs")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Runs", description = "Any token may list them. A worker's may also claim and report.")
public final class RunRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(RunRoutes.class);
    private static final Set<RunState> REPORTABLE = EnumSet.of(RunState.RUNNING, RunState.SUCCEEDED, RunState.FAILED);

    @Schema(requiredProperties = {"job", "worker"})
    public record ClaimRequest(
            @JsonSetter(nulls = FAIL) String job,
            @JsonSetter(nulls = FAIL) String worker,

            @JsonProperty("wait") @Schema(name = "wait", description = "Seconds to wait for a run, up to 30")
            double waitSeconds)
            implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(job);
        }
    }

    @Schema(requiredProperties = {"job", "event", "state"})
    public record ReportRequest(
            @JsonSetter(nulls = FAIL) String job,
            @JsonSetter(nulls = FAIL) String event,

            @Schema(description = "running, succeeded or failed") @JsonSetter(nulls = FAIL)
            RunState state,

            @Schema(description = "From the claim; only for a worker job") @Nullable
            String key,

            @Schema(description = "The name given in the claim") @Nullable
            String worker,

            @Schema(description = "False if another attempt would fail too") @Nullable
            Boolean retry,

            @Nullable String message,
            @Nullable String url)
            implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(job);
        }
    }

    @Schema(requiredProperties = "job")
    public record RetryRequest(
            @JsonSetter(nulls = FAIL) String job, @Nullable String event, boolean force) implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(job);
        }
    }

    @Schema(requiredProperties = "job")
    public record CancelRequest(
            @JsonSetter(nulls = FAIL) String job, @Nullable String event) implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(job);
        }
    }

    private final Explanations explanations;
    private final RunActions actions;
    private final Claims claims;
    private final Reports reports;
    private final WaitingRequests waiting;
    private final Overview overview;

    RunRoutes(
            Explanations explanations,
            RunActions actions,
            Claims claims,
            Reports reports,
            WaitingRequests waiting,
            Overview overview) {
        this.explanations = explanations;
        this.actions = actions;
        this.claims = claims;
        this.reports = reports;
        this.waiting = waiting;
        this.overview = overview;
    }

    @GET
    @Operation(operationId = "runs", summary = "Runs with their attempts, newest first")
    public RunPage runs(
            @QueryParam("job") @Nullable String job,
            @QueryParam("name") @Parameter(description = "A trigger or a subject") @Nullable String name,
            @QueryParam("event") @Parameter(description = "An event's id") @Nullable String event,
            @QueryParam("state") @Nullable RunState state,
            @QueryParam("before") @Parameter(description = "The next of the page before") @Nullable Long before,
            @QueryParam("limit") @DefaultValue("50") int limit) {
        return explanations.runs(
                new RunSearch(
                        ifGiven(job, RequestChecks::jobName),
                        name,
                        ifGiven(event, RequestChecks::eventId),
                        state,
                        before),
                limit);
    }

    @POST
    @Path("/claim")
    @Blocking
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(operationId = "claim", summary = "Take a worker job's next attempt, or wait for one")
    @APIResponse(
            responseCode = "200",
            description = "The attempt",
            content = @Content(schema = @Schema(implementation = Claims.Claim.class)))
    @APIResponse(responseCode = "204", description = "There was none in time")
    public CompletionStage<Response> claim(ClaimRequest body, @Context RoutingContext context) {
        String job = RequestChecks.jobName(body.job());
        if (body.worker().isEmpty()) {
            throw Refusal.invalid("worker is required.");
        }
        CompletableFuture<Optional<Claims.Claim>> claim = waiting.await(
                List.of("claim", job),
                RequestChecks.waitingTime(body.waitSeconds()),
                () -> claims.claim(job, body.worker()));
        // A run that was handed to a worker that has left would wait out the lease.
        context.addEndHandler(ended -> claim.cancel(false));
        return claim.thenApply(
                found -> found.map(Response::ok).orElseGet(Response::noContent).build());
    }

    @POST
    @Path("/report")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(operationId = "report", summary = "Say how a run stands. To a worker, 409 means stop")
    public RunReport report(ReportRequest body) {
        RunState state = body.state();
        if (!REPORTABLE.contains(state)) {
            throw Refusal.invalid("state must be one of: running, succeeded, failed.");
        }
        return reports.take(new Reports.Report(
                RequestChecks.jobName(body.job()),
                RequestChecks.eventId(body.event()),
                state,
                requireNonNullElse(body.key(), ""),
                requireNonNullElse(body.worker(), ""),
                requireNonNullElse(body.retry(), true),
                requireNonNullElse(body.message(), ""),
                requireNonNullElse(body.url(), "")));
    }

    @POST
    @Path("/retry")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(operationId = "retry", summary = "Give a run that has ended one further attempt")
    public RunReport retry(RetryRequest body, @Context RoutingContext context) {
        String actor = Caller.of(context).name();
        return done(
                "retried",
                actor,
                actions.retry(
                        RequestChecks.jobName(body.job()),
                        ifGiven(body.event(), RequestChecks::eventId),
                        body.force(),
                        actor));
    }

    @POST
    @Path("/cancel")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(operationId = "cancel", summary = "Stop a run that waits or is active")
    public RunReport cancel(CancelRequest body, @Context RoutingContext context) {
        String actor = Caller.of(context).name();
        return done(
                "cancelled",
                actor,
                actions.cancel(
                        RequestChecks.jobName(body.job()), ifGiven(body.event(), RequestChecks::eventId), actor));
    }

    private RunReport done(String what, String actor, RunReport run) {
        overview.forget();
        LogFields.ofSubject(run.subject())
                .job(run.job())
                .event(run.event())
                .info(LOG, "{} {} the run of {} for {}.", actor, what, run.job(), run.event());
        return run;
    }

    private static <T> @Nullable T ifGiven(@Nullable String text, Function<String, T> reading) {
        return text == null || text.isEmpty() ? null : reading.apply(text);
    }
}
