package dev.landed.simulation;

import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.delivery.Subscriber;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Subject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The configuration that the simulation runs, with one trigger of each kind, and the edits that it makes. */
final class Setup {
    static final TableName A = TableName.parse("one.s.a");
    static final TableName B = TableName.parse("one.s.b");
    static final TableName C = TableName.parse("two.s.c");
    static final TableName PLAIN = TableName.parse("one.s.plain");

    /** The dynamic tables. */
    static final List<TableName> TABLES = List.of(A, B, C);

    static final Duration HISTORY_INTERVAL = Duration.ofMinutes(2);

    /** The trigger whose tables are edited. What it is owed depends on when they joined. */
    static final String EDITED = "edited";

    static final String SKIPPING = "skipping";
    static final String LIMITED = "limited";
    static final String CHECKED = "checked";

    /** The triggers that may rightly pass over the newest state. */
    static final List<String> CHOOSY = List.of(LIMITED, CHECKED);

    static final Duration MAX_AGE = Duration.ofMinutes(1);
    static final long MIN_ROWS = 2;
    static final Duration MAX_SKEW = Duration.ofSeconds(20);

    /** A topic carries its subscriber's name to the simulated transport. */
    private static final String SUBSCRIBER_SECTION = """
            kafka: {bootstrap.servers: "127.0.0.1:1"}
            subscribers:
              all: {events: [landed, health, alerts], kafka: {topic: all}}
              latest: {events: [landed, health, alerts], catch-up: latest, kafka: {topic: latest}}
            """;

    static final List<Subscriber> SUBSCRIBERS =
            config(Path.of("unused.db"), false, new Random(0)).subscribers();

    private Setup() {}

    static Config config(Path store, boolean warehouse, Random random) {
        List<TableName> shuffled = new ArrayList<>(TABLES);
        Collections.shuffle(shuffled, random);
        String settings = """
                snowflake: {account: acme, user: LANDED, token: unused, warehouse: "%s", reader: {warehouse: CHECKS}}
                poll: {history-interval: %ds}
                store: {url: 'jdbc:sqlite:%s', retention: 4m}
                """.formatted(warehouse ? "XS" : "", HISTORY_INTERVAL.toSeconds(), store);
        String triggers = """
                x-labels: &labels {edit: %d}
                triggers:
                  any: {tables: %s, labels: *labels}
                  all: {tables: [one.s.a, two.s.c], when: all}
                  change: {tables: one.s.a, requires: one.s.b, fire-on: %s, min-interval: 1m}
                  edited: {tables: %s, first-run: skip}
                  each: {each: one.s.*, fire-on: refresh, labels: *labels}
                  skipping: {each: one.s.*, fire-on: refresh, first-run: skip}
                  commit: {tables: [{name: one.s.plain, signal: commit}]}
                  checked:
                    tables: [one.s.a, two.s.c]
                    recheck: 30s
                    checks:
                      - {table: one.s.a, not-null: id}
                      - {table: two.s.c, unique: key_%d}
                      - {table: two.s.c, not-null: id, severity: warn}
                  limited: {tables: [{name: one.s.a, max-age: 1m}, {name: one.s.b, min-rows: 2}], max-skew: 20s}
                """.formatted(
                        random.nextInt(100),
                        shuffled,
                        warehouse ? "change" : "refresh",
                        shuffled.subList(0, 1 + random.nextInt(3)),
                        random.nextInt(2));
        return Given.config(settings + triggers + SUBSCRIBER_SECTION);
    }

    static List<Subject> subjects(Config config) {
        return config.triggers().stream()
                .flatMap(trigger -> trigger.perTable()
                        ? TABLES.stream().filter(trigger::selects).map(trigger::subject)
                        : Stream.of(trigger.subject()))
                .toList();
    }
}
