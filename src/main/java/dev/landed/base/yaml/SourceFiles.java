package dev.landed.base.yaml;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.CRC32C;

/** The files and globs that a configuration was made from, as they were when last looked at. */
public final class SourceFiles {
    /** A checksum of each file's bytes, or why it cannot be read. */
    private final Map<Source, String> files = new HashMap<>();

    private final Map<FileGlob, List<Path>> globs = new HashMap<>();

    private final Map<FileGlob, Boolean> folders = new HashMap<>();
    private Predicate<FileGlob> mayBeEmpty = glob -> true;

    String read(Source source) throws IOException {
        return TextFile.decode(readAndRemember(source));
    }

    /** A missing file is remembered too, since its arrival is a change. */
    private byte[] readAndRemember(Source source) throws IOException {
        try {
            byte[] bytes = TextFile.bytes(source.admitted());
            CRC32C checksum = new CRC32C();
            checksum.update(bytes);
            files.putIfAbsent(source, bytes.length + ":" + checksum.getValue());
            return bytes;
        } catch (IOException e) {
            files.putIfAbsent(source, TextFile.cause(e));
            throw e;
        }
    }

    public List<Path> expand(FileGlob glob) {
        return globs.computeIfAbsent(glob, FileGlob::matches);
    }

    public boolean hasFolder(FileGlob glob) {
        return folders.computeIfAbsent(
                glob, any -> Files.isDirectory(glob.root().toAbsolutePath()));
    }

    /** Makes these the files of an edit, in which a glob may match nothing only if it matched nothing before. */
    public void follow(SourceFiles inForce) {
        Map<FileGlob, List<Path>> before = Map.copyOf(inForce.globs);
        mayBeEmpty = glob -> List.of().equals(before.get(glob));
    }

    public boolean mayBeEmpty(FileGlob glob) {
        return mayBeEmpty.test(glob);
    }

    /** The same files and globs as they are now. */
    public SourceFiles now() {
        SourceFiles now = new SourceFiles();
        for (Source source : files.keySet()) {
            try {
                now.readAndRemember(source);
            } catch (IOException remembered) {
                // If the failure is new, it counts as a change, and the load that follows reports it.
            }
        }
        globs.keySet().forEach(now::expand);
        folders.keySet().forEach(now::hasFolder);
        return now;
    }

    public boolean sameContent(SourceFiles other) {
        return globs.equals(other.globs) && folders.equals(other.folders) && files.equals(other.files);
    }
}
