package dev.landed.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.simulator.Scenario;
import dev.landed.store.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * A copy of a store that release 0.2.0 left, in a {@link World} at the moment when that release stopped. The simulator
 * has played the same scenario, so Snowflake shows nothing new. {@code landed.yaml} in {@code
 * src/test/resources/format-2} says what each trigger, job and subscriber stands for.
 */
public final class Format2Store implements AutoCloseable {
    private static final Path FILES = Path.of("src/test/resources/format-2");

    public enum Engine {
        SQLITE,
        POSTGRESQL
    }

    /** What {@code remake} noted beside a dump. {@code pagerduty} has the summary of each open incident, by its key. */
    record Notes(String started, String ended, Map<String, String> pagerduty) {}

    public final World world;
    public final FakeSlack slack;
    public final FakePagerDuty pagerDuty = new FakePagerDuty();

    /** The receiver of the subscriber {@code down}. */
    public final Receiver down = Receiver.start().answer(Reply.status(503));

    /** The store's JDBC URL. It holds format 2 until {@link #start}. */
    public final String url;

    private final Notes notes;

    public Format2Store(Engine engine, Path directory) throws IOException, SQLException {
        String name = engine.name().toLowerCase(Locale.ROOT);
        notes = new ObjectMapper().readValue(FILES.resolve(name + ".json").toFile(), Notes.class);
        url = switch (engine) {
            case SQLITE -> StoreSettings.SQLITE + directory.resolve("landed.db");
            case POSTGRESQL -> Postgres.shared().newDatabase().url();
        };
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(Files.readString(FILES.resolve(name + ".sql")));
        }
        world = new World(directory);
        slack = new FakeSlack(world.clock);
        world.clock.set(Instant.parse(notes.started()));
        Scenario.read(FILES.resolve("scenario.yaml")).playOn(world.snowflake);
        world.clock.set(stoppedAt());
    }

    /** Starts today's daemon on the store, with the configuration that made it. */
    public World start() throws IOException {
        return world.configure(yaml());
    }

    /** That configuration, with this copy's addresses. */
    public String yaml() throws IOException {
        return Files.readString(FILES.resolve("landed.yaml"))
                .replace("${SNOWFLAKE_URL}", world.snowflake.url())
                .replace("${STORE_URL}", url)
                .replace("${SLACK_URL}", slack.receiver.url())
                .replace("${PAGERDUTY_URL}", pagerDuty.receiver.url())
                .replace("${DOWN_URL}", down.url());
    }

    /** All that the store holds happened before this. */
    public Instant stoppedAt() {
        return Instant.parse(notes.ended());
    }

    /** The keys of the incidents that the release opened in PagerDuty and did not resolve. */
    public Set<String> openPagerDutyKeys() {
        return notes.pagerduty().keySet();
    }

    @Override
    public void close() {
        world.close();
        slack.close();
        pagerDuty.close();
        down.close();
    }
}
