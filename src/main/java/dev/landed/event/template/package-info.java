/** Text and structures with placeholders that an event fills. */
@NullMarked
package dev.landed.event.template;

import org.jspecify.annotations.NullMarked;
