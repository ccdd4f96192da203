/** A whole installation on loopback, with a real Kafka broker, for trying Landed without an account. */
@NullMarked
package dev.landed.demo;

import org.jspecify.annotations.NullMarked;
