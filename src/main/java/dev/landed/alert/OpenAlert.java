package dev.landed.alert;

import static java.util.Objects.requireNonNull;

import dev.landed.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An alert that is in none of a subscriber's groups yet.
 *
 * @param root the table that is its root cause, or empty
 * @param knownTo the key of the group that has an alert of the same table, or of an earlier interval of the same subject
 */
record OpenAlert(Problem problem, String root, @Nullable String knownTo) {
    long event() {
        return requireNonNull(problem.event());
    }

    /** Equal for the alerts that belong in one message. */
    List<?> groupingKey() {
        return root.isEmpty() ? problem.groupingKey() : List.of(root);
    }
}
