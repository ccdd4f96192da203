/** A table's name, and what a read of Snowflake says about it. */
@NullMarked
package dev.landed.table;

import org.jspecify.annotations.NullMarked;
