/** Reads the pipelines above tables that are in trouble, and finds the root cause of each. */
@NullMarked
package dev.landed.watch.cause;

import org.jspecify.annotations.NullMarked;
