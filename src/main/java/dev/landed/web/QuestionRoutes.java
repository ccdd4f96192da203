package dev.landed.web;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.Refusal;
import dev.landed.explain.EventPage;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.Explanations;
import dev.landed.explain.Followers;
import dev.landed.explain.Freshness;
import dev.landed.explain.Overview;
import dev.landed.explain.Status;
import dev.landed.explain.SubjectPage;
import dev.landed.explain.SubjectQuery;
import dev.landed.trigger.State;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** What a viewer may ask. Names are query parameters, since proxies rewrite the slashes and dots of a path. */
@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Questions", description = "For any token.")
public final class QuestionRoutes {
    private static final String PAGE = "50";

    private final Overview overview;
    private final Explanations explanations;
    private final Followers followers;

    QuestionRoutes(Overview overview, Explanations explanations, Followers followers) {
        this.followers = followers;
        this.overview = overview;
        this.explanations = explanations;
    }

    @GET
    @Path("/status")
    @Operation(operationId = "status", summary = "The leader, faults, scopes, triggers, incidents and subscribers")
    public Status status() {
        return overview.status();
    }

    @GET
    @Path("/subjects")
    @Operation(operationId = "subjects", summary = "Subjects and their states, problems first")
    public SubjectPage subjects(
            @QueryParam("search")
                    @Parameter(description = "Part of a subject's or a table's name, in any case")
                    @Nullable
                    String search,
            @QueryParam("state") @Nullable State state,
            @QueryParam("condition")
                    @Parameter(description = "A severity, or the name of a condition that /status counts")
                    @Nullable
                    String condition,
            @QueryParam("trigger") @Nullable String trigger,
            @QueryParam("offset") @DefaultValue("0") int offset,
            @QueryParam("limit") @DefaultValue(PAGE) int limit) {
        return overview.subjects(
                new SubjectQuery(requireNonNullElse(search, ""), state, condition, trigger, offset, limit));
    }

    @GET
    @Path("/why")
    @Operation(operationId = "why", summary = "Why a subject is not firing, and what became of its events")
    public Explanation why(
            @QueryParam("name") @Parameter(required = true, description = "A trigger, a subject or a table") @Nullable
                    String name) {
        return explanations.why(RequestChecks.required("name", name));
    }

    @GET
    @Path("/events")
    @Blocking
    @Operation(
            operationId = "events",
            summary = "Stored events with their deliveries, newest first. With after, oldest first")
    public CompletionStage<EventPage> events(
            @QueryParam("name")
                    @Parameter(description = "A trigger, a subject, or a table for its health events")
                    @Nullable
                    String name,
            @QueryParam("missed_by")
                    @Parameter(description = "A subscriber, for the events that are pending or parked for it")
                    @Nullable
                    String missedBy,
            @QueryParam("before") @Parameter(description = "The next of the page before") @Nullable Long before,
            @QueryParam("after")
                    @Parameter(description = "To follow events: a position, such as the last answer's next, or now")
                    @Nullable
                    String after,
            @QueryParam("after_time")
                    @Parameter(description = "The last answer's next_time, by which a restored store is noticed")
                    @Nullable
                    Instant afterTime,
            @QueryParam("wait")
                    @DefaultValue("0")
                    @Parameter(description = "With after, the seconds to wait for an event, up to 30")
                    double wait,
            @QueryParam("limit") @DefaultValue(PAGE) int limit,
            @Context RoutingContext context) {
        if (after == null) {
            return CompletableFuture.completedFuture(list(name, missedBy, before, limit));
        }
        if (missedBy != null || before != null) {
            throw Refusal.invalid("after goes with neither before nor missed_by.");
        }
        Duration longestWait = RequestChecks.waitingTime(wait);
        if (after.equals("now")) {
            return CompletableFuture.completedFuture(followers.fromNow(name));
        }
        CompletableFuture<EventPage> page = followers.follow(
                new Followers.Query(name, ParameterConverters.whole("after", after), afterTime, limit), longestWait);
        context.addEndHandler(ended -> page.cancel(false));
        return page;
    }

    private EventPage list(@Nullable String about, @Nullable String missedBy, @Nullable Long before, int limit) {
        if (missedBy == null) {
            return explanations.events(about, before, limit);
        }
        if (about != null) {
            throw Refusal.invalid("Give name or missed_by, not both.");
        }
        return explanations.missedBy(missedBy, before, limit);
    }

    @GET
    @Path("/events/{id}")
    @Operation(operationId = "event", summary = "One event with its deliveries")
    public EventReport event(@PathParam("id") String id) {
        return explanations.event(RequestChecks.eventId(id));
    }

    @GET
    @Path("/freshness")
    @Operation(operationId = "freshness", summary = "Whether a watched table reflects its sources as of a time")
    public Freshness freshness(
            @QueryParam("table") @Parameter(required = true) @Nullable String table,
            @QueryParam("as_of") @Parameter(required = true) @Nullable Instant asOf) {
        return explanations.freshness(RequestChecks.required("table", table), RequestChecks.required("as_of", asOf));
    }
}
