/** Runs the rounds of checks that the rule has started, and stores how they ended. */
@NullMarked
package dev.landed.watch.check;

import org.jspecify.annotations.NullMarked;
