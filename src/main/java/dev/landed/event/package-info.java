/** Events as CloudEvents, their ids, and the table that keeps them. */
@NullMarked
package dev.landed.event;

import org.jspecify.annotations.NullMarked;
