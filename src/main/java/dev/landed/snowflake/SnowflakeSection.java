package dev.landed.snowflake;

import static dev.landed.base.yaml.Scalars.require;
import static dev.landed.base.yaml.ValueTypes.TEXT;
import static dev.landed.base.yaml.ValueTypes.TIMEOUT;
import static dev.landed.base.yaml.ValueTypes.UNREAD;
import static dev.landed.base.yaml.ValueTypes.choice;
import static dev.landed.base.yaml.ValueTypes.secret;
import static dev.landed.base.yaml.ValueTypes.text;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads {@code snowflake}. */
public final class SnowflakeSection {
    private static final Pattern IDENTIFIER = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,254}");

    /** What follows the dot of a real identifier is a region, which has a hyphen or a cloud after it, or one of these. */
    private static final Pattern ORGANIZATION_DOT_NAME =
            Pattern.compile("[a-z0-9]+\\.(?!(privatelink|global)$)[a-z0-9_]+");

    static final Set<String> CREDENTIALS = Set.of("password", "token", "private_key_file", "private_key_base64");
    private static final Set<String> HAVE_KEYS = Set.of("user", "role", "warehouse");
    private static final Map<String, String> FIXED = Map.of(
            "disableplatformdetection", "true",
            "client_telemetry_enabled", "false",
            "jdbc_query_result_format", "json",
            "quoted_identifiers_ignore_case", "false");

    public static final Keys KEYS = new Keys("snowflake");
    private static final Key<Optional<String>> ACCOUNT = KEYS.required(
            "account", text(SnowflakeSection::account), "The account identifier, such as `myorg-myaccount`");
    private static final Key<Optional<String>> USER = KEYS.optional(
            "user", TEXT, "The user's login name. It is required, except with OAuth or workload identity");

    static {
        KEYS.with(LoginKeys.KEYS);
    }

    private static final Key<Optional<String>> ROLE =
            KEYS.optional("role", TEXT, "The role to use in place of the user's default");
    public static final Key<Optional<String>> WAREHOUSE = KEYS.optional(
            "warehouse",
            TEXT,
            "Used only for refresh history, the reason for a suspension and the root cause of an alert. Without it, none is used");
    private static final Key<Optional<Secret>> URL = KEYS.optional(
            "url",
            secret(SnowflakeSection::url),
            "A JDBC URL in place of the account's, for PrivateLink or the simulator");
    private static final Key<Duration> CALL_TIMEOUT =
            KEYS.withDefault("timeout", TIMEOUT, "60s", "The time limit for any call");
    private static final Key<ErrorText> ERROR_TEXT = KEYS.withDefault(
            "error-text",
            choice(ErrorText.class),
            "safe",
            "`safe` leaves out the [error texts](snowflake.md#error-texts) that may quote a row. `full` passes them on");
    private static final Key<Map<String, Value>> PROPERTIES =
            KEYS.map("properties", UNREAD, "Further driver properties, for OAuth, workload identity or a proxy");

    public static final Key<Optional<Section>> READER = KEYS.optional(
            "reader",
            ReaderSection.KEYS.type(),
            "The [login that runs checks](good-data.md#the-reader). Without checks it is never used");

    private SnowflakeSection() {}

    public static SnowflakeSettings read(Section section) {
        Map<String, Value> properties = section.get(PROPERTIES);
        checkOneLogin(section, properties);
        DriverWarnings.check(properties);
        if (!tokenNamesUser(properties)) {
            section.value(USER).required();
        }
        String account = section.get(ACCOUNT).orElse("");
        if (ORGANIZATION_DOT_NAME.matcher(account).matches()
                && !section.value(URL).isSet()) {
            section.value(ACCOUNT)
                    .warn(
                            "looks like ORGANIZATION.ACCOUNT, the form for SQL. A login needs a hyphen in place of the dot, as in myorg-myaccount");
        }
        SnowflakeSettings own = new SnowflakeSettings(
                account,
                section.get(USER).orElse(null),
                LoginKeys.privateKey(section).orElse(null),
                section.get(LoginKeys.PASSPHRASE).orElse(null),
                section.get(LoginKeys.TOKEN).orElse(null),
                section.get(ROLE).orElse(null),
                section.get(WAREHOUSE).orElse(null),
                section.get(URL).orElse(null),
                section.get(CALL_TIMEOUT),
                section.get(ERROR_TEXT),
                properties(properties),
                null);
        return own.withReader(section.get(READER)
                .map(reader -> ReaderSection.read(reader, own))
                .orElse(null));
    }

    /** An authenticator that is not available here may be such a one. */
    private static boolean tokenNamesUser(Map<String, Value> properties) {
        return properties.entrySet().stream()
                .filter(property -> property.getKey().equalsIgnoreCase("authenticator")
                        && property.getValue().isSet())
                .anyMatch(
                        property -> property.getValue().text().orElse("oauth").matches("(?i)oauth|workload_identity"));
    }

    private static void checkOneLogin(Section section, Map<String, Value> properties) {
        List<String> ways = new ArrayList<>(LoginKeys.WAYS.stream()
                .filter(key -> section.value(key).isSet())
                .toList());
        properties.forEach((name, value) -> {
            if (CREDENTIALS.contains(name.toLowerCase(Locale.ROOT)) && value.isSet()) {
                ways.add("properties." + name);
            }
        });
        if (ways.size() == 1 && LoginKeys.WAYS.contains(ways.get(0))) {
            String implied = ways.contains("token") ? "programmatic_access_token" : "snowflake_jwt";
            properties.forEach((name, value) -> {
                if (name.equalsIgnoreCase("authenticator")
                        && !value.text().orElse(implied).equalsIgnoreCase(implied)) {
                    ways.add("properties." + name);
                }
            });
        }
        if (ways.size() > 1) {
            section.place().problem("has more than one way to log in: " + String.join(" and ", ways) + ". Keep one");
        }
        if (ways.isEmpty() && properties.keySet().stream().noneMatch("authenticator"::equalsIgnoreCase)) {
            section.place()
                    .problem("has no way to log in. Give private-key-file, private-key or token,"
                            + " or an authenticator under properties");
        }
        Value passphrase = section.value(LoginKeys.PASSPHRASE);
        if (passphrase.isSet() && ways.stream().noneMatch(way -> way.startsWith("private-key"))) {
            passphrase.problem("has no key to open. It goes with private-key-file or private-key");
        }
    }

    private static Map<String, Secret> properties(Map<String, Value> entries) {
        Map<String, Secret> properties = new HashMap<>();
        entries.forEach((name, value) -> {
            String folded = name.toLowerCase(Locale.ROOT);
            String fixed = FIXED.get(folded);
            if (HAVE_KEYS.contains(folded)) {
                value.problem("has a key of its own. Set snowflake." + folded);
            } else if (fixed == null) {
                value.verbatimSecret().ifPresent(secret -> properties.put(name, secret));
            } else if (!value.text().orElse(fixed).equalsIgnoreCase(fixed)) {
                value.problem("cannot be changed. Landed always sets it to " + fixed);
            }
        });
        return Map.copyOf(properties);
    }

    private static String account(String text) {
        String account = text.toLowerCase(Locale.ROOT);
        require(
                IDENTIFIER.matcher(account).matches() && !account.contains(".snowflakecomputing."),
                "must be an account identifier such as myorg-myaccount, without https:// or .snowflakecomputing.com");
        return account;
    }

    private static String url(String url) {
        require(url.matches("jdbc:snowflake://\\S+"), "must be a JDBC URL, as in jdbc:snowflake://HOST/");
        String folded = url.toLowerCase(Locale.ROOT);
        FIXED.forEach((name, fixed) -> require(
                !folded.replace(name + "=" + fixed, "").contains(name),
                "cannot change " + name + ". Landed always sets it to " + fixed));
        require(!folded.matches(".*[?&]warehouse=.*"), "names a warehouse. Set snowflake.warehouse instead");
        return url;
    }
}
