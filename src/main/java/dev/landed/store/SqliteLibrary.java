package dev.landed.store;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.sqlite.SQLiteJDBCLoader;

/** Loads SQLite's native library, and removes the unpacked copy, which the driver would leave after each halt or crash. */
final class SqliteLibrary {
    private static final String UNPACK_IN = "org.sqlite.tmpdir";

    private SqliteLibrary() {}

    static synchronized void load() {
        String parent = System.getProperty(UNPACK_IN, System.getProperty("java.io.tmpdir"));
        try {
            File folder =
                    Files.createTempDirectory(Path.of(parent), "landed-sqlite-").toFile();
            try {
                System.setProperty(UNPACK_IN, folder.toString());
                SQLiteJDBCLoader.initialize();
            } finally {
                System.setProperty(UNPACK_IN, parent);
                Stream.of(folder.listFiles()).forEach(File::delete);
                folder.delete();
            }
        } catch (Exception e) { // The driver declares nothing narrower.
            throw new StoreFailure("SQLite's native library cannot be run from " + parent + ". Add -D" + UNPACK_IN
                    + "=FOLDER to LANDED_JAVA_OPTS, with a folder that is writable and not mounted noexec.");
        }
    }
}
