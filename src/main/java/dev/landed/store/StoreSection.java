package dev.landed.store;

import static dev.landed.base.yaml.Scalars.require;
import static dev.landed.base.yaml.ValueTypes.DURATION;
import static dev.landed.base.yaml.ValueTypes.PASSWORD;
import static dev.landed.base.yaml.ValueTypes.SECRET;
import static dev.landed.base.yaml.ValueTypes.TEXT;
import static dev.landed.base.yaml.ValueTypes.text;
import static dev.landed.store.StoreSettings.SQLITE;
import static java.util.Objects.requireNonNullElse;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code store}. */
public final class StoreSection {
    /** Where {@code landed store copy} finds the target's password. */
    public static final String PASSWORD_VARIABLE = "LANDED_TO_PASSWORD";

    private static final String POSTGRESQL = "jdbc:postgresql:";

    /** With no host, the driver takes localhost. With no database, it takes the user's name. */
    private static final Pattern POSTGRES_ADDRESS = Pattern.compile("//(?<hosts>[^/\\s]*)/[^/]*|//|(?!/).*");

    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})(?![^/]*])");
    private static final Pattern UNKNOWN_SSL_MODE =
            Pattern.compile("[?&]sslmode=(?!(?i:disable|allow|prefer|require|verify-ca|verify-full)(&|$))");

    public static final Keys KEYS = new Keys("store");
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
    private static final Key<Optional<Long>> MAX_SIZE = KEYS.optional(
            "max-size",
            ValueTypes.SIZE,
            "A size such as `4GB`. When the store is larger, the oldest finished events are removed early");

    private StoreSection() {}

    public static StoreSettings read(Section section) {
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
                section.get(RETENTION),
                section.get(MAX_SIZE).orElse(null));
    }

    /** A store that is named on the command line. Throws an IllegalArgumentException that names the option and quotes no URL. */
    public static StoreSettings ofOptions(
            String url, @Nullable String user, @Nullable String password, @Nullable String schema) {
        String checked = option("--to", () -> url(url.strip(), Path.of("").toAbsolutePath()));
        require(
                !checked.startsWith(SQLITE) || (user == null && schema == null),
                "--user and --schema are for PostgreSQL, but --to names a SQLite file");
        return new StoreSettings(
                Secret.of(checked),
                user,
                password == null ? null : Secret.of(password),
                schema == null ? null : option("--schema", () -> schema(schema)),
                Duration.ZERO,
                null);
    }

    private static String option(String name, Supplier<String> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    name + " "
                            + String.valueOf(e.getMessage())
                                    .replace("store.user", "--user")
                                    .replace("store.password", PASSWORD_VARIABLE),
                    e);
        }
    }

    private static Optional<Secret> url(Value value) {
        Path folder = value.place().folder().toAbsolutePath();
        return value.secret(text -> url(text, folder));
    }

    private static String url(String url, Path folder) {
        if (url.startsWith(POSTGRESQL)) {
            checkPostgres(url.substring(POSTGRESQL.length()));
            return url;
        }
        require(url.startsWith(SQLITE), "must be jdbc:sqlite:FILE or jdbc:postgresql://HOST/DATABASE");
        String file = url.substring(SQLITE.length()).strip();
        require(
                file.matches("(?!:|file:)[^?\\p{Cc}]+"),
                "must name a plain file after jdbc:sqlite:, with no options. A store in memory would repeat events");
        Path path = folder.resolve(file).normalize();
        require(
                !file.endsWith("/") && !Files.isDirectory(path),
                "names a folder. Add a file's name, as in data/landed.db");
        return SQLITE + path;
    }

    /** The driver's own parser would not say what is wrong, but would log the URL, which may hold a password. */
    private static void checkPostgres(String url) {
        String address = url.split("\\?", 2)[0];
        require(
                !address.matches("//[^/]*@.*"),
                "has a user before its host, which JDBC does not read. Use store.user and store.password");
        require(
                !address.matches("(?s).*[;&].*=.*"),
                "has options with no ? before them. Write /DATABASE?NAME=VALUE&NAME=VALUE");
        require(!address.matches("//[^/]+"), "needs /DATABASE after its host, as in jdbc:postgresql://db:5432/landed");
        Matcher parts = POSTGRES_ADDRESS.matcher(address);
        require(parts.matches(), "must be jdbc:postgresql://HOST/DATABASE, or with HOST:PORT");
        for (String host : requireNonNullElse(parts.group("hosts"), "").split(",", -1)) {
            String port =
                    host.lastIndexOf(':') > host.lastIndexOf(']') ? host.substring(host.lastIndexOf(':') + 1) : "1";
            require(
                    port.matches("\\d{1,5}") && Integer.parseInt(port) >= 1 && Integer.parseInt(port) <= 65_535,
                    "has a port that is not a number from 1 to 65535");
        }
        require(!STRAY_PERCENT.matcher(url).find(), "has a % that starts no escape. Write %25, or use store.password");
        require(
                !UNKNOWN_SSL_MODE.matcher(url).find(),
                "has an sslmode that is not one of disable, allow, prefer, require, verify-ca, verify-full");
    }

    private static String schema(String text) {
        String schema = text.toLowerCase(Locale.ROOT);
        require(
                schema.matches("[a-z_][a-z0-9_]{0,62}"),
                "'" + text + "' must be up to 63 letters, digits and underscores, and cannot begin with a digit");
        return schema;
    }
}
