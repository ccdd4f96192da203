/** Durations and waits between retries. */
@NullMarked
package dev.landed.time;

import org.jspecify.annotations.NullMarked;
