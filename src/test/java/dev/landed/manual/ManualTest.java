package dev.landed.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.cli.Landed;
import dev.landed.config.ConfigReport;
import dev.landed.demo.SimulatorMain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** What can be checked of every page without running its commands. */
class ManualTest {
    private static final CommandLine LANDED = new CommandLine(Landed.class);
    private static final CommandLine SIMULATOR = new CommandLine(SimulatorMain.class);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");
    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--[a-z][a-z-]*");

    /** A program and its arguments, up to the next command or comment. */
    private static final Pattern CALL = Pattern.compile(
            "(?m)(?:^ *|\\$ |\\./|bin/|&& |\\| |-- |run: |_TOKEN=\\S+ |[<$]\\()landed(-exec| [a-z][a-z-]*)((?: (?!-- |[|&#>;])\\S+)*)");

    static List<Page> pages() throws IOException {
        return Page.all();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFileAndItsHeading(Page page) {
        Stream<String> broken = LINK.matcher(page.prose())
                .results()
                .filter(link -> {
                    Path target =
                            link.group(1).isEmpty() ? page.path() : page.path().resolveSibling(link.group(1));
                    return !Files.exists(target)
                            || (link.group(2) != null && !anchors(target).contains(link.group(2)));
                })
                .map(MatchResult::group);

        assertThat(broken).as("broken links in %s", page).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyCommandAndFlagExists(Page page) throws IOException {
        assertThat(unknownWords(page)).as("in %s", page).isEmpty();
    }

    @Test
    void aWrongCommandOrFlagWouldBeFound() throws IOException {
        String text =
                "Run `landed whyy x` or `./landed why x --json --fast`.\n```sh\nlanded-exec --job a \\\n --jb b -- python --version\n```\n";

        assertThat(unknownWords(new Page(Path.of("page.md"), text)))
                .containsExactlyInAnyOrder("landed whyy", "landed why --fast", "landed-exec --jb");
    }

    /** The fragments, which have no file name, are checked by {@code SchemaAndDocsTest}. */
    @ParameterizedTest
    @MethodSource("pages")
    void everyWholeConfigurationPassesCheckWithNoWarning(Page page, @TempDir Path folder) throws IOException {
        for (Page.Step step : page.steps()) {
            if (step instanceof Page.SaveFile file) {
                Path saved = folder.resolve(file.name());
                Files.createDirectories(saved.getParent());
                Files.writeString(saved, file.text());
                if (file.text().contains("\nsnowflake:")) {
                    ConfigReport report = ConfigReport.on(saved, Map.of(), true, Instant.EPOCH);
                    assertThat(report.problems()).as("in %s", page).isEmpty();
                    assertThat(report.warnings()).as("in %s", page).isEmpty();
                }
            }
        }
    }

    @Test
    void shownOutputMayDifferOnlyInWhatChangesFromRunToRun() {
        String shown = "churn: waiting since 2026-05-07T06:38:49Z (41s ago)\n...\nNext: nothing.";

        assertThat(ShownOutput.matches(
                        shown, "churn: waiting since 2027-01-01T00:00:00Z (1m 2s ago)\n\nMore.\nNext:  nothing.\n"))
                .isTrue();
        assertThat(ShownOutput.matches(shown, "churn: paused since 2027-01-01T00:00:00Z (2s ago)\nNext: nothing."))
                .isFalse();
        assertThat(ShownOutput.matches("", "An error.")).isFalse();
    }

    private static List<String> unknownWords(Page page) throws IOException {
        Stream<String> scripts = page.blocks().stream()
                .filter(block -> Set.of("sh", "console", "yaml").contains(block.language()))
                .map(block -> block.text().replaceAll("\\\\\n\\s*", ""));
        Stream<String> mentions =
                CODE.matcher(page.prose()).results().map(code -> code.group(1).replace('\n', ' '));
        String execSource = Files.readString(Path.of("src/python/landed/_exec.py"));
        List<String> unknown = new ArrayList<>();
        for (MatchResult call : Stream.concat(scripts, mentions)
                .flatMap(code -> CALL.matcher(code).results())
                .toList()) {
            String program = "landed" + call.group(1);
            String name = call.group(1).strip();
            CommandLine group = SIMULATOR
                    .getSubcommands()
                    .getOrDefault(name, LANDED.getSubcommands().get(name));
            if (group == null && !program.equals("landed-exec")) {
                unknown.add(program);
                continue;
            }
            CommandLine command = group == null
                    ? null
                    : group.getSubcommands().getOrDefault(call.group(2).strip().split(" ", 2)[0], group);
            FLAG.matcher(call.group(2))
                    .results()
                    .map(MatchResult::group)
                    .filter(flag -> command == null
                            ? !execSource.contains('"' + flag + '"')
                            : command.getCommandSpec().findOption(flag) == null)
                    .forEach(flag -> unknown.add(program + " " + flag));
        }
        return unknown;
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Path page) {
        return HEADING.matcher(Page.at(page.toString()).prose())
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
