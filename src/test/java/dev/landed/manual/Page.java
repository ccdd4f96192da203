package dev.landed.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A page of the manual. A block whose first line is a comment such as {@code # landed.yaml} is a file that the reader
 * saves. In a {@code console} block, a line that begins with {@code $} is a command, and the lines below are its output.
 */
public record Page(Path path, String text) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```");
    private static final Pattern FILE_NAME = Pattern.compile("# ([\\w/.-]+\\.(?:yaml|yml|py))\\n");
    private static final Pattern COMMAND = Pattern.compile("(?ms)^\\$ (.*?(?<!\\\\))\\n(.*?)(?=^\\$ |\\z)");

    sealed interface Step {}

    record SaveFile(String name, String text) implements Step {}

    record RunCommand(String line, String output) implements Step {}

    record Block(String language, String text) {}

    public static Page at(String path) {
        try {
            return new Page(Path.of(path), Files.readString(Path.of(path)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Page named(String name) {
        return at("docs/" + name + ".md");
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.walk(Path.of("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CHANGELOG.md"),
                            docs.map(Path::toString).sorted())
                    .filter(name -> name.endsWith(".md"))
                    .map(Page::at)
                    .toList();
        }
    }

    /** The first version of a file that the page has its reader save. */
    public String file(String name) {
        return steps().stream()
                .flatMap(step -> step instanceof SaveFile file && file.name().equals(name)
                        ? Stream.of(file.text())
                        : Stream.empty())
                .findFirst()
                .orElseThrow(() -> new AssertionError(path + " has no file " + name));
    }

    List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Block(block.group(1), block.group(2)))
                .toList();
    }

    /** The text without its blocks. */
    String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        for (Block block : blocks()) {
            Matcher name = FILE_NAME.matcher(block.text());
            if (name.lookingAt()) {
                steps.add(new SaveFile(name.group(1), block.text()));
            } else if (block.language().equals("console")) {
                COMMAND.matcher(block.text())
                        .results()
                        .forEach(command -> steps.add(new RunCommand(command.group(1), command.group(2))));
            }
        }
        return steps;
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
