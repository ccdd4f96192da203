/** Jobs and the life of their runs, from their keys to their advice. */
@NullMarked
package dev.landed.job;

import org.jspecify.annotations.NullMarked;
