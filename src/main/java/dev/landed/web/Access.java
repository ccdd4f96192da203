package dev.landed.web;

import static java.util.Objects.requireNonNullElse;

import dev.landed.config.HttpSettings;
import io.vertx.core.MultiMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides who may make a request. All but two actions need an operator, so a new route cannot be left open. */
final class Access {
    private static final Pattern OPEN = Pattern.compile("/q/(metrics|health(/(live|ready|started))?)/?");
    private static final Pattern LOOPBACK =
            Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);
    private static final Pattern OF_A_PROXY =
            Pattern.compile("Forwarded|X-Forwarded-.*|X-Real-IP|Via", Pattern.CASE_INSENSITIVE);
    private static final Set<String> FOR_WORKERS = Set.of("/api/v1/runs/claim", "/api/v1/runs/report");
    private static final Set<String> READS = Set.of("GET", "HEAD");

    sealed interface Verdict {}

    record Admitted(Caller caller) implements Verdict {}

    record Denied(ProblemDetail problem) implements Verdict {}

    private final Tokens tokens;

    Access(List<HttpSettings.Token> tokens) {
        this.tokens = new Tokens(tokens);
    }

    /** Whether it is a probe or a scrape. The path is matched as it was sent, so no {@code ..} can lead out of it. */
    static boolean open(String method, String rawPath) {
        return READS.contains(method) && OPEN.matcher(rawPath).matches();
    }

    static boolean acts(String method) {
        return !READS.contains(method);
    }

    Verdict judge(String method, String rawPath, MultiMap headers) {
        boolean acts = acts(method);
        // Another site's name can be made to resolve to loopback, and its pages would then count as our own.
        if (tokens.none()
                && !LOOPBACK.matcher(requireNonNullElse(headers.get("Host"), ""))
                        .matches()) {
            return deny(
                    403,
                    "Without http.tokens, Landed answers only to localhost and loopback addresses. Use one, or add tokens.");
        }
        if (acts && crossSite(headers)) {
            return deny(
                    403,
                    "A page from another site cannot act on Landed. If this is Landed's own page, have the proxy pass on Host or X-Forwarded-Host.");
        }
        if (tokens.none()) {
            return forwarded(headers)
                    ? deny(
                            403,
                            "Without http.tokens, Landed answers no request that came through a proxy, since every caller would be an operator. Add tokens.")
                    : new Admitted(Caller.LOCAL);
        }
        String authorization = headers.get("Authorization");
        if (authorization == null) {
            return deny(
                    401,
                    "A token is needed. Send it as a Bearer token or, in a browser, as the password with any user name.");
        }
        Caller caller = tokens.owner(authorization).orElse(null);
        if (caller == null) {
            return deny(401, "The token is not one of http.tokens.");
        }
        boolean worker = caller.role() == HttpSettings.Role.WORKER;
        if (!acts || caller.mayAct() || (worker && FOR_WORKERS.contains(rawPath))) {
            return new Admitted(caller);
        }
        return deny(
                403,
                "Token " + caller.name() + " has the role "
                        + (worker ? "worker, which can only read, claim and report." : "viewer, which can only read.")
                        + (FOR_WORKERS.contains(rawPath) ? " Use a worker's token." : " Use an operator's token."));
    }

    /** A proxy on this machine can make Host a loopback one. It then names itself, or the browser names the page. */
    private static boolean forwarded(MultiMap headers) {
        String origin = requireNonNullElse(headers.get("Origin"), "");
        return headers.names().stream()
                        .anyMatch(name -> OF_A_PROXY.matcher(name).matches())
                || (origin.contains("://")
                        && !LOOPBACK.matcher(origin.split("://", 2)[1]).matches());
    }

    /**
     * A browser adds its Basic credentials to any site's request, but it also says where the request came from, in
     * headers that no page can set. Other clients send neither header.
     */
    private static boolean crossSite(MultiMap headers) {
        String site = headers.get("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        String origin = headers.get("Origin");
        // Another site cannot add X-Forwarded-Host without a CORS preflight, and none is ever approved.
        return origin != null
                && Stream.of(headers.get("Host"), headers.get("X-Forwarded-Host"))
                        .filter(Objects::nonNull)
                        .map(hosts -> hosts.split(",", 2)[0].strip())
                        .noneMatch(host -> origin.equalsIgnoreCase("http://" + host)
                                || origin.equalsIgnoreCase("https://" + host));
    }

    private static Denied deny(int status, String detail) {
        return new Denied(ProblemDetail.of(status, detail));
    }
}
