package dev.landed.check;

import dev.landed.testing.Postgres;

/** The same on the other engine. */
class HeldRunsOnPostgresTest extends HeldRunsTest {
    HeldRunsOnPostgresTest() {
        store = "store: {url: '" + Postgres.shared().newDatabase().url() + "'}\n";
    }
}
