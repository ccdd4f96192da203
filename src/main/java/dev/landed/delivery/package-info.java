/** From the outbox to the subscribers: turns, retries and faults. */
@NullMarked
package dev.landed.delivery;

import org.jspecify.annotations.NullMarked;
