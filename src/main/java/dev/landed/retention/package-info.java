/** Removes what is old and no longer needed. */
@NullMarked
package dev.landed.retention;

import org.jspecify.annotations.NullMarked;
