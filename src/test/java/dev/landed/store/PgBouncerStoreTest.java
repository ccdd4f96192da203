package dev.landed.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.Secret;
import dev.landed.testing.PgBouncer;
import dev.landed.testing.Postgres;
import dev.landed.trigger.Cursors;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The whole contract through a pooler in transaction mode, with a {@code store.schema}. */
class PgBouncerStoreTest extends StoreContract {
    private static final AtomicInteger SCHEMAS = new AtomicInteger();

    @AutoClose
    private static PgBouncer pooler;

    @BeforeAll
    static void start() throws IOException {
        pooler = new PgBouncer(Postgres.shared().newDatabase());
    }

    @Override
    StoreSettings newStore(Path directory) {
        return at(pooler.database().url(), "Store " + SCHEMAS.incrementAndGet());
    }

    @Test
    void statementsThatAreRepeatedWorkInEveryServerSession() {
        Term term = Term.begin(store, "leader").orElseThrow();
        for (int i = 0; i < 30; i++) {
            term.update(tx -> new Cursors(tx).nextSequence("a"));
        }
        assertThat(term.<Long>read(tx -> new Cursors(tx).of("a").sequence())).isEqualTo(30);
    }

    @Test
    void aSettingThatThePoolerRefusesIsNoOutage() {
        StoreSettings refused = at(pooler.database().url() + "&currentSchema=other", null);
        assertThatThrownBy(() -> Store.open(refused, "acme", clock))
                .hasMessageContaining("unsupported startup parameter")
                .matches(failure -> !((StoreFailure) failure).unreachable());
    }

    private static StoreSettings at(String url, String schema) {
        return new StoreSettings(Secret.of(url), null, null, schema, Duration.ofDays(7), null);
    }
}
