package dev.landed.web.page;

/** A stretch of an {@link Axis}, in hundredths of its width. */
record Span(double x, double width) {
    public double end() {
        return Axis.rounded(x + width);
    }
}
