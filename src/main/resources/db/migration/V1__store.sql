-- One schema for SQLite and PostgreSQL. Times are epoch milliseconds; a version's own timestamps are kept as text,
-- with their nanoseconds. The placeholders are a 64-bit integer and text that sorts by its bytes.

-- One row: whose store this is, who leads, and the last position given to an event, a delivery or a timeline entry.
CREATE TABLE daemon (
    id               INTEGER PRIMARY KEY CHECK (id = 1),
    account          TEXT,
    term             ${long} NOT NULL,
    leader           TEXT,
    lease_until      ${long} NOT NULL,
    last_position    ${long} NOT NULL,
    history_round_at ${long}
);
INSERT INTO daemon (id, term, lease_until, last_position) VALUES (1, 0, 0, 0);

CREATE TABLE cursors (
    subject       ${name} PRIMARY KEY,
    sequence      ${long} NOT NULL,
    last_event_at ${long},
    marks         TEXT NOT NULL
);

-- Triggers with first-run: skip whose first complete read has become their cursors.
CREATE TABLE baselines (
    trigger_name ${name} NOT NULL,
    per_table    BOOLEAN NOT NULL,
    PRIMARY KEY (trigger_name, per_table)
);

CREATE TABLE subjects (
    name         ${name} PRIMARY KEY,
    trigger_name ${name} NOT NULL,
    state        ${name} NOT NULL,
    since        ${long} NOT NULL,
    blockers     TEXT NOT NULL
);
CREATE INDEX subjects_by_state ON subjects (state, trigger_name);

CREATE TABLE events (
    position     ${long} PRIMARY KEY,
    id           ${name} NOT NULL,
    type         TEXT NOT NULL,
    subject      ${name} NOT NULL,
    trigger_name ${name} NOT NULL,
    sequence     ${long} NOT NULL,
    made_at      ${long} NOT NULL,
    body         TEXT NOT NULL
);
-- Not unique: an edit can bring back a state that has had its event, and the same state must get the same id.
CREATE INDEX events_by_id ON events (id);
CREATE INDEX events_by_subject ON events (subject, position);
CREATE INDEX events_by_trigger ON events (trigger_name, position);

-- Of the pending deliveries of one subscriber and subject, only the first has a due_at. So finding work never reads
-- past a blocked or a finished delivery.
CREATE TABLE deliveries (
    position        ${long} PRIMARY KEY,
    event           ${long} NOT NULL,
    subscriber      ${name} NOT NULL,
    subject         ${name} NOT NULL,
    status          TEXT NOT NULL,
    by_hand         BOOLEAN NOT NULL,
    queued_at       ${long} NOT NULL,
    due_at          ${long},
    not_before      ${long} NOT NULL DEFAULT 0,
    trying_since    ${long},
    attempts        INTEGER NOT NULL DEFAULT 0,
    recent_attempts TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX deliveries_due ON deliveries (subscriber, due_at, position) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_pending ON deliveries (subscriber, subject, position) WHERE status = 'pending';
CREATE INDEX deliveries_parked ON deliveries (subscriber, subject, position) WHERE status = 'parked';
CREATE INDEX deliveries_by_event ON deliveries (event);

CREATE TABLE pauses (
    kind  ${name} NOT NULL,
    name  ${name} NOT NULL,
    since ${long} NOT NULL,
    actor TEXT NOT NULL,
    PRIMARY KEY (kind, name)
);

-- The last read of each watched table. recent holds its latest landings, newest first, at a fixed width each.
CREATE TABLE sightings (
    table_name ${name} NOT NULL,
    signal     ${name} NOT NULL,
    scope      TEXT NOT NULL,
    presence   ${name} NOT NULL,
    version    TEXT NOT NULL,
    since      ${long} NOT NULL,
    row_count  ${long},
    target_lag ${long},
    suspended  BOOLEAN NOT NULL,
    nearest    TEXT,
    recent     TEXT NOT NULL,
    PRIMARY KEY (table_name, signal)
);
CREATE INDEX sightings_absent ON sightings (since) WHERE presence = 'absent';

CREATE TABLE scopes (
    name    ${name} PRIMARY KEY,
    read_at ${long} NOT NULL,
    tables  INTEGER NOT NULL,
    cadence TEXT NOT NULL
);

-- What is going wrong now: with a scope, a subscriber, refresh history or the configuration.
CREATE TABLE faults (
    kind    ${name} NOT NULL,
    name    ${name} NOT NULL,
    since   ${long} NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (kind, name)
);

-- Problems that have had their unhealthy event and not yet their recovered one.
CREATE TABLE incidents (
    subject ${name} NOT NULL,
    problem ${name} NOT NULL,
    since   ${long} NOT NULL,
    detail  TEXT NOT NULL,
    PRIMARY KEY (subject, problem)
);

CREATE TABLE timeline (
    position    ${long} PRIMARY KEY,
    about       ${name} NOT NULL,
    happened_at ${long} NOT NULL,
    what        TEXT NOT NULL,
    detail      TEXT NOT NULL,
    actor       TEXT
);
CREATE INDEX timeline_by_topic ON timeline (about, position);
