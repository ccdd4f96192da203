package dev.landed.simulator;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How Snowflake words a finished refresh. Its guides disagree about one that failed because of an input. */
record RefreshState(
        String state,
        String code,
        @Nullable String message,
        @Nullable String queryId) {

    static RefreshState of(Model model, PastRefreshes.Entry entry) {
        String state = entry.outcome().state();
        boolean ran = !state.equals("SKIPPED") && !state.equals("UPSTREAM_FAILED");
        String queryId =
                ran || !model.has(Quirk.UNRUN_REFRESH_HAS_NO_QUERY_ID) ? new UUID(0, entry.id()).toString() : null;
        Relation.Cause cause = entry.cause();
        return switch (state) {
            case "SUCCEEDED" -> new RefreshState(state, "SUCCESS", null, queryId);
            case "FAILED" ->
                cause == null
                        ? new RefreshState(state, "100051", "Division by zero", queryId)
                        : new RefreshState(state, cause.code(), cause.message(), queryId);
            case "CANCELLED" -> new RefreshState(state, "002724", null, queryId);
            case "SKIPPED" -> new RefreshState(state, "NOT_EFFECTIVE_TICK_TO_REFRESH", null, queryId);
            default ->
                new RefreshState(
                        model.has(Quirk.UPSTREAM_STATE_IS_FAILED) ? "FAILED" : state,
                        model.has(Quirk.UPSTREAM_CODE_IS_UPSTREAM_FAILED) ? "UPSTREAM_FAILED" : "UPSTREAM_FAILURE",
                        upstreamMessage(model, cause),
                        queryId);
        };
    }

    private static @Nullable String upstreamMessage(Model model, Relation.@Nullable Cause cause) {
        if (cause == null || model.has(Quirk.UPSTREAM_MESSAGE_IS_EMPTY)) {
            return null;
        }
        return model.has(Quirk.UPSTREAM_MESSAGE_IS_GENERIC)
                ? "Skipped, because the refresh of an input failed."
                : cause.message();
    }
}
