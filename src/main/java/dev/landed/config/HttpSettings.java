package dev.landed.config;

import dev.landed.yaml.Secret;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the API, the status page and the probes listen, and who may call them. */
public record HttpSettings(String host, int port, @Nullable Tls tls, List<Token> tokens) {

    HttpSettings withTokensOf(HttpSettings other) {
        return new HttpSettings(host, port, tls, other.tokens);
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
