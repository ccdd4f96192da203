package dev.landed.config;

import static dev.landed.config.StoreSettings.SQLITE;
import static dev.landed.yaml.Scalars.require;

import dev.landed.yaml.Scalars;
import dev.landed.yaml.Secret;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads {@code store}. */
final class StoreSection {
    private static final String POSTGRESQL = "jdbc:postgresql:";

    private StoreSection() {}

    static StoreSettings read(Value value) {
        Section section = value.section("url", "user", "password", "schema", "retention");
        Path folder = value.place().folder().toAbsolutePath();
        Value given = section.get("url");
        Secret url = given.secret(text -> url(text, folder)).orElse(Secret.of(SQLITE + folder.resolve("landed.db")));
        if (!given.isSet() || given.text().orElse("").startsWith(SQLITE)) {
            Stream.of("user", "password", "schema")
                    .map(section::get)
                    .filter(Value::isSet)
                    .forEach(unused -> unused.problem("is for PostgreSQL, but store.url names a SQLite file"));
        }
        Value password = section.get("password");
        return new StoreSettings(
                url,
                section.get("user").text().orElse(null),
                password.isSet() ? password.verbatimSecret().orElse(null) : null,
                section.get("schema").as(StoreSection::schema).orElse(null),
                section.get("retention").as(Scalars::positive).orElse(Duration.ofDays(7)));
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
