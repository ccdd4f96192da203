/** Cursors, events, deliveries, the timeline and the lease, on SQLite or PostgreSQL: all the SQL. */
@NullMarked
package dev.landed.store;

import org.jspecify.annotations.NullMarked;
