package dev.landed.manual;

import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** A daemon and a simulator on which recipes are played, one after another. Each recipe's configuration is an edit. */
public final class RecipeDaemon implements AutoCloseable {
    public final Simulator snowflake = Simulator.start();

    private final Map<String, String> environment;
    private final DaemonProcess daemon;

    /** The environment has the variables that the recipes name. */
    public RecipeDaemon(Path folder, Map<String, String> environment) {
        this.environment = environment;
        daemon = new DaemonProcess(folder, "");
        environment.forEach(daemon::env);
    }

    /** Plays the recipe that starts a job in an orchestrator, with the table that all of those watch. */
    public static void playOnce(
            String recipe, Path folder, Map<String, String> environment, Map<String, String> standIns) {
        try (var daemon = new RecipeDaemon(folder, environment)) {
            daemon.snowflake.create("ml.features.customer_daily").refresh();
            daemon.play(recipe, standIns);
        }
    }

    /** Plays a recipe. The stand-ins are texts of the page, such as an address, and what the test has in their place. */
    public void play(String recipe, Map<String, String> standIns) {
        try (var terminal = new Terminal(daemon.directory(), variables(), standIns)) {
            terminal.play(Page.named(recipe), this::configure);
        }
    }

    public String url() {
        return daemon.url();
    }

    @Override
    public void close() {
        daemon.close();
        snowflake.close();
    }

    private Map<String, String> variables() {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("LANDED_URL", daemon.url());
        return variables;
    }

    /** Only the login, the polling and the port differ from the page's. */
    private void configure(String yaml) {
        Map<String, Map<String, Object>> sections = new Yaml().load(yaml);
        sections.put(
                "snowflake",
                Map.of(
                        "account", "myorg-myaccount",
                        "user", "LANDED",
                        "token", "simulated",
                        "url", snowflake.url(),
                        "reader", Map.of("warehouse", "CHECKS_XS")));
        sections.put("poll", Map.of("interval", "200ms", "mode", "fixed"));
        sections.computeIfAbsent("http", name -> new HashMap<>()).put("port", daemon.port());
        daemon.configure(new Yaml().dump(sections));
        if (!daemon.isAlive()) {
            daemon.start();
        }
    }
}
