package dev.landed.base.text;

/** Matching where {@code *} stands for any run of characters. It never backtracks, whatever the pattern. */
public final class Glob {
    private Glob() {}

    public static boolean matches(String pattern, String text) {
        int star = pattern.indexOf('*');
        if (star < 0) {
            return pattern.equals(text);
        }
        if (!text.regionMatches(0, pattern, 0, star)) {
            return false;
        }
        int position = star;
        for (int next = pattern.indexOf('*', star + 1); next >= 0; next = pattern.indexOf('*', star + 1)) {
            int found = text.indexOf(pattern.substring(star + 1, next), position);
            if (found < 0) {
                return false;
            }
            position = found + next - star - 1;
            star = next;
        }
        String suffix = pattern.substring(star + 1);
        return text.length() - position >= suffix.length() && text.endsWith(suffix);
    }
}
