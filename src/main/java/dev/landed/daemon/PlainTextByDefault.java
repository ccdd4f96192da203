package dev.landed.daemon;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Quarkus answers in OpenMetrics unless asked not to, and promtool cannot read that. Here a client must ask for it. */
@Singleton
final class PlainTextByDefault {
    private static final int PRIORITY = 1;

    void register(@Observes Filters filters) {
        filters.register(PlainTextByDefault::filter, PRIORITY);
    }

    private static void filter(RoutingContext context) {
        MultiMap headers = context.request().headers();
        if (requireNonNullElse(context.request().path(), "").startsWith("/q/metrics")
                && headers.getAll("Accept").stream().noneMatch(type -> type.contains("openmetrics"))) {
            headers.set("Accept", "text/plain");
        }
        context.next();
    }
}
