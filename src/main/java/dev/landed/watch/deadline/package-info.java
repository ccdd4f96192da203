/** Judges deadlines on timers, whether or not Snowflake can be read, and stores those that are missed. */
@NullMarked
package dev.landed.watch.deadline;

import org.jspecify.annotations.NullMarked;
