/** The loop from Snowflake to the outbox, and the one transaction that joins the features. */
@NullMarked
package dev.landed.watch;

import org.jspecify.annotations.NullMarked;
