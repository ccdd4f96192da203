package dev.landed.config;

import static java.util.stream.Collectors.joining;

import dev.landed.base.yaml.InvalidConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Configuration files in a test's folder. */
record Yaml(Path folder, Map<String, String> environment) {
    static final String SNOWFLAKE = "snowflake: {account: acme-prod, user: LANDED, token: t0ken}\n";
    static final String TRIGGERS = "triggers: {orders: {tables: [db.s.orders]}}\n";
    static final String SUBSCRIBERS = "subscribers: {console: {stdout: {}}}\n";
    static final String MINIMAL = SNOWFLAKE + TRIGGERS + SUBSCRIBERS;
    static final String WHSEC = "whsec_" + Base64.getEncoder().encodeToString(new byte[32]);

    Yaml(Path folder) {
        this(folder, new HashMap<>());
    }

    /** The smallest valid configuration, with these sections added or put in place of its own. */
    static String with(String sections) {
        return sections + "\n"
                + Stream.of(SNOWFLAKE, TRIGGERS, SUBSCRIBERS)
                        .filter(own -> sections.lines().noneMatch(line -> line.startsWith(own.split(" ", 2)[0])))
                        .collect(joining());
    }

    Path write(String name, String text) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ConfigFile open(String text) throws InvalidConfig {
        return ConfigFile.open(write("landed.yaml", text), environment);
    }

    Config load(String sections) throws InvalidConfig {
        return open(with(sections)).config();
    }

    ConfigReport report(String text) {
        return ConfigReport.on(write("landed.yaml", text), environment, false, Instant.parse("2026-03-27T12:00:00Z"));
    }

    /** The problems as {@code key: message}. */
    List<String> problems(String sections) {
        return report(with(sections)).problems().stream()
                .map(problem -> problem.key() + ": " + problem.message())
                .toList();
    }
}
