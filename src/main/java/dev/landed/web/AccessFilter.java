package dev.landed.web;

import static java.util.Objects.requireNonNullElse;

import dev.landed.config.Config;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Puts {@link Access} in front of every route: the API's, the page's and Quarkus's own. */
@Singleton
final class AccessFilter {
    private static final int BEFORE_QUARKUS_FILTERS = 1_000;

    private final Supplier<Config> config;
    private final long largestBody;

    AccessFilter(
            Supplier<Config> config,
            @ConfigProperty(name = "quarkus.http.limits.max-body-size") MemorySize largestBody) {
        this.config = config;
        this.largestBody = largestBody.asLongValue();
    }

    void register(@Observes Filters filters) {
        filters.register(this::filter, BEFORE_QUARKUS_FILTERS);
    }

    private void filter(RoutingContext context) {
        HttpServerRequest request = context.request();
        String method = request.method().name();
        if (Access.open(method, requireNonNullElse(request.path(), ""))) {
            context.next();
            return;
        }
        context.response()
                .putHeader("Cache-Control", "no-store")
                .putHeader("X-Content-Type-Options", "nosniff")
                // In another site's frame, an operator could be led to click a button of ours.
                .putHeader("X-Frame-Options", "DENY");
        Access.Verdict verdict = new Access(config.get().http().tokens())
                .judge(method, requireNonNullElse(request.path(), ""), request.headers());
        if (verdict instanceof Access.Denied denied) {
            refuse(context, denied.problem());
        } else if (verdict instanceof Access.Admitted admitted) {
            admitted.caller().attachTo(context);
            if (oversized(request)) {
                // Quarkus would refuse it too, but without saying why.
                refuse(context, ProblemDetail.of(413, "A request's body may have up to " + largestBody + " bytes."));
            } else {
                context.next();
            }
        }
    }

    private boolean oversized(HttpServerRequest request) {
        String length = request.getHeader("Content-Length");
        return length != null && Long.parseLong(length) > largestBody;
    }

    private void refuse(RoutingContext context, ProblemDetail problem) {
        HttpServerResponse response = context.response();
        if (problem.status() == 401) {
            response.headers()
                    .add("WWW-Authenticate", "Basic realm=\"Landed\", charset=\"UTF-8\"")
                    .add("WWW-Authenticate", "Bearer realm=\"Landed\"");
        }
        // An unread body would stall this connection's next request. One that may be endless is not waited for.
        HttpServerRequest request = context.request().resume();
        if (oversized(request) || request.headers().contains("Transfer-Encoding")) {
            response.putHeader("Connection", "close")
                    .bodyEndHandler(written -> request.connection().close());
        }
        response.setStatusCode(problem.status());
        if (ErrorPage.suits(request)) {
            response.putHeader("Content-Type", ErrorPage.MEDIA_TYPE)
                    .putHeader("Content-Security-Policy", ErrorPage.POLICY)
                    .end(ErrorPage.of(problem, request));
        } else {
            response.putHeader("Content-Type", ProblemDetail.MEDIA_TYPE).end(Json.write(problem));
        }
    }
}
