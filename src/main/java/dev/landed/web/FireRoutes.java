package dev.landed.web;

import static com.fasterxml.jackson.annotation.Nulls.FAIL;

import com.fasterxml.jackson.annotation.JsonSetter;
import dev.landed.operator.FireReport;
import dev.landed.operator.Fires;
import dev.landed.trigger.LogFields;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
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

/** Firing a subject by hand. The leader answers, so the request is stored, and the client polls for its outcome. */
@Path("/api/v1/fire")
@Produces(MediaType.APPLICATION_JSON)
public final class FireRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(FireRoutes.class);

    @Schema(requiredProperties = "subject")
    public record FireBody(@JsonSetter(nulls = FAIL) String subject, boolean force) implements Targeted {
        @Override
        public Stream<@Nullable String> names() {
            return Stream.of(subject);
        }
    }

    private final Fires fires;

    FireRoutes(Fires fires) {
        this.fires = fires;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Tag(name = "Actions")
    @Operation(operationId = "fire", summary = "Ask the leader for an event from a subject's present versions")
    public FireReport fire(FireBody body, @Context RoutingContext request) {
        String actor = Caller.of(request).name();
        FireReport report = fires.request(body.subject(), body.force(), actor);
        LogFields.ofSubject(report.subject())
                .info(LOG, "{} asked to fire {}{}.", actor, report.subject(), body.force() ? " with --force" : "");
        return report;
    }

    @GET
    @Path("/{id}")
    @Tag(name = "Questions")
    @Operation(operationId = "fireRequest", summary = "What became of a request to fire")
    public FireReport report(@PathParam("id") long id) {
        return fires.report(id);
    }
}
