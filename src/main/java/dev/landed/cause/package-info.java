/** Finds the table upstream that keeps a watched one from refreshing. */
@NullMarked
package dev.landed.cause;

import org.jspecify.annotations.NullMarked;
