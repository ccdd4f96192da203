package dev.landed.config;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.base.yaml.LoadContext;
import dev.landed.base.yaml.Place;
import dev.landed.base.yaml.Value;
import dev.landed.check.Quality;
import dev.landed.snowflake.TablePattern;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Trigger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The one place where tests build policies, triggers and configurations, so that a new key changes no other test. */
public final class Given {
    private static final String LOGIN =
            "snowflake: {account: acme, user: LANDED, token: t, warehouse: XS, reader: {warehouse: XS}}\n";

    public static final Policy DEFAULT_POLICY = policy("");

    private Given() {}

    /** The policy of a trigger with these keys, such as {@code "when: all, min-interval: 5m"}. */
    public static Policy policy(String keys) {
        String trigger = "triggers: {t: {tables: a.b.c, " + keys + "}}\n";
        return config(LOGIN + trigger + Yaml.SUBSCRIBERS).triggers().get(0).policy();
    }

    /** What a trigger with these keys asks of its rows. */
    public static Quality quality(String keys) {
        String trigger = "triggers: {t: {tables: a.b.c, " + keys + "}}\n";
        return config(LOGIN + trigger + Yaml.SUBSCRIBERS).triggers().get(0).quality();
    }

    public static Trigger trigger(String name, List<Input> inputs, Policy policy) {
        return trigger(name, inputs, List.of(), policy, Map.of());
    }

    public static Trigger trigger(
            String name, List<Input> inputs, List<TablePattern> each, Policy policy, Map<String, String> labels) {
        return new Trigger(name, inputs, each, List.of(), policy, quality(""), labels);
    }

    /** A whole configuration, with no file. */
    public static Config config(String yaml) {
        LoadContext load = new LoadContext(Map.of(), false);
        Optional<Value> root = Value.ofText(new Place(load, Path.of("landed.yaml"), 0, ""), yaml);
        try {
            return load.result(root.map(value -> Loader.read(Loader.KEYS.read(value), load, null)));
        } catch (InvalidConfig e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
