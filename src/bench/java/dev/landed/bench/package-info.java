/** Measures the packaged daemon against the simulator, a real broker and Dagster. */
@NullMarked
package dev.landed.bench;

import org.jspecify.annotations.NullMarked;
