/** Durations, waits between retries, and times of day: windows, cutoffs and deadlines. */
@NullMarked
package dev.landed.time;

import org.jspecify.annotations.NullMarked;
