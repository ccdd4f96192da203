package dev.landed.contract;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.landed.base.text.Phrases;
import dev.landed.base.yaml.PrivateKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The account that the contract is tested on, as the variables that start with {@code CONTRACT_} name it. The prefix is
 * there so that a login which a shell holds for other work is never used by chance.
 *
 * @param pass lets this much of the account's time go by
 */
record Target(Map<String, String> variables, Consumer<Duration> pass) {

    private static final List<String> REQUIRED = List.of("ACCOUNT", "USER", "ROLE", "WAREHOUSE", "DATABASE");

    Target {
        List<String> missing = REQUIRED.stream()
                .map(name -> "CONTRACT_" + name)
                .filter(name -> variables.getOrDefault(name, "").isBlank())
                .collect(toCollection(ArrayList::new));
        if (variables.containsKey("CONTRACT_TOKEN") == variables.containsKey("CONTRACT_PRIVATE_KEY_FILE")) {
            missing.add("exactly one of CONTRACT_PRIVATE_KEY_FILE and CONTRACT_TOKEN");
        }
        if (!missing.isEmpty()) {
            throw new IllegalArgumentException("Set " + Phrases.list(missing) + ".");
        }
        for (String name : List.of("CONTRACT_WAREHOUSE", "CONTRACT_DATABASE")) {
            if (!variables.get(name).matches("[A-Za-z_][\\w$]*")) {
                throw new IllegalArgumentException(name + " must be a name that needs no quotes.");
            }
        }
    }

    String get(String name) {
        return variables.get("CONTRACT_" + name);
    }

    Connection connect(boolean withWarehouse) throws SQLException, IOException {
        Properties login = new Properties();
        login.putAll(Map.of(
                "account", get("ACCOUNT").split("\\.", -1)[0],
                "user", get("USER"),
                "role", get("ROLE"),
                "disablePlatformDetection", "true",
                "CLIENT_TELEMETRY_ENABLED", "false",
                "JDBC_QUERY_RESULT_FORMAT", "JSON",
                "QUERY_TAG", "landed contract",
                "queryTimeout", "300",
                "loginTimeout", "30"));
        if (withWarehouse) {
            login.put("warehouse", get("WAREHOUSE"));
        }
        login.putAll(
                get("TOKEN") != null
                        ? Map.of("authenticator", "PROGRAMMATIC_ACCESS_TOKEN", "token", get("TOKEN"))
                        : Map.of(
                                "authenticator",
                                "SNOWFLAKE_JWT",
                                "privateKey",
                                PrivateKeys.forSnowflake(Files.readString(keyFile()), get("PRIVATE_KEY_PASSPHRASE"))));
        return DriverManager.getConnection(url(), login);
    }

    /** The daemon's {@code snowflake} section, which takes its values from the same variables. */
    String yaml() {
        String secret = get("TOKEN") != null
                ? "token: '${CONTRACT_TOKEN}'"
                : "private-key: '${file:" + keyFile() + "}'"
                        + (get("PRIVATE_KEY_PASSPHRASE") == null
                                ? ""
                                : ", private-key-passphrase: '${CONTRACT_PRIVATE_KEY_PASSPHRASE}'");
        return "snowflake: {account: '${CONTRACT_ACCOUNT}', user: '${CONTRACT_USER}', role: '${CONTRACT_ROLE}', url: '"
                + url() + "', " + secret + ", reader: {warehouse: '${CONTRACT_WAREHOUSE}'}}\n";
    }

    /** The text with the variables' names in place of their values. */
    String anonymous(String text) {
        String cleaned = text;
        for (String name :
                List.of("TOKEN", "PRIVATE_KEY_PASSPHRASE", "URL", "ACCOUNT", "USER", "ROLE", "WAREHOUSE", "DATABASE")) {
            if (get(name) != null) {
                cleaned = cleaned.replaceAll(
                        "(?i)(?<![\\w<])" + Pattern.quote(get(name)) + "(?![\\w>])", "<" + name + ">");
            }
        }
        return cleaned;
    }

    private String url() {
        return requireNonNullElse(get("URL"), "jdbc:snowflake://" + get("ACCOUNT") + ".snowflakecomputing.com/");
    }

    private Path keyFile() {
        return Path.of(get("PRIVATE_KEY_FILE")).toAbsolutePath();
    }
}
