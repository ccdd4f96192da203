package dev.landed.api;

import dev.landed.operator.Actions;
import dev.landed.operator.EventReport;
import dev.landed.operator.Explanations;
import dev.landed.operator.Overview;
import dev.landed.store.Pauses;
import dev.landed.text.Words;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an operator may do. */
@Path("/api/v1")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Actions", description = "For an operator's token, whose name the timeline records.")
public final class ActionRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(ActionRoutes.class);

    @Schema(requiredProperties = {"kind", "name"})
    public record Target(
            Pauses.@Nullable Kind kind, @Nullable String name) {}

    /** {@code changed} is false if it was so already. */
    public record PauseResult(Pauses.Kind kind, String name, boolean paused, boolean changed) {}

    @Schema(description = "Exactly one of id, since, parked and latest chooses the events.", requiredProperties = "to")
    public record Redelivery(
            @Nullable String to,
            @Nullable String id,
            @Schema(format = "date-time") @Nullable String since,
            boolean parked,
            boolean latest) {}

    public record RedeliveryResult(String to, int queued) {}

    @Schema(requiredProperties = "id")
    public record Rerun(@Nullable String id) {}

    private final Actions actions;
    private final Overview overview;
    private final Explanations explanations;

    ActionRoutes(Actions actions, Overview overview, Explanations explanations) {
        this.actions = actions;
        this.overview = overview;
        this.explanations = explanations;
    }

    @POST
    @Path("/pause")
    @Operation(
            operationId = "pause",
            summary = "Hold a trigger's events, a subscriber's deliveries or a job's attempts")
    public PauseResult pause(@Nullable Target target, @Context RoutingContext request) {
        return setPaused(Arguments.body(target), true, Caller.of(request).name());
    }

    @POST
    @Path("/resume")
    @Operation(operationId = "resume", summary = "End a pause")
    public PauseResult resume(@Nullable Target target, @Context RoutingContext request) {
        return setPaused(Arguments.body(target), false, Caller.of(request).name());
    }

    @POST
    @Path("/redeliver")
    @Operation(operationId = "redeliver", summary = "Send stored events to a subscriber again, with the same ids")
    public RedeliveryResult redeliver(@Nullable Redelivery redelivery, @Context RoutingContext request) {
        String actor = Caller.of(request).name();
        String to = Arguments.required("to", Arguments.body(redelivery).to());
        int queued = queue(Arguments.body(redelivery), to, actor);
        overview.forget();
        LOG.info("{} queued {} for {} again.", actor, Words.count(queued, "event"), to);
        return new RedeliveryResult(to, queued);
    }

    @POST
    @Path("/rerun")
    @Operation(operationId = "rerun", summary = "Make a new event, with a new id, from the versions of an old one")
    public EventReport rerun(@Nullable Rerun rerun, @Context RoutingContext request) {
        String actor = Caller.of(request).name();
        String old = Arguments.eventId(Arguments.body(rerun).id());
        String id = actions.rerun(old, actor).id();
        overview.forget();
        LOG.info("{} reran {} as {}.", actor, old, id);
        return explanations.event(id);
    }

    private PauseResult setPaused(Target target, boolean paused, String actor) {
        Pauses.Kind kind = Arguments.required("kind", target.kind());
        String name = Arguments.required("name", target.name());
        boolean changed = paused ? actions.pause(kind, name, actor) : actions.resume(kind, name, actor);
        overview.forget();
        if (changed) {
            LOG.info("{} {} {} {}.", actor, paused ? "paused" : "resumed", Words.of(kind), name);
        }
        return new PauseResult(kind, name, paused, changed);
    }

    private int queue(Redelivery what, String to, String actor) {
        if (Stream.of(what.id() != null, what.since() != null, what.parked(), what.latest())
                        .filter(given -> given)
                        .count()
                != 1) {
            throw Arguments.invalid("Choose the events with exactly one of id, since, parked and latest.");
        }
        if (what.since() != null) {
            return actions.redeliverSince(Arguments.time("since", what.since()), to, actor);
        }
        if (what.id() != null) {
            return actions.redeliver(Arguments.eventId(what.id()), to, actor);
        }
        return what.parked() ? actions.redeliverParked(to, actor) : actions.redeliverLatest(to, actor);
    }
}
