package dev.landed.base.yaml;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one team's files may name and read. It is applied below the keys, so it holds for every key alike.
 *
 * @param prefix what the team's names begin with, such as {@code growth-}
 * @param root the folder that the main file gave the team, out of which no link may lead
 * @param mainFile null when a team's file is checked by itself
 */
public record Confinement(
        String prefix, Path root, @Nullable Path mainFile) {

    /** A read that a team may not make. The message is worded to follow the file's name. */
    static final class Forbidden extends IOException {
        private static final long serialVersionUID = 1;

        Forbidden(String message) {
            super(message);
        }
    }

    /** What the team's variables begin with, such as {@code GROWTH_}. */
    String variablePrefix() {
        return prefix.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /**
     * The path without its links, if a team's file in {@code folder} may read it. The folder is resolved anew each time,
     * since Kubernetes updates a volume by pointing a link elsewhere.
     */
    Path admit(Path folder, Path file) throws IOException {
        Forbidden outside = new Forbidden("is outside the team's own folder, or is a link that leads out of it");
        Path real;
        try {
            real = file.toRealPath();
        } catch (IOException e) {
            // A team must not learn whether a file exists outside its folder.
            throw holds(folder, file) ? e : outside;
        }
        Path own = folder.toAbsolutePath().toRealPath();
        if (!real.startsWith(own) || !own.startsWith(root.toAbsolutePath().toRealPath())) {
            throw outside;
        }
        if (mainFile != null
                && (mainFile.toRealPath().startsWith(own)
                        || mainFile.toAbsolutePath()
                                .resolveSibling(".")
                                .toRealPath()
                                .startsWith(own))) {
            throw new Forbidden("is in a folder that holds the main file. Give the team a folder of its own");
        }
        return real;
    }

    /** Whether a path is under a folder as the two are written, whatever links they pass through. */
    public static boolean holds(Path folder, Path path) {
        return path.toAbsolutePath()
                .normalize()
                .startsWith(folder.toAbsolutePath().normalize());
    }
}
