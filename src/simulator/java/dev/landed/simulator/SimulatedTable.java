package dev.landed.simulator;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Acts on whichever table or view has this name at the time. An action that Snowflake would refuse throws
 * {@link IllegalArgumentException}.
 */
public final class SimulatedTable {
    private final Model model;
    private final QualifiedName name;

    SimulatedTable(Model model, QualifiedName name) {
        this.model = model;
        this.name = name;
    }

    /** The canonical name. */
    public String name() {
        return name.toString();
    }

    public Instant createdOn() {
        return model.timeline.call(() -> model.catalog.get(name).createdOn);
    }

    public Optional<Instant> dataTimestamp() {
        return model.timeline.call(() -> Optional.ofNullable(dynamic().dataTimestamp));
    }

    public long commitToken() {
        return model.timeline.call(() -> model.commitToken(model.catalog.get(name)));
    }

    /** Commits a refresh that inserts a row, and returns its data timestamp. */
    public Instant refresh() {
        return refresh(RefreshOutcome.inserted(1));
    }

    /** Returns the refresh's data timestamp, which unless chosen is later than the table's even if the clock stands. */
    public Instant refresh(RefreshOutcome outcome) {
        return model.timeline.call(() -> model.refresher.refresh(dynamic(), outcome));
    }

    /** Commits a refresh after which the table holds just these rows, and returns its data timestamp. */
    public Instant refresh(Rows rows) {
        return refresh(RefreshOutcome.holding(rows));
    }

    /** Adds inputs. A refresh of this table then refreshes the dynamic ones first, at the same data timestamp. */
    public SimulatedTable reads(String... inputs) {
        return addInputs(inputs, false);
    }

    /** Adds inputs inside {@code DYNAMIC_TABLE_REFRESH_BOUNDARY()}, whose refreshes and failures stay their own. */
    public SimulatedTable readsAcrossBoundary(String... inputs) {
        return addInputs(inputs, true);
    }

    /** Makes every refresh fail with this error, until {@link #repair}. */
    public SimulatedTable breakWith(int code, String message) {
        return act(() -> dynamic().defect = new Relation.Cause(String.format(Locale.ROOT, "%06d", code), message));
    }

    /** Lets refreshes succeed again. It does not resume a table that its failures have suspended. */
    public SimulatedTable repair() {
        return act(() -> dynamic().defect = null);
    }

    /** Sets how far back Time Travel reaches: a day at first, and zero for not at all. */
    public SimulatedTable retain(Duration retention) {
        return act(() -> model.catalog.get(name).contents.retention = retention);
    }

    public SimulatedTable schedule(Schedule schedule) {
        return act(() -> model.refresher.follow(dynamic(), schedule));
    }

    /** Commits DML on a plain table, which moves its token and that of every view over it. */
    public SimulatedTable write() {
        return act(() -> model.touch(ofKind(Relation.Kind.TABLE)));
    }

    /** Commits DML after which a plain table holds just these rows. */
    public SimulatedTable write(Rows rows) {
        return act(() -> {
            write();
            Instant committed = model.commits.commit(model.timeline.now());
            model.catalog.get(name).contents.add(committed, committed, rows);
        });
    }

    /** Sets what SHOW says in a text column, such as {@code target_lag}, {@code scheduling_state} or {@code text}. */
    public SimulatedTable alter(String column, @Nullable String text) {
        ShowDynamicTables.requireAlterable(column);
        return act(() -> dynamic().altered.put(column, text));
    }

    /** CREATE OR REPLACE with {@code INITIALIZE = ON_SCHEDULE}: a new {@code created_on}, and no data timestamp. */
    public SimulatedTable replace() {
        return act(() -> {
            model.catalog.get(name).sources.forEach(model.catalog::get);
            Relation old = model.catalog.drop(name);
            Relation fresh = model.create(old.kind, name, old.sources);
            fresh.altered.putAll(old.altered);
            fresh.inputs = old.inputs;
            fresh.contents.retention = old.contents.retention;
            model.refresher.follow(fresh, old.schedule);
        });
    }

    /** CREATE OR REPLACE as by default: no statement sees the new table before its first refresh. */
    public SimulatedTable replaceAndRefresh() {
        return act(() -> {
            dynamic();
            replace().refresh();
        });
    }

    /** Returns the table under its new name, where it keeps its timestamps and its schedule. */
    public SimulatedTable rename(String newName) {
        QualifiedName to = QualifiedName.parse(newName);
        act(() -> model.catalog.rename(name, to));
        return new SimulatedTable(model, to);
    }

    public SimulatedTable swapWith(String other) {
        return act(() -> model.catalog.swap(name, QualifiedName.parse(other)));
    }

    public SimulatedTable drop() {
        return act(() -> model.catalog.drop(name));
    }

    /** Brings back the table that was last dropped or replaced under this name. */
    public SimulatedTable undrop() {
        return act(() -> {
            Relation table = model.catalog.undrop(name);
            model.refresher.follow(table, table.schedule);
        });
    }

    public SimulatedTable suspend() {
        return suspend("USER_SUSPENDED");
    }

    public SimulatedTable suspend(String reasonCode) {
        return act(() -> dynamic().suspension = new Relation.Suspension(reasonCode, model.stampAfter(null)));
    }

    /** Also resumes the tables below that were suspended only because of this one. */
    public SimulatedTable resume() {
        return act(() -> {
            if (model.pipelines.inheritedSuspension(dynamic()).isPresent()) {
                throw new IllegalArgumentException(name + " cannot be resumed while a table upstream is suspended");
            }
            dynamic().suspension = null;
            dynamic().failuresInARow = 0;
        });
    }

    /** Hides the table from every statement. It goes on refreshing. */
    public SimulatedTable revoke() {
        return act(() -> model.catalog.get(name).granted = false);
    }

    /** As a row access policy that lets nobody see a row. SHOW still counts them. */
    public SimulatedTable hideRows() {
        return act(() -> model.catalog.get(name).rowsHidden = true);
    }

    public SimulatedTable grant() {
        return act(() -> model.catalog.get(name).granted = true);
    }

    private SimulatedTable addInputs(String[] inputs, boolean acrossBoundary) {
        return act(() -> {
            Relation table = dynamic();
            List<Relation.Source> all = new ArrayList<>(table.inputs);
            for (String text : inputs) {
                Relation input = model.catalog.get(QualifiedName.parse(text));
                if (model.pipelines.upTo(input).contains(table)) {
                    throw new IllegalArgumentException(name + " cannot read " + input.name + ": that would be a cycle");
                }
                all.add(new Relation.Source(input.name, acrossBoundary));
            }
            table.inputs = List.copyOf(all);
        });
    }

    private SimulatedTable act(Runnable action) {
        model.timeline.run(action);
        return this;
    }

    private Relation dynamic() {
        return ofKind(Relation.Kind.DYNAMIC_TABLE);
    }

    private Relation ofKind(Relation.Kind kind) {
        Relation relation = model.catalog.get(name);
        if (relation.kind != kind) {
            throw new IllegalArgumentException(
                    name + " is not a " + (kind == Relation.Kind.TABLE ? "plain" : "dynamic") + " table");
        }
        return relation;
    }
}
