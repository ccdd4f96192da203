package dev.landed.snowflake;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.testing.CommandResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Credentials as people make and pass them, from the configuration to a login. The keys come from real OpenSSL. */
class KeyFormsTest extends OnASimulator {
    private static final String FROM_FILE =
            "user: LANDED, private-key-file: key.pem, private-key-passphrase: '${PHRASE}'";
    private static final String TLS = "http: {tls: {certificate-file: tls.crt, key-file: tls.key}}";

    private final Map<String, String> environment = new HashMap<>(Map.of("PHRASE", "Sésame, öffne dich"));

    @TempDir
    Path folder;

    @BeforeEach
    void prepare() throws IOException {
        snowflake.create("db.gold.orders");
        KEY.writeTo(folder.resolve("plain.pem"));
        Files.writeString(folder.resolve("phrase"), environment.get("PHRASE"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pkcs8 -topk8 -nocrypt",
                "pkcs8 -topk8 -v2 des3",
                "pkcs8 -topk8 -v2 aes-256-cbc",
                "pkcs8 -topk8 -v2 aes-128-cbc -v2prf hmacWithSHA1",
                "pkcs8 -topk8 -v1 PBE-SHA1-3DES",
                "pkcs8 -topk8 -scrypt",
                "rsa -traditional",
                "rsa -traditional -aes256",
                "rsa -traditional -des3",
                "pkey -text"
            })
    void everyFormThatOpenSslWritesLogsInHoweverItTravels(String form) throws Exception {
        snowflake.authorize("LANDED", KEY.publicKey());
        openssl(form + " -in plain.pem -out key.pem -passout file:phrase");
        String pem = Files.readString(folder.resolve("key.pem"));

        Config config = load(FROM_FILE, "");

        assertLogsIn(config);
        for (String passed : List.of(
                pem.replace('\n', ' '),
                pem.replace("\n", "\r\n"),
                pem.replace("\n", "\\n"),
                '"' + pem.replace("\n", "\\r\\n") + '"',
                pem.indent(4),
                Base64.getEncoder()
                        .encodeToString(pem.substring(pem.indexOf("-----")).getBytes(UTF_8)))) {
            environment.put("KEY", passed);
            Config inline = load(FROM_FILE.replace("-file: key.pem", ": '${KEY}'"), "");
            assertThat(inline.snowflake().privateKey())
                    .isEqualTo(config.snowflake().privateKey());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pkcs8 -topk8 -in plain.pem -passout pass:other              | does not open with private-key-passphrase
            rsa -traditional -aes256 -in plain.pem -passout pass:other  | does not open with private-key-passphrase
            rsa -in plain.pem -pubout                                   | is a public key
            pkcs8 -topk8 -nocrypt -in plain.pem -outform DER            | is in binary form
            genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024        | has 1024 bits
            ecparam -genkey -name prime256v1                            | the driver needs RSA
            genpkey -algorithm ed25519                                  | the driver needs RSA
            """)
    void aKeyThatCannotLogInIsRefusedBeforehand(String command, String cause) {
        openssl(command + " -out key.pem");

        assertThatThrownBy(() -> load(FROM_FILE, "")).hasMessageContainingAll("1 problem", "private-key-file: ", cause);
    }

    @Test
    void aKeyThatLostALineIsRefusedBeforehand() throws IOException {
        Files.writeString(folder.resolve("key.pem"), KEY.privatePem().replaceFirst("\n.{64}\n.{64}\n", "\n"));

        assertThatThrownBy(() -> load(FROM_FILE, "")).hasMessageContaining("private-key-file: is damaged");
    }

    @Test
    void anOAuthTokenInAFileNeedsNoUser() throws Exception {
        Files.writeString(folder.resolve("token"), "issued-to-the-container");

        assertLogsIn(load("properties: {authenticator: oauth, token: '${file:token}'}", ""));

        assertThat(snowflake.journal().logins())
                .singleElement()
                .matches(login -> !login.user().equals("LANDED"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genrsa -traditional",
                "ecparam -genkey -name prime256v1",
                "genpkey -algorithm EC -pkeyopt group:P-384"
            })
    void aServersKeyOfAnyFormMustBeItsCertificates(String form) throws Exception {
        openssl(form + " -out tls.key");
        openssl("req -x509 -key tls.key -subj /CN=localhost -out tls.crt");
        assertThat(load("user: u, token: t", TLS).http().tls()).isNotNull();

        Path key = folder.resolve("tls.key");
        Files.writeString(key, Files.readString(key), UTF_16);
        assertThatThrownBy(() -> load("user: u, token: t", TLS)).hasMessageContaining("must be plain PEM");

        openssl(form + " -out tls.key");
        assertThatThrownBy(() -> load("user: u, token: t", TLS)).hasMessageContaining("is not the key of the first");
    }

    private void openssl(String arguments) {
        CommandResult.of(new ProcessBuilder(("openssl " + arguments).split(" ")).directory(folder.toFile()))
                .orThrow();
    }

    private Config load(String login, String more) throws IOException, InvalidConfig {
        Path yaml = Files.writeString(folder.resolve("landed.yaml"), """
                snowflake: {account: acme-test, url: '%s', %s}
                subscribers: {console: {stdout: {}}}
                %s
                """.formatted(url, login, more));
        return ConfigFile.open(yaml, environment).config();
    }

    private static void assertLogsIn(Config config) throws ReadFailure {
        try (JdbcAccount account = new JdbcAccount(config.snowflake())) {
            assertThat(account.dynamicTables(scope("db.gold.*"))).hasSize(1);
        }
    }
}
