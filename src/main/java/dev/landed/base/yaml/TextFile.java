package dev.landed.base.yaml;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads small text files as editors save them: UTF-8 or UTF-16, with or without a byte order mark. */
final class TextFile {
    private static final int LARGEST = 10 * 1024 * 1024;

    private TextFile() {}

    static String read(Path file) throws IOException {
        return decode(bytes(file));
    }

    static byte[] bytes(Path file) throws IOException {
        if (file.toString().isEmpty()) {
            throw new Unfit("the path is empty. Is a variable not set?");
        }
        // Reading a pipe or a device could block for ever.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new Unfit(Files.isDirectory(file) ? "is a folder, not a file" : "is not a regular file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw new Unfit("is larger than 10 MB");
            }
            return bytes;
        }
    }

    static String decode(byte[] bytes) throws IOException {
        // Every key, certificate and PKCS#12 store in binary form starts so, and no text does.
        if (bytes.length > 1 && bytes[0] == 0x30 && (bytes[1] == (byte) 0x81 || bytes[1] == (byte) 0x82)) {
            throw new Unfit("is in binary form (DER or PKCS#12). Convert it to PEM with openssl pkey, x509 or pkcs12");
        }
        CharBuffer chars = CharBuffer.allocate(bytes.length);
        boolean broken = charsetOf(bytes)
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes), chars, true)
                .isError();
        String text = chars.flip().toString();
        if (broken) {
            long line = text.chars().filter(c -> c == '\n').count() + 1;
            throw new Unfit("is not UTF-8 text at line " + line + ". Save it as UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** Why a file could not be read, worded to follow its name. */
    static String cause(IOException failure) {
        if (failure instanceof Unfit || failure instanceof Confinement.Forbidden) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof NoSuchFileException) {
            return "does not exist";
        }
        return failure instanceof AccessDeniedException ? "cannot be read: permission denied" : "cannot be read";
    }

    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        if (bytes[0] == (byte) 0xFE || bytes[0] == 0) {
            return UTF_16BE;
        }
        return bytes[0] == (byte) 0xFF || bytes[1] == 0 ? UTF_16LE : UTF_8;
    }

    private static final class Unfit extends IOException {
        private static final long serialVersionUID = 1;

        Unfit(String cause) {
            super(cause);
        }
    }
}
