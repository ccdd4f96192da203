package dev.landed.simulation;

import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.config.Subscriber;
import dev.landed.table.TableName;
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
    static final List<TableName> TABLES = List.of(A, B, C);
    static final Duration HISTORY_INTERVAL = Duration.ofMinutes(2);

    /** The trigger whose tables are edited. What it is owed depends on when they joined. */
    static final String EDITED = "edited";

    /** A topic carries its subscriber's name to the simulated transport. */
    private static final String SUBSCRIBER_SECTION = """
            kafka: {bootstrap.servers: "127.0.0.1:1"}
            subscribers:
              all: {events: [landed, health], kafka: {topic: all}}
              latest: {events: [landed, health], catch-up: latest, kafka: {topic: latest}}
            """;

    static final List<Subscriber> SUBSCRIBERS =
            config(Path.of("unused.db"), false, new Random(0)).subscribers();

    private Setup() {}

    static Config config(Path store, boolean warehouse, Random random) {
        List<TableName> shuffled = new ArrayList<>(TABLES);
        Collections.shuffle(shuffled, random);
        String settings = """
                snowflake: {account: acme, user: LANDED, token: unused, warehouse: "%s"}
                poll: {history-interval: %ds}
                store: {url: 'jdbc:sqlite:%s'}
                """.formatted(warehouse ? "XS" : "", HISTORY_INTERVAL.toSeconds(), store);
        String triggers = """
                x-labels: &labels {edit: %d}
                triggers:
                  any: {tables: %s, labels: *labels}
                  all: {tables: [one.s.a, two.s.c], when: all}
                  change: {tables: one.s.a, requires: one.s.b, fire-on: %s, min-interval: 1m}
                  edited: {tables: %s, first-run: skip}
                  each: {each: one.s.*, fire-on: refresh, labels: *labels}
                """.formatted(
                        random.nextInt(100),
                        shuffled,
                        warehouse ? "change" : "refresh",
                        shuffled.subList(0, 1 + random.nextInt(3)));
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
