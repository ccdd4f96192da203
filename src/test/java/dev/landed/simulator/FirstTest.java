package dev.landed.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class FirstTest extends OnAnAccount {
    @Test
    void showsARefresh() throws SQLException {
        var key = LoginKey.generate();
        snowflake.authorize("landed", key.publicKey());
        Client.connect(
                        snowflake,
                        "authenticator",
                        "snowflake_jwt",
                        "private_key_base64",
                        Base64.getEncoder().encodeToString(key.privatePem().getBytes(UTF_8)))
                .close();
        Instant at = snowflake.create("db.s.t").refresh();
        assertThat(client.column("data_timestamp", SHOW)).containsExactly(at);
        assertThat(client.column("DATA_TIMESTAMP", history(""))).containsExactly(at);
        assertThat(client.column("T", "select system$last_change_commit_time('db.s.t') t"))
                .containsExactly(snowflake.table("db.s.t").commitToken());
        assertThat(client.codeOf("show nonsense")).isEqualTo(1003);
    }
}
