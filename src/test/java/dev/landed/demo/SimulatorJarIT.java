package dev.landed.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.cli.Landed;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The simulator and the demo are a jar of their own, which an installation may lack. */
@Tag("slow")
class SimulatorJarIT {
    private static final String SIMULATOR_CLASS = "dev/landed/(simulator|demo)/.*";

    /** What the container image holds. */
    @TempDir
    private static Path image;

    @BeforeAll
    static void installWithoutTheDemoFolder() {
        CommandResult.of("cp", "-R", DaemonProcess.HOME + "/bin", DaemonProcess.HOME + "/lib", image.toString())
                .orThrow();
    }

    @Test
    void theDaemonsJarsHoldNoClassOfTheSimulator() throws IOException {
        assertThat(classesIn(DaemonProcess.HOME.resolve("lib")))
                .contains(Landed.class.getName().replace('.', '/') + ".class")
                .filteredOn(name -> name.matches(SIMULATOR_CLASS))
                .isEmpty();
    }

    @Test
    void theSimulatorsJarHoldsNothingElse() throws IOException {
        assertThat(classesIn(DaemonProcess.HOME.resolve("demo/landed-simulator.jar")))
                .contains("dev/landed/simulator/Simulator.class")
                .allMatch(name -> name.matches(SIMULATOR_CLASS));
    }

    @Test
    void theDaemonsHelpDescribesEachCommandAsTheCommandDoes() {
        var listed = new CommandLine(Landed.class).getSubcommands();
        var commands = new CommandLine(SimulatorMain.class).getSubcommands();

        assertThat(listed).containsKeys(commands.keySet().toArray(String[]::new));
        commands.forEach(
                (name, command) -> assertThat(description(listed.get(name))).isEqualTo(description(command)));
    }

    @Test
    void aCommandsHelpListsItsOptions() {
        assertThat(DaemonProcess.landed("simulate", "--help").orThrow().stdout())
                .startsWith("Usage: landed simulate ")
                .contains("--kafka");
    }

    @Test
    void bothJarsGiveTheSameVersion() {
        assertThat(DaemonProcess.landed("demo", "--version").orThrow().stdout())
                .isEqualTo(DaemonProcess.landed("--version").orThrow().stdout());
    }

    @ParameterizedTest
    @ValueSource(strings = {"demo", "demo --duration 10m", "simulate s.yaml --json", "simulate --help"})
    void withoutTheJarACommandSaysWhereToRunIt(String arguments) {
        List<String> command = new ArrayList<>(List.of(image + "/bin/landed"));
        command.addAll(List.of(arguments.split(" ", -1)));

        CommandResult result = CommandResult.of(command.toArray(String[]::new));

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stdout()).isEmpty();
        assertThat(result.stderr())
                .startsWith("landed " + command.get(1) + " needs demo/landed-simulator.jar")
                .contains("archive")
                .hasLineCount(1);
    }

    @Test
    void withoutTheJarTheClassArchiveIsLeftAlone(@TempDir Path home) throws IOException {
        CommandResult.of("cp", "-R", image + "/bin", image + "/lib", home.toString())
                .orThrow();
        Path archive = Files.writeString(home.resolve("lib/classes.jsa"), "made earlier");

        CommandResult result = CommandResult.of(home + "/bin/landed-archive-classes");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("needs demo/landed-simulator.jar");
        assertThat(archive).hasContent("made earlier");
    }

    private static String[] description(CommandLine command) {
        return command.getCommandSpec().usageMessage().description();
    }

    private static List<String> classesIn(Path jarOrFolder) throws IOException {
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.walk(jarOrFolder)) {
            for (Path file :
                    files.filter(file -> file.toString().endsWith(".jar")).toList()) {
                try (ZipFile jar = new ZipFile(file.toFile())) {
                    jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class"))
                            .forEach(names::add);
                }
            }
        }
        return names;
    }
}
