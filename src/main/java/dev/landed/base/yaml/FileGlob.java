package dev.landed.base.yaml;

import dev.landed.base.text.Glob;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A path with {@code *} for any part of a name and {@code **} for any number of folders. The JDK's PathMatcher would match
 * hidden names, need at least one folder for {@code **}, and take brackets in a name for syntax.
 */
public record FileGlob(Path folder, String pattern) {

    /**
     * The matches, sorted. Wildcards skip hidden names, as a shell's do: a Kubernetes volume holds every file a second
     * and third time under them. A folder that cannot be listed is a match, so that it is reported, not taken as empty.
     */
    List<Path> matches() {
        Set<Path> found = new TreeSet<>();
        Path root = pattern.startsWith("/") ? Path.of("/") : folder;
        collect(root, List.of(pattern.split("/")), found);
        return List.copyOf(found);
    }

    /** The deepest folder that the pattern names without a wildcard. */
    public Path root() {
        int star = pattern.indexOf('*');
        return folder.resolve(pattern.substring(0, pattern.lastIndexOf('/', star < 0 ? pattern.length() : star) + 1));
    }

    /** Whether every match is directly in {@link #root}. */
    public boolean flat() {
        return !pattern.contains("**") && !pattern.matches("(?s).*\\*.*/.*");
    }

    private static void collect(Path at, List<String> segments, Set<Path> found) {
        if (segments.isEmpty()) {
            if (Files.isRegularFile(at)) {
                found.add(at);
            }
            return;
        }
        String segment = segments.get(0);
        List<String> rest = segments.subList(1, segments.size());
        if (segment.equals("**")) {
            collect(at, rest.isEmpty() ? List.of("*") : rest, found);
            children(at, "*", found).stream()
                    .filter(child -> Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))
                    .forEach(child -> collect(child, segments, found));
        } else if (segment.contains("*")) {
            children(at, segment, found).forEach(child -> collect(child, rest, found));
        } else {
            collect(at.resolve(segment), rest, found);
        }
    }

    private static List<Path> children(Path folder, String glob, Set<Path> found) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> {
                        String name = String.valueOf(entry.getFileName());
                        return Glob.matches(glob, name) && (glob.startsWith(".") || !name.startsWith("."));
                    })
                    .toList();
        } catch (NoSuchFileException | NotDirectoryException e) {
            return List.of();
        } catch (IOException | UncheckedIOException e) {
            found.add(folder);
            return List.of();
        }
    }
}
