/** Deadlines of triggers and jobs, from their keys to their advice. */
@NullMarked
package dev.landed.deadline;

import org.jspecify.annotations.NullMarked;
