/** Reads each scope again and again, and records what it said. */
@NullMarked
package dev.landed.watch.poll;

import org.jspecify.annotations.NullMarked;
