package dev.landed.web;

import static com.fasterxml.jackson.annotation.Nulls.FAIL;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSetter;
import dev.landed.base.text.Words;
import dev.landed.explain.Explanations;
import dev.landed.explain.IntervalPage;
import dev.landed.operator.BackfillRequests;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.LogFields;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The record of intervals, and asking for past ones again. */
@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Intervals", description = "Any token may list them. A backfill needs an operator's.")
public final class IntervalRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(IntervalRoutes.class);
    private static final String A_TIME = "A date in the trigger's zone, or a time";

    @Schema(requiredProperties = {"subject", "from", "through"})
    public record Backfill(
            @JsonSetter(nulls = FAIL) String subject,

            @JsonSetter(nulls = FAIL) @Schema(description = A_TIME)
            String from,

            @JsonSetter(nulls = FAIL) @Schema(description = A_TIME)
            String through,

            @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            @Schema(description = "The only subscribers and jobs that get it")
            @Nullable
            List<String> to,

            boolean missing,
            boolean dryRun)
            implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.concat(Stream.of(subject), Stream.ofNullable(to).flatMap(List::stream));
        }
    }

    private final Explanations explanations;
    private final BackfillRequests backfills;

    IntervalRoutes(Explanations explanations, BackfillRequests backfills) {
        this.explanations = explanations;
        this.backfills = backfills;
    }

    @GET
    @Path("/intervals")
    @Operation(
            operationId = "intervals",
            summary = "A subject's intervals, oldest first, and what each job has done of them")
    public IntervalPage intervals(
            @QueryParam("name") @Parameter(required = true, description = "A subject") @Nullable String name,
            @QueryParam("job") @Nullable String job,
            @QueryParam("from") @Parameter(description = A_TIME + ". Left out, the newest hundred are listed") @Nullable
                    String from,
            @QueryParam("through") @Parameter(description = A_TIME) @Nullable String through) {
        return explanations.intervals(RequestChecks.required("name", name), job, new IntervalRange(from, through));
    }

    @POST
    @Path("/backfill")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(
            operationId = "backfill",
            summary = "Make an event for each past interval that starts in a range, on the present data")
    public BackfillRequests.Plan backfill(Backfill body, @Context RoutingContext request) {
        String actor = Caller.of(request).name();
        BackfillRequests.Plan plan = backfills.request(
                body.subject(),
                new IntervalRange(body.from(), body.through()),
                RequestChecks.receivers(body.to()),
                body.missing(),
                body.dryRun(),
                actor);
        if (!plan.dryRun()) {
            LogFields.ofSubject(plan.subject())
                    .info(
                            LOG,
                            "{} asked for a backfill of {} of {}.",
                            actor,
                            Words.count(plan.intervals(), "interval"),
                            plan.subject());
        }
        return plan;
    }
}
