/** The Kafka clients, their settings, and their failures in words for an operator. */
@NullMarked
package dev.landed.kafka;

import org.jspecify.annotations.NullMarked;
