package dev.landed.base.yaml;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A configuration key. {@link Keys} declares it, and {@link Section#get(Key)} reads it.
 *
 * @param description Markdown for the manual and the JSON Schema, without a final full stop
 * @param byDefault as a user would write it
 * @param schema the JSON Schema of its value
 */
public record Key<T>(
        String name,
        String description,
        @Nullable String byDefault,
        boolean required,
        Map<String, Object> schema,
        Function<Value, T> reader) {}
