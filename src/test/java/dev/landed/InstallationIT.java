package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.Unprivileged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A copy of the packaged tree, in the places where people put it. */
@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class InstallationIT {
    private static final String QUARKUS_BOOTED = "io.quarkus.runner.ApplicationImpl ";
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");
    private static final String WATCH = """
            triggers: {orders: {tables: [shop.gold.t0]}}
            subscribers: {console: {stdout: {}}}
            """;

    @TempDir
    private static Path root;

    private static Path link;

    @AutoClose
    private final SimulatedAccount account = new SimulatedAccount();

    @BeforeAll
    static void installReadOnlyBehindALinkInAPathWithSpaces() throws IOException {
        Path home = root.resolve("Landed 0.1 (copy)");
        CommandResult.of("cp", "-R", DaemonProcess.HOME.toString(), home.toString())
                .orThrow();
        link = Files.createDirectory(root.resolve("my bin")).resolve("landed");
        Files.createSymbolicLink(link, link.getParent().relativize(home.resolve("bin/landed")));
        CommandResult.of("chmod", "-R", "a+rX", root.toString()).orThrow();
        CommandResult.of("chmod", "-R", "a-w", home.toString()).orThrow();
    }

    @Test
    void onlyRunBootsQuarkusAndASecondDaemonOnTheSameFileIsRefused() throws IOException {
        account.filledTables("shop.gold", 1);
        String yaml = account.yaml() + WATCH + "store: {url: 'jdbc:sqlite:" + root.resolve("one store.db") + "'}";
        try (DaemonProcess daemon = new DaemonProcess(root.resolve("first team"), yaml);
                DaemonProcess second = new DaemonProcess(root.resolve("second team"), yaml)) {
            daemon.launcher(List.of(link.toString())).env("LANDED_JAVA_OPTS", "-Xlog:class+load:file=classes.log");
            Path classes = daemon.directory().resolve("classes.log");
            for (String command : List.of("--help", "check")) {
                daemon.run(command).orThrow();
                assertThat(Files.readString(classes).contains(QUARKUS_BOOTED))
                        .as(command)
                        .isFalse();
            }

            daemon.start();
            assertThat(Files.readString(classes).contains(QUARKUS_BOOTED)).isTrue();

            CommandResult refused = second.run("run");
            assertThat(refused.exitCode()).isEqualTo(1);
            assertThat(refused.stderr())
                    .contains("one store.db")
                    .containsIgnoringCase("another")
                    .doesNotContain("\tat ");
            awaitEvents(daemon, 1);
            account.simulator().table("shop.gold.t0").refresh();
            awaitEvents(daemon, 2);
        }
    }

    /** Verifying one slows every start, and its classes cannot be archived. */
    @Test
    void noJarIsSigned() throws IOException {
        try (Stream<Path> jars = Files.list(DaemonProcess.HOME.resolve("lib/lib/main"))) {
            assertThat(jars).isNotEmpty().allSatisfy(jar -> {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    assertThat(zip.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".SF")))
                            .isEmpty();
                }
            });
        }
    }

    @Test
    void runsUnprivilegedWithNoHomeAndOnlyItsStoreWritableAndSaysWhenThePassphraseIsWrong() throws IOException {
        account.filledTables("shop.gold", 1);
        Path data = withMode(Files.createDirectory(root.resolve("data")), "rwxrwxrwx");
        Path etc = root.resolve("etc");
        String yaml = account.yaml("LANDED", "private-key-file: key.p8, private-key-passphrase: '${file:passphrase}'")
                + WATCH + "store: {url: 'jdbc:sqlite:" + data.resolve("landed.db") + "'}";
        try (DaemonProcess daemon = new DaemonProcess(etc, yaml)) {
            Path plain = account.key().writeTo(root.resolve("plain.p8"));
            CommandResult.of(
                            "openssl",
                            "pkcs8",
                            "-topk8",
                            "-v2",
                            "aes-256-cbc",
                            "-passout",
                            "pass:open-sesame",
                            "-in",
                            plain.toString(),
                            "-out",
                            etc.resolve("key.p8").toString())
                    .orThrow();
            Path passphrase = Files.writeString(etc.resolve("passphrase"), "open-barley");
            CommandResult.of("chmod", "-R", "a+rX", etc.toString()).orThrow();
            withMode(etc, "r-xr-xr-x");
            String options = "-Duser.home=/nonexistent -Djava.io.tmpdir=" + etc;
            daemon.launcher(Unprivileged.command(List.of(link.toString())))
                    .env("HOME", "/nonexistent")
                    .env("LANDED_JAVA_OPTS", options);

            CommandResult refused = daemon.run("run");
            assertThat(refused.exitCode()).isEqualTo(2);
            assertThat(refused.stderr()).contains("passphrase").doesNotContain("open-barley", "\tat ");

            Files.writeString(passphrase, "open-sesame");
            assertThat(daemon.run("run").stderr()).contains("-Dorg.sqlite.tmpdir=FOLDER");

            daemon.env("LANDED_JAVA_OPTS", options + " -Dorg.sqlite.tmpdir=" + data)
                    .start();
            awaitEvents(daemon, 1);
            assertThat(daemon.stderr()).doesNotContain("open-sesame", "\tat ");
            assertThat(data).isDirectoryNotContaining("glob:**/landed-sqlite-*");
        }
    }

    @Test
    void everyLinkInTheManualLeadsToAFileOfTheInstallation() throws IOException {
        List<Path> pages;
        try (Stream<Path> files = Files.walk(DaemonProcess.HOME)) {
            pages = files.filter(file -> file.toString().endsWith(".md")).toList();
        }
        assertThat(pages).contains(DaemonProcess.HOME.resolve("docs/python.md"));
        List<Path> targets = new ArrayList<>();
        for (Path page : pages) {
            RELATIVE_LINK
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(found -> targets.add(page.resolveSibling(found.group(1))));
        }
        assertThat(targets).isNotEmpty();
        assertThat(targets.stream().filter(Files::notExists))
                .as("files to add to src/assembly/landed.xml")
                .isEmpty();
    }

    private static Path withMode(Path path, String mode) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }

    private static void awaitEvents(DaemonProcess daemon, int count) {
        daemon.await(count + " events").until(() -> Envelope.printedBy(daemon).size() == count);
    }
}
