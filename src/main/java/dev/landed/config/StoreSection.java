package dev.landed.config;

import static dev.landed.config.StoreSettings.SQLITE;
import static dev.landed.yaml.Scalars.require;
import static dev.landed.yaml.ValueTypes.DURATION;
import static dev.landed.yaml.ValueTypes.PASSWORD;
import static dev.landed.yaml.ValueTypes.SECRET;
import static dev.landed.yaml.ValueTypes.TEXT;
import static dev.landed.yaml.ValueTypes.text;

import dev.landed.yaml.Key;
import dev.landed.yaml.Keys;
import dev.landed.yaml.Secret;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import dev.landed.yaml.ValueType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads {@code store}. */
final class StoreSection {
    private static final String POSTGRESQL = "jdbc:postgresql:";

    static final Keys KEYS = new Keys("store");
    private static final Key<Secret> URL = KEYS.withDefault(
            "url",
            new ValueType<>(StoreSection::url, SECRET.schema()),
            "jdbc:sqlite:landed.db",
            "A SQLite file, or `jdbc:postgresql://HOST/DATABASE`, which replicas need");
    private static final Key<Optional<String>> USER = KEYS.optional("user", TEXT, "The PostgreSQL user");
    private static final Key<Optional<Secret>> USER_PASSWORD =
            KEYS.optional("password", PASSWORD, "The PostgreSQL password");
    private static final Key<Optional<String>> SCHEMA =
            KEYS.optional("schema", text(StoreSection::schema), "The PostgreSQL schema");
    private static final Key<Duration> RETENTION =
            KEYS.withDefault("retention", DURATION, "7d", "How long delivered events are kept");

    private StoreSection() {}

    static StoreSettings read(Section section) {
        Value given = section.value(URL);
        if (!given.isSet() || given.text().orElse("").startsWith(SQLITE)) {
            Stream.of(USER, USER_PASSWORD, SCHEMA)
                    .map(section::value)
                    .filter(Value::isSet)
                    .forEach(unused -> unused.problem("is for PostgreSQL, but store.url names a SQLite file"));
        }
        return new StoreSettings(
                section.get(URL),
                section.get(USER).orElse(null),
                section.get(USER_PASSWORD).orElse(null),
                section.get(SCHEMA).orElse(null),
                section.get(RETENTION));
    }

    private static Optional<Secret> url(Value value) {
        Path folder = value.place().folder().toAbsolutePath();
        return value.secret(text -> url(text, folder));
    }

    private static String url(String url, Path folder) {
        if (url.startsWith(POSTGRESQL)) {
            require(
                    !url.matches(POSTGRESQL + "//[^/?]*@.*"),
                    "has a user before its host, which JDBC does not read. Use store.user and store.password");
            return url;
        }
        require(url.startsWith(SQLITE), "must be jdbc:sqlite:FILE or jdbc:postgresql://HOST/DATABASE");
        String file = url.substring(SQLITE.length()).strip();
        require(
                file.matches("(?!:|file:)[^?\\p{Cc}]+"),
                "must name a plain file after jdbc:sqlite:, with no options. A store in memory would repeat events");
        return SQLITE + folder.resolve(file).normalize();
    }

    private static String schema(String text) {
        String schema = text.toLowerCase(Locale.ROOT);
        require(
                schema.matches("[a-z_][a-z0-9_]{0,62}"),
                "'" + text + "' must be up to 63 letters, digits and underscores, and no digit first");
        return schema;
    }
}
