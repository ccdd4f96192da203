package dev.landed.simulation;

import dev.landed.config.Config;
import dev.landed.config.Destination;
import dev.landed.config.HttpSettings;
import dev.landed.config.PollSettings;
import dev.landed.config.SnowflakeSettings;
import dev.landed.config.StoreSettings;
import dev.landed.config.Subscriber;
import dev.landed.table.Signal;
import dev.landed.table.TableName;
import dev.landed.table.TablePattern;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import dev.landed.yaml.Secret;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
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

    static final List<Subscriber> SUBSCRIBERS =
            List.of(subscriber("all", Subscriber.CatchUp.ALL), subscriber("latest", Subscriber.CatchUp.LATEST));

    private Setup() {}

    static Config config(Path store, boolean warehouse, Random random) {
        List<TableName> shuffled = new ArrayList<>(TABLES);
        Collections.shuffle(shuffled, random);
        List<Input> inputs = shuffled.stream().map(Input::of).toList();
        Map<String, String> labels = Map.of("edit", Integer.toString(random.nextInt(100)));
        Policy.FireOn change = warehouse ? Policy.FireOn.CHANGE : Policy.FireOn.REFRESH;
        List<Trigger> triggers = List.of(
                new Trigger("any", inputs, List.of(), List.of(), Policy.DEFAULT, labels),
                trigger(
                        "all",
                        List.of(Input.of(A), Input.of(C)),
                        new Policy(Policy.When.ALL, Policy.FireOn.REFRESH, null, null, Policy.FirstRun.FIRE)),
                trigger(
                        "change",
                        List.of(Input.of(A), new Input(B, Signal.REFRESH, false, null, null, null)),
                        new Policy(Policy.When.ANY, change, Duration.ofMinutes(1), null, Policy.FirstRun.FIRE)),
                trigger(
                        EDITED,
                        inputs.subList(0, 1 + random.nextInt(3)),
                        new Policy(Policy.When.ANY, Policy.FireOn.REFRESH, null, null, Policy.FirstRun.SKIP)),
                new Trigger(
                        "each", List.of(), List.of(TablePattern.parse("one.s.*")), List.of(), Policy.DEFAULT, labels));
        return new Config(
                new SnowflakeSettings(
                        "acme",
                        "LANDED",
                        null,
                        null,
                        null,
                        null,
                        warehouse ? "XS" : null,
                        null,
                        Duration.ofMinutes(1),
                        Map.of()),
                new PollSettings(
                        Duration.ofSeconds(15),
                        PollSettings.Mode.PREDICTIVE,
                        PollSettings.Level.AUTO,
                        HISTORY_INTERVAL),
                new StoreSettings(Secret.of(StoreSettings.SQLITE + store), null, null, null, Duration.ofDays(7)),
                Map.of(),
                new HttpSettings("127.0.0.1", 0, null, List.of()),
                triggers,
                SUBSCRIBERS,
                List.of());
    }

    static List<Subject> subjects(Config config) {
        return config.triggers().stream()
                .flatMap(trigger -> trigger.perTable()
                        ? TABLES.stream().filter(trigger::selects).map(trigger::subject)
                        : Stream.of(trigger.subject()))
                .toList();
    }

    private static Trigger trigger(String name, List<Input> inputs, Policy policy) {
        return new Trigger(name, inputs, List.of(), List.of(), policy, Map.of());
    }

    /** The topic carries the subscriber's name to the simulated transport. */
    private static Subscriber subscriber(String name, Subscriber.CatchUp catchUp) {
        return new Subscriber(
                name, List.of("*"), Set.of(Subscriber.Kind.values()), catchUp, new Destination.Kafka(name));
    }
}
