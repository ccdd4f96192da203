package dev.landed.doctor;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.json.DataJson;
import dev.landed.base.text.Words;
import java.util.List;

/** The doctor's findings for scripts, in full. */
public final class JsonReport {

    private JsonReport() {}

    public static String of(Diagnosis diagnosis) {
        ObjectNode report = DataJson.MAPPER.createObjectNode().put("healthy", diagnosis.healthy());
        ArrayNode checks = report.putArray("checks");
        for (Check check : diagnosis.checks()) {
            ObjectNode node = checks.addObject()
                    .put("name", check.name())
                    .put("status", Words.of(check.status()))
                    .put("message", check.message());
            check.fix().forEach(node.putArray("fix")::add);
        }
        report.set(
                "forecast", diagnosis.forecast() == null ? DataJson.MAPPER.nullNode() : forecast(diagnosis.forecast()));
        return report.toPrettyString();
    }

    public static String of(List<Answer> answers) {
        ObjectNode report = DataJson.MAPPER.createObjectNode();
        ArrayNode lines = report.putArray("probe");
        answers.forEach(answer -> lines.addObject()
                .put("question", answer.question())
                .put("answer", Words.of(answer.verdict()))
                .put("detail", answer.detail()));
        return report.toPrettyString();
    }

    private static ObjectNode forecast(Forecast forecast) {
        ObjectNode node = DataJson.MAPPER
                .createObjectNode()
                .put("events_per_day", forecast.eventsPerDay())
                .put("statements_per_day", forecast.statementsPerDay())
                .put("history_rounds_per_day", forecast.historyRoundsPerDay())
                .put("credits_per_day", Math.round(forecast.creditsPerDay() * 1000) / 1000.0)
                .put("warehouse_statements_per_day", forecast.warehouseStatementsPerDay())
                .put("check_rounds_per_day", forecast.checks().rounds())
                .put("check_credits_per_day", Math.round(forecast.checks().credits() * 1000) / 1000.0)
                .put("bytes_per_day", forecast.bytesPerDay())
                .put("bytes_retained", forecast.bytesRetained());
        ArrayNode triggers = node.putArray("triggers");
        for (Forecast.Outlook outlook : forecast.triggers()) {
            ObjectNode trigger = triggers.addObject()
                    .put("name", outlook.trigger())
                    .put("events_per_day", outlook.eventsPerDay())
                    .put("unscheduled", outlook.unscheduled());
            outlook.now().forEach(trigger.putObject("now")::put);
        }
        return node;
    }
}
