/** From the outbox to the subscribers, with one small class per transport. */
@NullMarked
package dev.landed.delivery;

import org.jspecify.annotations.NullMarked;
