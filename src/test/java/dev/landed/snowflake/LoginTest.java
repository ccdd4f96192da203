package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.base.yaml.Secret;
import dev.landed.config.ConfigFile;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Journal;
import dev.landed.simulator.LoginKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest extends OnASimulator {
    private static final Scope GOLD = scope("db.gold.*");

    @BeforeEach
    void authorize() {
        snowflake.authorize("LANDED", KEY.publicKey());
        snowflake.create("db.gold.orders");
    }

    @Test
    void oneLoginAtTheFirstReadServesEveryScope() throws ReadFailure {
        JdbcAccount account = account();
        assertThat(logins()).isZero();

        account.dynamicTables(GOLD);
        account.dynamicTables(scope("db.silver.*"));
        assertThat(logins()).isEqualTo(1);
    }

    @Test
    void neitherPropertiesNorTheUrlUndoWhatWeFix() throws Exception {
        url += "&client_telemetry_enabled=true&QUOTED_IDENTIFIERS_IGNORE_CASE=true";
        properties.put("jdbc_query_result_format", Secret.of("ARROW"));
        properties.put("Client_Telemetry_Enabled", Secret.of("true"));

        account().dynamicTables(GOLD);

        Journal.Login login = snowflake.journal().logins().get(0);
        assertThat(login.clientEnvironment()).containsEntry("PLATFORM", List.of("disabled"));
        assertThat(login.sessionParameters().entrySet().stream().map(Object::toString))
                .contains(
                        "QUERY_TAG=landed",
                        "JDBC_QUERY_RESULT_FORMAT=JSON",
                        "CLIENT_TELEMETRY_ENABLED=false",
                        "QUOTED_IDENTIFIERS_IGNORE_CASE=false");
    }

    /** Checked without connecting, so that a fault here cannot make the driver probe anything. */
    @Test
    void platformDetectionCannotBeSwitchedOn() throws ReadFailure {
        properties.put("DISABLEPLATFORMDETECTION", Secret.of("false"));

        Properties sent = DriverProperties.read(settings());

        assertThat(sent)
                .containsEntry("disablePlatformDetection", "true")
                .doesNotContainKey("DISABLEPLATFORMDETECTION");
    }

    @Test
    void anAccessTokenLogsInDespiteTheNewlineOfItsFile() throws ReadFailure {
        snowflake.authorizeToken("LANDED", "a-token");
        key = null;
        token = Secret.of("a-token\n");

        assertThat(account().dynamicTables(GOLD)).hasSize(1);
    }

    @Test
    void propertiesAloneCanLogIn() throws ReadFailure {
        snowflake.authorizeToken("LANDED", "a-token");
        key = null;
        properties.put("password", Secret.of("a-token"));

        assertThat(account().dynamicTables(GOLD)).hasSize(1);
    }

    @Test
    void anEncryptedKeyOpensOnlyWithItsPassphrase() throws Exception {
        key = Secret.of(encrypted("open sesame"));
        assertThat(failureOf(() -> account().dynamicTables(GOLD)))
                .hasMessage("The private key is encrypted. Give its passphrase in private-key-passphrase.");

        passphrase = Secret.of("open barley");
        assertThat(failureOf(() -> account().dynamicTables(GOLD)))
                .hasMessageStartingWith("The private key does not open with private-key-passphrase.");

        passphrase = Secret.of("open sesame");
        assertThat(account().dynamicTables(GOLD)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "not a key",
                "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n",
                "-----BEGIN PRIVATE KEY-----\n!"
            })
    void textThatIsNoKeyIsCalledThat(String pem) {
        key = Secret.of(pem);

        assertThat(failureOf(() -> account().dynamicTables(GOLD)))
                .hasMessageMatching("The private key is (not a private key in PEM form|damaged).*");
    }

    @Test
    void aRefusedKeyIsTriedAboutEveryFiveMinutesHoweverManyCallersThereAre() {
        key = Secret.of(LoginKey.generate().privatePem());
        JdbcAccount account = account();
        Set<String> messages = new HashSet<>();

        for (int poll = 0; poll < 240; poll++) {
            messages.add(failureOf(() -> account.dynamicTables(GOLD)).getMessage());
            messages.add(
                    failureOf(() -> account.dynamicTables(scope("db.silver.*"))).getMessage());
            pass(Duration.ofSeconds(15));
        }

        assertThat(logins()).isBetween(15L, 24L);
        assertThat(messages).singleElement().asString().contains("390144", "RSA_PUBLIC_KEY");
    }

    @Test
    void aMendedKeyFileIsUsedAtOnce(@TempDir Path folder) throws Exception {
        Path file = LoginKey.generate().writeTo(folder.resolve("key.p8"));
        key = keyFrom(file);
        JdbcAccount account = account();
        assertThat(failureOf(() -> account.dynamicTables(GOLD)).kind()).isEqualTo(ReadFailure.Kind.LOGIN);

        Files.delete(file);
        assertThat(failureOf(() -> account.dynamicTables(GOLD))).hasMessageContaining("key.p8");

        KEY.writeTo(file);
        assertThat(account.dynamicTables(GOLD)).hasSize(1);
    }

    @Test
    void aRefusalThatEchoesASecretIsCleaned() {
        key = null;
        token = Secret.of("planted-token");
        snowflake.authorizeToken("LANDED", "planted-token");
        snowflake.inject(Fault.error(
                        390999,
                        "No planted-token at https://host/login?key=planted-query [%s]".formatted(UUID.randomUUID()))
                .onLogin());

        assertThat(failureOf(() -> account().dynamicTables(GOLD)))
                .hasMessageContaining("No **** at https://host/login (390999)")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://127.0.0.1/?token=planted", "jdbc:snowflake://127.0.0.1/a path?token=planted"})
    void aUrlThatTheDriverCannotReadIsNotRepeated(String bad) {
        url = bad;

        assertThat(failureOf(() -> account().dynamicTables(GOLD)))
                .hasMessageContaining("configuration")
                .hasMessageNotContaining("planted");
    }

    private static Secret keyFrom(Path file) throws IOException, InvalidConfig {
        Path yaml = Files.writeString(file.resolveSibling("landed.yaml"), """
                snowflake: {account: acme-test, user: LANDED, private-key-file: key.p8}
                triggers: {orders: {tables: [db.gold.orders]}}
                subscribers: {console: {stdout: {}}}
                """);
        return ConfigFile.open(yaml, Map.of()).config().snowflake().privateKey();
    }

    static String encrypted(String passphrase) throws GeneralSecurityException, IOException {
        String algorithm = "PBEWithSHA1AndDESede";
        Cipher cipher = Cipher.getInstance(algorithm);
        cipher.init(
                Cipher.ENCRYPT_MODE,
                SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(passphrase.toCharArray())));
        byte[] sealed = cipher.doFinal(KEY.pair().getPrivate().getEncoded());
        String body = Base64.getMimeEncoder()
                .encodeToString(new EncryptedPrivateKeyInfo(cipher.getParameters(), sealed).getEncoded());
        return "-----BEGIN ENCRYPTED PRIVATE KEY-----\n" + body + "\n-----END ENCRYPTED PRIVATE KEY-----\n";
    }
}
