package dev.landed.event;

/** An event and its place in the store's order. */
public record StoredEvent(long position, Event event) {}
