package dev.landed.simulator;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The steps that act on a table or, with {@code count}, on many. */
final class TableActions {
    private static final int MOST_TABLES = 100_000;
    private static final Pattern NUMBER = Pattern.compile("\\{n(?:%([1-9]\\d{0,5}))?}");
    private static final Duration SHORTEST_GAP = Duration.ofMillis(10);

    /** The action on the n-th of the tables that a step names. */
    @FunctionalInterface
    private interface Each {
        void apply(Simulator simulator, String name, int n);
    }

    private TableActions() {}

    static Map<String, Function<Fields, Consumer<Simulator>>> all(long seed) {
        return Map.ofEntries(
                Map.entry("create", step -> create(step, "table", seed)),
                Map.entry("refresh", step -> with(step, outcome(step), SimulatedTable::refresh)),
                Map.entry("schedule", step -> with(step, schedule(step, seed), SimulatedTable::schedule)),
                Map.entry("alter", step -> with(step, step.get("columns").entries(), TableActions::alter)),
                Map.entry(
                        "suspend",
                        step -> with(
                                step,
                                step.find("reason").map(Setting::constant).orElse("USER_SUSPENDED"),
                                SimulatedTable::suspend)),
                Map.entry(
                        "replace",
                        step -> each(
                                step,
                                step.flag("filled") ? SimulatedTable::replaceAndRefresh : SimulatedTable::replace)),
                Map.entry("rename", step -> pair(step, "to", SimulatedTable::rename)),
                Map.entry("swap", step -> pair(step, "with", SimulatedTable::swapWith)),
                Map.entry(
                        "write",
                        step -> rows(step)
                                .map(rows -> with(step, rows, SimulatedTable::write))
                                .orElseGet(() -> each(step, SimulatedTable::write))),
                Map.entry("break", TableActions::breakTable),
                Map.entry("repair", step -> each(step, SimulatedTable::repair)),
                Map.entry("retain", step -> with(step, step.get("for").duration(), SimulatedTable::retain)),
                Map.entry("drop", step -> each(step, SimulatedTable::drop)),
                Map.entry("undrop", step -> each(step, SimulatedTable::undrop)),
                Map.entry("resume", step -> each(step, SimulatedTable::resume)),
                Map.entry("revoke", step -> each(step, SimulatedTable::revoke)),
                Map.entry("grant", step -> each(step, SimulatedTable::grant)));
    }

    static Consumer<Simulator> create(Fields step, String nameKey, long seed) {
        return forEach(
                step,
                nameKey,
                switch (step.find("kind")
                        .map(kind -> kind.choice(Relation.Kind.class))
                        .orElse(Relation.Kind.DYNAMIC_TABLE)) {
                    case DYNAMIC_TABLE -> dynamicTable(step, seed);
                    case TABLE -> plainTable(rows(step));
                    case VIEW -> view(step.get("over").texts());
                });
    }

    private static Each dynamicTable(Fields step, long seed) {
        Schedule schedule = schedule(step, seed);
        Map<String, Setting> columns =
                step.find("columns").map(Setting::entries).orElse(Map.of());
        boolean filled = step.flag("filled");
        Optional<Rows> rows = rows(step);
        List<String> inputs = step.find("reads").map(Setting::texts).orElse(List.of());
        List<String> acrossBoundary =
                step.find("reads-across-boundary").map(Setting::texts).orElse(List.of());
        return (simulator, name, n) -> {
            SimulatedTable table = simulator.create(name).schedule(schedule);
            alter(table, columns);
            table.reads(numbered(inputs, n)).readsAcrossBoundary(numbered(acrossBoundary, n));
            if (filled || rows.isPresent()) {
                table.refresh(rows.map(RefreshOutcome::holding).orElse(RefreshOutcome.inserted(1)));
            }
        };
    }

    private static Each plainTable(Optional<Rows> rows) {
        return (simulator, name, n) -> {
            SimulatedTable table = simulator.createPlainTable(name);
            rows.ifPresent(table::write);
        };
    }

    private static Optional<Rows> rows(Fields step) {
        return step.find("rows").map(ScenarioRows::read);
    }

    private static Consumer<Simulator> breakTable(Fields step) {
        int code = step.find("code").map(value -> value.whole(1, 999_999)).orElse(100_051);
        String message = step.find("message").map(Setting::text).orElse("Division by zero");
        return each(step, table -> table.breakWith(code, message));
    }

    private static Each view(List<String> sources) {
        return (simulator, name, n) -> simulator.createView(name, numbered(sources, n));
    }

    private static void alter(SimulatedTable table, Map<String, Setting> columns) {
        columns.forEach((column, value) -> table.alter(column, value.isNull() ? null : value.text()));
    }

    private static RefreshOutcome outcome(Fields step) {
        String action = step.find("action").map(Setting::constant).orElse("INCREMENTAL");
        return new RefreshOutcome(
                step.find("state").map(Setting::constant).orElse("SUCCEEDED"),
                action,
                step.find("inserted").map(Setting::whole).orElse(action.equals("NO_DATA") ? 0 : 1),
                step.find("deleted").map(Setting::whole).orElse(0),
                step.find("data-timestamp").map(Setting::instant).orElse(null),
                step.duration("takes"),
                rows(step).orElse(null));
    }

    private static Schedule schedule(Fields step, long seed) {
        return Schedule.every(gap(step, "every"))
                .offsetBy(step.duration("offset"))
                .manualEvery(gap(step, "manual-every"))
                .taking(step.find("takes").map(TableActions::spread).orElse(Spread.fixed(Duration.ZERO)))
                .noData(step.find("no-data").map(share -> share.number(1)).orElse(0.0))
                .failing(step.find("failing").map(share -> share.number(1)).orElse(0.0))
                .seeded(seed);
    }

    private static Duration gap(Fields step, String key) {
        Duration gap = step.duration(key);
        if (step.find(key).isPresent() && gap.compareTo(SHORTEST_GAP) < 0) {
            throw step.get(key).wrong("the least is 10ms");
        }
        return gap;
    }

    private static Spread spread(Setting takes) {
        if (!takes.isMap()) {
            return Spread.fixed(takes.duration());
        }
        return Fields.read(
                takes,
                map -> map.find("median").isPresent() || map.find("sigma").isPresent()
                        ? Spread.logNormal(
                                map.get("median").duration(), map.get("sigma").number(3))
                        : Spread.uniform(
                                map.get("min").duration(), map.get("max").duration()));
    }

    private static <T> Consumer<Simulator> with(Fields step, T argument, BiConsumer<SimulatedTable, T> action) {
        return each(step, table -> action.accept(table, argument));
    }

    private static Consumer<Simulator> each(Fields step, Consumer<SimulatedTable> action) {
        return forEach(step, "table", (simulator, name, n) -> action.accept(simulator.table(name)));
    }

    private static Consumer<Simulator> pair(Fields step, String otherKey, BiConsumer<SimulatedTable, String> action) {
        String other = step.get(otherKey).text();
        return forEach(step, "table", (simulator, name, n) -> action.accept(simulator.table(name), numbered(other, n)));
    }

    private static Consumer<Simulator> forEach(Fields step, String nameKey, Each action) {
        Setting name = step.get(nameKey);
        String template = name.text();
        int count = step.find("count").map(value -> value.whole(1, MOST_TABLES)).orElse(1);
        if (count > 1 && !template.contains("{n}")) {
            throw name.wrong("with a count, the name needs {n} in it");
        }
        return simulator ->
                IntStream.rangeClosed(1, count).forEach(n -> action.apply(simulator, numbered(template, n), n));
    }

    private static String[] numbered(List<String> templates, int n) {
        return templates.stream().map(template -> numbered(template, n)).toArray(String[]::new);
    }

    private static String numbered(String template, int n) {
        return NUMBER.matcher(template)
                .replaceAll(
                        match -> Integer.toString(match.group(1) == null ? n : n % Integer.parseInt(match.group(1))));
    }
}
