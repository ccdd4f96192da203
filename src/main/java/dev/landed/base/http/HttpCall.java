package dev.landed.base.http;

import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A request. Any part of it may be a secret, so it prints as its method and host.
 *
 * @param url a user and password in it are sent as Basic authentication, unless a header takes their place
 * @param body sent as UTF-8. Give its {@code Content-Type} among the headers
 */
public record HttpCall(
        String method,
        HttpUrl url,
        Map<String, String> headers,
        @Nullable String body) {

    @Override
    public String toString() {
        return method + " " + url.host();
    }
}
