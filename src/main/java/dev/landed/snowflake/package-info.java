/** Complete, bounded reads of Snowflake through its JDBC driver. */
@NullMarked
package dev.landed.snowflake;

import org.jspecify.annotations.NullMarked;
