package dev.landed.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A process whose two streams are kept in memory, and which is killed when this JVM exits. */
public final class Child implements AutoCloseable {
    private static final Set<Process> LIVING = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> LIVING.forEach(Process::destroyForcibly)));
    }

    private final Process process;
    private final Capture stdout;
    private final Capture stderr;

    private Child(Process process) {
        this.process = process;
        this.stdout = new Capture(process.getInputStream());
        this.stderr = new Capture(process.getErrorStream());
        LIVING.removeIf(other -> !other.isAlive());
        LIVING.add(process);
    }

    public static Child start(ProcessBuilder command) {
        try {
            return new Child(command.start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a signal, such as {@code STOP}, to a process that the test started. */
    public static void signal(long pid, String name) {
        CommandResult.of("sh", "-c", "kill -s \"$0\" \"$1\"", name, Long.toString(pid))
                .orThrow();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String stdout() {
        return stdout.text();
    }

    public String stderr() {
        return stderr.text();
    }

    /** The exit code, once all output has been read. A process that outlasts the limit is killed. */
    public int awaitExit(Duration limit) {
        try {
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                handle().destroyForcibly();
                throw new AssertionError("A process still ran after " + limit + ". It wrote:\n" + stdout() + stderr());
            }
            stdout.reader.join(5_000);
            stderr.reader.join(5_000);
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    void closeInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As {@code kill -9}, of this process and of all that it has started. */
    public void killWithDescendants() {
        List<ProcessHandle> descendants = handle().descendants().toList();
        handle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        close();
    }

    /** As {@code kill -9}. */
    @Override
    public void close() {
        // Process.destroyForcibly would close the pipes and drop what is still in them.
        handle().destroyForcibly();
        awaitExit(Duration.ofSeconds(30));
    }

    private static final class Capture {
        private final StringWriter text = new StringWriter();
        private final Thread reader;

        Capture(InputStream stream) {
            reader = new Thread(() -> copy(stream), "process-output");
            reader.setDaemon(true);
            reader.start();
        }

        private void copy(InputStream stream) {
            try (Reader in = new InputStreamReader(stream, UTF_8)) {
                in.transferTo(text);
            } catch (IOException e) {
                text.write("\n[The rest could not be read: " + e + "]");
            }
        }

        String text() {
            return text.toString();
        }
    }
}
