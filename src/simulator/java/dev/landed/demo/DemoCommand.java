package dev.landed.demo;

import dev.landed.base.time.Durations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "See Landed work, against the simulator and a real Kafka broker on loopback.")
final class DemoCommand implements Callable<Integer> {
    private static final Duration CLEAN_UP_TIMEOUT = Duration.ofSeconds(20);

    private final CountDownLatch cleanedUp = new CountDownLatch(1);
    private volatile boolean signalled;

    @Option(
            names = "--duration",
            paramLabel = "D",
            description = "Keep running for this long in all, such as 10m. Default: until the story is told.")
    private String duration = "0s";

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() {
        Duration length = length();
        String home = System.getenv("LANDED_HOME");
        if (home == null) {
            throw new ParameterException(spec.commandLine(), "LANDED_HOME is not set. Start the demo with bin/landed.");
        }
        Thread story = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> interruptAndAwaitCleanUp(story)));
        try {
            Demo.play(Path.of(home), length, spec.commandLine().getOut());
            return ExitCode.OK;
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (!signalled) {
                spec.commandLine().getErr().println("The demo failed: " + e.getMessage());
            }
            return ExitCode.SOFTWARE;
        } finally {
            cleanedUp.countDown();
        }
    }

    private Duration length() {
        try {
            return Durations.parse(duration);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--duration: " + e.getMessage());
        }
    }

    private void interruptAndAwaitCleanUp(Thread story) {
        signalled = true;
        story.interrupt();
        try {
            cleanedUp.await(CLEAN_UP_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
