/** Tables' names and versions, and complete, bounded reads through the driver. */
@NullMarked
package dev.landed.snowflake;

import org.jspecify.annotations.NullMarked;
