package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's lists of pages, packages and tables keep up with what there is. */
class ManualListsTest {
    private static final Path DOCS = Path.of("docs");

    @Test
    void theIndexListsEveryPage() throws IOException {
        assertThat(matches("]\\(([^)#]+)", prose(DOCS.resolve("README.md"))))
                .containsAll(namesIn(DOCS).stream()
                        .filter(name -> name.endsWith(".md") && !name.equals("README.md"))
                        .toList());
    }

    @Test
    void theArchitectureNamesEveryPackageAndTable() throws IOException {
        List<String> named = matches("`(\\w+)`", prose(DOCS.resolve("architecture.md")));
        assertThat(named).containsAll(namesIn(Path.of("src/main/java/dev/landed")));

        Path migrations = Path.of("src/main/resources/db/migration");
        List<String> tables = new ArrayList<>();
        for (String name : namesIn(migrations)) {
            String sql = Files.readString(migrations.resolve(name));
            tables.addAll(matches("(?:CREATE TABLE|RENAME TO) (\\w+)", sql));
            tables.removeAll(matches("ALTER TABLE (\\w+) RENAME TO", sql));
        }
        assertThat(named).containsAll(tables);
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
