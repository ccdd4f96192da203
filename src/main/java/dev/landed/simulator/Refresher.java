package dev.landed.simulator;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Plays refreshes, by hand and by schedule. */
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

    Instant refresh(Relation table, RefreshOutcome outcome) {
        return start(table, MANUAL, outcome, outcome.takes());
    }

    void follow(Relation table, Schedule schedule) {
        table.schedule = schedule;
        var plan = new Plan(table, schedule, ++table.scheduleEdition);
        if (!schedule.period().isZero()) {
            plan.awaitTick();
        }
        if (!schedule.manualGap().isZero()) {
            plan.awaitManual();
        }
    }

    private Instant start(Relation table, String trigger, RefreshOutcome wanted, Duration takes) {
        // A table's first refresh is never NO_DATA.
        RefreshOutcome outcome =
                table.dataTimestamp == null && wanted.isNoData() ? wanted.withAction("INCREMENTAL") : wanted;
        Instant now = model.timeline.now();
        Instant dataTimestamp = requireNonNullElse(outcome.dataTimestamp(), model.stampAfter(table.dataTimestamp));
        PastRefreshes.Entry entry = model.history.add(table, trigger, dataTimestamp, now, now.plus(takes), outcome);
        if (takes.isZero()) {
            finish(entry);
        } else {
            table.busyUntil = entry.end();
            model.timeline.at(entry.end(), () -> finish(entry));
        }
        return dataTimestamp;
    }

    private void finish(PastRefreshes.Entry entry) {
        Relation table = entry.table();
        RefreshOutcome outcome = entry.outcome();
        table.lastState = outcome.state();
        if (!outcome.succeeded()) {
            if (entry.trigger().equals(SCHEDULED) && ++table.failuresInARow >= FAILURES_THAT_SUSPEND) {
                table.suspension = new Relation.Suspension("SUSPENDED_DUE_TO_ERRORS", entry.end());
            }
            return;
        }
        table.failuresInARow = 0;
        table.rows = Math.max(0, table.rows + outcome.insertedRows() - outcome.deletedRows());
        // A refresh by hand may have overtaken this one. Only a chosen timestamp moves a table back.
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
        private final int edition;
        private final RandomGenerator random;

        Plan(Relation table, Schedule schedule, int edition) {
            this.table = table;
            this.schedule = schedule;
            this.edition = edition;
            this.random = new SplittableRandom(
                    (schedule.seed() << 32) ^ table.name.toString().hashCode());
        }

        void awaitTick() {
            Instant now = model.timeline.now();
            long period = schedule.period().toNanos();
            long sinceTick = Math.floorMod(AccountClock.nanos(now.minus(schedule.offset())), period);
            later(now.plusNanos(period - sinceTick), this::tick);
        }

        void awaitManual() {
            later(
                    model.timeline.now().plusNanos((long) (schedule.manualGap().toNanos() * random.nextExponential())),
                    this::manual);
        }

        private void tick() {
            awaitTick();
            Instant now = model.timeline.now();
            if (table.suspension != null) {
                return;
            }
            if (table.busyUntil.isAfter(now)) {
                model.history.add(table, SCHEDULED, model.stampAfter(null), now, now, SKIPPED);
            } else {
                start(table, SCHEDULED, draw(), schedule.takes().draw(random));
            }
        }

        private void manual() {
            if (table.busyUntil.isAfter(model.timeline.now())) {
                later(table.busyUntil, this::manual);
            } else {
                awaitManual();
                start(table, MANUAL, draw(), schedule.takes().draw(random));
            }
        }

        private RefreshOutcome draw() {
            if (random.nextDouble() < schedule.failureShare()) {
                return RefreshOutcome.failed();
            }
            return random.nextDouble() < schedule.noDataShare()
                    ? RefreshOutcome.noData()
                    : RefreshOutcome.inserted(random.nextInt(1, 100));
        }

        private void later(Instant due, Runnable action) {
            model.timeline.at(due, () -> {
                if (table.scheduleEdition == edition) {
                    action.run();
                }
            });
        }
    }
}
