package dev.landed.cli;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.HttpSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Finds the running daemon: by {@code --url}, then {@code LANDED_URL}, then the configuration. */
final class DaemonOption {
    private static final Set<String> EVERY_ADDRESS = Set.of("0.0.0.0", "::");

    @Option(
            names = "--url",
            paramLabel = "URL",
            description =
                    "The daemon's address. Default: LANDED_URL, then the configuration's. A token goes in LANDED_TOKEN.")
    private @Nullable String url;

    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            description = "PEM certificates to trust in place of the JDK's. Default: LANDED_CA_FILE.")
    private @Nullable Path caFile;

    @Mixin
    private ConfigOption config = new ConfigOption();

    DaemonClient connect(Map<String, String> environment) {
        OkHttpClient.Builder http = new OkHttpClient.Builder();
        Optional<Path> authorities = Optional.ofNullable(caFile)
                .or(() -> variable(environment, "LANDED_CA_FILE").map(Path::of));
        authorities.ifPresent(file -> Trust.authorities(http, file));
        Optional<String> token = variable(environment, "LANDED_TOKEN");
        if (token.isPresent() && !token.get().matches("\\p{Graph}+")) {
            throw ClientFailure.usage("LANDED_TOKEN has a space or a character outside ASCII, which no token has.");
        }
        Optional<String> given = Optional.ofNullable(url).or(() -> variable(environment, "LANDED_URL"));
        if (given.isPresent()) {
            return new DaemonClient(http, parse(given.get(), url == null ? "LANDED_URL" : "--url"), token);
        }
        HttpSettings settings = configured();
        if (settings.tls() != null && authorities.isEmpty()) {
            Trust.exactly(http, settings.tls().certificateFile());
        }
        HttpUrl address = new HttpUrl.Builder()
                .scheme(settings.tls() == null ? "http" : "https")
                .host(EVERY_ADDRESS.contains(settings.host()) ? "127.0.0.1" : settings.host())
                .port(settings.port())
                .build();
        return new DaemonClient(http, address, token);
    }

    private HttpSettings configured() {
        if (Files.notExists(config.file())) {
            throw ClientFailure.usage(
                    "There is no " + config.file()
                            + " to say where the daemon listens. Give --url, set LANDED_URL, or name its configuration with -c.");
        }
        HttpSettings settings;
        try {
            settings = config.address();
        } catch (InvalidConfig e) {
            throw ClientFailure.usage(e.getMessage()
                    + "\nA running daemon keeps its last good configuration. Ask it with --url or LANDED_URL.");
        }
        if (settings.port() == 0) {
            throw ClientFailure.usage(
                    "http.port is 0, so only the daemon's log says where it listens. Give that address as --url.");
        }
        return settings;
    }

    /** The text is not quoted back, since it may hold a password. */
    private static HttpUrl parse(String text, String source) {
        HttpUrl address = HttpUrl.parse(text);
        if (address == null || address.query() != null || address.encodedPath().matches(".*/api/v1/?")) {
            throw ClientFailure.usage(
                    source
                            + " must be an http or https address with no ?query or /api/v1, as in http://127.0.0.1:8080 or https://example.com/landed.");
        }
        if (!address.username().isEmpty() || !address.password().isEmpty()) {
            throw ClientFailure.usage(source + " has a user or a password in it. Put the token in LANDED_TOKEN.");
        }
        return address;
    }

    private static Optional<String> variable(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
