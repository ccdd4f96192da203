package dev.landed.base.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads small text files in UTF-8, or in UTF-16 with a byte order mark. */
final class TextFile {
    private static final int LARGEST = 10 * 1024 * 1024;

    private TextFile() {}

    static String read(Path file) throws IOException {
        return decode(bytes(file));
    }

    static byte[] bytes(Path file) throws IOException {
        if (file.toString().isEmpty()) {
            throw new Unreadable("the path is empty. Is a variable not set?");
        }
        // Reading a pipe or a device could block for ever.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new Unreadable(Files.isDirectory(file) ? "is a folder, not a file" : "is not a regular file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw new Unreadable("is larger than 10 MB");
            }
            return bytes;
        }
    }

    static String decode(byte[] bytes) throws IOException {
        StringWriter text = new StringWriter();
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(text);
        } catch (CharacterCodingException e) {
            long line = 1
                    + new String(bytes, UTF_8)
                            .chars()
                            .takeWhile(c -> c != '\uFFFD')
                            .filter(c -> c == '\n')
                            .count();
            throw new Unreadable("is not UTF-8 text at line " + line + ". Save it as UTF-8."
                    + " If a key or certificate is in binary form, convert it to PEM with openssl");
        }
        // UTF-16 without its mark can be valid UTF-8, and would give a wrong secret.
        if (text.getBuffer().indexOf("\0") >= 0) {
            throw new Unreadable("has zero bytes, as UTF-16 without a byte order mark does. Save it as UTF-8");
        }
        return text.toString();
    }

    /** Why a file could not be read, worded to follow its name. */
    static String cause(IOException failure) {
        if (failure instanceof Unreadable || failure instanceof Confinement.Forbidden) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof NoSuchFileException) {
            return "does not exist";
        }
        return failure instanceof AccessDeniedException ? "cannot be read: permission denied" : "cannot be read";
    }

    private static final class Unreadable extends IOException {
        private static final long serialVersionUID = 1;

        Unreadable(String cause) {
            super(cause);
        }
    }
}
