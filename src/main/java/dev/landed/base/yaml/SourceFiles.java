package dev.landed.base.yaml;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files and globs that a configuration was made from, as they were when last looked at. */
public final class SourceFiles {
    private final Map<Source, Fingerprint> files = new HashMap<>();
    private final Map<FileGlob, List<Path>> globs = new HashMap<>();

    /** Reads a file and remembers it, even if it is missing: its arrival is a change too. */
    String read(Source source) throws IOException {
        byte[] bytes;
        try {
            Path file = source.admitted();
            Map<String, Object> attributes = Fingerprint.attributesOf(file);
            bytes = TextFile.bytes(file);
            files.putIfAbsent(source, Fingerprint.of(attributes, bytes));
        } catch (IOException e) {
            files.putIfAbsent(source, Fingerprint.unreadable(e));
            throw e;
        }
        return TextFile.decode(bytes);
    }

    public List<Path> expand(FileGlob glob) {
        return globs.computeIfAbsent(glob, FileGlob::matches);
    }

    /** The same files and globs as they are now. */
    public SourceFiles now() {
        SourceFiles now = new SourceFiles();
        files.forEach((file, fingerprint) -> now.files.put(file, fingerprint.retaken(file)));
        globs.keySet().forEach(now::expand);
        return now;
    }

    public boolean sameContent(SourceFiles other) {
        return globs.equals(other.globs) && contents().equals(other.contents());
    }

    private Map<Source, String> contents() {
        Map<Source, String> contents = new HashMap<>();
        files.forEach((file, fingerprint) -> contents.put(file, fingerprint.content()));
        return contents;
    }
}
