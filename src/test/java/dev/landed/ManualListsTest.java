package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.text.Words;
import dev.landed.problem.ProblemKind;
import dev.landed.trigger.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's lists of pages, packages and tables keep up with what there is. */
class ManualListsTest {
    private static final Path DOCS = Path.of("docs");

    @Test
    void theReadmeLinksToEveryPage() throws IOException {
        try (Stream<Path> files = Files.walk(DOCS)) {
            assertThat(matches("]\\(([^)#]+)", prose(Path.of("README.md"))))
                    .containsAll(files.map(Path::toString)
                            .filter(name -> name.endsWith(".md"))
                            .toList());
        }
    }

    @Test
    void troubleshootingNamesEveryKindOfProblemAndEveryState() throws IOException {
        assertThat(matches("`([a-z-]+)`", prose(DOCS.resolve("troubleshooting.md"))))
                .containsAll(Stream.<Enum<?>>concat(Stream.of(ProblemKind.values()), Stream.of(State.values()))
                        .map(Words::of)
                        .toList());
    }

    @Test
    void theArchitectureNamesEveryPackage() throws IOException {
        assertThat(matches(" (\\w+)/", Files.readString(DOCS.resolve("architecture.md"))))
                .containsAll(namesIn(Path.of("src/main/java/dev/landed")));
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?s)```.*?```", "");
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
