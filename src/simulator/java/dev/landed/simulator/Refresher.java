package dev.landed.simulator;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.simulator.PastRefreshes.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays refreshes, manual and scheduled. */
final class Refresher {
    private static final int FAILURES_THAT_SUSPEND = 5;
    private static final String SCHEDULED = "SCHEDULED";
    private static final String MANUAL = "MANUAL";
    private static final RefreshOutcome SKIPPED = RefreshOutcome.noData().withState("SKIPPED");

    final List<Consumer<Commit>> listeners = new CopyOnWriteArrayList<>();
    private final Model model;

    Refresher(Model model) {
        this.model = model;
    }

    /** Runs a manual refresh of the table and those upstream. Returns their one data timestamp. */
    Instant refresh(Relation table, RefreshOutcome outcome) {
        Instant dataTimestamp = requireNonNullElse(outcome.dataTimestamp(), nextStamp(table));
        refreshPipeline(table, MANUAL, dataTimestamp, () -> outcome);
        return dataTimestamp;
    }

    /** The same, with the outcome that the table's query gives once those upstream have refreshed. */
    Entry refreshAsDefined(Relation table, Duration takes) {
        return refreshPipeline(
                table, MANUAL, nextStamp(table), () -> draw(table).taking(takes));
    }

    private Instant nextStamp(Relation table) {
        return model.stampAfter(model.pipelines.upTo(table).stream()
                .flatMap(member -> Stream.ofNullable(member.dataTimestamp))
                .max(Comparator.naturalOrder())
                .orElse(null));
    }

    void follow(Relation table, Schedule schedule) {
        table.schedule = schedule;
        table.random = new SplittableRandom(
                (schedule.seed() << 32) ^ table.name.toString().hashCode());
        var plan = new Plan(table, schedule, ++table.scheduleGeneration);
        if (!schedule.period().isZero()) {
            plan.awaitTick();
        }
        if (!schedule.manualGap().isZero()) {
            plan.awaitManual();
        }
    }

    /** The outcomes of the tables upstream are drawn. */
    private Entry refreshPipeline(
            Relation table, String trigger, Instant dataTimestamp, Supplier<RefreshOutcome> chosen) {
        Map<Relation, Entry> started = new HashMap<>();
        for (Relation member : model.pipelines.upTo(table)) {
            // Tables that tick at one instant share the refreshes of their inputs.
            Entry entry = trigger.equals(SCHEDULED) ? scheduledAt(member, dataTimestamp) : null;
            if (entry == null) {
                List<Entry> inputs = model.pipelines.coupledInputs(member).stream()
                        .flatMap(input -> Stream.ofNullable(started.get(input)))
                        .toList();
                entry = start(
                        member, trigger, dataTimestamp, inputs, member.equals(table) ? chosen : () -> draw(member));
            }
            started.put(member, entry);
            if (trigger.equals(SCHEDULED)) {
                member.lastScheduled = entry;
            }
        }
        return requireNonNull(started.get(table));
    }

    private static @Nullable Entry scheduledAt(Relation table, Instant dataTimestamp) {
        Entry last = table.lastScheduled;
        return last != null && last.dataTimestamp().equals(dataTimestamp) ? last : null;
    }

    /** A refresh begins when those of its inputs end. */
    private Entry start(
            Relation table,
            String trigger,
            Instant dataTimestamp,
            List<Entry> inputs,
            Supplier<RefreshOutcome> chosen) {
        Instant now = model.timeline.now();
        if (trigger.equals(SCHEDULED)
                && (table.busyUntil.isAfter(now)
                        || inputs.stream()
                                .anyMatch(input -> input.outcome().state().equals("SKIPPED")))) {
            return model.history.add(table, trigger, dataTimestamp, now, now, SKIPPED, null);
        }
        RefreshOutcome outcome = chosen.get();
        // A table's first refresh is never NO_DATA.
        outcome = table.dataTimestamp == null && outcome.isNoData() ? outcome.withAction("INCREMENTAL") : outcome;
        Relation.Cause cause = model.pipelines
                .missingInput(table)
                .map(input -> new Relation.Cause("002037", "Object '" + input + "' does not exist or not authorized."))
                .orElse(table.defect);
        Optional<Entry> failedInput =
                inputs.stream().filter(input -> !input.outcome().succeeded()).findFirst();
        if (failedInput.isPresent()) {
            outcome = RefreshOutcome.failed().withState("UPSTREAM_FAILED");
            cause = new Relation.Cause(
                    "UPSTREAM_FAILURE",
                    "Skipped, because the refresh of the input "
                            + failedInput.get().name() + " failed.");
        } else if (cause != null) {
            outcome = RefreshOutcome.failed().taking(outcome.takes());
        }
        Instant begin = inputs.stream().map(Entry::end).reduce(now, (one, other) -> one.isAfter(other) ? one : other);
        Entry entry =
                model.history.add(table, trigger, dataTimestamp, begin, begin.plus(outcome.takes()), outcome, cause);
        if (model.has(Quirk.SHOW_MOVES_AT_REFRESH_START)) {
            table.shownDataTimestamp = dataTimestamp;
        }
        if (entry.end().equals(now)) {
            finish(entry);
        } else {
            table.busyUntil = entry.end();
            model.timeline.at(entry.end(), () -> finish(entry));
        }
        return entry;
    }

    private RefreshOutcome draw(Relation table) {
        if (table.definition != null) {
            return table.definition.refresh(model, table);
        }
        Schedule schedule = table.schedule;
        RandomGenerator random = table.random;
        RefreshOutcome outcome = RefreshOutcome.failed();
        if (random.nextDouble() >= schedule.failureShare()) {
            outcome = random.nextDouble() < schedule.noDataShare()
                    ? RefreshOutcome.noData()
                    : RefreshOutcome.inserted(random.nextInt(1, 100));
        }
        return outcome.taking(schedule.takes().draw(random));
    }

    private void finish(Entry entry) {
        Relation table = entry.table();
        RefreshOutcome outcome = entry.outcome();
        table.lastCompleted = entry;
        if (!outcome.succeeded()) {
            boolean counts =
                    entry.trigger().equals(SCHEDULED) && !outcome.state().equals("UPSTREAM_FAILED");
            if (counts && ++table.failuresInARow >= FAILURES_THAT_SUSPEND) {
                table.suspension = new Relation.Suspension("SUSPENDED_DUE_TO_ERRORS", entry.end());
            }
            return;
        }
        table.failuresInARow = 0;
        Instant committed = model.commits.commit(outcome.dataTimestamp() == null ? entry.dataTimestamp() : entry.end());
        Rows rows = outcome.rows();
        if (rows != null) {
            table.contents.add(committed, entry.dataTimestamp(), rows);
        }
        table.rows = table.contents
                .current()
                .map(held -> (long) held.count())
                .orElse(Math.max(0, table.rows + outcome.insertedRows() - outcome.deletedRows()));
        // A manual refresh may have overtaken this one. Only a chosen timestamp moves a table back.
        if (outcome.dataTimestamp() != null
                || table.dataTimestamp == null
                || entry.dataTimestamp().isAfter(table.dataTimestamp)) {
            table.dataTimestamp = entry.dataTimestamp();
        }
        if (!outcome.isNoData() || !model.has(Quirk.SHOW_IGNORES_NO_DATA)) {
            table.shownDataTimestamp = table.dataTimestamp;
        }
        if (!outcome.isNoData() || model.has(Quirk.COMMIT_TOKEN_MOVES_ON_NO_DATA)) {
            model.touch(table);
        }
        for (Consumer<Commit> listener : listeners) {
            listener.accept(new Commit(table.name.toString(), entry.end(), entry.dataTimestamp(), outcome.action()));
        }
    }

    /** One table's schedule in force. */
    private final class Plan {
        private final Relation table;
        private final Schedule schedule;
        private final int generation;

        Plan(Relation table, Schedule schedule, int generation) {
            this.table = table;
            this.schedule = schedule;
            this.generation = generation;
        }

        void awaitTick() {
            Instant now = model.timeline.now();
            long period = schedule.period().toNanos();
            long sinceTick = Math.floorMod(AccountClock.nanos(now.minus(schedule.offset())), period);
            later(now.plusNanos(period - sinceTick), this::tick);
        }

        void awaitManual() {
            later(
                    model.timeline.now().plusNanos((long)
                            (schedule.manualGap().toNanos() * table.random.nextExponential())),
                    this::manual);
        }

        private void tick() {
            awaitTick();
            if (model.pipelines.suspension(table).isEmpty() && scheduledAt(table, model.stampAfter(null)) == null) {
                refreshPipeline(table, SCHEDULED, model.stampAfter(table.dataTimestamp), () -> draw(table));
            }
        }

        private void manual() {
            if (table.busyUntil.isAfter(model.timeline.now())) {
                later(table.busyUntil, this::manual);
            } else {
                awaitManual();
                refresh(table, draw(table));
            }
        }

        private void later(Instant due, Runnable action) {
            model.timeline.at(due, () -> {
                if (table.scheduleGeneration == generation) {
                    action.run();
                }
            });
        }
    }
}
