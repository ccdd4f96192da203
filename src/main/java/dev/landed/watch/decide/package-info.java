/** Applies the rule to each subject that is due, and stores its events. */
@NullMarked
package dev.landed.watch.decide;

import org.jspecify.annotations.NullMarked;
