package dev.landed.base.text;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what someone probably meant to type. */
public final class Spelling {
    private static final int MOST_EDITS = 3;
    private static final Map<String, String> OPPOSITES = Map.of("min", "max", "include", "exclude");

    private Spelling() {}

    /** The candidate fewest edits from {@code typed}, ignoring case and quotes, if any is close enough to be a typo. */
    public static Optional<String> nearest(String typed, Iterable<String> candidates) {
        String target = fold(typed);
        int best = Math.min(MOST_EDITS, Math.max(1, target.length() / 3)) + 1;
        String nearest = null;
        for (String candidate : candidates) {
            int edits = edits(target, fold(candidate), best);
            if (edits < best && !opposite(target, fold(candidate))) {
                best = edits;
                nearest = candidate;
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** Whoever writes max-rows does not mean min-rows. */
    private static boolean opposite(String a, String b) {
        return OPPOSITES.entrySet().stream()
                .anyMatch(pair -> (a.startsWith(pair.getKey()) && b.startsWith(pair.getValue()))
                        || (b.startsWith(pair.getKey()) && a.startsWith(pair.getValue())));
    }

    private static String fold(String text) {
        return text.replace("\"", "").toLowerCase(Locale.ROOT);
    }

    /** Insertions, deletions, substitutions and swaps of neighbours; {@code limit} once there cannot be fewer. */
    private static int edits(String a, String b, int limit) {
        if (Math.abs(a.length() - b.length()) >= limit) {
            return limit;
        }
        int[] older = new int[0];
        int[] previous = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int[] row = new int[b.length() + 1];
            row[0] = i;
            int least = i;
            for (int j = 1; j <= b.length(); j++) {
                int substitute = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(substitute, Math.min(previous[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], older[j - 2] + 1);
                }
                least = Math.min(least, row[j]);
            }
            if (least >= limit) {
                return limit;
            }
            older = previous;
            previous = row;
        }
        return previous[b.length()];
    }
}
