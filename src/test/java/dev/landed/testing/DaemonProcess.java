package dev.landed.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.demo.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * The packaged {@code bin/landed}, with a folder, a {@code landed.yaml} and an HTTP port of its own. It can be started
 * any number of times. Extend the test with {@link ShowDaemonOutput} to see what it wrote when the test fails.
 */
public final class DaemonProcess implements AutoCloseable {
    /** The unpacked archive. */
    public static final Path HOME =
            Path.of(System.getProperty("landed.home", "target/landed")).toAbsolutePath();

    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Path directory;
    private final int port = Ports.free();
    private final Map<String, String> environment = new HashMap<>();
    private final List<Child> lives = new CopyOnWriteArrayList<>();
    private List<String> launcher = List.of(HOME.resolve("bin/landed").toString());

    /** Writes the configuration, as {@link #configure} does, and starts nothing yet. */
    public DaemonProcess(Path directory, String yaml) {
        this.directory = directory;
        configure(yaml);
    }

    /** Runs a command that needs no configuration. */
    public static CommandResult landed(String... arguments) {
        return CommandResult.of(command(List.of(HOME.resolve("bin/landed").toString()), arguments));
    }

    /**
     * Replaces {@code landed.yaml} in one step. An {@code http} section with the port is added, unless the text has its
     * own, in which {@code $PORT} stands for it.
     */
    public DaemonProcess configure(String yaml) {
        String whole =
                yaml.lines().anyMatch(line -> line.startsWith("http:")) ? yaml : yaml + "\nhttp: {port: $PORT}\n";
        try {
            Path draft = Files.createDirectories(directory).resolve("landed.yaml.new");
            Files.writeString(draft, whole.replace("$PORT", Integer.toString(port)));
            Files.move(draft, configFile(), java.nio.file.StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    /** Applies to later starts and commands. */
    public DaemonProcess env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Uses these words in place of {@code bin/landed}. */
    public DaemonProcess launcher(List<String> words) {
        launcher = words;
        return this;
    }

    /** Starts {@code landed run} and waits until it is ready. */
    public DaemonProcess start() {
        return launch().awaitReady();
    }

    /** Starts {@code landed run} and returns at once. */
    public DaemonProcess launch() {
        assertThat(isAlive()).as("the daemon is already running").isFalse();
        lives.add(Child.start(inDirectory("run")));
        ShowDaemonOutput.watch(this);
        return this;
    }

    public DaemonProcess awaitReady() {
        await("the daemon to be ready").until(this::isReady);
        return this;
    }

    public boolean isReady() {
        try {
            return get("/q/health/ready").statusCode() == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }

    /** A patient wait that ends early if the daemon dies. */
    public ConditionFactory await(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .atMost(TIMEOUT)
                .failFast("The daemon exited while the test waited for " + what, () -> !isAlive());
    }

    /** Waits until the present life has logged this text. */
    public void awaitLog(String text) {
        await("the log to say: " + text).until(() -> current().stderr().contains(text));
    }

    /** Runs another command in the daemon's folder, where it finds {@code landed.yaml}. */
    public CommandResult run(String... arguments) {
        return CommandResult.of(inDirectory(arguments));
    }

    public HttpResponse<String> get(String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url() + path))
                .timeout(Duration.ofMinutes(1))
                .build();
        try {
            return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Sends SIGTERM, and returns the exit code. */
    public int stop() {
        current().handle().destroy();
        return awaitExit();
    }

    public int awaitExit() {
        return current().awaitExit(TIMEOUT);
    }

    /** As {@code kill -9}. */
    public void kill() {
        current().close();
    }

    public void freeze() {
        Child.signal(pid(), "STOP");
    }

    public void thaw() {
        Child.signal(pid(), "CONT");
    }

    public boolean isAlive() {
        return !lives.isEmpty() && current().isAlive();
    }

    public long pid() {
        return current().handle().pid();
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public Path directory() {
        return directory;
    }

    public Path configFile() {
        return directory.resolve("landed.yaml");
    }

    /** Standard output of all its lives: the events of a {@code stdout} subscriber. */
    public String stdout() {
        return lives.stream().map(Child::stdout).collect(joining());
    }

    /** Standard error of all its lives: the log. */
    public String stderr() {
        return lives.stream().map(Child::stderr).collect(joining());
    }

    @Override
    public void close() {
        if (isAlive()) {
            kill();
        }
    }

    private Child current() {
        return lives.get(lives.size() - 1);
    }

    private ProcessBuilder inDirectory(String... arguments) {
        ProcessBuilder command = command(launcher, arguments).directory(directory.toFile());
        command.environment().putAll(environment);
        return command;
    }

    private static ProcessBuilder command(List<String> launcher, String... arguments) {
        assertThat(HOME.resolve("bin/landed"))
                .as("the packaged daemon, made by `mvn package`")
                .exists();
        ProcessBuilder command = new ProcessBuilder(
                Stream.concat(launcher.stream(), Stream.of(arguments)).toList());
        command.environment().keySet().removeIf(name -> name.startsWith("LANDED_"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return command;
    }
}
