package dev.landed.simulator;

/** The wire types in use. Their values are a String, a Number, a Boolean, a LocalDate, a LocalDateTime, an Instant or a JsonNode. */
enum SqlType {
    TEXT,
    FIXED,
    REAL,
    BOOLEAN,
    DATE,
    TIMESTAMP_NTZ,
    TIMESTAMP_LTZ,
    OBJECT,
    ARRAY,
    VARIANT
}
