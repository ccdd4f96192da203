package dev.landed.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder that only its owner can read, and that is deleted on closing. */
final class TemporaryFolder implements AutoCloseable {
    private final Path root;

    TemporaryFolder() throws IOException {
        root = Files.createTempDirectory("landed-demo-").toAbsolutePath();
    }

    Path resolve(String name) {
        return root.resolve(name);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
