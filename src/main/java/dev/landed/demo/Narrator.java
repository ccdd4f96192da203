package dev.landed.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Words what the demo saw. */
final class Narrator {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());
    private static final int WIDTH = 84;

    private final PrintWriter out;

    Narrator(PrintWriter out) {
        this.out = out;
    }

    void heading(String text) {
        out.printf("%n%s%n", text).flush();
    }

    void line(String speaker, String text) {
        print(TIME.format(Instant.now()), speaker, text);
    }

    void refresh(String table, Instant dataTimestamp) {
        line("snowflake", bare(table) + " refreshed, data as of " + TIME.format(dataTimestamp));
    }

    void why(String subject, JsonNode why) {
        line("landed", subject + " is " + why.path("state").asText());
        Pattern.compile("\\S.{0," + WIDTH + "}(?=\\s|$)|\\S+")
                .matcher(why.path("message").asText())
                .results()
                .forEach(part -> detail(part.group()));
    }

    void event(JsonNode event) {
        JsonNode data = event.path("data");
        line(
                "kafka",
                event.path("type").asText() + " " + event.path("id").asText() + " ("
                        + data.path("reason").asText() + ")");
        for (JsonNode table : data.path("tables")) {
            detail(String.format(
                    Locale.ROOT,
                    "%-23s as of %s%s",
                    bare(table.path("name").asText()),
                    TIME.format(Instant.parse(table.path("data_timestamp").asText())),
                    table.path("advanced").asBoolean() ? "  advanced" : ""));
        }
    }

    private void detail(String text) {
        print("", "", "  " + text);
    }

    private void print(String time, String speaker, String text) {
        out.printf("  %-12s  %-9s  %s%n", time, speaker, text).flush();
    }

    private static String bare(String table) {
        return table.substring(table.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }
}
