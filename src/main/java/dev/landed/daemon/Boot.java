package dev.landed.daemon;

import static java.util.Objects.requireNonNull;

import dev.landed.base.time.Durations;
import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.config.HttpSettings;
import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import io.quarkus.runtime.Quarkus;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts the daemon. What can fail for a plain reason does so here, in plain words, before Quarkus boots. */
public final class Boot {
    private static final Duration WAIT_FOR_THE_STORE = Duration.ofMinutes(2);
    private static final Duration STORE_RETRY = Duration.ofSeconds(1);

    /** Quarkus has no other way to hand a bean something that was made before it booted. */
    private static volatile @Nullable Opened opened;

    record Opened(LiveConfig config, Store store) {}

    private Boot() {}

    /** Runs until the process is told to stop. */
    public static void run(ConfigFile file, boolean jsonLogs, PrintWriter err)
            throws IOException, InterruptedException {
        Config config = file.config();
        opened = new Opened(new LiveConfig(file), open(config, err));
        requireFreePort(config.http());
        // Only these reach Quarkus, which would expand a ${...} in them.
        quarkusSettings(config.http(), jsonLogs)
                .forEach((key, value) -> System.setProperty(key, value.replace("$", "$$")));
        Quarkus.run(Daemon.class);
    }

    static Opened opened() {
        return requireNonNull(opened, "The daemon is started by landed run");
    }

    /** The address that Quarkus has bound. With {@code port: 0}, it is the only one who knows. */
    static String address(HttpSettings http) {
        String host = http.host().contains(":") ? "[" + http.host() + "]" : http.host();
        String port = org.eclipse.microprofile.config.ConfigProvider.getConfig().getValue(portKey(http), String.class);
        return (http.tls() == null ? "http://" : "https://") + host + ":" + port + "/";
    }

    /** A database that starts beside the daemon may take a while to accept connections. */
    private static Store open(Config config, PrintWriter err) throws InterruptedException {
        Instant deadline = Instant.now().plus(WAIT_FOR_THE_STORE);
        for (boolean first = true; ; first = false) {
            try {
                return Store.open(config.store(), config.snowflake().account(), Clock.systemUTC());
            } catch (StoreFailure e) {
                if (!e.unreachable() || Instant.now().isAfter(deadline)) {
                    throw e;
                }
                if (first) {
                    err.println(e.getMessage() + " Waiting up to " + Durations.format(WAIT_FOR_THE_STORE) + " for it.");
                }
                Thread.sleep(STORE_RETRY.toMillis());
            }
        }
    }

    private static void requireFreePort(HttpSettings http) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(http.host(), http.port()));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot listen on %s port %d: %s. Change http.host or http.port."
                            .formatted(http.host(), http.port(), e.getMessage()),
                    e);
        }
    }

    private static Map<String, String> quarkusSettings(HttpSettings http, boolean jsonLogs) {
        Map<String, String> settings = new HashMap<>();
        settings.put("quarkus.log.console.json.enabled", Boolean.toString(jsonLogs));
        if (!jsonLogs) {
            settings.put("quarkus.log.console.filter", OneLineLog.NAME);
        }
        settings.put("quarkus.http.host", http.host());
        settings.put(portKey(http), Integer.toString(http.port()));
        if (http.tls() != null) {
            settings.put("quarkus.http.insecure-requests", "disabled");
            settings.put(
                    "quarkus.tls.http.key-store.pem.0.cert",
                    http.tls().certificateFile().toString());
            settings.put(
                    "quarkus.tls.http.key-store.pem.0.key", http.tls().keyFile().toString());
            settings.put("quarkus.tls.http.reload-period", "1m");
            settings.put("quarkus.http.tls-configuration-name", "http");
        }
        return settings;
    }

    private static String portKey(HttpSettings http) {
        return http.tls() == null ? "quarkus.http.port" : "quarkus.http.ssl-port";
    }
}
