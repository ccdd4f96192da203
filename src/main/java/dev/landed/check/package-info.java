/** Checks of a trigger's rows, from their keys to their advice. */
@NullMarked
package dev.landed.check;

import org.jspecify.annotations.NullMarked;
