/** Opens and closes incidents, and makes their events. */
@NullMarked
package dev.landed.watch.health;

import org.jspecify.annotations.NullMarked;
