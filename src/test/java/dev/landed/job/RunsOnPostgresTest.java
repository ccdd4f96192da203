package dev.landed.job;

import dev.landed.testing.Postgres;
import org.junit.jupiter.api.Nested;

/** The tests that lean hardest on the SQL of runs, once more on the other engine. */
class RunsOnPostgresTest {
    private static String newDatabase() {
        return "store: {url: '" + Postgres.shared().newDatabase().url() + "'}\n";
    }

    @Nested
    class Health extends JobHealthTest {
        Health() {
            store = newDatabase();
        }
    }

    @Nested
    class Failed extends FailedRunsTest {
        Failed() {
            store = newDatabase();
        }
    }

    @Nested
    class CatchUp extends CatchUpTest {
        CatchUp() {
            store = newDatabase();
        }
    }
}
