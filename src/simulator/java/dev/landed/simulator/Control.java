package dev.landed.simulator;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The control API: a scenario's steps by POST, and the journal by GET. */
record Control(Simulator simulator) {
    static final String PATH = "/control";

    void serve(Exchange exchange) throws IOException {
        // Browsers send Origin with every POST, so this keeps web pages from playing steps.
        if (!exchange.header("Origin").isEmpty()) {
            exchange.reply(403, Map.of("error", "The control API does not serve web pages."));
            return;
        }
        Journal journal = simulator.journal();
        switch (exchange.http().getRequestMethod() + " " + exchange.path()) {
            case "POST " + PATH -> play(exchange);
            case "GET " + PATH + "/usage" -> exchange.reply(200, journal.usage());
            case "GET " + PATH + "/statements" -> exchange.reply(200, journal.statements());
            case "GET " + PATH + "/logins" -> exchange.reply(200, journal.logins());
            default ->
                exchange.reply(
                        404,
                        Map.of(
                                "error",
                                "POST steps to /control, or GET /control/usage, /control/statements or /control/logins."));
        }
    }

    private void play(Exchange exchange) throws IOException {
        try {
            List<Step> steps = Setting.read("request", exchange.body()).items().stream()
                    .map(step -> Step.read(step, 0, null))
                    .toList();
            Step.play(steps, simulator);
            exchange.reply(200, Map.of("steps", steps.size()));
        } catch (InvalidScenario e) {
            exchange.reply(400, Map.of("error", String.valueOf(e.getMessage())));
        }
    }
}
