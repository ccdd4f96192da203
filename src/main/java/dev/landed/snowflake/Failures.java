package dev.landed.snowflake;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.time.Durations;
import dev.landed.snowflake.ReadFailure.Kind;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import net.snowflake.client.internal.jdbc.SnowflakeConnectString;

/** Puts the driver's errors into words that say what to do, hold no secret, and are the same on every read. */
final class Failures {
    private static final Pattern HTTP_STATUS = Pattern.compile("HTTP status=(\\d{3})");
    private static final Pattern URL_QUERY = Pattern.compile("(://[^\\s?]*+)\\?\\S*+");
    private static final Pattern CHANGING = Pattern.compile(
            "\\[?\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}]?|;? incident \\d+|\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]+Z?");
    private static final Pattern SECRET_KEY = Pattern.compile("(?i).*(password|pwd|passcode|secret|token|base64)");

    private static final int LONGEST_TEXT = 400;

    private final SnowflakeSettings settings;

    Failures(SnowflakeSettings settings) {
        this.settings = settings;
    }

    static ReadFailure stopping() {
        return new ReadFailure(Kind.NETWORK, "The read was given up because Landed is stopping.");
    }

    ReadFailure timeout() {
        return new ReadFailure(
                Kind.TIMEOUT,
                "Snowflake did not answer within %s. Check the network and Snowflake's status, or raise snowflake.timeout and restart."
                        .formatted(Durations.format(settings.timeout())));
    }

    ReadFailure ofLogin(Exception error, Properties sent) {
        int code = error instanceof SQLException sql ? sql.getErrorCode() : 0;
        if (code == ErrorCodes.NETWORK) {
            return network(error);
        }
        String refused = "Snowflake refused the login of " + settings.describeUser();
        String message = switch (code) {
            case ErrorCodes.KEY_REFUSED ->
                refused + " with this key (390144). Check that the user's RSA_PUBLIC_KEY belongs to it, that "
                        + "snowflake.user is the LOGIN_NAME, that snowflake.account is right, and this machine's clock.";
            case ErrorCodes.TOKEN_REFUSED ->
                refused + " with this access token (394400). Check that it has not expired, and that the user has "
                        + "a network policy.";
            case ErrorCodes.ROLE_NOT_GRANTED, ErrorCodes.ROLE_NOT_PERMITTED ->
                refused + " in this role (" + code
                        + "). Check snowflake.role, GRANT ROLE it to the user, and check any role restriction on an access token.";
            default ->
                "The login of %s failed: %s. Check the snowflake section of the configuration."
                        .formatted(settings.describeUser(), quote(withoutSecrets(text(error), sent), code));
        };
        return new ReadFailure(Kind.LOGIN, code, message);
    }

    ReadFailure ofStatement(Throwable error) {
        if (!(error instanceof SQLException sql)) {
            return new ReadFailure(
                    Kind.REPLY,
                    "The driver could not read Snowflake's reply (%s). Check that snowflake.url and any proxy lead to Snowflake."
                            .formatted(error.getClass().getSimpleName()));
        }
        int code = sql.getErrorCode();
        if (code == ErrorCodes.NETWORK) {
            return network(error);
        }
        if (code == ErrorCodes.DRIVER_INTERNAL
                && text(error).toLowerCase(Locale.ROOT).contains("chunk")) {
            return new ReadFailure(
                    Kind.NETWORK,
                    code,
                    "Part of a large result could not be fetched from the account's cloud storage. Check that the firewall allows the hosts in SYSTEM$ALLOWLIST().");
        }
        if (ErrorCodes.NO_WAREHOUSE.contains(code)) {
            return new ReadFailure(Kind.WAREHOUSE, code, noWarehouse());
        }
        String said = quote(text(error), code);
        if (code == ErrorCodes.QUOTA_USED_UP) {
            return new ReadFailure(
                    Kind.WAREHOUSE,
                    code,
                    "A resource monitor has stopped the warehouse: " + said
                            + ". Raise the monitor's CREDIT_QUOTA, or wait for its next interval.");
        }
        if (ErrorCodes.SESSION_ENDED.contains(code)) {
            return new ReadFailure(
                    Kind.LOGIN,
                    code,
                    "Snowflake ended a new session at once: " + said + ". Check the user's session policy.");
        }
        if (ErrorCodes.CANCELLED.contains(code)) {
            return new ReadFailure(
                    Kind.TIMEOUT,
                    code,
                    "Snowflake cancelled a statement: " + said + ". Check the user's STATEMENT_TIMEOUT_IN_SECONDS.");
        }
        return new ReadFailure(
                Kind.STATEMENT,
                code,
                "Snowflake rejected a statement: " + said
                        + (code == ErrorCodes.INSUFFICIENT_PRIVILEGES ? ". The role lacks a grant." : "."));
    }

    private String noWarehouse() {
        return settings.warehouse() == null
                ? "This statement needs a warehouse. Name one in snowflake.warehouse."
                : "Warehouse %s is not available. Check that it exists, that it has AUTO_RESUME, and that the role has USAGE on it."
                        .formatted(settings.warehouse());
    }

    /** The driver has one code for all of these, and its text holds the request's id and URL. */
    private ReadFailure network(Throwable error) {
        String cause = "the connection failed";
        for (Throwable link = error; link != null; link = link.getCause()) {
            Matcher status = HTTP_STATUS.matcher(text(link));
            if (link instanceof SocketTimeoutException) {
                return timeout();
            } else if (link instanceof UnknownHostException) {
                cause = "the host is not known";
            } else if (link instanceof SSLException) {
                cause = "TLS failed";
            } else if (status.find()) {
                cause = "HTTP status " + status.group(1);
            }
        }
        String written = DriverProperties.url(settings).replaceAll("\\?.*|^.*?//(https?://)?([^/?]*@)?|/", "");
        String actualHost = actualHost(written);
        String hint = actualHost.equals(written)
                ? ""
                : " The driver put hyphens for the underscores in %s. If only that name resolves, as it may with PrivateLink, set allowUnderscoresInHost: true under snowflake.properties."
                        .formatted(written);
        return new ReadFailure(
                Kind.NETWORK,
                ErrorCodes.NETWORK,
                "Snowflake cannot be reached at %s: %s. Check snowflake.%s, the network and any proxy.%s"
                        .formatted(actualHost, cause, settings.url() == null ? "account" : "url", hint));
    }

    /** The driver may rewrite underscores, by a rule that differs between its releases, so its own parser is asked. */
    private String actualHost(String written) {
        Properties properties = new Properties();
        settings.properties().forEach((key, value) -> properties.put(key, value.reveal()));
        properties.putIfAbsent("account", DriverProperties.accountName(settings));
        SnowflakeConnectString parsed = SnowflakeConnectString.parse(DriverProperties.url(settings), properties);
        return parsed.isValid() && written.contains("_") && !parsed.getHost().contains("_")
                ? written.replace('_', '-')
                : written;
    }

    private static String withoutSecrets(String text, Properties sent) {
        String clean = text;
        for (String key : sent.stringPropertyNames()) {
            String value = sent.getProperty(key, "");
            if (!value.isEmpty() && SECRET_KEY.matcher(key).matches()) {
                clean = clean.replace(value, "****");
            }
        }
        return clean;
    }

    private static String quote(String text, int code) {
        String line = CHANGING.matcher(URL_QUERY.matcher(text).replaceAll("$1"))
                .replaceAll("")
                .replaceAll("\\s+", " ")
                .replaceAll("[ .]+$", "");
        return line.substring(0, Math.min(line.length(), LONGEST_TEXT))
                + (code > 0 ? String.format(Locale.ROOT, " (%06d)", code) : "");
    }

    private static String text(Throwable error) {
        return requireNonNullElse(error.getMessage(), error.getClass().getSimpleName());
    }
}
