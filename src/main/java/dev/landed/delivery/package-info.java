/** Subscribers, the outbox, and the loop that empties it. */
@NullMarked
package dev.landed.delivery;

import org.jspecify.annotations.NullMarked;
