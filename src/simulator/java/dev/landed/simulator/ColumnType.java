package dev.landed.simulator;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;

/** The types that a column of {@link Rows} can have, by Snowflake's names. */
enum ColumnType {
    NUMBER,
    VARCHAR,
    BOOLEAN,
    DATE,
    TIMESTAMP_NTZ,
    TIMESTAMP_LTZ,
    TIMESTAMP_TZ,
    GEOGRAPHY,
    GEOMETRY;

    static ColumnType of(Object value) {
        if (value instanceof Number) {
            return NUMBER;
        } else if (value instanceof Boolean) {
            return BOOLEAN;
        } else if (value instanceof LocalDate) {
            return DATE;
        } else if (value instanceof LocalDateTime) {
            return TIMESTAMP_NTZ;
        } else if (value instanceof Instant) {
            return TIMESTAMP_LTZ;
        }
        return value instanceof OffsetDateTime ? TIMESTAMP_TZ : VARCHAR;
    }

    static ColumnType of(SqlType onTheWire) {
        return switch (onTheWire) {
            case FIXED, REAL -> NUMBER;
            case BOOLEAN -> BOOLEAN;
            case DATE -> DATE;
            case TIMESTAMP_NTZ -> TIMESTAMP_NTZ;
            case TIMESTAMP_LTZ -> TIMESTAMP_LTZ;
            case TEXT, OBJECT, ARRAY, VARIANT -> VARCHAR;
        };
    }

    /** As DESCRIBE TABLE shows it. */
    String described(int scale) {
        return switch (this) {
            case NUMBER -> "NUMBER(38," + scale + ")";
            case VARCHAR -> "VARCHAR(16777216)";
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> name() + "(9)";
            case BOOLEAN, DATE, GEOGRAPHY, GEOMETRY -> name();
        };
    }
}
