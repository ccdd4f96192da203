package dev.landed.delivery.kafka;

import static dev.landed.base.yaml.Scalars.require;

import dev.landed.base.text.Spelling;
import dev.landed.base.text.Words;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Reads {@code kafka}, checked against the client's own definitions of its properties. */
public final class KafkaSection {
    public static final String SERVERS = "bootstrap.servers";
    private static final Pattern SERVER = Pattern.compile("(\\w++://)?[\\w.%:\\[\\]-]+:\\d{1,5}");
    private static final Map<String, String> OURS = Map.of(
            "key.serializer", "Landed writes each record's bytes itself",
            "value.serializer", "Landed writes each record's bytes itself",
            "transactional.id", "Landed uses no Kafka transactions",
            "partitioner.ignore.keys", "the key is what keeps a subject's events in order");

    /** A property's value, which {@link #read} judges by its name. */
    public static final ValueType<Value> PROPERTY =
            new ValueType<>(Optional::of, ValueTypes.TEXT.list().schema());

    private KafkaSection() {}

    public static Map<String, Secret> read(Map<String, Value> entries) {
        if (entries.isEmpty()) {
            return Map.of();
        }
        Map<String, ConfigDef.ConfigKey> known = ProducerConfig.configDef().configKeys();
        Map<String, Secret> properties = new HashMap<>();
        entries.forEach((name, value) -> {
            ConfigDef.ConfigKey definition = known.get(name);
            if (OURS.containsKey(name)) {
                value.problem("cannot be set: " + OURS.get(name));
            } else if (definition == null) {
                // Not a problem, since a login handler or a partitioner may have properties of its own.
                value.warn("is not a property of the Kafka producer"
                        + Spelling.nearest(name, new TreeSet<>(known.keySet()))
                                .map(nearest -> ". Did you mean " + nearest + "?")
                                .orElse(""));
                value.verbatimSecret().ifPresent(secret -> properties.put(name, secret));
            } else if (value.isSet() && definition.type != ConfigDef.Type.PASSWORD) {
                (definition.type == ConfigDef.Type.LIST ? value.joinedWithCommas() : value)
                        .secret(text -> checked(definition, text))
                        .ifPresent(secret -> properties.put(name, secret));
            } else if (value.isSet() || (definition.type == ConfigDef.Type.STRING && definition.validator == null)) {
                // Empty text has a meaning here: it is how ssl.endpoint.identification.algorithm is switched off.
                value.verbatimSecret()
                        .ifPresentOrElse(secret -> properties.put(name, secret), () -> warnIfBare(definition, value));
            }
        });
        ClientSettings.read(properties)
                .conflict()
                .ifPresent(conflict -> named(conflict, entries).problem(conflict));
        return Map.copyOf(properties);
    }

    private static void warnIfBare(ConfigDef.ConfigKey definition, Value value) {
        if (value.node() == null && definition.defaultValue instanceof String usual && !usual.isEmpty()) {
            value.warn("has no value, which is the same as leaving it out, so it stays " + usual
                    + ". For empty text, write \"\"");
        }
    }

    /** The first property that a message names. */
    private static Value named(String message, Map<String, Value> entries) {
        return entries.entrySet().stream()
                .filter(entry -> message.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(entries.values().iterator().next());
    }

    private static String checked(ConfigDef.ConfigKey definition, String text) {
        if (definition.name.equals("acks")) {
            require(
                    text.equalsIgnoreCase("all") || text.equals("-1"),
                    "must stay all: with fewer acknowledgements a broker's crash can lose an event");
            return "all";
        }
        if (definition.name.equals(SERVERS)) {
            require(
                    Stream.of(text.split(",")).map(String::strip).allMatch(SERVER.asMatchPredicate()),
                    "must be HOST:PORT, or several with commas between them");
        }
        return definition.type == ConfigDef.Type.CLASS ? text : accepted(definition, text);
    }

    private static String accepted(ConfigDef.ConfigKey definition, String text) {
        for (String spelling : List.of(text, text.toLowerCase(Locale.ROOT))) {
            if (accepts(definition, spelling)) {
                return spelling;
            }
        }
        throw new IllegalArgumentException("is not a value that Kafka accepts. It takes a value of type "
                + Words.of(definition.type)
                + (definition.validator == null ? "" : " in " + definition.validator));
    }

    private static boolean accepts(ConfigDef.ConfigKey definition, String text) {
        try {
            Object parsed = ConfigDef.parseType(definition.name, text, definition.type);
            if (definition.validator != null) {
                definition.validator.ensureValid(definition.name, parsed);
            }
            return true;
        } catch (ConfigException e) {
            return false;
        }
    }
}
