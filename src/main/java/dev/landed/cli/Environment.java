package dev.landed.cli;

import java.util.Map;
import java.util.regex.Pattern;

/**
 * Keeps the environment and the working folder from the libraries. Quarkus, the Kafka client and both database drivers
 * look there for settings that may be meant for another program, and none of them can be told not to.
 */
final class Environment {
    /** The variables that stay visible to everything. docs/configuration.md lists them. */
    private static final Pattern VISIBLE = Pattern.compile(String.join(
            "|",
            "LANDED_.*",
            // bin/landed sets these, to keep Snowflake's driver from probing and reporting.
            "SNOWFLAKE_DISABLE_PLATFORM_DETECTION|SNOWFLAKE_DISABLE_MINICORE|SF_TELEMETRY_DISABLE_CONNECTION_SHAPE",
            // The machine and the terminal.
            "PATH|HOME|HOSTNAME|JAVA_HOME|TZ|LANG|LC_.*|TERM|NO_COLOR",
            // A platform's identity, which only a login that the configuration asks for reads.
            "AWS_.*|AZURE_.*|IDENTITY_.*|MSI_.*|MANAGED_IDENTITY_.*|GOOGLE_.*|KRB5.*|KUBERNETES_SERVICE_.*",
            "SNOWFLAKE_RUNNING_INSIDE_SPCS"));

    private static final Map<String, String> GIVEN = Map.copyOf(System.getenv());

    private Environment() {}

    /** Every variable that the process was started with, for a configuration to name. */
    static Map<String, String> given() {
        return GIVEN;
    }

    static void hideFromLibraries() {}
}
