package dev.landed.web;

import static java.util.Objects.requireNonNull;

import dev.landed.config.HttpSettings.Role;
import io.vertx.ext.web.RoutingContext;

/**
 * Who sent a request: a token's name and role. The timeline records the name.
 *
 * @param prefix what the names that it acts on must begin with, which may be empty
 */
public record Caller(String name, Role role, String prefix) {
    /** Anyone on this machine, when no tokens are configured. */
    static final Caller LOCAL = new Caller("local", Role.OPERATOR, "");

    private static final String KEY = Caller.class.getName();

    /** The caller that the access filter admitted. */
    public static Caller of(RoutingContext request) {
        return requireNonNull(request.get(KEY), "This path is not behind the access filter");
    }

    public boolean mayAct() {
        return role == Role.OPERATOR;
    }

    public boolean covers(String target) {
        return target.startsWith(prefix);
    }

    void attachTo(RoutingContext request) {
        request.put(KEY, this);
    }
}
