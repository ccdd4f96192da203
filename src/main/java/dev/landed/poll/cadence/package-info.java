/** Chooses when to read a scope. */
@NullMarked
package dev.landed.poll.cadence;

import org.jspecify.annotations.NullMarked;
