package dev.landed.web;

import static java.util.Objects.requireNonNull;

import dev.landed.base.Refusal;
import dev.landed.explain.Explanations;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.SimpleResourceInfo;

/**
 * Keeps a token with a prefix to its own names. It checks each action's body before the route sees it, so a new route
 * is covered too. It also refuses an empty body.
 */
@Provider
public final class PrefixGuard implements ReaderInterceptor {
    private static final String CALLER = PrefixGuard.class.getName();

    private final Explanations explanations;

    PrefixGuard(Explanations explanations) {
        this.explanations = explanations;
    }

    /** Runs for every request that has matched a route, before its body is read. */
    public static final class Gate {
        @ServerRequestFilter
        public void admit(ContainerRequestContext request, SimpleResourceInfo route, RoutingContext routing) {
            if (Access.acts(request.getMethod())) {
                Caller caller = Caller.of(routing);
                requireTargeted(caller, route.parameterTypes());
                request.setProperty(CALLER, caller);
            }
        }
    }

    static void requireTargeted(Caller caller, Class<?>... parameters) {
        if (!caller.prefix().isEmpty() && Stream.of(parameters).noneMatch(Targeted.class::isAssignableFrom)) {
            throw forbidden(caller, "this action is on no one name");
        }
    }

    @Override
    public Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
        Object body = RequestChecks.required("A JSON body", context.proceed());
        if (body instanceof Targeted action) {
            check((Caller) requireNonNull(context.getProperty(CALLER)), action);
        }
        return body;
    }

    private void check(Caller caller, Targeted action) {
        if (caller.prefix().isEmpty()) {
            return;
        }
        action.names()
                .filter(name -> name != null && !caller.covers(name))
                .findFirst()
                .ifPresent(name -> {
                    throw forbidden(caller, name + " does not");
                });
        String event = action.eventActedOn();
        if (event != null) {
            explanations
                    .event(RequestChecks.eventId(event))
                    .owner()
                    .filter(name -> !caller.covers(name))
                    .ifPresent(name -> {
                        throw forbidden(caller, "that event is of " + name);
                    });
        }
    }

    private static Refusal forbidden(Caller caller, String why) {
        return new Refusal(
                Refusal.Kind.FORBIDDEN,
                "Token " + caller.name() + " acts only on names that begin with " + caller.prefix() + ", and " + why
                        + ".");
    }
}
