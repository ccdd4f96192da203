package dev.landed.base;

/** The bound on one page of any listing. */
public final class Paging {
    public static final int MOST = 500;

    private Paging() {}

    public static void checkLimit(int limit) {
        if (limit < 1 || limit > MOST) {
            throw new Refusal(Refusal.Kind.INVALID, "The limit must be from 1 to " + MOST + ".");
        }
    }
}
