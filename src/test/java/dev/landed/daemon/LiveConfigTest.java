package dev.landed.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.problem.ProblemKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveConfigTest {
    private static final String YAML = """
            snowflake: {account: a, properties: {authenticator: oauth, token: "${file:token}"}}
            triggers: {orders: {tables: a.b.c}}
            subscribers: {console: {stdout: {}}}
            """;

    private final Logger logger = Logger.getLogger(LiveConfig.class.getName());
    private final List<Level> logged = new ArrayList<>();

    @TempDir
    Path folder;

    private LiveConfig live;

    @BeforeEach
    void start() throws Exception {
        Files.writeString(folder.resolve("token"), "first");
        live = new LiveConfig(ConfigFile.open(Files.writeString(folder.resolve("landed.yaml"), YAML), Map.of()));
        logger.setLevel(Level.INFO);
        logger.setFilter(line -> !logged.add(line.getLevel()));
    }

    @AfterEach
    void stop() {
        logger.setFilter(null);
        logger.setLevel(null);
    }

    @Test
    void aRewrittenSnowflakeTokenIsUsedWithoutAWord() throws IOException {
        Config before = live.get();

        edit("token", "second");

        assertThat(live.get()).isSameAs(before);
        assertThat(before.snowflake().properties().get("token").reread()).isEqualTo("second");
        assertThat(live.problems()).isEmpty();
        assertThat(logged).isEmpty();
    }

    @Test
    void anEditThatNeedsARestartStaysAProblemAndIsLoggedOnce() throws IOException {
        edit("landed.yaml", YAML.replace("orders", "sales") + "store: {retention: 1d}\npoll: {mode: fixed}");
        edit("token", "second");

        assertThat(live.get().triggers().get(0).name()).isEqualTo("sales");
        assertThat(live.problems().get(ProblemKind.RESTART_NEEDED))
                .startsWith("The edit to poll and store takes effect only at");
        assertThat(logged).containsExactly(Level.INFO, Level.WARNING);
    }

    @Test
    void aProblemStaysShortHoweverManyMistakesAnEditHas() throws IOException {
        edit("landed.yaml", YAML.replace("a.b.c", "[\n" + "bad,\n".repeat(5_000) + "]"));

        assertThat(live.problems().get(ProblemKind.EDIT_REFUSED))
                .contains("5,000 problems")
                .hasSizeLessThan(50_000);
    }

    /** An edit counts at the second look. */
    private void edit(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
        live.reload();
        live.reload();
    }
}
