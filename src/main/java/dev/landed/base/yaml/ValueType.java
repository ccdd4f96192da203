package dev.landed.base.yaml;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * How a value is read, and how the JSON Schema describes it. {@link ValueTypes} has the usual ones.
 *
 * @param reader gives nothing for a value that is absent or wrong, and notes what is wrong with it
 * @param schema plain maps, lists and values. A {@link Keys} in it stands for that section's schema
 */
public record ValueType<T>(Function<Value, Optional<T>> reader, Map<String, Object> schema) {

    public Optional<T> read(Value value) {
        return reader.apply(value);
    }

    /** A type that reads the same input, and converts the result. */
    public <R> ValueType<R> map(Function<T, R> conversion) {
        return new ValueType<>(value -> read(value).map(conversion), schema);
    }

    /** A list of these, which may be empty. A lone item needs no brackets. */
    public ValueType<List<T>> list() {
        return listOf(Value::items);
    }

    /** A list of these that may be left out, but not written with no item. */
    public ValueType<List<T>> nonEmptyList() {
        return listOf(Value::someItems);
    }

    /** A map from the user's own keys to these, in the order written. */
    public ValueType<Map<String, T>> byName() {
        return new ValueType<>(
                map -> {
                    Map<String, T> read = new LinkedHashMap<>();
                    map.entries().forEach((name, value) -> read(value).ifPresent(item -> read.put(name, item)));
                    return Optional.of(Collections.unmodifiableMap(read));
                },
                Map.of("type", List.of("object", "null"), "additionalProperties", schema));
    }

    private ValueType<List<T>> listOf(Function<Value, List<Value>> items) {
        return new ValueType<>(
                list -> Optional.of(items.apply(list).stream()
                                .flatMap(item -> read(item).stream())
                                .toList())
                        .filter(read -> !read.isEmpty()),
                Map.of("anyOf", List.of(Map.of("type", List.of("array", "null"), "items", schema), schema)));
    }
}
