-- Replicas of the earlier release may be running. This waits for the write that one is making, and holds off the next.
${wait_for_writers};

-- That release does not check the format while it runs, but on PostgreSQL each of its writes begins by naming the table
-- "daemon". Without that name it can neither lead nor write for an operator. No table may take the name again.
ALTER TABLE daemon RENAME TO daemon_state;

-- Every write checks the format from now on, so a later migration stops this release by raising the number.
ALTER TABLE daemon_state ADD COLUMN format INTEGER NOT NULL DEFAULT 2;

-- One row: who leads, and until when. It has its own table so that a renewal never waits for a write's lock on a row.
CREATE TABLE lease (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    term    ${long} NOT NULL,
    leader  TEXT,
    ends_at ${long} NOT NULL
);
-- A running lease is left to run out, which gives the earlier leader's requests in flight time to end.
INSERT INTO lease (id, term, leader, ends_at) SELECT 1, term, leader, lease_until FROM daemon_state;
ALTER TABLE daemon_state DROP COLUMN term;
ALTER TABLE daemon_state DROP COLUMN leader;
ALTER TABLE daemon_state DROP COLUMN lease_until;

-- When a leader last renewed the lease. It outlasts the lease, so that the next leader can tell how long none led.
ALTER TABLE lease ADD COLUMN renewed_at ${long};

-- Finds what operators did to a trigger's subjects without reading their changes of state.
CREATE INDEX timeline_actions ON timeline (about, position) WHERE actor IS NOT NULL;

-- detail is a hold's cause. While a pause or a scope's outage hides a subject's own hold, the other two remember it.
ALTER TABLE subjects ADD COLUMN detail TEXT NOT NULL DEFAULT '';
ALTER TABLE subjects ADD COLUMN interrupted_state TEXT;
ALTER TABLE subjects ADD COLUMN interrupted_since ${long};

-- When a baseline was taken, and which tables it looked for. One from format 1 covers none.
ALTER TABLE baselines ADD COLUMN taken_at ${long} NOT NULL DEFAULT 0;
ALTER TABLE baselines ADD COLUMN patterns TEXT NOT NULL DEFAULT '[]';
ALTER TABLE baselines ADD COLUMN excluded TEXT NOT NULL DEFAULT '[]';

-- Each subject's latest round of checks. versions is written as a cursor's are, and results holds counts, never rows.
CREATE TABLE check_rounds (
    subject    TEXT PRIMARY KEY,
    phase      TEXT NOT NULL,
    origin     TEXT NOT NULL,
    definition TEXT NOT NULL,
    versions   TEXT NOT NULL,
    started_at ${long} NOT NULL,
    as_of      ${long},
    ended_at   ${long},
    results    TEXT NOT NULL,
    errors     INTEGER NOT NULL,
    cause      TEXT
);

-- Any replica stores a request of landed fire, and the leader answers it.
CREATE TABLE fire_requests (
    id       ${long} PRIMARY KEY,
    subject  TEXT NOT NULL,
    forced   INTEGER NOT NULL,
    actor    TEXT NOT NULL,
    asked_at ${long} NOT NULL,
    progress TEXT NOT NULL,
    event_id TEXT,
    hold     TEXT
);
CREATE INDEX fire_requests_open ON fire_requests (id) WHERE progress IN ('pending', 'checking');

-- One job's work for one event. attempts is a JSON list, the latest last. As with deliveries, only a run that is next
-- in its subject's line has a due_at, so finding work never reads past a blocked or a finished run.
CREATE TABLE runs (
    position          ${long} PRIMARY KEY,
    job               ${name} NOT NULL,
    event             ${long} NOT NULL,
    event_id          ${name} NOT NULL,
    subject           ${name} NOT NULL,
    trigger_name      ${name} NOT NULL,
    sequence          ${long} NOT NULL,
    rerun             BOOLEAN NOT NULL,
    manual            BOOLEAN NOT NULL,
    origin            TEXT NOT NULL,
    state             TEXT NOT NULL,
    queued_at         ${long} NOT NULL,
    due_at            ${long},
    not_before        ${long} NOT NULL,
    ended_at          ${long},
    failures_in_a_row INTEGER NOT NULL,
    note              TEXT NOT NULL,
    attempts          TEXT NOT NULL
);
CREATE UNIQUE INDEX runs_by_event_id ON runs (event_id, job);
CREATE INDEX runs_by_job ON runs (job, position);
CREATE INDEX runs_by_trigger ON runs (trigger_name, position);
CREATE INDEX runs_by_subject ON runs (subject, job, sequence);
CREATE INDEX runs_by_state ON runs (state, job, position) WHERE state NOT IN ('succeeded', 'superseded');
CREATE INDEX runs_due ON runs (job, due_at, position) WHERE due_at IS NOT NULL;
CREATE INDEX runs_waiting ON runs (job, subject, sequence, queued_at) WHERE state = 'waiting';
CREATE INDEX runs_active ON runs (job, subject) WHERE state IN ('starting', 'running');

-- Events for which a job has no run yet, since the jobs that it comes after have not succeeded. counted_as_met lists
-- those that a rerun left out.
CREATE TABLE awaited_runs (
    job            ${name} NOT NULL,
    subject        ${name} NOT NULL,
    sequence       ${long} NOT NULL,
    event          ${long} NOT NULL,
    event_id       ${name} NOT NULL,
    rerun          BOOLEAN NOT NULL,
    manual         BOOLEAN NOT NULL,
    since          ${long} NOT NULL,
    counted_as_met TEXT NOT NULL,
    PRIMARY KEY (subject, job, sequence)
);
CREATE INDEX awaited_runs_by_event ON awaited_runs (event);

-- Every tick of the subject's cutoff up to this time is used up.
ALTER TABLE cursors ADD COLUMN ticks_through ${long};

-- The tick that a landed event carries, by which deadlines are judged.
ALTER TABLE events ADD COLUMN cutoff ${long};
CREATE INDEX events_by_cutoff ON events (subject, cutoff) WHERE cutoff IS NOT NULL;

-- Since when a trigger has had its cutoff. definition is its time and zone, by which an edit is noticed.
CREATE TABLE cutoffs (
    trigger_name ${name} PRIMARY KEY,
    definition   TEXT NOT NULL,
    since        ${long} NOT NULL
);

-- The deadline of every tick up to this time has been judged. job is empty for the trigger's own.
CREATE TABLE judged_ticks (
    subject ${name} NOT NULL,
    job     ${name} NOT NULL,
    through ${long} NOT NULL,
    PRIMARY KEY (subject, job)
);

-- A tick that was not served by its deadline. job is empty for the trigger's own, and told is set by its alert.
CREATE TABLE missed_deadlines (
    subject  ${name} NOT NULL,
    job      ${name} NOT NULL,
    tick     ${long} NOT NULL,
    due_at   ${long} NOT NULL,
    ended_at ${long},
    told     BOOLEAN NOT NULL,
    PRIMARY KEY (subject, job, tick)
);
CREATE INDEX missed_deadlines_open ON missed_deadlines (subject, job, tick) WHERE ended_at IS NULL;
CREATE INDEX missed_deadlines_untold ON missed_deadlines (subject, job, tick) WHERE NOT told;

-- The subjects for which a job has failed, with no later success. This table and the next follow from runs, and are
-- kept so that no question about a job's health reads its history.
CREATE TABLE job_failures (
    job      ${name} NOT NULL,
    subject  ${name} NOT NULL,
    sequence ${long} NOT NULL,
    event_id ${name} NOT NULL,
    rerun    BOOLEAN NOT NULL,
    since    ${long} NOT NULL,
    PRIMARY KEY (job, subject)
);

-- For each job and outcome, the attempt that last ended so.
CREATE TABLE job_outcomes (
    job      ${name} NOT NULL,
    state    TEXT NOT NULL,
    subject  ${name} NOT NULL,
    event_id ${name} NOT NULL,
    ended_at ${long} NOT NULL,
    PRIMARY KEY (job, state)
);

-- Why something was paused, and when the pause ends by itself.
ALTER TABLE pauses ADD COLUMN reason TEXT;
ALTER TABLE pauses ADD COLUMN ends_at ${long};

-- A rerun that an operator sent to only some of its trigger's subscribers and jobs.
ALTER TABLE events ADD COLUMN narrowed BOOLEAN NOT NULL DEFAULT FALSE;
-- The highest position of an event that retention has removed, by which a follower learns of a gap. Format 1 kept no
-- such note, so any position that it gave out may have been one.
ALTER TABLE daemon_state ADD COLUMN events_removed_through ${long} NOT NULL DEFAULT 0;
UPDATE daemon_state SET events_removed_through = last_position;
-- The alerts that are open, of subjects, tables and scopes alike, each with the event that opened it. A row with no
-- event is a hold that has yet to last long enough. occasion tells a late subject's ticks, or a table's incidents, apart.
CREATE TABLE alerts (
    subject  ${name} NOT NULL,
    problem  ${name} NOT NULL,
    job      ${name} NOT NULL,
    occasion ${long} NOT NULL,
    since    ${long} NOT NULL,
    event    ${long},
    PRIMARY KEY (subject, problem, job, occasion)
);
CREATE INDEX alerts_by_event ON alerts (event);

-- What a subscriber such as Slack has been told: its open groups, and the alerts in each. root is empty without a cause.
CREATE TABLE alert_groups (
    subscriber ${name} NOT NULL,
    group_key  ${name} NOT NULL,
    root       TEXT NOT NULL,
    since      ${long} NOT NULL,
    headline   TEXT NOT NULL,
    messages   ${long} NOT NULL,
    PRIMARY KEY (subscriber, group_key)
);
CREATE TABLE grouped_alerts (
    subscriber ${name} NOT NULL,
    event      ${long} NOT NULL,
    group_key  ${name} NOT NULL,
    PRIMARY KEY (subscriber, event)
);

-- What the last read of the pipelines found above each watched table. It holds until the table's data passes data_timestamp.
CREATE TABLE root_causes (
    table_name     ${name} PRIMARY KEY,
    data_timestamp ${long} NOT NULL,
    root           TEXT NOT NULL,
    state          TEXT NOT NULL,
    since          ${long},
    message        TEXT,
    query_id       TEXT,
    path           TEXT NOT NULL
);
ALTER TABLE daemon_state ADD COLUMN cause_read_at ${long};
ALTER TABLE daemon_state ADD COLUMN cause_read_succeeded BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE daemon_state ADD COLUMN cause_read_failure TEXT;

-- When a scope's refreshes land, so that the next leader's predictive polling need not learn it again.
ALTER TABLE scopes ADD COLUMN learned TEXT NOT NULL DEFAULT '';
