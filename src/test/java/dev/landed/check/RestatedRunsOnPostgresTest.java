package dev.landed.check;

import dev.landed.testing.Postgres;

/** The same on the other engine. */
class RestatedRunsOnPostgresTest extends RestatedRunsTest {
    RestatedRunsOnPostgresTest() {
        store = "store: {url: '" + Postgres.shared().newDatabase().url() + "'}\n";
    }
}
