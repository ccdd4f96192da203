package dev.landed.job.launcher;

import dev.landed.job.LaunchFailure;
import java.util.Map;

/** The headers that authenticate a request. */
public interface ApiLogin {

    /** Any request that this needs goes through {@link JsonApi#sendWithoutLogin}. */
    Map<String, String> headers(JsonApi api) throws LaunchFailure;

    /** Called when these headers got a 401 or 403. Returns whether {@link #headers} may now give better ones. */
    default boolean renew(Map<String, String> refused, ApiAnswer answer) {
        return false;
    }

    static Map<String, String> bearer(String token) {
        return Map.of("Authorization", "Bearer " + token);
    }
}
