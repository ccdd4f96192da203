package dev.landed.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library. Left to itself, the driver needs a writable folder for temporary files, which a
 * read-only container may lack, and leaves a copy there after each crash.
 */
final class SqliteLibrary {
    private static final String UNPACK_IN = "org.sqlite.tmpdir";
    private static boolean loaded;

    private SqliteLibrary() {}

    /** Unpacks it among the temporary files or else beside the store, and removes the copy once it is loaded. */
    static synchronized void load(Path storeFolder) {
        Path temporary = Path.of(System.getProperty(UNPACK_IN, System.getProperty("java.io.tmpdir")));
        loaded = loaded || loadIn(temporary) || loadIn(storeFolder);
        if (!loaded) {
            throw new StoreFailure("SQLite's native library could be run neither from " + temporary + " nor from "
                    + storeFolder + ". One of them must be writable and not mounted noexec.");
        }
    }

    private static boolean loadIn(Path parent) {
        try {
            Path folder = Files.createTempDirectory(parent, "landed-sqlite-");
            try {
                System.setProperty(UNPACK_IN, folder.toString());
                return SQLiteJDBCLoader.initialize();
            } finally {
                System.setProperty(UNPACK_IN, parent.toString());
                remove(folder);
            }
        } catch (Exception e) { // The driver declares nothing narrower.
            return false;
        }
    }

    private static void remove(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            // A network file system may refuse while the library is mapped, and that is no reason to fail.
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }
}
