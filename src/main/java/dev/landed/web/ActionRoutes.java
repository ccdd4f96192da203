package dev.landed.web;

import static com.fasterxml.jackson.annotation.Nulls.FAIL;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import dev.landed.base.Refusal;
import dev.landed.base.text.Words;
import dev.landed.base.yaml.Scalars;
import dev.landed.delivery.Redeliveries;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanations;
import dev.landed.explain.Overview;
import dev.landed.operator.Actions;
import dev.landed.operator.Dismissals;
import dev.landed.store.Pauses;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.LogFields;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.List;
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
            @JsonSetter(nulls = FAIL) Pauses.Kind kind,
            @JsonSetter(nulls = FAIL) String name) implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(name);
        }
    }

    @Schema(requiredProperties = {"kind", "name"})
    public record PauseRequest(
            @JsonSetter(nulls = FAIL) Pauses.Kind kind,
            @JsonSetter(nulls = FAIL) String name,
            @Nullable String reason,

            @JsonProperty("for") @Schema(name = "for", description = "How long it lasts, as in 2h") @Nullable
            String length)
            implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(name);
        }
    }

    /**
     * What a pause or a resume did.
     *
     * @param changed false if it was so already
     * @param intervals how many a resume has released, of a trigger or a job
     */
    public record PauseResult(Pauses.Kind kind, String name, boolean paused, boolean changed, long intervals) {}

    @Schema(description = "Exactly one of id, since, parked and latest chooses the events.", requiredProperties = "to")
    public record Redelivery(
            @JsonSetter(nulls = FAIL) String to,
            @Nullable String id,
            @Schema(format = "date-time") @Nullable String since,
            boolean parked,
            boolean latest,

            @Schema(description = "Chooses only among this trigger's events") @Nullable
            String trigger)
            implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(to, trigger);
        }

        @Override
        public @Nullable String eventActedOn() {
            return id;
        }
    }

    public record RedeliveryResult(String to, int queued) {}

    @Schema(requiredProperties = "id")
    public record Rerun(
            @JsonSetter(nulls = FAIL) String id,

            @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            @Schema(description = "The only subscribers and jobs that get it")
            @Nullable
            List<String> to,

            @Schema(description = "Also if a newer run has succeeded, the trigger is paused or its data is held")
            boolean force)
            implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.ofNullable(to).flatMap(List::stream);
        }

        @Override
        public @Nullable String eventActedOn() {
            return id;
        }
    }

    @Schema(requiredProperties = {"name", "reason"})
    public record Dismissal(
            @JsonSetter(nulls = FAIL)
            @Schema(description = "A subject, a trigger, a job, a subscriber, or a table that was dropped")
            String name,

            @Nullable String job,

            @Schema(description = "A date in the trigger's zone, or a time") @Nullable
            String from,

            @Schema(description = "A date in the trigger's zone, or a time") @Nullable
            String through,

            @JsonSetter(nulls = FAIL) String reason)
            implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(name, job);
        }
    }

    public record DismissalResult(String name, int dismissed) {}

    private final Actions actions;
    private final Dismissals dismissals;
    private final Overview overview;
    private final Explanations explanations;

    ActionRoutes(Actions actions, Dismissals dismissals, Overview overview, Explanations explanations) {
        this.dismissals = dismissals;
        this.actions = actions;
        this.overview = overview;
        this.explanations = explanations;
    }

    @POST
    @Path("/pause")
    @Operation(
            operationId = "pause",
            summary = "Hold a trigger's events, a subscriber's deliveries or a job's attempts")
    public PauseResult pause(PauseRequest body, @Context RoutingContext request) {
        Duration length = body.length() == null ? null : pauseLength(body.length());
        String actor = Caller.of(request).name();
        boolean changed = actions.pause(body.kind(), body.name(), body.reason(), length, actor);
        return done(new PauseResult(body.kind(), body.name(), true, changed, 0), actor);
    }

    @POST
    @Path("/resume")
    @Operation(operationId = "resume", summary = "End a pause")
    public PauseResult resume(Target body, @Context RoutingContext request) {
        String actor = Caller.of(request).name();
        long intervals = actions.intervalsHeld(body.kind(), body.name());
        boolean changed = actions.resume(body.kind(), body.name(), actor);
        return done(new PauseResult(body.kind(), body.name(), false, changed, changed ? intervals : 0), actor);
    }

    @POST
    @Path("/redeliver")
    @Operation(operationId = "redeliver", summary = "Send stored events to a subscriber again, with the same ids")
    public RedeliveryResult redeliver(Redelivery body, @Context RoutingContext request) {
        String actor = Caller.of(request).name();
        String to = body.to();
        int queued = queue(body, to, actor);
        overview.forget();
        LogFields.ofTrigger(body.trigger())
                .event(body.id())
                .info(LOG, "{} queued {} for {} again.", actor, Words.count(queued, "event"), to);
        return new RedeliveryResult(to, queued);
    }

    @POST
    @Path("/rerun")
    @Operation(operationId = "rerun", summary = "Make a new event, with a new id, from the versions of an old one")
    public EventReport rerun(Rerun body, @Context RoutingContext request) {
        String actor = Caller.of(request).name();
        String old = RequestChecks.eventId(body.id());

        String id = actions.rerun(old, RequestChecks.receivers(body.to()), body.force(), actor)
                .id();
        overview.forget();
        EventReport made = explanations.event(id);
        LogFields.ofSubject(made.subject()).event(id).info(LOG, "{} reran {} as {}.", actor, old, id);
        return made;
    }

    @POST
    @Path("/dismiss")
    @Operation(
            operationId = "dismiss",
            summary = "Give up work that is owed, or a table that was dropped, on the record")
    public DismissalResult dismiss(Dismissal body, @Context RoutingContext request) {
        String actor = Caller.of(request).name();
        int count = dismissals.dismiss(
                body.name(), body.job(), new IntervalRange(body.from(), body.through()), body.reason(), actor);
        overview.forget();
        LogFields.NONE.job(body.job()).info(LOG, "{} dismissed what was owed for {}.", actor, body.name());
        return new DismissalResult(body.name(), count);
    }

    private static Duration pauseLength(String text) {
        try {
            return Scalars.positive(text);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("for: " + e.getMessage() + ".");
        }
    }

    private PauseResult done(PauseResult result, String actor) {
        overview.forget();
        if (result.changed()) {
            LogFields.ofPaused(result.kind(), result.name())
                    .info(
                            LOG,
                            "{} {} {} {}.",
                            actor,
                            result.paused() ? "paused" : "resumed",
                            Words.of(result.kind()),
                            result.name());
        }
        return result;
    }

    private int queue(Redelivery what, String to, String actor) {
        if (Stream.of(what.id() != null, what.since() != null, what.parked(), what.latest())
                        .filter(given -> given)
                        .count()
                != 1) {
            throw Refusal.invalid("Choose the events with exactly one of id, since, parked and latest.");
        }
        Redeliveries again = actions.redeliveries(to, what.trigger(), actor);
        if (what.since() != null) {
            return again.since(ParameterConverters.time("since", what.since()));
        }
        if (what.id() != null) {
            return again.one(RequestChecks.eventId(what.id()));
        }
        return what.parked() ? again.parked() : again.latest();
    }
}
