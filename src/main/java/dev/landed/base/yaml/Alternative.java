package dev.landed.base.yaml;

/** One of several keys that exclude each other, such as a subscriber's {@code webhook}. See {@link Keys#oneOf}. */
public record Alternative<T>(String name, ValueType<T> type, String description) {}
