package dev.landed.demo;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Prints what the demo saw. Its times are in UTC, as those in Landed's own messages are. */
final class Narrator {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern LINE = Pattern.compile("\\S.{0,80}(?=\\s|$)|\\S+");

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

    void refresh(String table, Instant dataTimestamp, String remark) {
        print(TIME.format(dataTimestamp), "snowflake", table + " has refreshed" + remark + ".");
    }

    void failure(String table, Instant at, String error) {
        print(TIME.format(at), "snowflake", table + " could not refresh: " + error + ".");
    }

    void why(JsonNode why) {
        line("landed", why.path("name").asText() + " is " + why.path("state").asText() + ".");
        detail(why.path("message").asText());
    }

    void event(JsonNode event) {
        line(
                "kafka",
                event.path("subject").asText() + " has landed. The event's id is "
                        + event.path("id").asText() + ".");
        for (JsonNode table : event.at("/data/tables")) {
            detail(table.path("name").asText() + " has the data of " + time(table.path("data_timestamp")) + ".");
        }
        JsonNode interval = event.at("/data/interval");
        if (interval.has("previous_rows")) {
            detail("It restates " + interval.path("date").asText() + ", which went from "
                    + interval.path("previous_rows") + " to " + interval.path("rows") + " rows.");
        }
        for (JsonNode check : event.at("/data/checks")) {
            detail("The check " + check.path("name").asText() + " "
                    + check.path("outcome").asText() + ".");
        }
    }

    void run(JsonNode run) {
        line(
                "landed",
                run.path("job").asText() + " has " + run.path("state").asText() + " for "
                        + run.path("event").asText() + ".");
    }

    void waitingFor(Instant deadline) {
        line("landed", "The deadline is at " + TIME.format(deadline) + ". Waiting for it.");
    }

    void alert(JsonNode alert) {
        JsonNode data = alert.path("data");
        JsonNode cause = data.path("cause");
        if (!cause.isObject()) {
            throw new IllegalStateException("the alert names no cause: " + alert);
        }
        print(
                time(alert.path("time")),
                "kafka",
                "Alert: " + data.path("subject").asText() + " is "
                        + data.path("problem").asText() + ".");
        detail(data.path("detail").asText());
        detail("Cause: " + cause.path("table").asText() + " is "
                + cause.path("state").asText() + ". " + cause.path("message").asText());
        detail("Path: " + cause.path("path").valueStream().map(JsonNode::asText).collect(joining(" > ")));
        detail("Next: " + data.path("next_step").asText());
    }

    private void detail(String text) {
        LINE.matcher(text).results().forEach(part -> print("", "", "  " + part.group()));
    }

    private void print(String time, String speaker, String text) {
        out.printf("  %-8s  %-9s  %s%n", time, speaker, text).flush();
    }

    private static String time(JsonNode text) {
        return TIME.format(Instant.parse(text.asText()));
    }
}
