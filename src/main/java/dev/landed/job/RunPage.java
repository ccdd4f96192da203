package dev.landed.job;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs, newest first. {@code next} asks for the page after, and is null on the last. */
public record RunPage(
        Instant at, List<RunReport> runs, @Nullable Long next) {}
