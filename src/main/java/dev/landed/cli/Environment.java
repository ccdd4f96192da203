package dev.landed.cli;

import static java.util.stream.Collectors.toMap;

import java.util.Map;

/** The variables that a configuration can name. */
final class Environment {
    /** What bin/landed puts before the name of a variable that a driver would otherwise act on. */
    private static final String HIDDEN = "LANDED_HIDDEN_";

    private Environment() {}

    static Map<String, String> given() {
        return System.getenv().entrySet().stream()
                .collect(toMap(
                        variable -> variable.getKey().replaceFirst("^" + HIDDEN, ""),
                        Map.Entry::getValue,
                        (one, same) -> one));
    }
}
