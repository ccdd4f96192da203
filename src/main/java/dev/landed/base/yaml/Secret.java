package dev.landed.base.yaml;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Text that must not reach a log, an event, a metric or the API. It prints as stars. */
public final class Secret {
    private final String value;
    private final String written;
    private final Supplier<String> source;

    Secret(String value, String written, Supplier<String> source) {
        this.written = written;
        this.value = value;
        this.source = source;
    }

    public static Secret of(String value) {
        return new Secret(value, value, () -> value);
    }

    /** The text as it was when the configuration was loaded. */
    public String reveal() {
        return value;
    }

    /** The text with its files read again. Throws an UncheckedIOException that names a file that cannot be read. */
    public String reread() {
        return source.get();
    }

    /** The secret as the configuration writes it, which stays equal when a file that it names is rewritten. */
    public Secret asWritten() {
        return of(written);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Secret secret && value.equals(secret.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return "****";
    }
}
