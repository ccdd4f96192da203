/** When to read; then read, decide and commit. */
@NullMarked
package dev.landed.watch;

import org.jspecify.annotations.NullMarked;
