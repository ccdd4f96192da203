package dev.landed.operator;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Events, newest first. {@code next} asks for the page after, and is null on the last. */
public record EventPage(
        Instant at, List<EventReport> events, @Nullable Long next) {}
