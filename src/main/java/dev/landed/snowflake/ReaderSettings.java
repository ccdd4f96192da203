package dev.landed.snowflake;

/** The login that runs checks, and how many subjects it checks at once. */
public record ReaderSettings(SnowflakeSettings login, int concurrency) {}
