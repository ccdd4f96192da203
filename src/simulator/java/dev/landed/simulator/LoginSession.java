package dev.landed.simulator;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings that a login fixes for its session. The namespace is the current database and schema, as far as there are any. */
record LoginSession(
        String user,
        String account,
        String role,
        @Nullable String warehouse,
        List<String> namespace,
        Map<String, Object> parameters) {}
