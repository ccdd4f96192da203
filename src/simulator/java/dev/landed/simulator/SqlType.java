package dev.landed.simulator;

/** The wire types in use. Their values are a String, a Number, a Boolean, an Instant or a JsonNode. */
enum SqlType {
    TEXT,
    FIXED,
    REAL,
    BOOLEAN,
    TIMESTAMP_LTZ,
    OBJECT,
    ARRAY,
    VARIANT
}
