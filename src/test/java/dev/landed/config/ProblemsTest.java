package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.ConfigMessage;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.testing.PrivateCa;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemsTest {
    private static final String LOGIN = "snowflake: {account: a, user: u";
    private static final String HOOK = "subscribers: {s: {webhook: {secrets: " + Yaml.WHSEC + ", url: ";

    @TempDir
    Path folder;

    @Test
    void everyProblemIsReportedAtOnceWithFileLineAndKey() {
        Yaml yaml = new Yaml(folder);
        Path team = yaml.write("team.yaml", "triggers:\n  orders:\n    tables: [a.b.c]\n");
        Path main = folder.resolve("landed.yaml");

        assertThatThrownBy(() -> yaml.open("""
                        snowflake:
                          account: a
                          token: ${TOKEN}
                        triggers:
                          orders:
                            tables:
                              - marts.orders
                            min_intervall: 5m
                        subscribers: {console: {stdout: {}}}
                        include: team.yaml
                        """))
                .hasMessage(String.join(
                        "\n  ",
                        "The configuration has 5 problems:",
                        main + ":1: snowflake.user: is required",
                        main + ":3: snowflake.token: the environment variable TOKEN is not set",
                        main
                                + ":7: triggers.orders.tables[0]: 'marts.orders' must have three parts, as in database.schema.table, but has 2",
                        main + ":8: triggers.orders.min_intervall: is not a known key. Did you mean min-interval?",
                        team + ":2: triggers.orders: appears twice. The first is at " + main + ":5"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            LOGIN}                                                    | snowflake: has no way to log in
            LOGIN, properties: {proxyHost: p}}                        | snowflake: has no way to log in
            LOGIN, token: t, properties: {password: p}}               | log in: token and properties.password
            LOGIN, token: t, properties: {authenticator: oauth}}      | log in: token and properties.authenticator
            LOGIN, private-key: abc}                                  | private-key: is not a private key in PEM form
            LOGIN, private-key-file: none.p8}                         | the file 'none.p8' does not exist
            LOGIN, token: t, private-key-passphrase: p}               | has no key to open
            LOGIN, token: t, properties: {disablePlatformDetection: false}} | always sets it to true
            LOGIN, token: t, url: 'jdbc:snowflake://h/?disablePlatformDetection=false'} | always sets it to true
            LOGIN, token: t, properties: {Warehouse: w}}              | Set snowflake.warehouse
            LOGIN, token: t, url: 'https://h/'}                       | url: must be a JDBC URL
            snowflake: {account: a.snowflakecomputing.com, user: u, token: t} | must be an account identifier
            poll: {interval: 99ms}                                    | must be at least 100ms
            poll: {interval: 15}                                      | '15' is not a duration
            poll: {history-interval: off}                             | 7d, or never
            poll: {mode: [fixed]}                                     | must be a single value, not a list
            poll: 15s                                                 | poll: must be a map
            store: {url: 'jdbc:sqlite::memory:'}                      | must name a plain file
            store: {url: 'postgres://h/db'}                           | jdbc:postgresql://HOST/DATABASE
            store: {url: 'jdbc:postgresql://u:p@h/db'}                | Use store.user and store.password
            store: {url: 'jdbc:postgresql://db:5432'}                 | needs /DATABASE after its host
            store: {url: 'jdbc:postgresql://db?sslmode=require'}      | needs /DATABASE after its host
            store: {url: 'jdbc:postgresql://db/landed/'}              | must be jdbc:postgresql://HOST/DATABASE
            store: {url: 'jdbc:postgresql:/db/landed'}                | must be jdbc:postgresql://HOST/DATABASE
            store: {url: 'jdbc:postgresql://db:/landed'}              | a port that is not a number
            store: {url: 'jdbc:postgresql://a,b:65536/landed'}        | a port that is not a number
            store: {url: 'jdbc:postgresql://db/landed;ssl=true'}      | options with no ? before them
            store: {url: 'jdbc:postgresql://db/landed?password=100%'} | Write %25
            store: {url: 'jdbc:postgresql://db/landed?sslmode=required'} | sslmode that is not one of
            store: {url: 'jdbc:sqlite:.'}                             | names a folder
            snowflake: {account: a, properties: {authenticator: snowflake, password: p}} | snowflake.user: is required
            store: {schema: landed}                                   | store.schema: is for PostgreSQL
            store: {retention: 0d}                                    | must be longer than zero
            kafka: {acks: 1}                                          | must stay all
            kafka: {transactional.id: x}                              | cannot be set
            kafka: {value.serializer: x}                              | cannot be set
            kafka: {bootstrap.servers: localhost}                     | must be HOST:PORT
            kafka: {bootstrap.servers: ['a:1', b]}                    | must be HOST:PORT
            kafka: {linger.ms: [1, 2]}                                | must be a single value, not a list
            poll: {x-mode: fixed}                                     | is not a known key
            kafka: {linger.ms: soon}                                  | is not a value that Kafka accepts
            kafka: {security.protocol: TLS}                           | SASL_SSL
            http: {host: 0.0.0.0}                                     | is not loopback
            http: {host: 127.example.test}                            | is not loopback
            http: {host: 'localhost:80'}                              | without a port
            http: {port: 65536}                                       | from 0 to 65535
            http: {tokens: {a: {secret: &s exactly-16-chars}, b: {secret: *s}}} | is the secret of a too
            http: {tokens: {a: {secret: only-15-of-them}}}            | has fewer than 16 characters
            http: {public-url: 'https://landed.example.com'}          | needs http.tokens
            subscribers: {s: {stdout: {}, triggers: order}}           | is not the name of a trigger. Did you mean orders?
            jobs: {j: {worker: {}, triggers: [orders, chrun]}}        | is not the name of a trigger
            include: missing/*.yaml                                   | is in a folder that does not exist
            triggers: {t: {tables: [{name: a.b.c, max-rows: 5}]}}     | is not a known key. The keys here are
            http: {tokens: {a: {secret: 'two words'}}}                | must be ASCII without spaces
            include: [missing.yaml]                                   | does not exist
            triggers: {Orders: {tables: a.b.c}}                       | is not a legal name
            triggers: {tables: {tables: a.b.c}}                       | cannot be a trigger's name
            triggers: {scopes: {tables: a.b.c}}                       | cannot be a trigger's name
            triggers: {t: {when: all}}                                | needs tables or each
            triggers: {t: {tables: []}}                               | tables: is empty
            triggers: {t: {tables: a.b.c, each: a.b.*, fire-on: refresh}} | has both tables and each
            triggers: {t: {tables: a.b.*}}                            | Patterns go under each
            triggers: {t: {each: a.b.*}}                              | fire-on: is required with each
            triggers: {t: {tables: a.b.c, exclude: a.b.d}}            | works only with the key each
            triggers: {t: {tables: a.b.c, requires: A.B.C}}           | already has
            triggers: {t: {each: a.b.*, fire-on: refresh, requires: [a.b.c, a.b.d]}} | would share ids
            triggers: {t: {tables: a.b.c, when: both}}                | 'both' is not one of any, all
            triggers: {t: {tables: a.b.c, fire-on: change}}           | change needs snowflake.warehouse
            triggers: {t: {each: a.b.*, fire-on: change}}             | change needs snowflake.warehouse
            triggers: {t: {tables: {name: a.b.c, signal: commit, max-age: 1m}}}   | max-age: cannot be used with signal: commit
            triggers: {t: {tables: {name: a.b.c, signal: commit, min-rows: 1}}}   | min-rows: cannot be used with signal: commit
            triggers: {t: {tables: {name: a.b.c, signal: commit}, max-skew: 1m}}  | max-skew: cannot be used with signal: commit
            triggers: {t: {tables: {name: a.b.c, min-rows: -1}}}      | '-1' is not a whole number
            subscribers: {}                                           | needs at least one entry
            subscribers: {s: {events: health}}                        | exactly one of kafka, webhook, http, slack, pagerduty and stdout
            subscribers: {s: {stdout: {}, triggers: []}}              | triggers: is empty
            subscribers: {s: {kafka: {topic: t}}}                     | needs bootstrap.servers
            subscribers: {s: {webhook: {url: 'http://h/'}}}           | secrets: is required
            subscribers: {s: {webhook: {url: 'http://h/', secrets: whsec_AAAA}}} | openssl rand -base64 32
            HOOK'ftp://h/'}}}                                         | must start with https:// or http://
            HOOK'https://h:99999/'}}}                                 | is not a valid URL
            HOOK'https://h/', headers: {Webhook-Id: x}}}}             | Landed sets itself
            HOOK'https://h/', headers: {'X Y': x}}}}                  | is not a legal header name
            HOOK'https://h/', headers: {X-A: a, x-a: b}}}}            | appears twice
            HOOK'https://h/', headers: {X-A: "a\\r\\nX-B: b"}}}}      | must be one line of ASCII
            HOOK'https://h/', ca-file: landed.yaml}}}                 | holds no certificate
            HOOK'https://h/', concurrency: 0}}}                       | from 1 to 256
            """)
    void aMistakeGetsOneMessageThatNamesIt(String sections, String message) {
        assertThat(new Yaml(folder).problems(sections.replace("LOGIN", LOGIN).replace("HOOK", HOOK)))
                .singleElement()
                .asString()
                .contains(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                LOGIN + ", properties: {authenticator: WORKLOAD_IDENTITY}}",
                LOGIN + ", token: t, warehouse: w}\ntriggers: {t: {tables: a.b.c, fire-on: change}}",
                "poll: {history-interval: never}\ntriggers: {t: {tables: a.b.c, fire-on: change}}",
                "triggers: {t: {tables: {name: a.b.c, signal: commit}, requires: a.b.d, fire-on: change}}",
                "triggers: {t: {tables: [a.b.c, a.b.d], requires: {name: a.b.e, signal: commit}, max-skew: 1m}}",
                "kafka: {acks: -1, bootstrap.servers: '[::1]:9092', compression.type: ZSTD}",
                "kafka: {bootstrap.servers: ['a:1', 'b:2']}\nsubscribers: {s: {kafka: {topic: t}}}",
                "x-defaults: &d {min-interval: 1h}\ntriggers: {t: {<<: *d, tables: a.b.c}}",
                "http: {host: '::1'}",
                "http: {host: LOCALHOST}"
            })
    void whatLiesNextToAMistakeIsAccepted(String sections) {
        assertThat(new Yaml(folder).problems(sections)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "..", "orders/eu"})
    void aTopicNeedsANameThatKafkaAllows(String topic) {
        String sections = "kafka: {bootstrap.servers: 'k:1'}\nsubscribers: {s: {kafka: {topic: '" + topic + "'}}}";

        assertThat(new Yaml(folder).problems(sections))
                .singleElement()
                .asString()
                .contains("is not a topic name");
    }

    @Test
    void likelySlipsAreWarnings() throws Exception {
        new Yaml(folder).write("teams/README", "");
        ConfigFile file = new Yaml(folder).open(Yaml.with("""
                kafka: {security.protocoll: SSL}
                include: teams/*.yaml
                subscribers: {s: {stdout: {}, triggers: [ord*, ordrs*]}}"""));

        assertThat(file.warnings())
                .extracting(ConfigMessage::message)
                .containsExactly(
                        "is not a property of the Kafka producer. Did you mean security.protocol?",
                        "matches no file",
                        "matches no trigger. Did you mean orders?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "//db/landed",
                "//db:5432/",
                "//[::1]:5432/a",
                "//a:1,b:2/c?sslmode=verify-full&password=%25;/@",
                "landed",
                "//?host=db"
            })
    void aPostgresUrlThatPassesIsOneThatTheDriverReads(String rest) {
        String url = "jdbc:postgresql:" + rest;

        assertThat(new Yaml(folder).problems("store: {url: '" + url + "'}")).isEmpty();
        assertThat(new org.postgresql.Driver().acceptsURL(url)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MYORG.MYACCOUNT           |                                                   | a hyphen in place of the dot
            xy12345.us-east-1         |                                                   |
            xy12345.westus2.azure     |                                                   |
            myorg-myacct.privatelink  |                                                   |
            xy12345.privatelink       |                                                   |
            a | proxyHost: p, proxyPort: 3128                                             | Add useProxy: true
            a | useProxy: true, proxyHost: p                                              | needs both proxyHost and proxyPort
            a | useProxy: yes, proxyHost: p, proxyPort: 3128                              | counts as false
            a | useProxy: true, proxyHost: http://p, proxyPort: 3128                      | should be a host alone
            a | useProxy: true, proxyHost: p, proxyPort: http                             | should be a port
            a | USEPROXY: on, proxyhost: p, proxyPort: 3128                               |
            a | useProxy: false, proxyHost: p                                             |
            """)
    void aLoginThatWouldGoAstrayGetsAWarning(String account, String properties, String warning) throws Exception {
        ConfigFile file = new Yaml(folder)
                .open(Yaml.with("snowflake: {account: %s, user: u, token: t, properties: {%s}}"
                        .formatted(account, properties == null ? "" : properties)));

        assertThat(file.warnings())
                .hasSize(warning == null ? 0 : 1)
                .allSatisfy(found -> assertThat(found.message()).contains(warning));
    }

    @Test
    void onlyTheFirstHundredProblemsAreListedAndAllAreCounted() {
        Yaml yaml = new Yaml(folder);
        yaml.write("team.yaml", "triggers:\n  t:\n    tables:\n" + "      - a.b\n".repeat(5_000));

        assertThatThrownBy(() -> yaml.load("include: team.yaml"))
                .hasMessageStartingWith("The configuration has 5,000 problems:")
                .hasMessageContaining("team.yaml:103: triggers.t.tables[99]: ")
                .hasMessageEndingWith("leaves out 4,900 further messages")
                .satisfies(refusal -> assertThat(refusal.getMessage()).hasLineCount(102));
    }

    @Test
    void anEmptyPathAndAPastedFenceAreCalledThat() {
        assertThatThrownBy(() -> ConfigFile.open(Path.of(""), Map.of())).hasMessageContaining("\n  the path is empty");
        assertThatThrownBy(() -> new Yaml(folder).open("```yaml\n" + Yaml.MINIMAL + "```\n"))
                .hasMessageContaining("landed.yaml:1: starts with a Markdown fence");
    }

    @Test
    void tlsFilesMustBeACertificateAndItsKey() {
        Yaml yaml = new Yaml(folder);
        yaml.write("tls.crt", PrivateCa.shared().serverCertificatePem());
        yaml.write("tls.key", PrivateCa.shared().serverKeyPem());
        yaml.write("other.crt", PrivateCa.shared().authorityPem());

        assertThat(yaml.problems("http: {tls: {certificate-file: tls.crt, key-file: tls.key}}"))
                .isEmpty();
        assertThat(yaml.problems("http: {tls: {certificate-file: tls.crt}}"))
                .containsExactly("http.tls.key-file: is required");
        assertThat(yaml.problems("http: {tls: {certificate-file: other.crt, key-file: tls.key}}"))
                .containsExactly("http.tls.key-file: is not the key of the first certificate in certificate-file");
        assertThat(yaml.problems("http: {tls: {certificate-file: tls.key, key-file: tls.crt}}"))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "store:\n  password: *hunter2",
                "store:\n  password: !hunter2",
                "store:\n  password: &hunter2",
                "store:\n  password: @hunter2",
                "store:\n  password: \"hunter2",
                "store:\n  password: \"hunter2\\q\"",
                "store:\n  password: hunter2: x",
                "store:\n  password:hunter2",
                "store:\n  password=hunter2: x",
                "store:\n  url: mysql://u:hunter2@h",
                "http: {tokens: {a: {secret:hunter2}}}",
                "http: {tokens: {a: {secret: abc,hunter2}}}",
                "x-a: &a {secret: abc,hunter2}\nhttp:\n  tokens:\n    a:\n      <<: *a",
                "http: {tokens: {a: hunter2}}",
                "http: {tokens: {a: {secret: 'hunter2${'}}}",
                "http: {port: '${SECRET}'}",
                "poll: {mode: '${SECRET}'}",
                "kafka: {linger.ms: hunter2}",
                "include: '${SECRET}'",
                "triggers: {t: {tables: 'a.b.${SECRET}-x'}}",
                LOGIN + ", private-key-file: '${SECRET}'}",
                LOGIN + ", private-key-file: '-----BEGIN PRIVATE KEY-----hunter2'}",
                "subscribers: {s: {webhook: {url: 'hunter2', secrets: hunter2, headers: {X: 'hunter2\u00e9'}}}}"
            })
    void aReportNeverQuotesASecret(String sections) {
        Yaml yaml = new Yaml(folder, Map.of("SECRET", "hunter2"));

        assertThatThrownBy(() -> yaml.load(sections))
                .isInstanceOf(InvalidConfig.class)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
