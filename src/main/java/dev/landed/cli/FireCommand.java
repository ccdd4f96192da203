package dev.landed.cli;

import dev.landed.operator.FireReport;
import dev.landed.web.FireRoutes;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fire",
        description = "Make an event now, for the data that the tables have. Exits with 1 if it is held.")
final class FireCommand extends ClientCommand<FireReport> {
    private static final Duration BETWEEN_QUESTIONS = Duration.ofMillis(500);

    /** A leader answers within a second or two, so only a longer wait is reported. */
    private static final int POLLS_BEFORE_NOTICE = 6;

    @Parameters(paramLabel = "SUBJECT", description = "A trigger, or a subject (trigger/DB.SCHEMA.TABLE).")
    private String subject = "";

    @Option(
            names = "--force",
            description =
                    "Also go past the hold that landed why shows: max-age, min-rows, max-row-drop, max-skew or the checks.")
    private boolean force;

    @Override
    FireReport ask(DaemonClient daemon) throws InterruptedException {
        FireReport report = daemon.act("fire", new FireRoutes.FireBody(subject, force), FireReport.class);
        for (int asked = 0; !report.answered(); asked++) {
            if (asked == POLLS_BEFORE_NOTICE) {
                errors().line(report.message() + " Stopping this command does not take the request back.");
            }
            Thread.sleep(BETWEEN_QUESTIONS.toMillis());
            report = askAfter(daemon, report);
        }
        return report;
    }

    @Override
    void show(FireReport report, Screen screen) {
        (succeeded(report) ? screen : errors()).line(report.message());
    }

    @Override
    boolean succeeded(FireReport report) {
        return report.event() != null;
    }

    private FireReport askAfter(DaemonClient daemon, FireReport report) {
        try {
            return daemon.ask("fire").about(Long.toString(report.id())).as(FireReport.class);
        } catch (ClientFailure e) {
            errors().line("The request is stored, and " + report.subject()
                    + " may still fire. Ask landed why before you repeat it.");
            throw e;
        }
    }
}
