package dev.landed.base.yaml;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * A file's content in brief, with what is needed to tell that it has not changed without reading it.
 *
 * @param attributes empty when they cannot vouch for the content
 * @param content a checksum, or why the file cannot be read
 */
record Fingerprint(Map<String, Object> attributes, String content) {
    /** File times can be this coarse, so a file written just now may change again and keep its time. */
    private static final Duration CLOCK_TICK = Duration.ofSeconds(2);

    static Fingerprint of(Map<String, Object> attributes, byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return new Fingerprint(attributes, bytes.length + ":" + checksum.getValue());
    }

    static Fingerprint unreadable(IOException failure) {
        return new Fingerprint(Map.of(), TextFile.cause(failure));
    }

    /** Follows links, so the inode differs after Kubernetes has swapped a volume's folder. */
    static Map<String, Object> attributesOf(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        Map<String, Object> attributes =
                Files.readAttributes(file, unix ? "unix:ino,ctime,size,lastModifiedTime" : "size,lastModifiedTime");
        boolean settled = attributes.get("lastModifiedTime") instanceof FileTime written
                && written.toInstant().isBefore(Instant.now().minus(CLOCK_TICK));
        return settled ? attributes : Map.of();
    }

    Fingerprint retaken(Source source) {
        try {
            Path file = source.admitted();
            Map<String, Object> now = attributesOf(file);
            return !now.isEmpty() && now.equals(attributes) ? this : of(now, TextFile.bytes(file));
        } catch (IOException e) {
            return unreadable(e);
        }
    }
}
