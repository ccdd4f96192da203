/** Quarkus wiring, the life cycle, probes and metrics. */
@NullMarked
package dev.landed.daemon;

import org.jspecify.annotations.NullMarked;
