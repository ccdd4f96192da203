/** The kinds of place that events can be sent to, one class for each. */
@NullMarked
package dev.landed.destination;

import org.jspecify.annotations.NullMarked;
