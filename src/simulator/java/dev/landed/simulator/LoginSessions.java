package dev.landed.simulator;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The open sessions. A session token serves statements; its master token renews it. */
final class LoginSessions {
    private static final int CAPACITY = 10_000;

    record Grant(String token, String masterToken, LoginSession session) {}

    private final Map<String, Grant> byMasterToken = new LinkedHashMap<>();
    private final Set<String> expired = new HashSet<>();

    synchronized Grant open(LoginSession session) {
        if (byMasterToken.size() == CAPACITY) {
            close(byMasterToken.keySet().iterator().next());
        }
        return grant(UUID.randomUUID().toString(), session);
    }

    synchronized LoginSession use(String token) {
        Grant grant = find(token);
        if (!grant.token().equals(token) || expired.contains(grant.masterToken())) {
            throw SnowflakeError.of(390112);
        }
        return grant.session();
    }

    synchronized Grant renew(String masterToken) {
        expired.remove(masterToken);
        return grant(masterToken, find(masterToken).session());
    }

    synchronized void close(String token) {
        byMasterToken.remove(masterOf(token));
        expired.remove(masterOf(token));
    }

    synchronized void expireTokens() {
        expired.addAll(byMasterToken.keySet());
    }

    synchronized void endAll() {
        byMasterToken.clear();
        expired.clear();
    }

    synchronized int count() {
        return byMasterToken.size();
    }

    private Grant grant(String masterToken, LoginSession session) {
        var grant = new Grant(masterToken + ":" + UUID.randomUUID(), masterToken, session);
        byMasterToken.put(masterToken, grant);
        return grant;
    }

    private Grant find(String token) {
        Grant grant = byMasterToken.get(masterOf(token));
        if (grant == null) {
            throw SnowflakeError.of(390114);
        }
        return grant;
    }

    private static String masterOf(String token) {
        return token.split(":", 2)[0];
    }
}
