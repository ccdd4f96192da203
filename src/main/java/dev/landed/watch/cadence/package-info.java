/** Chooses when to read a scope. */
@NullMarked
package dev.landed.watch.cadence;

import org.jspecify.annotations.NullMarked;
