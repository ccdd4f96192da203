/** A Snowflake account on loopback: the wire protocol, and the behaviour of dynamic tables. */
@NullMarked
package dev.landed.simulator;

import org.jspecify.annotations.NullMarked;
