package dev.landed.store;

import dev.landed.event.Event;

/** An event and its place in the store's order. */
public record StoredEvent(long position, Event event) {}
