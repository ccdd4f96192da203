package dev.landed.store;

import dev.landed.alert.AlertGroups;
import dev.landed.alert.Alerts;
import dev.landed.job.AwaitedRuns;
import dev.landed.trigger.Baselines;
import dev.landed.check.CheckRounds;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Cutoffs;
import dev.landed.delivery.Deliveries;
import dev.landed.event.Events;
import dev.landed.problem.Faults;
import dev.landed.trigger.FireRequests;
import dev.landed.problem.Incidents;
import dev.landed.job.JobOutcomes;
import dev.landed.deadline.JudgedTicks;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Queues;
import dev.landed.job.Runs;
import dev.landed.poll.Scopes;
import dev.landed.cause.StoredCauses;
import dev.landed.poll.StoredTables;
import dev.landed.trigger.Subjects;
import dev.landed.delivery.Undelivered;

import org.jdbi.v3.core.Handle;

/** One transaction, and the tables that it can reach. */
public final class Tx {
    private final Engine engine;
    private final Handle handle;
    private final WriteSummary written;

    Tx(Engine engine, Handle handle, WriteSummary written) {
        this.written = written;
        this.engine = engine;
        this.handle = handle;
    }

    public DaemonRow daemon() {
        return new DaemonRow(engine, handle);
    }

    public Cursors cursors() {
        return new Cursors(handle);
    }

    public Baselines baselines() {
        return new Baselines(handle);
    }

    public CheckRounds checkRounds() {
        return new CheckRounds(handle);
    }

    public FireRequests fireRequests() {
        return new FireRequests(handle, daemon());
    }

    public Subjects subjects() {
        return new Subjects(handle);
    }

    public Outbox outbox() {
        return new Outbox(handle, daemon(), written);
    }

    public Events events() {
        return new Events(handle);
    }

    public Deliveries deliveries() {
        return new Deliveries(handle);
    }

    public Undelivered undelivered() {
        return new Undelivered(handle);
    }

    public Queues queues() {
        return new Queues(handle);
    }

    public Runs runs() {
        return new Runs(handle, daemon(), written);
    }

    public AwaitedRuns awaitedRuns() {
        return new AwaitedRuns(handle);
    }

    public JobOutcomes jobOutcomes() {
        return new JobOutcomes(handle);
    }

    public Pauses pauses() {
        return new Pauses(handle, timeline());
    }

    public StoredTables tables() {
        return new StoredTables(handle);
    }

    public Scopes scopes() {
        return new Scopes(handle);
    }

    public Faults faults() {
        return new Faults(handle);
    }

    public Incidents incidents() {
        return new Incidents(handle);
    }

    public Cutoffs cutoffs() {
        return new Cutoffs(handle);
    }

    public JudgedTicks judgedTicks() {
        return new JudgedTicks(handle);
    }

    public MissedDeadlines missedDeadlines() {
        return new MissedDeadlines(handle);
    }

    public Alerts alerts() {
        return new Alerts(handle);
    }

    public AlertGroups alertGroups(String subscriber) {
        return new AlertGroups(handle, subscriber);
    }

    public StoredCauses causes() {
        return new StoredCauses(handle);
    }

    public Timeline timeline() {
        return new Timeline(handle, daemon());
    }

    public Handle handle() {
        return handle;
    }
}
