package dev.landed.base.yaml;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in {@code ${NAME}}, {@code ${NAME:-default}} and {@code ${file:PATH}}. What is filled in is never searched
 * again, and no error quotes the text around a reference.
 *
 * @param variablePrefix what a variable's name must begin with, which is empty except in a team's file
 */
public record Interpolation(Map<String, String> environment, String variablePrefix, Path folder, Reader files) {
    private static final int LONGEST = 1 << 20;
    private static final Pattern VARIABLE = Pattern.compile("([A-Za-z_][A-Za-z0-9_]*+)(?::-(.*+))?", Pattern.DOTALL);
    private static final String FILE = "file:";

    public interface Reader {
        String read(Path file) throws IOException;
    }

    /** Throws an IllegalArgumentException that says what is wrong: an {@link Unavailable} if the form is right. */
    public String apply(String written) {
        StringBuilder text = new StringBuilder();
        List<String> missing = new ArrayList<>();
        int done = 0;
        for (int open = written.indexOf("${"); open >= 0; open = written.indexOf("${", done)) {
            if (open > done && written.charAt(open - 1) == '$') {
                text.append(written, done, open).append('{');
                done = open + 2;
                continue;
            }
            int close = written.indexOf('}', open);
            if (close < 0) {
                throw new IllegalArgumentException("has a ${ that is never closed. Write $${ for a literal ${");
            }
            try {
                text.append(written, done, open).append(lookUp(written.substring(open + 2, close)));
            } catch (Unavailable e) {
                missing.add(String.valueOf(e.getMessage()));
            }
            if (text.length() > LONGEST) {
                throw new IllegalArgumentException("is longer than 1 MB once it is filled in");
            }
            done = close + 1;
        }
        if (!missing.isEmpty()) {
            throw new Unavailable(String.join("; ", missing));
        }
        return text.append(written, done, written.length()).toString();
    }

    /** The text of the file at a path as the configuration gives it. */
    public String read(String path) {
        Path file = path(path);
        try {
            return files.read(file);
        } catch (Confinement.Forbidden e) {
            throw new IllegalArgumentException("the file '" + path + "' " + e.getMessage(), e);
        } catch (IOException e) {
            String where = Path.of(path).isAbsolute() ? "" : " (looked in " + folder.toAbsolutePath() + ")";
            throw new Unavailable("the file '" + path + "' " + TextFile.cause(e) + where);
        }
    }

    public Path path(String path) {
        // A key pasted in place of its file's name must not come back in an error.
        if (path.length() > 1000 || path.contains("-----") || path.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("must be the path of a file, not its content");
        }
        try {
            return folder.resolve(path);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException(
                    "has a character that file names cannot have here. Is the locale UTF-8?", e);
        }
    }

    private String lookUp(String reference) {
        if (reference.contains("${")) {
            throw new IllegalArgumentException("has one ${...} inside another, which is not supported");
        }
        Matcher variable = VARIABLE.matcher(reference.strip());
        if (variable.matches()) {
            if (!variable.group(1).startsWith(variablePrefix)) {
                throw new IllegalArgumentException("reads the variable " + variable.group(1)
                        + ", but this team's files can read only those that begin with " + variablePrefix);
            }
            String value = environment.get(variable.group(1));
            if (variable.group(2) != null && (value == null || value.isEmpty())) {
                return variable.group(2);
            }
            if (value == null) {
                throw new Unavailable("the environment variable " + variable.group(1) + " is not set");
            }
            return withoutLineEnds(value);
        }
        if (reference.startsWith(FILE) && !reference.substring(FILE.length()).isBlank()) {
            return withoutLineEnds(read(reference.substring(FILE.length()).strip()));
        }
        throw new IllegalArgumentException(
                "has a ${...} that is none of ${NAME}, ${NAME:-default} and ${file:PATH}. Write $${ for a literal ${");
    }

    /** Editors and {@code echo} end a secret with a line break that does not belong to it. */
    private static String withoutLineEnds(String text) {
        int end = text.length();
        while (end > 0 && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return text.substring(0, end);
    }
}
