package dev.landed.base.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The keys of one section. Each is declared once, in a constant, and the parser, the JSON Schema and the manual's
 * tables all follow from that:
 *
 * <pre>{@code
 * static final Keys KEYS = new Keys("store");
 * private static final Key<Duration> RETENTION =
 *         KEYS.withDefault("retention", DURATION, "7d", "How long delivered events are kept");
 * ...
 * Duration retention = section.get(RETENTION);
 * }</pre>
 *
 * Reading never throws. A wrong value is noted as a problem and then counts as absent, so one pass finds every problem.
 * That is why no library binds the YAML: those stop at the first problem, and their messages quote values, secrets too.
 */
public final class Keys {
    private static final String EXTENSION = "x-";

    private final String name;
    private final Map<String, Key<?>> keys = new LinkedHashMap<>();
    private final Map<String, Object> rules = new HashMap<>();
    private boolean extensible;

    /** The name is the section's in the JSON Schema and in the manual's markers. No two sections share one. */
    public Keys(String name) {
        this.name = name;
    }

    public <T> Key<Optional<T>> optional(String key, ValueType<T> type, String description) {
        return add(key, type, description, value -> value.isWritten() ? type.read(value) : Optional.empty());
    }

    /** A key whose absence is a problem. It then reads as empty, and the caller goes on with any stand-in. */
    public <T> Key<Optional<T>> required(String key, ValueType<T> type, String description) {
        Function<Value, Optional<T>> reader = value -> value.required().isSet() ? type.read(value) : Optional.empty();
        return add(new Key<>(key, description, null, true, type.schema(), reader));
    }

    /** A required key with its own message for when it is missing. */
    public <T> Key<Optional<T>> required(String key, ValueType<T> type, String description, String whenMissing) {
        return add(new Key<Optional<T>>(key, description, null, true, type.schema(), value -> {
            if (!value.isSet()) {
                value.problem(whenMissing);
                return Optional.empty();
            }
            return type.read(value);
        }));
    }

    /** The default is given as a user would write it, and is read by the same type. */
    public <T> Key<T> withDefault(String key, ValueType<T> type, String byDefault, String description) {
        Function<Value, T> reader = value -> type.read(value)
                .or(() -> type.read(value.replacedBy(byDefault)))
                .orElseThrow();
        return add(new Key<>(key, description, byDefault, false, type.schema(), reader));
    }

    /** A list, which is empty if it is left out. */
    public <T> Key<List<T>> list(String key, ValueType<T> item, String description) {
        return orElse(key, item.list(), List.of(), description);
    }

    /** A list that is empty if it is left out, but may not be written with no item. */
    public <T> Key<List<T>> nonEmptyList(String key, ValueType<T> item, String description) {
        return orElse(key, item.nonEmptyList(), List.of(), description);
    }

    /** A map whose keys are the user's own, such as labels. */
    public <T> Key<Map<String, T>> map(String key, ValueType<T> entry, String description) {
        return orElse(key, entry.byName(), Map.of(), description);
    }

    /** A section that takes its defaults if it is left out. Use {@link #optional} with {@link #type} to tell. */
    public Key<Section> section(String key, Keys nested, String description) {
        return add(key, nested.type(), description, nested::read);
    }

    /** A map of sections with names like those of triggers. {@code reserved} gives the problem of each name it bars. */
    public Key<Map<String, Section>> named(String key, Keys entry, Map<String, String> reserved, String description) {
        ValueType<Map<String, Section>> type = entry.type().byName();
        Map<String, Object> names = new HashMap<>(Map.of("pattern", "^" + Scalars.NAME + "$"));
        if (!reserved.isEmpty()) {
            names.put("not", Map.of("enum", reserved.keySet().stream().sorted().toList()));
        }
        Map<String, Object> schema = new HashMap<>(type.schema());
        schema.put("propertyNames", names);
        return add(new Key<>(key, description, null, false, schema, value -> {
            Map<String, Section> sections = type.read(value).orElseThrow();
            sections.forEach((given, section) -> {
                Scalars.checkName(given, section.place());
                section.place().checkOwn(given);
                Optional.ofNullable(reserved.get(given)).ifPresent(section.place()::problem);
            });
            return sections;
        }));
    }

    /** Several keys, of which the section needs exactly one. */
    public <T> OneOf<T> oneOf(List<Alternative<? extends T>> alternatives) {
        alternatives.forEach(one -> optional(one.name(), one.type(), one.description()));
        schemaRule(
                "oneOf",
                alternatives.stream()
                        .map(one -> Map.of("required", List.of(one.name())))
                        .toList());
        return new OneOf<>(alternatives);
    }

    /** Takes on the keys of another set too, so that several sections can share their declarations. */
    public Keys with(Keys shared) {
        shared.all().forEach(this::add);
        return this;
    }

    /** Passes over keys that start with {@code x-}, which hold anchors, as in Docker Compose. */
    public Keys withExtensions() {
        extensible = true;
        return schemaRule("patternProperties", Map.of("^" + EXTENSION, Map.of()));
    }

    /** Tells the JSON Schema of a rule across keys. The section's own code must check it too. */
    public Keys schemaRule(String keyword, Object rule) {
        rules.put(keyword, rule);
        return this;
    }

    /** This section as the type of a key, of a list's items or of an {@link Alternative}. */
    public ValueType<Section> type() {
        return new ValueType<>(value -> Optional.of(read(value)), Map.of("$ref", this));
    }

    /** This section, or a single value that is short for one with {@code key} alone. */
    public ValueType<Section> typeOr(Key<?> key) {
        return new ValueType<>(
                value -> Optional.of(
                        value.isMap() ? read(value) : new Section(value.place(), Map.of(key.name(), value))),
                ValueTypes.anyOf(Map.of("type", "string"), type().schema()));
    }

    /** Takes a value as this section, and notes each key in it that is not declared. */
    public Section read(Value value) {
        return Section.of(value, List.copyOf(keys.keySet()), key -> extensible && key.startsWith(EXTENSION));
    }

    public String name() {
        return name;
    }

    /** In the order of their declaration. */
    public List<Key<?>> all() {
        return new ArrayList<>(keys.values());
    }

    public Map<String, Object> schemaRules() {
        return Map.copyOf(rules);
    }

    private <T> Key<T> orElse(String key, ValueType<T> type, T absent, String description) {
        return add(key, type, description, value -> type.read(value).orElse(absent));
    }

    private <T> Key<T> add(String key, ValueType<?> type, String description, Function<Value, T> reader) {
        return add(new Key<>(key, description, null, false, type.schema(), reader));
    }

    private <T> Key<T> add(Key<T> key) {
        if (keys.putIfAbsent(key.name(), key) != null) {
            throw new IllegalStateException(name + " declares " + key.name() + " twice");
        }
        return key;
    }
}
