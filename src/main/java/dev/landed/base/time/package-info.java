/** Durations, waits between retries, and times of day: windows, cutoffs and deadlines. */
@NullMarked
package dev.landed.base.time;

import org.jspecify.annotations.NullMarked;
