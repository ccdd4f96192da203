-- A store of format 1, as release 0.1.0 (commit 35dad9f) left it, dumped with sqlite3 .dump. Do not edit it.
-- Subscriber down has two deliveries pending, and impatient one pending and one parked. Subscriber resting is paused with
-- one pending, and trigger customers is paused.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE IF NOT EXISTS "flyway_schema_history" (
    "installed_rank" INT NOT NULL PRIMARY KEY,
    "version" VARCHAR(50),
    "description" VARCHAR(200) NOT NULL,
    "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL,
    "checksum" INT,
    "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f','now')),
    "execution_time" INT NOT NULL,
    "success" BOOLEAN NOT NULL
);
INSERT INTO flyway_schema_history VALUES(1,'1','store','SQL','V1__store.sql',585398140,'','2026-12-25 15:37:21.548',14,1);
CREATE TABLE daemon (
    id               INTEGER PRIMARY KEY CHECK (id = 1),
    account          TEXT,
    term             INTEGER NOT NULL,
    leader           TEXT,
    lease_until      INTEGER NOT NULL,
    last_position    INTEGER NOT NULL,
    history_round_at INTEGER
);
INSERT INTO daemon VALUES(1,'acme',3,'landed:30936',0,32,NULL);
CREATE TABLE cursors (
    subject       TEXT PRIMARY KEY,
    sequence      INTEGER NOT NULL,
    last_event_at INTEGER,
    marks         TEXT NOT NULL
);
INSERT INTO cursors VALUES('gold/SHOP.GOLD.ORDERS',1,1798213049764,'{"SHOP.GOLD.ORDERS":{"version":"2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z","rows":2,"bytes":128,"highest":"1798213038238000000"}}');
INSERT INTO cursors VALUES('gold/SHOP.GOLD.CUSTOMERS',2,1798213049764,'{"SHOP.GOLD.CUSTOMERS":{"version":"2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z","rows":3,"bytes":192,"highest":"1798213038238000000"}}');
INSERT INTO cursors VALUES('orders',2,1798213049764,'{"SHOP.GOLD.ORDERS":{"version":"2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z","rows":2,"bytes":128,"highest":"1798213038238000000"}}');
INSERT INTO cursors VALUES('customers',2,1798213045260,'{"SHOP.GOLD.CUSTOMERS":{"version":"2026-12-25T15:37:18.238Z/2026-12-25T15:37:25.089Z","rows":2,"bytes":128,"highest":"1798213038238000000"}}');
CREATE TABLE baselines (
    trigger_name TEXT NOT NULL,
    per_table    BOOLEAN NOT NULL,
    PRIMARY KEY (trigger_name, per_table)
);
INSERT INTO baselines VALUES('gold',1);
CREATE TABLE subjects (
    name         TEXT PRIMARY KEY,
    trigger_name TEXT NOT NULL,
    state        TEXT NOT NULL,
    since        INTEGER NOT NULL,
    blockers     TEXT NOT NULL
);
INSERT INTO subjects VALUES('orders','orders','waiting',1798213044727,'["SHOP.GOLD.ORDERS"]');
INSERT INTO subjects VALUES('customers','customers','paused',1798213048037,'[]');
INSERT INTO subjects VALUES('returns','returns','not-visible',1798213044727,'["SHOP.GOLD.RETURNS"]');
INSERT INTO subjects VALUES('gold/SHOP.GOLD.ORDERS','gold','waiting',1798213044727,'["SHOP.GOLD.ORDERS"]');
INSERT INTO subjects VALUES('gold/SHOP.GOLD.CUSTOMERS','gold','waiting',1798213044727,'["SHOP.GOLD.CUSTOMERS"]');
CREATE TABLE events (
    position     INTEGER PRIMARY KEY,
    id           TEXT NOT NULL,
    type         TEXT NOT NULL,
    subject      TEXT NOT NULL,
    trigger_name TEXT NOT NULL,
    sequence     INTEGER NOT NULL,
    made_at      INTEGER NOT NULL,
    body         TEXT NOT NULL
);
INSERT INTO events VALUES(5,'r-3d1c6722bcf2fc52ce948ac979791e56','refresh.landed.v1','orders','orders',1,1798213044727,'{"specversion":"1.0","id":"r-3d1c6722bcf2fc52ce948ac979791e56","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-25T15:37:24.727Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-3d1c6722bcf2fc52ce948ac979791e56","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:18.238Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}');
INSERT INTO events VALUES(9,'r-d9358790882a716281048726b4c29b51','refresh.landed.v1','customers','customers',1,1798213044727,'{"specversion":"1.0","id":"r-d9358790882a716281048726b4c29b51","source":"landed://acme/customers","type":"refresh.landed.v1","subject":"customers","time":"2026-12-25T15:37:24.727Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"customers","run_key":"r-d9358790882a716281048726b4c29b51","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.CUSTOMERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:18.238Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}');
INSERT INTO events VALUES(17,'r-407e1c0557016c6c5bf2703006d4e308','refresh.landed.v1','customers','customers',2,1798213045260,'{"specversion":"1.0","id":"r-407e1c0557016c6c5bf2703006d4e308","source":"landed://acme/customers","type":"refresh.landed.v1","subject":"customers","time":"2026-12-25T15:37:25.260Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"customers","run_key":"r-407e1c0557016c6c5bf2703006d4e308","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.CUSTOMERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:25.089Z","previous_data_timestamp":"2026-12-25T15:37:18.238Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}');
INSERT INTO events VALUES(20,'r-26f554d82316bd2d6b219e77dbf09653','refresh.landed.v1','gold/SHOP.GOLD.CUSTOMERS','gold',1,1798213045260,'{"specversion":"1.0","id":"r-26f554d82316bd2d6b219e77dbf09653","source":"landed://acme/gold%2FSHOP.GOLD.CUSTOMERS","type":"refresh.landed.v1","subject":"gold/SHOP.GOLD.CUSTOMERS","time":"2026-12-25T15:37:25.260Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"gold","run_key":"r-26f554d82316bd2d6b219e77dbf09653","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.CUSTOMERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:25.089Z","previous_data_timestamp":"2026-12-25T15:37:18.238Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}');
INSERT INTO events VALUES(25,'r-f46b4d51701091728543f99e6b87116a','refresh.landed.v1','gold/SHOP.GOLD.CUSTOMERS','gold',2,1798213049764,'{"specversion":"1.0","id":"r-f46b4d51701091728543f99e6b87116a","source":"landed://acme/gold%2FSHOP.GOLD.CUSTOMERS","type":"refresh.landed.v1","subject":"gold/SHOP.GOLD.CUSTOMERS","time":"2026-12-25T15:37:29.764Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"gold","run_key":"r-f46b4d51701091728543f99e6b87116a","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.CUSTOMERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:29.490Z","previous_data_timestamp":"2026-12-25T15:37:25.089Z","advanced":true,"replaced":false,"changed":true,"rows":3}]}}');
INSERT INTO events VALUES(27,'r-15e7e248e71f088cdbd3a797cfffe7e9','refresh.landed.v1','orders','orders',2,1798213049764,'{"specversion":"1.0","id":"r-15e7e248e71f088cdbd3a797cfffe7e9","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-25T15:37:29.764Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-15e7e248e71f088cdbd3a797cfffe7e9","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:29.490Z","previous_data_timestamp":"2026-12-25T15:37:18.238Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}');
INSERT INTO events VALUES(31,'r-56167f59f2538962c37c9e6da6f0bd8d','refresh.landed.v1','gold/SHOP.GOLD.ORDERS','gold',1,1798213049764,'{"specversion":"1.0","id":"r-56167f59f2538962c37c9e6da6f0bd8d","source":"landed://acme/gold%2FSHOP.GOLD.ORDERS","type":"refresh.landed.v1","subject":"gold/SHOP.GOLD.ORDERS","time":"2026-12-25T15:37:29.764Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"gold","run_key":"r-56167f59f2538962c37c9e6da6f0bd8d","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:29.490Z","previous_data_timestamp":"2026-12-25T15:37:18.238Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}');
CREATE TABLE deliveries (
    position        INTEGER PRIMARY KEY,
    event           INTEGER NOT NULL,
    subscriber      TEXT NOT NULL,
    subject         TEXT NOT NULL,
    status          TEXT NOT NULL,
    by_hand         BOOLEAN NOT NULL,
    queued_at       INTEGER NOT NULL,
    due_at          INTEGER,
    not_before      INTEGER NOT NULL DEFAULT 0,
    trying_since    INTEGER,
    attempts        INTEGER NOT NULL DEFAULT 0,
    recent_attempts TEXT NOT NULL DEFAULT '[]'
);
INSERT INTO deliveries VALUES(6,5,'console','orders','delivered',0,1798213044727,NULL,0,NULL,1,'[{"at":1798213044923,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(7,5,'resting','orders','delivered',0,1798213044727,NULL,0,NULL,1,'[{"at":1798213044927,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(8,5,'down','orders','pending',0,1798213044727,1798213058217,1798213051099,1798213044967,4,'[{"at":1798213044967,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213045947,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213047795,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213051099,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"}]');
INSERT INTO deliveries VALUES(10,9,'console','customers','delivered',0,1798213044727,NULL,0,NULL,1,'[{"at":1798213044923,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(11,9,'impatient','customers','parked',0,1798213044727,NULL,1798213045847,1798213044967,3,'[{"at":1798213044967,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213045847,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213047818,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"}]');
INSERT INTO deliveries VALUES(18,17,'console','customers','delivered',0,1798213045260,NULL,0,NULL,1,'[{"at":1798213045276,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(19,17,'impatient','customers','pending',0,1798213045260,1798213052457,1798213051459,1798213051459,1,'[{"at":1798213051459,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"}]');
INSERT INTO deliveries VALUES(21,20,'console','gold/SHOP.GOLD.CUSTOMERS','delivered',0,1798213045260,NULL,0,NULL,1,'[{"at":1798213045276,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(26,25,'console','gold/SHOP.GOLD.CUSTOMERS','delivered',0,1798213049764,NULL,0,NULL,1,'[{"at":1798213049779,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(28,27,'console','orders','delivered',0,1798213049764,NULL,0,NULL,1,'[{"at":1798213049783,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(29,27,'resting','orders','pending',0,1798213049764,1798213049764,0,NULL,0,'[]');
INSERT INTO deliveries VALUES(30,27,'down','orders','pending',0,1798213049764,NULL,0,NULL,0,'[]');
INSERT INTO deliveries VALUES(32,31,'console','gold/SHOP.GOLD.ORDERS','delivered',0,1798213049764,NULL,0,NULL,1,'[{"at":1798213049783,"succeeded":true,"detail":"written"}]');
CREATE TABLE pauses (
    kind  TEXT NOT NULL,
    name  TEXT NOT NULL,
    since INTEGER NOT NULL,
    actor TEXT NOT NULL,
    PRIMARY KEY (kind, name)
);
INSERT INTO pauses VALUES('trigger','customers',1798213047068,'local');
INSERT INTO pauses VALUES('subscriber','resting',1798213047897,'local');
CREATE TABLE sightings (
    table_name TEXT NOT NULL,
    signal     TEXT NOT NULL,
    scope      TEXT NOT NULL,
    presence   TEXT NOT NULL,
    version    TEXT NOT NULL,
    since      INTEGER NOT NULL,
    row_count  INTEGER,
    target_lag INTEGER,
    suspended  BOOLEAN NOT NULL,
    nearest    TEXT,
    recent     TEXT NOT NULL,
    PRIMARY KEY (table_name, signal)
);
INSERT INTO sightings VALUES('SHOP.GOLD.ORDERS','refresh','SHOP.GOLD','listed','2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z',1798213049764,2,60000,0,NULL,'1798213049490179821304976417982130382381798213044721');
INSERT INTO sightings VALUES('SHOP.GOLD.CUSTOMERS','refresh','SHOP.GOLD','listed','2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z',1798213049764,3,60000,0,NULL,'179821304949017982130497641798213045089179821304526017982130382381798213044721');
INSERT INTO sightings VALUES('SHOP.GOLD.RETURNS','refresh','SHOP.GOLD','absent','',1798213044721,NULL,NULL,0,NULL,'');
CREATE TABLE scopes (
    name    TEXT PRIMARY KEY,
    read_at INTEGER NOT NULL,
    tables  INTEGER NOT NULL,
    cadence TEXT NOT NULL
);
INSERT INTO scopes VALUES('SHOP.GOLD',1798213054754,2,'every 500ms');
CREATE TABLE faults (
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    since   INTEGER NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (kind, name)
);
INSERT INTO faults VALUES('subscriber','down',1798213044952,'No connection to 127.0.0.1 could be made');
INSERT INTO faults VALUES('subscriber','impatient',1798213044952,'No connection to 127.0.0.1 could be made');
CREATE TABLE incidents (
    subject TEXT NOT NULL,
    problem TEXT NOT NULL,
    since   INTEGER NOT NULL,
    detail  TEXT NOT NULL,
    PRIMARY KEY (subject, problem)
);
CREATE TABLE timeline (
    position    INTEGER PRIMARY KEY,
    about       TEXT NOT NULL,
    happened_at INTEGER NOT NULL,
    what        TEXT NOT NULL,
    detail      TEXT NOT NULL,
    actor       TEXT
);
INSERT INTO timeline VALUES(1,'orders',1798213043992,'unreachable','SHOP.GOLD.ORDERS (not read yet)',NULL);
INSERT INTO timeline VALUES(2,'customers',1798213043992,'unreachable','SHOP.GOLD.CUSTOMERS (not read yet)',NULL);
INSERT INTO timeline VALUES(3,'returns',1798213043992,'unreachable','SHOP.GOLD.RETURNS (not read yet)',NULL);
INSERT INTO timeline VALUES(4,'gold',1798213043992,'unreachable','SHOP.GOLD.* (not read yet)',NULL);
INSERT INTO timeline VALUES(12,'orders',1798213044727,'waiting','SHOP.GOLD.ORDERS',NULL);
INSERT INTO timeline VALUES(13,'gold/SHOP.GOLD.ORDERS',1798213044727,'waiting','SHOP.GOLD.ORDERS',NULL);
INSERT INTO timeline VALUES(14,'customers',1798213044727,'waiting','SHOP.GOLD.CUSTOMERS',NULL);
INSERT INTO timeline VALUES(15,'gold/SHOP.GOLD.CUSTOMERS',1798213044727,'waiting','SHOP.GOLD.CUSTOMERS',NULL);
INSERT INTO timeline VALUES(16,'returns',1798213044727,'not-visible','SHOP.GOLD.RETURNS',NULL);
INSERT INTO timeline VALUES(22,'trigger:customers',1798213047068,'pause','','local');
INSERT INTO timeline VALUES(23,'subscriber:resting',1798213047897,'pause','','local');
INSERT INTO timeline VALUES(24,'customers',1798213048037,'paused','',NULL);
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX subjects_by_state ON subjects (state, trigger_name);
CREATE INDEX events_by_id ON events (id);
CREATE INDEX events_by_subject ON events (subject, position);
CREATE INDEX events_by_trigger ON events (trigger_name, position);
CREATE INDEX deliveries_due ON deliveries (subscriber, due_at, position) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_pending ON deliveries (subscriber, subject, position) WHERE status = 'pending';
CREATE INDEX deliveries_parked ON deliveries (subscriber, subject, position) WHERE status = 'parked';
CREATE INDEX deliveries_by_event ON deliveries (event);
CREATE INDEX sightings_absent ON sightings (since) WHERE presence = 'absent';
CREATE INDEX timeline_by_topic ON timeline (about, position);
COMMIT;
