package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Writes each commit to a file as it happens, as a line of JSON. */
public final class CommitLog implements Consumer<Commit>, Closeable {
    private final Writer file;

    public CommitLog(Path file) throws IOException {
        this.file = Files.newBufferedWriter(file);
    }

    @Override
    public void accept(Commit commit) {
        try {
            file.write(JSON.writeValueAsString(commit) + "\n");
            file.flush();
        } catch (IOException e) {
            throw new UncheckedIOException("the commit log cannot be written: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
