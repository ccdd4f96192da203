package dev.landed.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigFile;
import dev.landed.simulator.LoginKey;
import dev.landed.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an account on a clock that it moves, and a configuration that reaches it. */
abstract class DoctorFixture {
    private static final LoginKey KEY = LoginKey.generate();

    private final AtomicReference<Instant> now =
            new AtomicReference<>(Instant.now().truncatedTo(ChronoUnit.MILLIS));
    final InstantSource clock = now::get;
    final List<String> notices = new ArrayList<>();

    @AutoClose
    final Simulator snowflake = Simulator.start(clock);

    @TempDir
    Path folder;

    String warehouse = "";
    String reader = "";
    String triggers = "orders: {tables: [shop.gold.orders]}";
    String subscribers = "console: {stdout: {}}";
    String more = "";

    void pass(Duration time) {
        now.updateAndGet(before -> before.plus(time));
    }

    ConfigFile config() {
        KEY.writeTo(folder.resolve("key.p8"));
        String yaml = """
                snowflake: {account: acme-test, user: watcher, role: monitor, private-key-file: key.p8, url: '%s'%s}
                triggers: {%s}
                subscribers: {%s}
                %s
                """.formatted(
                        snowflake.url(),
                        (warehouse.isEmpty() ? "" : ", warehouse: " + warehouse)
                                + (reader.isEmpty() ? "" : ", reader: " + reader),
                        triggers,
                        subscribers,
                        more);
        try {
            return ConfigFile.open(Files.writeString(folder.resolve("landed.yaml"), yaml), Map.of());
        } catch (IOException | InvalidConfig e) {
            throw new AssertionError(e);
        }
    }

    Diagnosis examine() {
        return Doctor.examine(config(), clock, notices::add);
    }

    /** The checks that did not pass. */
    List<Check> complaints() {
        return examine().checks().stream()
                .filter(check ->
                        check.status() != Check.Status.OK && !check.name().equals("configuration"))
                .toList();
    }

    Check onlyComplaint(String name, Check.Status status) {
        List<Check> complaints = complaints();
        assertThat(complaints)
                .extracting(Check::name, Check::status)
                .as("%s", complaints)
                .containsExactly(tuple(name, status));
        return complaints.get(0);
    }
}
