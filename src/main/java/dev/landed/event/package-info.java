/** Decisions and health transitions as CloudEvents. */
@NullMarked
package dev.landed.event;

import org.jspecify.annotations.NullMarked;
