/** Kafka topics, through SmallRye Reactive Messaging. */
@NullMarked
package dev.landed.delivery.kafka;

import org.jspecify.annotations.NullMarked;
