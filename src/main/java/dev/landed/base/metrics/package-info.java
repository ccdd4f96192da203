/** Gauges whose series come and go. */
@NullMarked
package dev.landed.base.metrics;

import org.jspecify.annotations.NullMarked;
