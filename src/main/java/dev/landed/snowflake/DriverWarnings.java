package dev.landed.snowflake;

import dev.landed.base.yaml.Value;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Warns of {@code snowflake.properties} that the driver would pass over in silence, or fail on at the first login. */
final class DriverWarnings {
    private final Map<String, Value> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private DriverWarnings(Map<String, Value> given) {
        properties.putAll(given);
        properties.values().removeIf(value -> !value.isSet());
    }

    static void check(Map<String, Value> properties) {
        new DriverWarnings(properties).check();
    }

    private void check() {
        if (!properties.containsKey("useProxy")) {
            warn("proxyHost", host -> true, "has no effect by itself. Add useProxy: true");
        } else if (!properties.containsKey("proxyHost") || !properties.containsKey("proxyPort")) {
            warn("useProxy", on -> on.matches("(?i)true|on"), "needs both proxyHost and proxyPort");
        }
        warn("useProxy", on -> !on.matches("(?i)true|on|false|off"), "counts as false. Write true or false");
        warn(
                "proxyHost",
                host -> host.matches("(?s).*/.*|[^:]*:\\d+"),
                "should be a host alone, as in proxy.internal. Put the rest in proxyPort and proxyProtocol");
        warn("proxyPort", port -> !port.matches("\\d{1,5}"), "should be a port's number, as in 3128");
        warn(
                "authenticator",
                way -> way.matches("(?i)externalbrowser|oauth_authorization_code"),
                "needs a person at a browser, which a daemon lacks. Use a key pair or an access token");
    }

    private void warn(String name, Predicate<String> wrong, String message) {
        Optional.ofNullable(properties.get(name))
                .filter(value -> value.text().filter(wrong).isPresent())
                .ifPresent(value -> value.warn(message));
    }
}
