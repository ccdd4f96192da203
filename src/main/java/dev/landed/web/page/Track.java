package dev.landed.web.page;

import dev.landed.explain.EventPage;
import dev.landed.explain.Explanation;
import dev.landed.problem.Severity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A row of the picture under its tables: stretches of time, moments, or both.
 *
 * @param marks in the order in which they are drawn, so the last is on top
 * @param unknown the stretches of which nothing is known
 * @param words what it shows, for those who cannot see it
 */
record Track(String label, List<Stretch> stretches, List<Mark> marks, List<Span> unknown, String words) {
    /** Trouble is drawn first, taller than the rest and never too narrow to see, so that it hides nothing and nothing hides it. */
    public List<Stretch> drawn() {
        return Stream.concat(
                        stretches.stream().filter(Stretch::trouble).map(Stretch::widened),
                        stretches.stream().filter(stretch -> !stretch.trouble()))
                .toList();
    }

    /** {@code style} is a class in picture.css. */
    record Stretch(Span span, String style, String text, String title) {
        /** The width of a letter on a laptop, in hundredths of the axis. */
        private static final double LETTER = 0.95;

        /** In hundredths of the axis, so that a few seconds can be seen among days. */
        private static final double NARROWEST = 0.6;

        Stretch(Span span, Severity severity, String text, String title) {
            this(span, Formats.word(severity), text, title);
        }

        public boolean trouble() {
            return style.equals(Formats.word(Severity.PROBLEM));
        }

        Stretch widened() {
            return new Stretch(
                    new Span(Math.min(span.x(), 100 - NARROWEST), Math.max(span.width(), NARROWEST)),
                    style,
                    text,
                    title);
        }

        public boolean fitsItsText() {
            return span.width() > LETTER * text.length();
        }
    }

    /** One moment or, if its span has a width, a band of moments too close to tell apart. {@code style} is a class in picture.css. */
    record Mark(Span span, String style, String title) {}

    /** Draws one track, or none if it has nothing to say of this topic. {@link Picture} lists the sources. */
    interface Source {
        Optional<Track> draw(Explanation why, EventPage events, Axis axis);
    }
}
