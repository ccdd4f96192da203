package dev.landed.base.yaml;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file to read on behalf of a configuration file in {@code folder}. Every read, first or later, opens it through this. */
record Source(Path file, Path folder, @Nullable Confinement confinement) {

    Path admitted() throws IOException {
        return confinement == null ? file : confinement.admit(folder, file);
    }
}
