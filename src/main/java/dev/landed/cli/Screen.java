package dev.landed.cli;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Printable;
import dev.landed.explain.Knowledge;
import dev.landed.web.Json;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Text for a terminal. Anyone who can name a table can put an escape sequence in it, so none is printed as it is. */
final class Screen {
    private final PrintWriter out;
    private boolean blank = true;

    Screen(PrintWriter out) {
        this.out = out;
    }

    void line(String text) {
        out.println(Printable.of(text));
        out.flush();
        blank = false;
    }

    /** Whether the pipe was closed, as by {@code head}. System.out hides its errors from the writer that wraps it. */
    boolean closed() {
        return out.checkError() || System.out.checkError();
    }

    /** One empty line between paragraphs, and none at the top. */
    void gap() {
        if (!blank) {
            out.println();
            blank = true;
        }
    }

    void paragraph(String text) {
        gap();
        line(text);
    }

    void warn(Knowledge knowledge) {
        if (knowledge.warning() != null) {
            paragraph("!! OUT OF DATE: " + knowledge.warning());
        }
    }

    /** Aligned columns under their headings, or nothing if there are no rows. */
    void table(List<String> headings, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<List<String>> lines = Stream.concat(Stream.of(headings), rows.stream())
                .map(row -> row.stream().map(Printable::of).toList())
                .toList();
        int[] widths = new int[headings.size()];
        lines.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        gap();
        for (List<String> row : lines) {
            line(IntStream.range(0, widths.length)
                    .mapToObj(column -> row.get(column)
                            + " ".repeat(widths[column] - row.get(column).length()))
                    .collect(joining("  "))
                    .stripTrailing());
        }
    }

    /** The escapes are JSON's own, so the text still means the same. */
    void json(Object value) {
        Json.MAPPER.valueToTree(value).toPrettyString().lines().forEach(this::line);
    }
}
