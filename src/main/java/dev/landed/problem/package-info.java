/** What is wrong, and what to do about it. */
@NullMarked
package dev.landed.problem;

import org.jspecify.annotations.NullMarked;
