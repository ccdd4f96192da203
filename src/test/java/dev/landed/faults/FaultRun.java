package dev.landed.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Plays a seeded series of faults against a {@link Site}, and reports what its audits found. */
public final class FaultRun {
    private FaultRun() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 2 || !args[0].matches("\\d{1,6}") || !args[1].matches("-?\\d{1,18}")) {
            System.err.println("Usage: src/test/fault-run FAULTS SEED, both whole numbers");
            System.exit(2);
        }
        Path directory =
                Files.createTempDirectory(Path.of("target"), "fault-run-").toAbsolutePath();
        System.err.println("The daemons' logs will be in " + directory);
        System.err.println("To end the faults early and still get the report: touch " + stopFile(directory));
        int faults = Integer.parseInt(args[0]);
        AtomicInteger done = new AtomicInteger();
        FaultReport report = run(
                directory,
                random -> FaultKind.deal(faults, random),
                Long.parseLong(args[1]),
                kind -> System.err.printf(
                        "%s %d/%d %s%n",
                        Instant.now().truncatedTo(ChronoUnit.MILLIS), done.incrementAndGet(), faults, kind));
        System.out.println(report);
        System.exit(report.passed() ? 0 : 1);
    }

    static FaultReport run(
            Path directory, Function<Random, List<FaultKind>> faults, long seed, Consumer<FaultKind> progress)
            throws IOException {
        Random random = new Random(seed);
        try (Site site = new Site(directory, seed)) {
            Saboteur.Played played = new Saboteur(site, () -> Files.exists(stopFile(directory)))
                    .play(faults.apply(random), random, progress);
            return new FaultReport(seed, played, site.settle());
        }
    }

    private static Path stopFile(Path directory) {
        return directory.resolve("stop");
    }
}
