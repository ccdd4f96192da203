package dev.landed.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.base.yaml.Secret;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the API, the status page and the probes listen, and who may call them.
 *
 * @param publicUrl where people open the status page, with no slash at its end
 */
public record HttpSettings(
        String host,
        int port,
        @Nullable Tls tls,
        List<Token> tokens,
        @Nullable String publicUrl) {

    HttpSettings withTokensOf(HttpSettings other) {
        return new HttpSettings(host, port, tls, other.tokens, publicUrl);
    }

    /** The page of a subject or a table, if there is a public URL. */
    public @Nullable String linkTo(Object name) {
        return publicUrl == null ? null : publicUrl + "/why?name=" + URLEncoder.encode(name.toString(), UTF_8);
    }

    public record Tls(Path certificateFile, Path keyFile) {}

    /** A token. It acts only on names that begin with {@code prefix}, which may be empty. */
    public record Token(String name, Secret secret, Role role, String prefix) {}

    public enum Role {
        VIEWER,
        WORKER,
        OPERATOR
    }
}
