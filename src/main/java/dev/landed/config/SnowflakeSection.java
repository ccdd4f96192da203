package dev.landed.config;

import static dev.landed.yaml.Scalars.require;

import dev.landed.yaml.Pem;
import dev.landed.yaml.Scalars;
import dev.landed.yaml.Secret;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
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
final class SnowflakeSection {
    private static final Pattern ACCOUNT = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,254}");
    private static final List<String> LOGINS = List.of("private-key-file", "private-key", "token");
    private static final Set<String> CREDENTIALS =
            Set.of("password", "token", "private_key_file", "private_key_base64");
    private static final Set<String> HAVE_KEYS = Set.of("user", "role", "warehouse");
    private static final Map<String, String> FIXED = Map.of(
            "disableplatformdetection", "true",
            "client_telemetry_enabled", "false",
            "jdbc_query_result_format", "json",
            "quoted_identifiers_ignore_case", "false");

    private SnowflakeSection() {}

    static Section section(Value value) {
        return value.section(
                "account",
                "user",
                "private-key-file",
                "private-key",
                "private-key-passphrase",
                "token",
                "role",
                "warehouse",
                "url",
                "timeout",
                "properties");
    }

    static SnowflakeSettings read(Section section) {
        Map<String, Value> properties = section.get("properties").entries();
        checkOneLogin(section, properties);
        Optional<Secret> inline = section.get("private-key").secret(Pem::privateKey);
        Optional<Secret> key =
                section.get("private-key-file").secretFile(Pem::privateKey).or(() -> inline);
        Value passphrase = section.get("private-key-passphrase");
        if (!passphrase.isSet()
                && key.filter(pem -> Pem.encrypted(pem.reveal())).isPresent()) {
            passphrase.problem("is required, because the private key is encrypted");
        }
        return new SnowflakeSettings(
                section.get("account").required().as(SnowflakeSection::account).orElse(""),
                section.get("user").required().text().orElse(""),
                key.orElse(null),
                passphrase.isSet() ? passphrase.verbatimSecret().orElse(null) : null,
                section.get("token").secret(token -> token).orElse(null),
                section.get("role").text().orElse(null),
                section.get("warehouse").text().orElse(null),
                section.get("url").secret(SnowflakeSection::url).orElse(null),
                section.get("timeout").as(Scalars::timeout).orElse(Duration.ofSeconds(60)),
                properties(properties));
    }

    private static void checkOneLogin(Section section, Map<String, Value> properties) {
        List<String> ways = new ArrayList<>(
                LOGINS.stream().filter(key -> section.get(key).isSet()).toList());
        properties.forEach((name, value) -> {
            if (CREDENTIALS.contains(name.toLowerCase(Locale.ROOT)) && value.isSet()) {
                ways.add("properties." + name);
            }
        });
        if (ways.size() == 1 && LOGINS.contains(ways.get(0))) {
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
        Value passphrase = section.get("private-key-passphrase");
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
                ACCOUNT.matcher(account).matches() && !account.contains(".snowflakecomputing."),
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
