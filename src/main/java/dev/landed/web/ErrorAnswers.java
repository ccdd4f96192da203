package dev.landed.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.landed.base.Refusal;
import dev.landed.store.StoreFailure;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CancellationException;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns whatever a route throws into a {@link ProblemDetail}. */
public final class ErrorAnswers {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorAnswers.class);

    @ServerExceptionMapper
    public Response refused(Refusal refusal) {
        int status = switch (refusal.kind()) {
            case UNKNOWN -> 404;
            case INVALID -> 400;
            case CONFLICT -> 409;
            case FORBIDDEN -> 403;
            case UNAVAILABLE -> 503;
        };
        return reply(status, String.valueOf(refusal.getMessage()));
    }

    @ServerExceptionMapper
    public Response storeFailed(StoreFailure failure) {
        return reply(503, failure.getMessage());
    }

    /** A request that waits is cancelled when its client leaves, so no one reads this reply and nothing is logged. */
    @ServerExceptionMapper
    public Response abandoned(CancellationException left) {
        return reply(503, "The wait was ended.");
    }

    @ServerExceptionMapper
    public Response mismatched(MismatchedInputException failure) {
        return unreadable(failure);
    }

    @ServerExceptionMapper
    public Response rejected(WebApplicationException failure, RoutingContext context) {
        if (failure.getCause() instanceof Refusal badParameter) {
            return refused(badParameter);
        }
        if (failure.getCause() instanceof JsonProcessingException json) {
            return unreadable(json);
        }
        int status = failure.getResponse().getStatus();
        if (status == 404 && ErrorPage.suits(context.request())) {
            return Response.status(status)
                    .type(ErrorPage.MEDIA_TYPE)
                    .header("Content-Security-Policy", ErrorPage.POLICY)
                    .entity(ErrorPage.of(
                            ProblemDetail.of(status, "Landed has no page at this address."), context.request()))
                    .build();
        }
        return reply(
                status,
                switch (status) {
                    case 404 -> "There is no such path. /q/openapi lists them.";
                    case 405 -> "This path does not take that method. Questions are GET, and actions POST.";
                    case 406 -> "This path has no answer of a type that the Accept header allows.";
                    case 415 -> "Send the body as application/json.";
                    default -> "The request cannot be understood.";
                });
    }

    @ServerExceptionMapper
    public Response unexpected(RuntimeException failure) {
        LOG.error("A request failed. This is a bug in Landed.", failure);
        return reply(500, "This is a bug in Landed. The daemon's log has the details.");
    }

    private static Response unreadable(JsonProcessingException failure) {
        if (failure instanceof JsonMappingException mapping
                && !mapping.getPath().isEmpty()) {
            String field = mapping.getPath().get(0).getFieldName();
            if (failure instanceof InvalidNullException) {
                return reply(400, field + " is required.");
            }
            return reply(
                    400,
                    failure instanceof UnrecognizedPropertyException
                            ? "The body has a field " + field + ", which this path does not take."
                            : "The body's " + field + " has a value that it cannot take. /q/openapi describes it.");
        }
        return reply(400, "The body must be one JSON object.");
    }

    private static Response reply(int status, String detail) {
        return Response.status(status)
                .type(ProblemDetail.MEDIA_TYPE)
                .entity(Json.write(ProblemDetail.of(status, detail)))
                .build();
    }
}
