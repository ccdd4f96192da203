/** The gauges that are read from the store, and the upkeep of every metric. */
@NullMarked
package dev.landed.daemon.metrics;

import org.jspecify.annotations.NullMarked;
