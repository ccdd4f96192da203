package dev.landed.web.page;

import static java.util.stream.Collectors.joining;

import dev.landed.poll.StoredTable.Landing;
import dev.landed.store.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The age of a table's data over time: it climbs, and drops at each landing. Drawn in a box of 100 by 100, with no lag
 * at the bottom.
 *
 * @param points the corners of the area under the curve, as SVG writes them
 * @param target the height of the target lag, from the top, or null if the table has none
 */
record LagCurve(String points, Duration peak, @Nullable Double target) {
    /** Room above the target, so that the target line is not at the top edge. */
    private static final double HEADROOM = 1.35;

    private record Corner(Instant at, Duration lag) {}

    /** The curve of these landings, if any of it lies on the axis. It has gaps where the table was not read. Both lists are oldest first. */
    static Optional<LagCurve> of(
            List<Landing> landings,
            List<Timeline.Absence> unreadTimes,
            Instant until,
            @Nullable Duration targetLag,
            Axis axis) {
        List<Corner> corners = new ArrayList<>();
        for (int i = 0; i < landings.size(); i++) {
            Landing landing = landings.get(i);
            Instant end = i + 1 < landings.size() ? landings.get(i + 1).seenAt() : until;
            Instant start = landing.seenAt();
            for (Timeline.Absence gap : unreadTimes) {
                if (gap.to().isAfter(start) && gap.from().isBefore(end)) {
                    climb(corners, landing, start, gap.from(), axis);
                    corners.add(new Corner(axis.clamp(gap.from()), Duration.ZERO));
                    corners.add(new Corner(axis.clamp(gap.to()), Duration.ZERO));
                    start = gap.to();
                }
            }
            if (start.equals(landing.seenAt()) || start.isBefore(end)) {
                climb(corners, landing, start, end, axis);
            }
        }
        if (corners.isEmpty()) {
            return Optional.empty();
        }
        Duration peak =
                corners.stream().map(Corner::lag).max(Comparator.naturalOrder()).orElseThrow();
        double top = Math.max(
                Math.max(1, (double) peak.toMillis()), targetLag == null ? 0 : HEADROOM * targetLag.toMillis());
        corners.add(0, new Corner(corners.get(0).at(), Duration.ZERO));
        corners.add(new Corner(corners.get(corners.size() - 1).at(), Duration.ZERO));
        String points = corners.stream()
                .map(corner -> axis.x(corner.at()) + "," + y(corner.lag(), top))
                .collect(joining(" "));
        return Optional.of(new LagCurve(points, peak, targetLag == null ? null : y(targetLag, top)));
    }

    private static void climb(List<Corner> corners, Landing landing, Instant start, Instant end, Axis axis) {
        if (end.isAfter(axis.from()) && !end.isBefore(start)) {
            corners.add(corner(landing, axis.clamp(start)));
            corners.add(corner(landing, axis.clamp(end)));
        }
    }

    private static Corner corner(Landing landing, Instant at) {
        Duration lag = Duration.between(landing.dataTimestamp(), at);
        // Snowflake's clock may be ahead of ours.
        return new Corner(at, lag.isNegative() ? Duration.ZERO : lag);
    }

    private static double y(Duration lag, double top) {
        return Axis.rounded(100 - 100 * lag.toMillis() / top);
    }
}
