package dev.landed.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.landed.explain.ProblemReport;
import dev.landed.job.RunReport;
import dev.landed.problem.ProblemKind;
import dev.landed.store.Timeline;
import io.quarkus.qute.TemplateExtension;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/**
 * The page's addresses. Each is relative, so that the page works under any path, and has names in its query, where no
 * proxy rewrites a slash or a dot.
 */
final class Links {
    private Links() {}

    static String why(String name) {
        return to("why", Map.of("name", name));
    }

    /** The page of one of a subject's intervals. */
    static String interval(String subject, Instant start) {
        return to("why", Map.of("name", subject, "interval", start.toString()));
    }

    /** The page of a run's interval, or empty if it has none. */
    @TemplateExtension
    static String dayLink(RunReport run) {
        return run.interval() == null
                ? ""
                : interval(run.subject(), run.interval().start()) + "#job-" + run.job();
    }

    /** With the prefix, since a trigger may have the same name. */
    static String job(String name) {
        return why(Timeline.aboutJob(name));
    }

    /** Where to read more about a problem, or empty. */
    @TemplateExtension
    static String link(ProblemReport problem) {
        return switch (problem.about()) {
            case SUBJECT, TABLE -> why(problem.name());
            case SUBSCRIBER -> problem.kind() == ProblemKind.SUBSCRIBER_REMOVED ? "" : subscriber(problem.name());
            case DAEMON, TEAM, SCOPE, JOB -> "";
        };
    }

    static String subscriber(String name) {
        return to("subscriber", Map.of("name", name));
    }

    /** Leaves out the parameters that are empty. */
    static String to(String path, Map<String, String> parameters) {
        String query = new TreeMap<>(parameters)
                .entrySet().stream()
                        .filter(parameter -> !parameter.getValue().isEmpty())
                        .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                        .collect(joining("&"));
        return query.isEmpty() ? path : path + "?" + query;
    }
}
