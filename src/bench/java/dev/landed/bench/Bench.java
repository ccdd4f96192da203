package dev.landed.bench;

import dev.landed.demo.TestBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the parts named on the command line, or all, and prints their results as Markdown. */
public final class Bench {
    private interface Part {
        void measure(Rig rig) throws Exception;
    }

    private Bench() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, Part> parts = new LinkedHashMap<>();
        parts.put("start", Start::measure);
        parts.put("ack", Ack::measure);
        parts.put("burst", Burst::measure);
        parts.put("scale", Scale::measure);
        parts.put("history", HistoryLoad::measure);
        parts.put("threads", Threads::measure);
        parts.put("jobs", JobStarts::measure);
        parts.put("backlog", Backlog::measure);
        parts.put("late", Lateness::measure);
        parts.put("restate", Restate::measure);
        parts.put("intervals", LongRecord::measure);
        parts.put("takeover", Takeover::measure);
        parts.put("delay", Delay::measure);
        List<String> chosen = arguments.length == 0 ? List.copyOf(parts.keySet()) : List.of(arguments);
        if (!parts.keySet().containsAll(chosen)) {
            System.err.println("The benchmark's parts are " + parts.keySet() + ", not " + chosen);
            System.exit(2);
        }
        List<String> failed = new ArrayList<>();
        Path directory = Files.createTempDirectory(Files.createDirectories(Rig.WORK), "run-");
        try (TestBroker broker = TestBroker.startFrom(Path.of("target/landed"), directory.resolve("kafka"))) {
            for (String name : chosen) {
                Report.line("%n## %s%n", name);
                Instant began = Instant.now();
                if (!name.equals("start")) {
                    Rig.archiveClasses();
                }
                try {
                    parts.get(name).measure(new Rig(broker, directory));
                } catch (Exception | AssertionError e) {
                    // One part's failure must not cost the others' figures.
                    e.printStackTrace();
                    failed.add(name);
                }
                Report.line(
                        "%nIt took %d s. Load average (1, 5 and 15 minutes): %s",
                        Duration.between(began, Instant.now()).toSeconds(), Usage.loadAverage());
            }
        } finally {
            Report.line("%n%s", Report.table());
            Files.writeString(Rig.WORK.resolve("figures.md"), Report.table());
        }
        if (!failed.isEmpty()) {
            System.err.println("These parts failed: " + failed);
        }
        System.exit(failed.isEmpty() ? 0 : 1);
    }
}
