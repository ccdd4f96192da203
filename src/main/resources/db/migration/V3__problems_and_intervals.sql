-- Replicas of the earlier release may be running. They check the format at each write, and so stop here.
${wait_for_writers};
UPDATE daemon_state SET format = 3;

-- Everything that is wrong. A row with an event is an alert, and one with an outcome has ended but is yet to be closed.
CREATE TABLE problems (
    id      ${long} PRIMARY KEY,
    name    ${name} NOT NULL,
    kind    ${name} NOT NULL,
    job     ${name} NOT NULL,          -- empty if it is no job's
    cutoff  ${long} NOT NULL,          -- 0 if it is about no one tick
    since   ${long} NOT NULL,
    send_at ${long} NOT NULL,
    reason  TEXT NOT NULL,
    detail  TEXT NOT NULL,
    event   ${long},                   -- the position of its opening event; negative if it was told without one that is kept
    root    TEXT NOT NULL DEFAULT '',  -- the table that was its root cause when it was sent
    outcome TEXT
);
CREATE UNIQUE INDEX problems_open ON problems (name, kind, job, cutoff) WHERE outcome IS NULL;
CREATE INDEX problems_by_kind ON problems (kind, id) WHERE outcome IS NULL;
CREATE INDEX problems_unsent ON problems (id) WHERE event IS NULL;
CREATE INDEX problems_ended ON problems (name, kind, job, cutoff) WHERE outcome IS NOT NULL;
CREATE INDEX problems_by_event ON problems (event) WHERE event IS NOT NULL;

-- What keeps a job's runs from going on at its orchestrator. Each subject that it holds up has a problem.
CREATE TABLE job_faults (
    job             ${name} PRIMARY KEY,
    since           ${long} NOT NULL,
    message         TEXT NOT NULL,
    of_blocked_runs BOOLEAN NOT NULL
);
INSERT INTO job_faults SELECT name, since, message, FALSE FROM faults WHERE kind = 'job';

-- Format 1 on SQLite could hold a table's name with a NUL in it, where SQLite's length stops. No such table is watched.
DELETE FROM subjects WHERE name != substr(name, 1, length(name));
DELETE FROM sightings WHERE table_name != substr(table_name, 1, length(table_name));
DELETE FROM incidents WHERE subject != substr(subject, 1, length(subject));
UPDATE events SET body = replace(body, '\u0000', '\ufffd') WHERE subject != substr(subject, 1, length(subject));

-- Format 2 told of a broken team through an alert of each of its subjects. They now close with the team's problem.
UPDATE alerts SET problem = 'team-broken', job = subject,
    subject = (SELECT min(name) FROM faults WHERE kind = 'team' AND substr(alerts.subject, 1, length(name)) = name)
WHERE problem = 'held' AND event IS NOT NULL AND EXISTS (
    SELECT 1 FROM faults WHERE kind = 'team' AND substr(alerts.subject, 1, length(name)) = name AND faults.since = alerts.since);

INSERT INTO problems (id, name, kind, job, cutoff, since, send_at, reason, detail, event, outcome)
SELECT id, name, kind, job, cutoff, since, since + 1000 * CASE
        WHEN kind IN ('held', 'job-stuck') THEN 900
        WHEN kind IN ('subscriber-failing', 'history-failing', 'store-short-of-space') THEN 300
        WHEN kind = 'unreachable' THEN 120
        WHEN kind = 'team-broken' THEN 60
        ELSE 0 END,
    reason, detail, CASE WHEN event = 0 THEN -id ELSE event END, outcome
FROM (SELECT row_number() OVER (ORDER BY job, since, name) AS id, carried.* FROM (
    -- An incident has had its event, though retention may have removed it.
    SELECT substr(subject, 8) AS name, problem AS kind, '' AS job, CAST(0 AS BIGINT) AS cutoff, since, '' AS reason, detail,
        coalesce(
            (SELECT max(event) FROM alerts
             WHERE alerts.subject = incidents.subject AND alerts.problem = incidents.problem AND occasion = incidents.since),
            (SELECT max(position) FROM events
             WHERE events.subject = incidents.subject AND type = 'table.unhealthy.v1'
                 AND body LIKE '%"problem":"' || incidents.problem || '"%'),
            0) AS event,
        CAST(NULL AS TEXT) AS outcome
    FROM incidents
    UNION ALL
    SELECT name,
        CASE kind WHEN 'scope' THEN 'unreachable' WHEN 'subscriber' THEN 'subscriber-failing' WHEN 'team' THEN 'team-broken'
            WHEN 'history' THEN 'history-failing' ELSE 'store-short-of-space' END,
        '', 0, since,
        CASE WHEN kind != 'subscriber' THEN '' WHEN message LIKE 'Landed could not work%' THEN 'own' ELSE 'all' END,
        message, (SELECT min(0 * alerts.event) FROM alerts WHERE problem = 'team-broken' AND subject = faults.name AND faults.kind = 'team' AND alerts.event > 0), NULL
    FROM faults
    -- This start has read the configuration anew, so what was wrong with an edit no longer counts.
    WHERE kind NOT IN ('job', 'configuration') AND NOT EXISTS (SELECT 1 FROM incidents WHERE subject = 'scopes/' || faults.name AND kind = 'scope')
    UNION ALL
    SELECT name, 'subscriber-gone', '', 0, since, '', 'HTTP 410', NULL, NULL FROM pauses WHERE kind = 'subscriber' AND actor = 'landed'
    UNION ALL
    SELECT subscriber, 'parked', '', 0, min(queued_at), '', '', NULL, NULL FROM deliveries WHERE status = 'parked' GROUP BY subscriber
    UNION ALL
    SELECT subject, problem, job, 0, since, CASE WHEN problem = 'job-stuck' THEN 'unclaimed' ELSE '' END, '', event, NULL
    FROM alerts WHERE problem IN ('held', 'check-failed', 'job-stuck', 'team-broken')
    UNION ALL
    SELECT subject, 'job-failed', job, 0, since, '', event_id,
        (SELECT max(event) FROM alerts WHERE alerts.subject = failed.subject AND problem = 'job-failed' AND alerts.job = failed.job), NULL
    FROM job_failures AS failed
    UNION ALL
    SELECT subject, problem, job, 0, since, '', '', event,
        CASE WHEN EXISTS (SELECT 1 FROM runs WHERE runs.subject = alerts.subject AND runs.job = alerts.job
            AND state = 'succeeded' AND ended_at >= alerts.since) THEN 'recovered' ELSE 'removed' END
    FROM alerts
    WHERE problem = 'job-failed' AND NOT EXISTS (SELECT 1 FROM job_failures AS failed WHERE failed.subject = alerts.subject AND failed.job = alerts.job)
    UNION ALL
    SELECT missed.subject, 'late', missed.job, tick, due_at, '', '', alerts.event,
        CASE WHEN ended_at IS NULL THEN NULL
            WHEN EXISTS (SELECT 1 FROM judged_ticks AS judged WHERE judged.subject = missed.subject AND judged.job = missed.job)
            THEN 'recovered' ELSE 'removed' END
    FROM missed_deadlines AS missed
    LEFT JOIN alerts ON alerts.subject = missed.subject AND problem = 'late' AND alerts.job = missed.job AND occasion = tick
    WHERE ended_at IS NULL OR NOT told OR alerts.event IS NOT NULL
) AS carried) AS numbered;

-- A group keeps its key, and ends with the last of its alerts. Its outcome is the first of theirs that was no recovery.
ALTER TABLE alert_groups ADD COLUMN outcome TEXT NOT NULL DEFAULT 'recovered';
CREATE INDEX grouped_alerts_by_event ON grouped_alerts (event);
CREATE INDEX grouped_alerts_by_group ON grouped_alerts (subscriber, group_key);
INSERT INTO grouped_alerts (subscriber, event, group_key)
SELECT subscriber, team.event, min(group_key)
FROM problems AS team
JOIN problems AS one ON one.kind = team.kind AND one.name = team.name
JOIN grouped_alerts ON grouped_alerts.event = one.event
WHERE team.kind = 'team-broken' AND team.event < 0
GROUP BY subscriber, team.event;
DELETE FROM grouped_alerts WHERE event NOT IN (SELECT event FROM problems WHERE event IS NOT NULL);

DROP TABLE faults;
DROP TABLE incidents;
DROP TABLE alerts;
DROP TABLE job_failures;
DROP INDEX missed_deadlines_untold;
ALTER TABLE missed_deadlines DROP COLUMN told;

-- Snowflake's text may quote a value from a row. The next read brings back what is safe.
UPDATE root_causes SET message = NULL;

-- Each interval that has had an event, or is known to need none. These rows and the next table's outlive the retention.
CREATE TABLE intervals (
    subject        ${name} NOT NULL,
    ends_at        ${long} NOT NULL,
    starts_at      ${long} NOT NULL,
    event_id       TEXT,                        -- its newest event, or NULL if nothing changed in it
    checks_skipped BOOLEAN NOT NULL,            -- whether that event was forced past the checks
    fingerprint    TEXT,                        -- with late-rows, of its rows at that event
    row_count      ${long},
    previous_rows  ${long},                     -- NULL unless it was restated
    PRIMARY KEY (subject, ends_at)
);

-- What each job has done of each interval.
CREATE TABLE job_intervals (
    subject  ${name} NOT NULL,
    ends_at  ${long} NOT NULL,
    job      ${name} NOT NULL,
    state    TEXT NOT NULL,
    since    ${long} NOT NULL,
    sequence ${long} NOT NULL,                  -- of the newest event that the job was given for it
    event_id TEXT,
    done_at  ${long},                           -- its first success
    PRIMARY KEY (subject, ends_at, job)
);
CREATE INDEX job_intervals_cancelled ON job_intervals (job, subject, ends_at) WHERE state = 'cancelled';

-- The intervals that a backfill has yet to make an event for.
CREATE TABLE backfills (
    subject   ${name} NOT NULL,
    ends_at   ${long} NOT NULL,
    receivers TEXT NOT NULL,                    -- the names of its jobs and subscribers, as a JSON array
    starts_at ${long} NOT NULL,
    PRIMARY KEY (subject, ends_at, receivers)
);

-- Each subject's last look for late rows.
CREATE TABLE late_looks (
    subject    ${name} PRIMARY KEY,
    definition TEXT NOT NULL,
    looked_at  ${long} NOT NULL,
    versions   TEXT NOT NULL
);
ALTER TABLE check_rounds ADD COLUMN fingerprints TEXT;

-- A run's interval is NULL if its event has none. "past" is 'backfill', 'restated' or empty.
ALTER TABLE runs ADD COLUMN starts_at ${long};
ALTER TABLE runs ADD COLUMN ends_at ${long};
ALTER TABLE runs ADD COLUMN past TEXT NOT NULL DEFAULT '';
CREATE INDEX runs_by_interval ON runs (subject, job, ends_at) WHERE ends_at IS NOT NULL;
ALTER TABLE awaited_runs ADD COLUMN starts_at ${long};
ALTER TABLE awaited_runs ADD COLUMN ends_at ${long};
ALTER TABLE awaited_runs ADD COLUMN past TEXT NOT NULL DEFAULT '';

-- A cursor's next interval starts where this column says. Format 2 also put the time of an edit here, which is no tick.
UPDATE cursors SET ticks_through = NULL WHERE EXISTS (
    SELECT 1 FROM cutoffs WHERE since = cursors.ticks_through
        AND (trigger_name = cursors.subject OR trigger_name || '/' = substr(cursors.subject, 1, length(trigger_name) + 1)));
CREATE INDEX missed_deadlines_by_tick ON missed_deadlines (subject, tick);
DROP INDEX missed_deadlines_open;
CREATE INDEX missed_deadlines_open ON missed_deadlines (subject, tick) WHERE ended_at IS NULL;

-- The holds that a forced request goes past, as a JSON array.
ALTER TABLE fire_requests ADD COLUMN passes TEXT NOT NULL DEFAULT '[]';

-- When the tables of each subject with "settle" began to move, and when they last did.
CREATE TABLE movements (
    subject  ${name} PRIMARY KEY,
    versions TEXT NOT NULL,
    first_at ${long} NOT NULL,
    last_at  ${long} NOT NULL
);
