-- A store of format 2, as release 0.2.0 (commit d0934e9) left it, dumped with sqlite3 .dump. Do not edit it: see remake.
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
INSERT INTO flyway_schema_history VALUES(1,'1','store','SQL','V1__store.sql',585398140,'','2026-12-31 06:23:51.511',8,1);
INSERT INTO flyway_schema_history VALUES(2,'2','jobs checks and time','SQL','V2__jobs_checks_and_time.sql',-756391615,'','2026-12-31 06:23:51.573',33,1);
CREATE TABLE IF NOT EXISTS "daemon_state" (
    id               INTEGER PRIMARY KEY CHECK (id = 1),
    account          TEXT,
    last_position    INTEGER NOT NULL,
    history_round_at INTEGER
, format INTEGER NOT NULL DEFAULT 2, events_removed_through INTEGER NOT NULL DEFAULT 0, cause_read_at INTEGER, cause_read_succeeded BOOLEAN NOT NULL DEFAULT FALSE, cause_read_failure TEXT);
INSERT INTO daemon_state VALUES(1,'acme',169,NULL,2,0,1798699019870,1,NULL);
CREATE TABLE cursors (
    subject       TEXT PRIMARY KEY,
    sequence      INTEGER NOT NULL,
    last_event_at INTEGER,
    marks         TEXT NOT NULL
, ticks_through INTEGER);
INSERT INTO cursors VALUES('ledger',1,1798698235704,'{"SHOP.FINANCE.LEDGER":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":1,"bytes":64,"highest":"1798698226462000000"}}',NULL);
INSERT INTO cursors VALUES('revenue',8,1798698964823,'{"SHOP.GOLD.REVENUE":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:36:00Z","rows":3035,"bytes":194240,"highest":"1798698226462000000","evidence":{"checked_through":"2026-12-31T06:36:00Z","newest_row":"2026-12-31T06:36:00Z","empty_rounds":0,"wrote":true,"doubt":null}}}',1798698960000);
INSERT INTO cursors VALUES('orders',3,1798698349728,'{"SHOP.GOLD.ORDERS":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:25:46.462Z","rows":3,"bytes":192,"highest":"1798698226462000000"}}',NULL);
INSERT INTO cursors VALUES('stock',1,1798698235704,'{"SHOP.GOLD.STOCK":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":1,"bytes":64,"highest":"1798698226462000000"}}',NULL);
INSERT INTO cursors VALUES('products',1,1798698235704,'{"SHOP.GOLD.PRODUCTS":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":1,"bytes":64,"highest":"1798698226462000000"}}',NULL);
INSERT INTO cursors VALUES('refunds',1,1798698235704,'{"SHOP.GOLD.REFUNDS":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":1,"bytes":64,"highest":"1798698226462000000"}}',NULL);
INSERT INTO cursors VALUES('runs/export/orders',1,NULL,'{}',NULL);
INSERT INTO cursors VALUES('runs/publish/orders',1,NULL,'{}',NULL);
INSERT INTO cursors VALUES('triggers/customers',1,NULL,'{}',NULL);
INSERT INTO cursors VALUES('triggers/revenue',4,NULL,'{}',NULL);
INSERT INTO cursors VALUES('runs/train/orders',1,NULL,'{}',NULL);
INSERT INTO cursors VALUES('runs/report/revenue',7,NULL,'{}',NULL);
INSERT INTO cursors VALUES('triggers/orders',2,NULL,'{}',NULL);
INSERT INTO cursors VALUES('tables/SHOP.GOLD.REFUNDS',1,NULL,'{}',NULL);
INSERT INTO cursors VALUES('scopes/SHOP.FINANCE',1,NULL,'{}',NULL);
INSERT INTO cursors VALUES('tables/SHOP.GOLD.STOCK',1,NULL,'{}',NULL);
INSERT INTO cursors VALUES('tables/SHOP.GOLD.REVENUE',1,NULL,'{}',NULL);
INSERT INTO cursors VALUES('triggers/returns',1,NULL,'{}',NULL);
CREATE TABLE baselines (
    trigger_name TEXT NOT NULL,
    per_table    BOOLEAN NOT NULL, taken_at INTEGER NOT NULL DEFAULT 0, patterns TEXT NOT NULL DEFAULT '[]', excluded TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (trigger_name, per_table)
);
CREATE TABLE subjects (
    name         TEXT PRIMARY KEY,
    trigger_name TEXT NOT NULL,
    state        TEXT NOT NULL,
    since        INTEGER NOT NULL,
    blockers     TEXT NOT NULL
, detail TEXT NOT NULL DEFAULT '', interrupted_state TEXT, interrupted_since INTEGER);
INSERT INTO subjects VALUES('orders','orders','waiting',1798698235704,'["SHOP.GOLD.ORDERS"]','',NULL,NULL);
INSERT INTO subjects VALUES('products','products','paused',1798698238302,'[]','','waiting',1798698235704);
INSERT INTO subjects VALUES('customers','customers','check-failed',1798698237302,'["SHOP.GOLD.CUSTOMERS"]','',NULL,NULL);
INSERT INTO subjects VALUES('returns','returns','never-refreshed',1798698235704,'["SHOP.GOLD.RETURNS"]','',NULL,NULL);
INSERT INTO subjects VALUES('stock','stock','waiting',1798698235704,'["SHOP.GOLD.STOCK"]','',NULL,NULL);
INSERT INTO subjects VALUES('refunds','refunds','not-visible',1798698349728,'["SHOP.GOLD.REFUNDS"]','',NULL,NULL);
INSERT INTO subjects VALUES('ledger','ledger','unreachable',1798698349671,'["SHOP.FINANCE.LEDGER"]','','waiting',1798698235704);
INSERT INTO subjects VALUES('revenue','revenue','before-cutoff',1798698974815,'["SHOP.GOLD.REVENUE"]','',NULL,NULL);
CREATE TABLE events (
    position     INTEGER PRIMARY KEY,
    id           TEXT NOT NULL,
    type         TEXT NOT NULL,
    subject      TEXT NOT NULL,
    trigger_name TEXT NOT NULL,
    sequence     INTEGER NOT NULL,
    made_at      INTEGER NOT NULL,
    body         TEXT NOT NULL
, cutoff INTEGER, narrowed BOOLEAN NOT NULL DEFAULT FALSE);
INSERT INTO events VALUES(1,'r-b52588c3e70ccbac91604badc9050b43','refresh.landed.v1','ledger','ledger',1,1798698235704,'{"specversion":"1.0","id":"r-b52588c3e70ccbac91604badc9050b43","source":"landed://acme/ledger","type":"refresh.landed.v1","subject":"ledger","time":"2026-12-31T06:23:55.704Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"ledger","run_key":"r-b52588c3e70ccbac91604badc9050b43","reason":"first-run","labels":{},"tables":[{"name":"SHOP.FINANCE.LEDGER","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}',NULL,0);
INSERT INTO events VALUES(3,'r-78b49c551dd06fe88878de217fd132b0','refresh.landed.v1','orders','orders',1,1798698235704,'{"specversion":"1.0","id":"r-78b49c551dd06fe88878de217fd132b0","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-31T06:23:55.704Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-78b49c551dd06fe88878de217fd132b0","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}',NULL,0);
INSERT INTO events VALUES(7,'r-aec95a29fd444aa0588af0e4da3f974e','refresh.landed.v1','products','products',1,1798698235704,'{"specversion":"1.0","id":"r-aec95a29fd444aa0588af0e4da3f974e","source":"landed://acme/products","type":"refresh.landed.v1","subject":"products","time":"2026-12-31T06:23:55.704Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"products","run_key":"r-aec95a29fd444aa0588af0e4da3f974e","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.PRODUCTS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}',NULL,0);
INSERT INTO events VALUES(9,'r-0fa641926b29207c592f0176ad7c5849','refresh.landed.v1','stock','stock',1,1798698235704,'{"specversion":"1.0","id":"r-0fa641926b29207c592f0176ad7c5849","source":"landed://acme/stock","type":"refresh.landed.v1","subject":"stock","time":"2026-12-31T06:23:55.704Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"stock","run_key":"r-0fa641926b29207c592f0176ad7c5849","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.STOCK","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}',NULL,0);
INSERT INTO events VALUES(11,'r-e9c77a010f176a17ef52d000241733c9','refresh.landed.v1','refunds','refunds',1,1798698235704,'{"specversion":"1.0","id":"r-e9c77a010f176a17ef52d000241733c9","source":"landed://acme/refunds","type":"refresh.landed.v1","subject":"refunds","time":"2026-12-31T06:23:55.704Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"refunds","run_key":"r-e9c77a010f176a17ef52d000241733c9","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.REFUNDS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}',NULL,0);
INSERT INTO events VALUES(13,'r-b0268a657b5909a7f233d3e5fc922d9b','refresh.landed.v1','revenue','revenue',1,1798698235704,'{"specversion":"1.0","id":"r-b0268a657b5909a7f233d3e5fc922d9b","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:23:55.704Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-b0268a657b5909a7f233d3e5fc922d9b","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:50.000Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":95}],"cutoff":"2026-12-31T06:22:00.000Z"}}',1798698120000,0);
INSERT INTO events VALUES(29,'j-dcea131d65137010fa89b4e0a9e45802','run.succeeded.v1','runs/export/orders','runs/',1,1798698237340,'{"specversion":"1.0","id":"j-dcea131d65137010fa89b4e0a9e45802","source":"landed://acme/runs%2Fexport%2Forders","type":"run.succeeded.v1","subject":"runs/export/orders","time":"2026-12-31T06:23:57.340Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"job":"export","trigger":"orders","subject":"orders","event":"r-78b49c551dd06fe88878de217fd132b0","state":"succeeded","attempt":1,"key":"r-78b49c551dd06fe88878de217fd132b0-d46aee-1","url":null,"message":null,"started_at":"2026-12-31T06:23:57.094Z","ended_at":"2026-12-31T06:23:57.340Z"}}',NULL,0);
INSERT INTO events VALUES(31,'j-9fd4d90cb394fb0669f0d4c4375cc638','run.succeeded.v1','runs/publish/orders','runs/',1,1798698237578,'{"specversion":"1.0","id":"j-9fd4d90cb394fb0669f0d4c4375cc638","source":"landed://acme/runs%2Fpublish%2Forders","type":"run.succeeded.v1","subject":"runs/publish/orders","time":"2026-12-31T06:23:57.578Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"job":"publish","trigger":"orders","subject":"orders","event":"r-78b49c551dd06fe88878de217fd132b0","state":"succeeded","attempt":1,"key":"r-78b49c551dd06fe88878de217fd132b0-a5d47a-1","url":null,"message":null,"started_at":"2026-12-31T06:23:57.493Z","ended_at":"2026-12-31T06:23:57.578Z"}}',NULL,0);
INSERT INTO events VALUES(35,'a-4fa89e4cc914b9e0112c35ba0f372fa7','trigger.unhealthy.v1','triggers/customers','triggers/',1,1798698239275,'{"specversion":"1.0","id":"a-4fa89e4cc914b9e0112c35ba0f372fa7","source":"landed://acme/triggers%2Fcustomers","type":"trigger.unhealthy.v1","subject":"triggers/customers","time":"2026-12-31T06:23:59.275Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"customers","subject":"customers","problem":"check-failed","job":null,"cutoff":null,"since":"2026-12-31T06:23:57.302Z","labels":{},"holds_up":[],"detail":"Check not-null-id counted 1 failure, so customers is held.","next_step":"List the bad rows with the check''s SQL, and fix their source. The checks run again after the next refresh, but not before 2026-12-31T06:33:57Z. To run them now, or to skip them with --force: landed fire customers"}}',NULL,0);
INSERT INTO events VALUES(37,'a-d3035be3a2b5b464c6d75a6d4718a1ec','group.unhealthy.v1','groups/chat/landed-a-4fa89e4cc914b9e0112c35ba0f372fa7','groups/',1,1798698239328,'{"specversion":"1.0","id":"a-d3035be3a2b5b464c6d75a6d4718a1ec","source":"landed://acme/groups%2Fchat%2Flanded-a-4fa89e4cc914b9e0112c35ba0f372fa7","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-4fa89e4cc914b9e0112c35ba0f372fa7","time":"2026-12-31T06:23:59.328Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-4fa89e4cc914b9e0112c35ba0f372fa7","since":"2026-12-31T06:23:59.328702134Z","headline":"customers has failed a check","details":["Check not-null-id counted 1 failure, so customers is held."],"more":0,"holds_up":[],"next_step":"List the bad rows with the check''s SQL, and fix their source. The checks run again after the next refresh, but not before 2026-12-31T06:33:57Z. To run them now, or to skip them with --force: landed fire customers"}}',NULL,0);
INSERT INTO events VALUES(39,'a-21152ea7b69f495ab925d4c142007061','group.unhealthy.v1','groups/oncall/landed-a-4fa89e4cc914b9e0112c35ba0f372fa7','groups/',1,1798698239328,'{"specversion":"1.0","id":"a-21152ea7b69f495ab925d4c142007061","source":"landed://acme/groups%2Foncall%2Flanded-a-4fa89e4cc914b9e0112c35ba0f372fa7","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-4fa89e4cc914b9e0112c35ba0f372fa7","time":"2026-12-31T06:23:59.328Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-4fa89e4cc914b9e0112c35ba0f372fa7","since":"2026-12-31T06:23:59.328702134Z","headline":"customers has failed a check","details":["Check not-null-id counted 1 failure, so customers is held."],"more":0,"holds_up":[],"next_step":"List the bad rows with the check''s SQL, and fix their source. The checks run again after the next refresh, but not before 2026-12-31T06:33:57Z. To run them now, or to skip them with --force: landed fire customers"}}',NULL,0);
INSERT INTO events VALUES(41,'r-b81667a214ca049db22cbebf2ee20829','refresh.landed.v1','revenue','revenue',2,1798698244630,'{"specversion":"1.0","id":"r-b81667a214ca049db22cbebf2ee20829","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:24:04.630Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-b81667a214ca049db22cbebf2ee20829","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:24:00.000Z","previous_data_timestamp":"2026-12-31T06:23:50.000Z","advanced":true,"replaced":false,"changed":true,"rows":145}],"cutoff":"2026-12-31T06:24:00.000Z"}}',1798698240000,0);
INSERT INTO events VALUES(46,'a-fd8d1770711185db963c06a28c48c3c4','trigger.unhealthy.v1','triggers/revenue','triggers/',1,1798698284338,'{"specversion":"1.0","id":"a-fd8d1770711185db963c06a28c48c3c4","source":"landed://acme/triggers%2Frevenue","type":"trigger.unhealthy.v1","subject":"triggers/revenue","time":"2026-12-31T06:24:44.338Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"revenue","subject":"revenue","problem":"late","job":"report","cutoff":"2026-12-31T06:24:00.000Z","since":"2026-12-31T06:24:40.000Z","labels":{},"holds_up":[],"detail":"Job report is late for revenue: the cutoff of Thu 2026-12-31 06:24 UTC had no succeeded run by Thu 2026-12-31 06:24:40 UTC (4s ago). The run of report is waiting to start.","next_step":"To see what it waits for: landed why revenue"}}',NULL,0);
INSERT INTO events VALUES(48,'a-d847c31b02f7fc02c11043ce41f40897','group.unhealthy.v1','groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4','groups/',1,1798698284441,'{"specversion":"1.0","id":"a-d847c31b02f7fc02c11043ce41f40897","source":"landed://acme/groups%2Fchat%2Flanded-a-fd8d1770711185db963c06a28c48c3c4","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4","time":"2026-12-31T06:24:44.441Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-fd8d1770711185db963c06a28c48c3c4","since":"2026-12-31T06:24:44.441590373Z","headline":"Job report of revenue is late","details":["Job report is late for revenue: the cutoff of Thu 2026-12-31 06:24 UTC had no succeeded run by Thu 2026-12-31 06:24:40 UTC (4s ago). The run of report is waiting to start."],"more":0,"holds_up":[],"next_step":"To see what it waits for: landed why revenue"}}',NULL,0);
INSERT INTO events VALUES(50,'a-daada36a4cfe7a92625b27380cb91b22','group.unhealthy.v1','groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4','groups/',1,1798698284441,'{"specversion":"1.0","id":"a-daada36a4cfe7a92625b27380cb91b22","source":"landed://acme/groups%2Foncall%2Flanded-a-fd8d1770711185db963c06a28c48c3c4","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4","time":"2026-12-31T06:24:44.441Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-fd8d1770711185db963c06a28c48c3c4","since":"2026-12-31T06:24:44.441590373Z","headline":"Job report of revenue is late","details":["Job report is late for revenue: the cutoff of Thu 2026-12-31 06:24 UTC had no succeeded run by Thu 2026-12-31 06:24:40 UTC (4s ago). The run of report is waiting to start."],"more":0,"holds_up":[],"next_step":"To see what it waits for: landed why revenue"}}',NULL,0);
INSERT INTO events VALUES(52,'r-626337ef17d02bbdeca370fba469b078','refresh.landed.v1','orders','orders',2,1798698319684,'{"specversion":"1.0","id":"r-626337ef17d02bbdeca370fba469b078","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-31T06:25:19.684Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-626337ef17d02bbdeca370fba469b078","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:25:16.462Z","previous_data_timestamp":"2026-12-31T06:23:46.462Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}',NULL,0);
INSERT INTO events VALUES(61,'r-38901b6e53ef92f43353bdd4a90ff9e4','refresh.landed.v1','orders','orders',3,1798698349728,'{"specversion":"1.0","id":"r-38901b6e53ef92f43353bdd4a90ff9e4","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-31T06:25:49.728Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-38901b6e53ef92f43353bdd4a90ff9e4","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:25:46.462Z","previous_data_timestamp":"2026-12-31T06:25:16.462Z","advanced":true,"replaced":false,"changed":true,"rows":3}]}}',NULL,0);
INSERT INTO events VALUES(70,'j-f5e24763bf16c21fce75a888195d33b3','run.failed.v1','runs/train/orders','runs/',1,1798698351240,'{"specversion":"1.0","id":"j-f5e24763bf16c21fce75a888195d33b3","source":"landed://acme/runs%2Ftrain%2Forders","type":"run.failed.v1","subject":"runs/train/orders","time":"2026-12-31T06:25:51.240Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"job":"train","trigger":"orders","subject":"orders","event":"r-38901b6e53ef92f43353bdd4a90ff9e4","state":"failed","attempt":1,"key":"r-38901b6e53ef92f43353bdd4a90ff9e4-116f54-1","url":null,"message":"out of memory","started_at":"2026-12-31T06:25:50.985Z","ended_at":"2026-12-31T06:25:51.240Z"}}',NULL,0);
INSERT INTO events VALUES(71,'j-b52c4bfa119136aa9d22a207a79b8138','run.succeeded.v1','runs/report/revenue','runs/',1,1798698351892,'{"specversion":"1.0","id":"j-b52c4bfa119136aa9d22a207a79b8138","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:25:51.892Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-b81667a214ca049db22cbebf2ee20829","state":"succeeded","attempt":1,"key":"r-b81667a214ca049db22cbebf2ee20829-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:25:51.790Z","ended_at":"2026-12-31T06:25:51.892Z"}}',NULL,0);
INSERT INTO events VALUES(72,'a-d9aabc8247cb7e1bccbb9a939e5fbcae','trigger.unhealthy.v1','triggers/orders','triggers/',1,1798698354451,'{"specversion":"1.0","id":"a-d9aabc8247cb7e1bccbb9a939e5fbcae","source":"landed://acme/triggers%2Forders","type":"trigger.unhealthy.v1","subject":"triggers/orders","time":"2026-12-31T06:25:54.451Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"orders","subject":"orders","problem":"job-failed","job":"train","cutoff":null,"since":"2026-12-31T06:25:51.240Z","labels":{},"holds_up":[],"detail":"Job train failed for orders 3s ago. Its last message: out of memory.","next_step":"Fix the cause, then: landed retry train --event r-38901b6e53ef92f43353bdd4a90ff9e4"}}',NULL,0);
INSERT INTO events VALUES(74,'a-64bfbda9fc0c9025adc4012c7c40da12','group.unhealthy.v1','groups/chat/landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae','groups/',1,1798698354482,'{"specversion":"1.0","id":"a-64bfbda9fc0c9025adc4012c7c40da12","source":"landed://acme/groups%2Fchat%2Flanded-a-d9aabc8247cb7e1bccbb9a939e5fbcae","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae","time":"2026-12-31T06:25:54.482Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae","since":"2026-12-31T06:25:54.482219568Z","headline":"Job train of orders has failed","details":["Job train failed for orders 3s ago. Its last message: out of memory."],"more":0,"holds_up":[],"next_step":"Fix the cause, then: landed retry train --event r-38901b6e53ef92f43353bdd4a90ff9e4"}}',NULL,0);
INSERT INTO events VALUES(76,'a-d41ad8ac8983ad13b68ed91df0fc5474','group.unhealthy.v1','groups/oncall/landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae','groups/',1,1798698354482,'{"specversion":"1.0","id":"a-d41ad8ac8983ad13b68ed91df0fc5474","source":"landed://acme/groups%2Foncall%2Flanded-a-d9aabc8247cb7e1bccbb9a939e5fbcae","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae","time":"2026-12-31T06:25:54.482Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae","since":"2026-12-31T06:25:54.482219568Z","headline":"Job train of orders has failed","details":["Job train failed for orders 3s ago. Its last message: out of memory."],"more":0,"holds_up":[],"next_step":"Fix the cause, then: landed retry train --event r-38901b6e53ef92f43353bdd4a90ff9e4"}}',NULL,0);
INSERT INTO events VALUES(78,'a-b93b1bf9942992b292c24034120daf6a','trigger.recovered.v1','triggers/revenue','triggers/',2,1798698354482,'{"specversion":"1.0","id":"a-b93b1bf9942992b292c24034120daf6a","source":"landed://acme/triggers%2Frevenue","type":"trigger.recovered.v1","subject":"triggers/revenue","time":"2026-12-31T06:25:54.482Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"revenue","subject":"revenue","problem":"late","job":"report","cutoff":"2026-12-31T06:24:00.000Z","since":"2026-12-31T06:24:40.000Z","labels":{},"holds_up":[],"detail":"This alert has closed: Job report of revenue is late.","next_step":null}}',NULL,0);
INSERT INTO events VALUES(80,'a-2f6337f6f0ec795a4212e2daee4e0851','group.recovered.v1','groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4','groups/',2,1798698354542,'{"specversion":"1.0","id":"a-2f6337f6f0ec795a4212e2daee4e0851","source":"landed://acme/groups%2Fchat%2Flanded-a-fd8d1770711185db963c06a28c48c3c4","type":"group.recovered.v1","subject":"groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4","time":"2026-12-31T06:25:54.542Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-fd8d1770711185db963c06a28c48c3c4","since":"2026-12-31T06:24:44.441Z","headline":"Recovered after 1m 10s: Job report of revenue is late","details":[],"more":0,"holds_up":[],"next_step":null}}',NULL,0);
INSERT INTO events VALUES(82,'a-e80c8b893c8282e8719f54c3ac3aeea7','group.recovered.v1','groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4','groups/',2,1798698354542,'{"specversion":"1.0","id":"a-e80c8b893c8282e8719f54c3ac3aeea7","source":"landed://acme/groups%2Foncall%2Flanded-a-fd8d1770711185db963c06a28c48c3c4","type":"group.recovered.v1","subject":"groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4","time":"2026-12-31T06:25:54.542Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-fd8d1770711185db963c06a28c48c3c4","since":"2026-12-31T06:24:44.441Z","headline":"Recovered after 1m 10s: Job report of revenue is late","details":[],"more":0,"holds_up":[],"next_step":null}}',NULL,0);
INSERT INTO events VALUES(84,'r-53f38c99fc5419ec140b36e8004b6520','refresh.landed.v1','revenue','revenue',3,1798698364716,'{"specversion":"1.0","id":"r-53f38c99fc5419ec140b36e8004b6520","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:26:04.716Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-53f38c99fc5419ec140b36e8004b6520","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:26:00.000Z","previous_data_timestamp":"2026-12-31T06:24:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":648}],"cutoff":"2026-12-31T06:26:00.000Z"}}',1798698360000,0);
INSERT INTO events VALUES(88,'j-61e948b4aed725e8ea63baf3d16c4db0','run.succeeded.v1','runs/report/revenue','runs/',2,1798698366096,'{"specversion":"1.0","id":"j-61e948b4aed725e8ea63baf3d16c4db0","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:26:06.096Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-53f38c99fc5419ec140b36e8004b6520","state":"succeeded","attempt":1,"key":"r-53f38c99fc5419ec140b36e8004b6520-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:26:05.797Z","ended_at":"2026-12-31T06:26:06.096Z"}}',NULL,0);
INSERT INTO events VALUES(90,'h-6326787c9c26831d4386e34ddbb33e05','table.unhealthy.v1','tables/SHOP.GOLD.REFUNDS','tables',1,1798698474726,'{"specversion":"1.0","id":"h-6326787c9c26831d4386e34ddbb33e05","source":"landed://acme/tables%2FSHOP.GOLD.REFUNDS","type":"table.unhealthy.v1","subject":"tables/SHOP.GOLD.REFUNDS","time":"2026-12-31T06:27:54.726Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"table":"SHOP.GOLD.REFUNDS","problem":"not-visible","since":"2026-12-31T06:25:49.728Z","data_timestamp":null,"triggers":["refunds"],"detail":"It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it."}}',NULL,0);
INSERT INTO events VALUES(92,'a-a8164d2de1215f5d09c759218843e3da','group.unhealthy.v1','groups/chat/landed-h-6326787c9c26831d4386e34ddbb33e05','groups/',1,1798698474831,'{"specversion":"1.0","id":"a-a8164d2de1215f5d09c759218843e3da","source":"landed://acme/groups%2Fchat%2Flanded-h-6326787c9c26831d4386e34ddbb33e05","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-6326787c9c26831d4386e34ddbb33e05","time":"2026-12-31T06:27:54.831Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-6326787c9c26831d4386e34ddbb33e05","since":"2026-12-31T06:27:54.831864117Z","headline":"SHOP.GOLD.REFUNDS is not visible","details":["SHOP.GOLD.REFUNDS: It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it."],"more":0,"holds_up":["refunds"],"next_step":"Run landed doctor beside the daemon to test its login and grants."}}',NULL,0);
INSERT INTO events VALUES(94,'a-80d7766170abfa32cc7255e1eb694353','group.unhealthy.v1','groups/oncall/landed-h-6326787c9c26831d4386e34ddbb33e05','groups/',1,1798698474831,'{"specversion":"1.0","id":"a-80d7766170abfa32cc7255e1eb694353","source":"landed://acme/groups%2Foncall%2Flanded-h-6326787c9c26831d4386e34ddbb33e05","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-6326787c9c26831d4386e34ddbb33e05","time":"2026-12-31T06:27:54.831Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-6326787c9c26831d4386e34ddbb33e05","since":"2026-12-31T06:27:54.831864117Z","headline":"SHOP.GOLD.REFUNDS is not visible","details":["SHOP.GOLD.REFUNDS: It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it."],"more":0,"holds_up":["refunds"],"next_step":"Run landed doctor beside the daemon to test its login and grants."}}',NULL,0);
INSERT INTO events VALUES(96,'r-1680a8904b5f490cd02ddc5d9f5c34c2','refresh.landed.v1','revenue','revenue',4,1798698484738,'{"specversion":"1.0","id":"r-1680a8904b5f490cd02ddc5d9f5c34c2","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:28:04.738Z","sequence":"00000000000000000004","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-1680a8904b5f490cd02ddc5d9f5c34c2","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:28:00.000Z","previous_data_timestamp":"2026-12-31T06:26:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":1130}],"cutoff":"2026-12-31T06:28:00.000Z"}}',1798698480000,0);
INSERT INTO events VALUES(100,'j-feb0dab6b039778487f2c3463474880e','run.succeeded.v1','runs/report/revenue','runs/',3,1798698484913,'{"specversion":"1.0","id":"j-feb0dab6b039778487f2c3463474880e","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:28:04.913Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-1680a8904b5f490cd02ddc5d9f5c34c2","state":"succeeded","attempt":1,"key":"r-1680a8904b5f490cd02ddc5d9f5c34c2-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:28:04.854Z","ended_at":"2026-12-31T06:28:04.913Z"}}',NULL,0);
INSERT INTO events VALUES(102,'h-de5ba0960d8d484e3eb97d227bd1eb11','table.unhealthy.v1','scopes/SHOP.FINANCE','scopes',1,1798698525505,'{"specversion":"1.0","id":"h-de5ba0960d8d484e3eb97d227bd1eb11","source":"landed://acme/scopes%2FSHOP.FINANCE","type":"table.unhealthy.v1","subject":"scopes/SHOP.FINANCE","time":"2026-12-31T06:28:45.505Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"table":null,"problem":"unreachable","since":"2026-12-31T06:25:49.671Z","data_timestamp":null,"triggers":["ledger"],"detail":"Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant."}}',NULL,0);
INSERT INTO events VALUES(104,'a-11889c476a4af3a18e96ecb6b3e8c729','group.unhealthy.v1','groups/chat/landed-h-de5ba0960d8d484e3eb97d227bd1eb11','groups/',1,1798698525523,'{"specversion":"1.0","id":"a-11889c476a4af3a18e96ecb6b3e8c729","source":"landed://acme/groups%2Fchat%2Flanded-h-de5ba0960d8d484e3eb97d227bd1eb11","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-de5ba0960d8d484e3eb97d227bd1eb11","time":"2026-12-31T06:28:45.523Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-de5ba0960d8d484e3eb97d227bd1eb11","since":"2026-12-31T06:28:45.523535163Z","headline":"Snowflake is unreachable","details":["scopes/SHOP.FINANCE: Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant."],"more":0,"holds_up":["ledger"],"next_step":"Run landed doctor beside the daemon to test its login and grants."}}',NULL,0);
INSERT INTO events VALUES(106,'a-bde25177423a1881afc3a3ede6d3b54e','group.unhealthy.v1','groups/oncall/landed-h-de5ba0960d8d484e3eb97d227bd1eb11','groups/',1,1798698525523,'{"specversion":"1.0","id":"a-bde25177423a1881afc3a3ede6d3b54e","source":"landed://acme/groups%2Foncall%2Flanded-h-de5ba0960d8d484e3eb97d227bd1eb11","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-de5ba0960d8d484e3eb97d227bd1eb11","time":"2026-12-31T06:28:45.523Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-de5ba0960d8d484e3eb97d227bd1eb11","since":"2026-12-31T06:28:45.523535163Z","headline":"Snowflake is unreachable","details":["scopes/SHOP.FINANCE: Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant."],"more":0,"holds_up":["ledger"],"next_step":"Run landed doctor beside the daemon to test its login and grants."}}',NULL,0);
INSERT INTO events VALUES(108,'h-b4e8b79abe9b703a4dc95ec9bad8f01c','table.unhealthy.v1','tables/SHOP.GOLD.STOCK','tables',1,1798698529966,'{"specversion":"1.0","id":"h-b4e8b79abe9b703a4dc95ec9bad8f01c","source":"landed://acme/tables%2FSHOP.GOLD.STOCK","type":"table.unhealthy.v1","subject":"tables/SHOP.GOLD.STOCK","time":"2026-12-31T06:28:49.966Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"table":"SHOP.GOLD.STOCK","problem":"stale","since":"2026-12-31T06:28:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","triggers":["stock"],"detail":"Its data is more than 5m old."}}',NULL,0);
INSERT INTO events VALUES(110,'a-e90891c58c7535b83b60a0f45b09cea5','group.unhealthy.v1','groups/chat/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c','groups/',1,1798698530014,'{"specversion":"1.0","id":"a-e90891c58c7535b83b60a0f45b09cea5","source":"landed://acme/groups%2Fchat%2Flanded-h-b4e8b79abe9b703a4dc95ec9bad8f01c","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c","time":"2026-12-31T06:28:50.014Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c","since":"2026-12-31T06:28:50.014866503Z","headline":"SHOP.GOLD.STOCK is stale","details":["SHOP.GOLD.STOCK: Its data is more than 5m old."],"more":0,"holds_up":["stock"],"next_step":"Look at the refresh history of SHOP.GOLD.STOCK in Snowflake."}}',NULL,0);
INSERT INTO events VALUES(112,'a-dc2099e15b906e2de7e2d799018d9c39','group.unhealthy.v1','groups/oncall/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c','groups/',1,1798698530014,'{"specversion":"1.0","id":"a-dc2099e15b906e2de7e2d799018d9c39","source":"landed://acme/groups%2Foncall%2Flanded-h-b4e8b79abe9b703a4dc95ec9bad8f01c","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c","time":"2026-12-31T06:28:50.014Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c","since":"2026-12-31T06:28:50.014866503Z","headline":"SHOP.GOLD.STOCK is stale","details":["SHOP.GOLD.STOCK: Its data is more than 5m old."],"more":0,"holds_up":["stock"],"next_step":"Look at the refresh history of SHOP.GOLD.STOCK in Snowflake."}}',NULL,0);
INSERT INTO events VALUES(114,'r-ff1f04e388badb8beded921cccc4c01b','refresh.landed.v1','revenue','revenue',5,1798698604757,'{"specversion":"1.0","id":"r-ff1f04e388badb8beded921cccc4c01b","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:30:04.757Z","sequence":"00000000000000000005","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-ff1f04e388badb8beded921cccc4c01b","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:30:00.000Z","previous_data_timestamp":"2026-12-31T06:28:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":1533}],"cutoff":"2026-12-31T06:30:00.000Z"}}',1798698600000,0);
INSERT INTO events VALUES(118,'j-68d18c1cc8010e5b37cc76fba485d16b','run.succeeded.v1','runs/report/revenue','runs/',4,1798698606745,'{"specversion":"1.0","id":"j-68d18c1cc8010e5b37cc76fba485d16b","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:30:06.745Z","sequence":"00000000000000000004","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-ff1f04e388badb8beded921cccc4c01b","state":"succeeded","attempt":1,"key":"r-ff1f04e388badb8beded921cccc4c01b-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:30:06.652Z","ended_at":"2026-12-31T06:30:06.745Z"}}',NULL,0);
INSERT INTO events VALUES(120,'r-b7d42c1bac536c4c9705bc00377b388f','refresh.landed.v1','revenue','revenue',6,1798698724790,'{"specversion":"1.0","id":"r-b7d42c1bac536c4c9705bc00377b388f","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:32:04.790Z","sequence":"00000000000000000006","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-b7d42c1bac536c4c9705bc00377b388f","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:32:00.000Z","previous_data_timestamp":"2026-12-31T06:30:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":1917}],"cutoff":"2026-12-31T06:32:00.000Z"}}',1798698720000,0);
INSERT INTO events VALUES(124,'j-d0b4e212371fcf4673725abe827d7fa5','run.succeeded.v1','runs/report/revenue','runs/',5,1798698726394,'{"specversion":"1.0","id":"j-d0b4e212371fcf4673725abe827d7fa5","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:32:06.394Z","sequence":"00000000000000000005","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-b7d42c1bac536c4c9705bc00377b388f","state":"succeeded","attempt":1,"key":"r-b7d42c1bac536c4c9705bc00377b388f-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:32:06.335Z","ended_at":"2026-12-31T06:32:06.394Z"}}',NULL,0);
INSERT INTO events VALUES(126,'r-2b826a587c527a5bf707a7ccbc9bc6b1','refresh.landed.v1','revenue','revenue',7,1798698844807,'{"specversion":"1.0","id":"r-2b826a587c527a5bf707a7ccbc9bc6b1","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:34:04.807Z","sequence":"00000000000000000007","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-2b826a587c527a5bf707a7ccbc9bc6b1","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:34:00.000Z","previous_data_timestamp":"2026-12-31T06:32:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":2567}],"cutoff":"2026-12-31T06:34:00.000Z"}}',1798698840000,0);
INSERT INTO events VALUES(130,'j-95d8eeb6f0feb7969cc8734ba5271a0f','run.succeeded.v1','runs/report/revenue','runs/',6,1798698845732,'{"specversion":"1.0","id":"j-95d8eeb6f0feb7969cc8734ba5271a0f","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:34:05.732Z","sequence":"00000000000000000006","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-2b826a587c527a5bf707a7ccbc9bc6b1","state":"succeeded","attempt":1,"key":"r-2b826a587c527a5bf707a7ccbc9bc6b1-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:34:05.616Z","ended_at":"2026-12-31T06:34:05.732Z"}}',NULL,0);
INSERT INTO events VALUES(132,'r-dd14a1daf020ad5265b78c36b4e6fb89','refresh.landed.v1','revenue','revenue',8,1798698964823,'{"specversion":"1.0","id":"r-dd14a1daf020ad5265b78c36b4e6fb89","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:36:04.823Z","sequence":"00000000000000000008","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-dd14a1daf020ad5265b78c36b4e6fb89","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:36:00.000Z","previous_data_timestamp":"2026-12-31T06:34:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":3035}],"cutoff":"2026-12-31T06:36:00.000Z"}}',1798698960000,0);
INSERT INTO events VALUES(136,'j-1829ce29c0e1ef7b9bd53579c68b635e','run.succeeded.v1','runs/report/revenue','runs/',7,1798698967269,'{"specversion":"1.0","id":"j-1829ce29c0e1ef7b9bd53579c68b635e","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:36:07.269Z","sequence":"00000000000000000007","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-dd14a1daf020ad5265b78c36b4e6fb89","state":"succeeded","attempt":1,"key":"r-dd14a1daf020ad5265b78c36b4e6fb89-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:36:06.904Z","ended_at":"2026-12-31T06:36:07.269Z"}}',NULL,0);
INSERT INTO events VALUES(138,'h-2e17fdc368b2c48f43b98ebd12c069cc','table.unhealthy.v1','tables/SHOP.GOLD.REVENUE','tables',1,1798699020076,'{"specversion":"1.0","id":"h-2e17fdc368b2c48f43b98ebd12c069cc","source":"landed://acme/tables%2FSHOP.GOLD.REVENUE","type":"table.unhealthy.v1","subject":"tables/SHOP.GOLD.REVENUE","time":"2026-12-31T06:37:00.076Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"table":"SHOP.GOLD.REVENUE","problem":"suspended","since":"2026-12-31T06:36:59.80797665Z","data_timestamp":"2026-12-31T06:36:40.000Z","triggers":["revenue"],"detail":"It is suspended (UPSTREAM_SUSPENDED_DUE_TO_ERRORS). A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one.","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(140,'a-4fc1f83acfdec01b8189d9b081d79365','group.unhealthy.v1','groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','groups/',1,1798699020147,'{"specversion":"1.0","id":"a-4fc1f83acfdec01b8189d9b081d79365","source":"landed://acme/groups%2Fchat%2Flanded-h-2e17fdc368b2c48f43b98ebd12c069cc","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc","time":"2026-12-31T06:37:00.147Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-2e17fdc368b2c48f43b98ebd12c069cc","since":"2026-12-31T06:37:00.147352024Z","headline":"SHOP.GOLD.REVENUE is suspended, because SHOP.BRONZE.PAYMENTS is suspended","details":["SHOP.GOLD.REVENUE: It is suspended (UPSTREAM_SUSPENDED_DUE_TO_ERRORS). A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one."],"more":0,"holds_up":["revenue","report"],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(142,'a-30b867300ff356a17061e98ea418c656','group.unhealthy.v1','groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','groups/',1,1798699020147,'{"specversion":"1.0","id":"a-30b867300ff356a17061e98ea418c656","source":"landed://acme/groups%2Foncall%2Flanded-h-2e17fdc368b2c48f43b98ebd12c069cc","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc","time":"2026-12-31T06:37:00.147Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-2e17fdc368b2c48f43b98ebd12c069cc","since":"2026-12-31T06:37:00.147352024Z","headline":"SHOP.GOLD.REVENUE is suspended, because SHOP.BRONZE.PAYMENTS is suspended","details":["SHOP.GOLD.REVENUE: It is suspended (UPSTREAM_SUSPENDED_DUE_TO_ERRORS). A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one."],"more":0,"holds_up":["revenue","report"],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(145,'a-b020e984052939e620f802183e4da52c','trigger.unhealthy.v1','triggers/revenue','triggers/',3,1798699114843,'{"specversion":"1.0","id":"a-b020e984052939e620f802183e4da52c","source":"landed://acme/triggers%2Frevenue","type":"trigger.unhealthy.v1","subject":"triggers/revenue","time":"2026-12-31T06:38:34.843Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"trigger":"revenue","subject":"revenue","problem":"late","job":null,"cutoff":"2026-12-31T06:38:00.000Z","since":"2026-12-31T06:38:30.000Z","labels":{},"holds_up":["report"],"detail":"revenue is late: the cutoff of Thu 2026-12-31 06:38 UTC had no event by Thu 2026-12-31 06:38:30 UTC (4s ago). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (34s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC.","next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(147,'a-55e19157e6490bac0472d25674da678d','group.unhealthy.v1','groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','groups/',2,1798699114894,'{"specversion":"1.0","id":"a-55e19157e6490bac0472d25674da678d","source":"landed://acme/groups%2Fchat%2Flanded-h-2e17fdc368b2c48f43b98ebd12c069cc","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc","time":"2026-12-31T06:38:34.894Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-2e17fdc368b2c48f43b98ebd12c069cc","since":"2026-12-31T06:37:00.147Z","headline":"revenue is late, because SHOP.BRONZE.PAYMENTS is suspended","details":["revenue is late: the cutoff of Thu 2026-12-31 06:38 UTC had no event by Thu 2026-12-31 06:38:30 UTC (4s ago). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (34s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC."],"more":0,"holds_up":["report"],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(149,'a-55da5f097c9f9030320f82462d6824a8','group.unhealthy.v1','groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','groups/',2,1798699114894,'{"specversion":"1.0","id":"a-55da5f097c9f9030320f82462d6824a8","source":"landed://acme/groups%2Foncall%2Flanded-h-2e17fdc368b2c48f43b98ebd12c069cc","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc","time":"2026-12-31T06:38:34.894Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-2e17fdc368b2c48f43b98ebd12c069cc","since":"2026-12-31T06:37:00.147Z","headline":"revenue is late, because SHOP.BRONZE.PAYMENTS is suspended","details":["revenue is late: the cutoff of Thu 2026-12-31 06:38 UTC had no event by Thu 2026-12-31 06:38:30 UTC (4s ago). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (34s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC."],"more":0,"holds_up":["report"],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(152,'a-96eb13b79f661e8e9ad72e0a9b36e7b5','trigger.unhealthy.v1','triggers/revenue','triggers/',4,1798699124895,'{"specversion":"1.0","id":"a-96eb13b79f661e8e9ad72e0a9b36e7b5","source":"landed://acme/triggers%2Frevenue","type":"trigger.unhealthy.v1","subject":"triggers/revenue","time":"2026-12-31T06:38:44.895Z","sequence":"00000000000000000004","datacontenttype":"application/json","data":{"trigger":"revenue","subject":"revenue","problem":"late","job":"report","cutoff":"2026-12-31T06:38:00.000Z","since":"2026-12-31T06:38:40.000Z","labels":{},"holds_up":[],"detail":"Job report is late for revenue: the cutoff of Thu 2026-12-31 06:38 UTC had no succeeded run by Thu 2026-12-31 06:38:40 UTC (4s ago). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (44s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC.","next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(154,'a-71a6ad0282cb01251ce0ee3eb7f75197','group.unhealthy.v1','groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','groups/',3,1798699124918,'{"specversion":"1.0","id":"a-71a6ad0282cb01251ce0ee3eb7f75197","source":"landed://acme/groups%2Fchat%2Flanded-h-2e17fdc368b2c48f43b98ebd12c069cc","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc","time":"2026-12-31T06:38:44.918Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-2e17fdc368b2c48f43b98ebd12c069cc","since":"2026-12-31T06:37:00.147Z","headline":"Job report of revenue is late, because SHOP.BRONZE.PAYMENTS is suspended","details":["Job report is late for revenue: the cutoff of Thu 2026-12-31 06:38 UTC had no succeeded run by Thu 2026-12-31 06:38:40 UTC (4s ago). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (44s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC."],"more":0,"holds_up":[],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(156,'a-d9ba1de50688212fe4e88b9af77347f6','group.unhealthy.v1','groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','groups/',3,1798699124918,'{"specversion":"1.0","id":"a-d9ba1de50688212fe4e88b9af77347f6","source":"landed://acme/groups%2Foncall%2Flanded-h-2e17fdc368b2c48f43b98ebd12c069cc","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc","time":"2026-12-31T06:38:44.918Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-2e17fdc368b2c48f43b98ebd12c069cc","since":"2026-12-31T06:37:00.147Z","headline":"Job report of revenue is late, because SHOP.BRONZE.PAYMENTS is suspended","details":["Job report is late for revenue: the cutoff of Thu 2026-12-31 06:38 UTC had no succeeded run by Thu 2026-12-31 06:38:40 UTC (4s ago). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (44s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC."],"more":0,"holds_up":[],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}',NULL,0);
INSERT INTO events VALUES(158,'a-2241c23db56992d8c003efffaad74cde','trigger.unhealthy.v1','triggers/orders','triggers/',2,1798699139919,'{"specversion":"1.0","id":"a-2241c23db56992d8c003efffaad74cde","source":"landed://acme/triggers%2Forders","type":"trigger.unhealthy.v1","subject":"triggers/orders","time":"2026-12-31T06:38:59.919Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"orders","subject":"orders","problem":"job-stuck","job":"archive","cutoff":null,"since":"2026-12-31T06:23:55.704Z","labels":{},"holds_up":[],"detail":"No worker has claimed the run of archive for orders, which was ready 15m 4s ago.","next_step":"Start a worker, with a token whose role is worker if tokens are in use: landed-exec --job archive -- COMMAND"}}',NULL,0);
INSERT INTO events VALUES(160,'a-84d7c88769d196e9e0db7c1f2b96b53b','trigger.unhealthy.v1','triggers/returns','triggers/',1,1798699139919,'{"specversion":"1.0","id":"a-84d7c88769d196e9e0db7c1f2b96b53b","source":"landed://acme/triggers%2Freturns","type":"trigger.unhealthy.v1","subject":"triggers/returns","time":"2026-12-31T06:38:59.919Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"returns","subject":"returns","problem":"held","job":null,"cutoff":null,"since":"2026-12-31T06:23:55.704Z","labels":{},"holds_up":[],"detail":"SHOP.GOLD.RETURNS has never refreshed, so returns is held. A table that is new, or was just replaced, has no data until its first refresh lands.","next_step":"Wait for that refresh, or start it in Snowflake: ALTER DYNAMIC TABLE SHOP.GOLD.RETURNS REFRESH"}}',NULL,0);
INSERT INTO events VALUES(162,'a-9c3a4a3ae08cf26b0bbc9af0a5568703','group.unhealthy.v1','groups/chat/landed-a-2241c23db56992d8c003efffaad74cde','groups/',1,1798699139927,'{"specversion":"1.0","id":"a-9c3a4a3ae08cf26b0bbc9af0a5568703","source":"landed://acme/groups%2Fchat%2Flanded-a-2241c23db56992d8c003efffaad74cde","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-2241c23db56992d8c003efffaad74cde","time":"2026-12-31T06:38:59.927Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-2241c23db56992d8c003efffaad74cde","since":"2026-12-31T06:38:59.927732672Z","headline":"Job archive of orders is stuck","details":["No worker has claimed the run of archive for orders, which was ready 15m 4s ago."],"more":0,"holds_up":[],"next_step":"Start a worker, with a token whose role is worker if tokens are in use: landed-exec --job archive -- COMMAND"}}',NULL,0);
INSERT INTO events VALUES(164,'a-df0173b125d238b73b2a060325fc1775','group.unhealthy.v1','groups/chat/landed-a-84d7c88769d196e9e0db7c1f2b96b53b','groups/',1,1798699139927,'{"specversion":"1.0","id":"a-df0173b125d238b73b2a060325fc1775","source":"landed://acme/groups%2Fchat%2Flanded-a-84d7c88769d196e9e0db7c1f2b96b53b","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-84d7c88769d196e9e0db7c1f2b96b53b","time":"2026-12-31T06:38:59.927Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-84d7c88769d196e9e0db7c1f2b96b53b","since":"2026-12-31T06:38:59.927732672Z","headline":"returns is held","details":["SHOP.GOLD.RETURNS has never refreshed, so returns is held. A table that is new, or was just replaced, has no data until its first refresh lands."],"more":0,"holds_up":[],"next_step":"Wait for that refresh, or start it in Snowflake: ALTER DYNAMIC TABLE SHOP.GOLD.RETURNS REFRESH"}}',NULL,0);
INSERT INTO events VALUES(166,'a-c61109b3f444c70cd3e206c53fd5b0ea','group.unhealthy.v1','groups/oncall/landed-a-2241c23db56992d8c003efffaad74cde','groups/',1,1798699139927,'{"specversion":"1.0","id":"a-c61109b3f444c70cd3e206c53fd5b0ea","source":"landed://acme/groups%2Foncall%2Flanded-a-2241c23db56992d8c003efffaad74cde","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-2241c23db56992d8c003efffaad74cde","time":"2026-12-31T06:38:59.927Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-2241c23db56992d8c003efffaad74cde","since":"2026-12-31T06:38:59.927732672Z","headline":"Job archive of orders is stuck","details":["No worker has claimed the run of archive for orders, which was ready 15m 4s ago."],"more":0,"holds_up":[],"next_step":"Start a worker, with a token whose role is worker if tokens are in use: landed-exec --job archive -- COMMAND"}}',NULL,0);
INSERT INTO events VALUES(168,'a-3f7c0cf26e595dc500f88aececc57e35','group.unhealthy.v1','groups/oncall/landed-a-84d7c88769d196e9e0db7c1f2b96b53b','groups/',1,1798699139927,'{"specversion":"1.0","id":"a-3f7c0cf26e595dc500f88aececc57e35","source":"landed://acme/groups%2Foncall%2Flanded-a-84d7c88769d196e9e0db7c1f2b96b53b","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-84d7c88769d196e9e0db7c1f2b96b53b","time":"2026-12-31T06:38:59.927Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-84d7c88769d196e9e0db7c1f2b96b53b","since":"2026-12-31T06:38:59.927732672Z","headline":"returns is held","details":["SHOP.GOLD.RETURNS has never refreshed, so returns is held. A table that is new, or was just replaced, has no data until its first refresh lands."],"more":0,"holds_up":[],"next_step":"Wait for that refresh, or start it in Snowflake: ALTER DYNAMIC TABLE SHOP.GOLD.RETURNS REFRESH"}}',NULL,0);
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
INSERT INTO deliveries VALUES(2,1,'console','ledger','delivered',0,1798698235704,NULL,0,NULL,1,'[{"at":1798698235979,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(4,3,'console','orders','delivered',0,1798698235704,NULL,0,NULL,1,'[{"at":1798698235979,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(5,3,'resting','orders','delivered',0,1798698235704,NULL,0,NULL,1,'[{"at":1798698235998,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(6,3,'down','orders','parked',0,1798698235704,NULL,1798698293657,1798698236681,8,'[{"at":1798698236681,"succeeded":false,"detail":"HTTP 503"},{"at":1798698237623,"succeeded":false,"detail":"HTTP 503"},{"at":1798698239456,"succeeded":false,"detail":"HTTP 503"},{"at":1798698243366,"succeeded":false,"detail":"HTTP 503"},{"at":1798698250756,"succeeded":false,"detail":"HTTP 503"},{"at":1798698265354,"succeeded":false,"detail":"HTTP 503"},{"at":1798698293657,"succeeded":false,"detail":"HTTP 503"},{"at":1798698345246,"succeeded":false,"detail":"HTTP 503"}]');
INSERT INTO deliveries VALUES(8,7,'console','products','delivered',0,1798698235704,NULL,0,NULL,1,'[{"at":1798698235983,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(10,9,'console','stock','delivered',0,1798698235704,NULL,0,NULL,1,'[{"at":1798698235986,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(12,11,'console','refunds','delivered',0,1798698235704,NULL,0,NULL,1,'[{"at":1798698235986,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(14,13,'console','revenue','delivered',0,1798698235704,NULL,0,NULL,1,'[{"at":1798698235986,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(36,35,'console','triggers/customers','delivered',0,1798698239275,NULL,0,NULL,1,'[{"at":1798698239335,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(38,37,'chat','groups/chat/landed-a-4fa89e4cc914b9e0112c35ba0f372fa7','delivered',0,1798698239328,NULL,0,NULL,1,'[{"at":1798698239440,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(40,39,'oncall','groups/oncall/landed-a-4fa89e4cc914b9e0112c35ba0f372fa7','delivered',0,1798698239328,NULL,0,NULL,1,'[{"at":1798698239455,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(42,41,'console','revenue','delivered',0,1798698244630,NULL,0,NULL,1,'[{"at":1798698244655,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(47,46,'console','triggers/revenue','delivered',0,1798698284338,NULL,0,NULL,1,'[{"at":1798698284455,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(49,48,'chat','groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4','delivered',0,1798698284441,NULL,0,NULL,1,'[{"at":1798698284647,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(51,50,'oncall','groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4','delivered',0,1798698284441,NULL,0,NULL,1,'[{"at":1798698284719,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(53,52,'console','orders','delivered',0,1798698319684,NULL,0,NULL,1,'[{"at":1798698319747,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(54,52,'resting','orders','pending',0,1798698319684,1798698319684,0,NULL,0,'[]');
INSERT INTO deliveries VALUES(55,52,'down','orders','parked',0,1798698319684,NULL,1798698351338,1798698345280,5,'[{"at":1798698345280,"succeeded":false,"detail":"HTTP 503"},{"at":1798698346296,"succeeded":false,"detail":"HTTP 503"},{"at":1798698347938,"succeeded":false,"detail":"HTTP 503"},{"at":1798698351338,"succeeded":false,"detail":"HTTP 503"},{"at":1798698357830,"succeeded":false,"detail":"HTTP 503"}]');
INSERT INTO deliveries VALUES(62,61,'console','orders','delivered',0,1798698349728,NULL,0,NULL,1,'[{"at":1798698349777,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(63,61,'resting','orders','pending',0,1798698349728,NULL,0,NULL,0,'[]');
INSERT INTO deliveries VALUES(64,61,'down','orders','pending',0,1798698349728,1798699150401,1798699097016,1798698357852,20,'[{"at":1798698629400,"succeeded":false,"detail":"HTTP 503"},{"at":1798698683020,"succeeded":false,"detail":"HTTP 503"},{"at":1798698736001,"succeeded":false,"detail":"HTTP 503"},{"at":1798698785817,"succeeded":false,"detail":"HTTP 503"},{"at":1798698836826,"succeeded":false,"detail":"HTTP 503"},{"at":1798698886908,"succeeded":false,"detail":"HTTP 503"},{"at":1798698945912,"succeeded":false,"detail":"HTTP 503"},{"at":1798698996328,"succeeded":false,"detail":"HTTP 503"},{"at":1798699047247,"succeeded":false,"detail":"HTTP 503"},{"at":1798699097016,"succeeded":false,"detail":"HTTP 503"}]');
INSERT INTO deliveries VALUES(73,72,'console','triggers/orders','delivered',0,1798698354451,NULL,0,NULL,1,'[{"at":1798698354485,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(75,74,'chat','groups/chat/landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae','delivered',0,1798698354482,NULL,0,NULL,1,'[{"at":1798698354550,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(77,76,'oncall','groups/oncall/landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae','delivered',0,1798698354482,NULL,0,NULL,1,'[{"at":1798698354567,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(79,78,'console','triggers/revenue','delivered',0,1798698354482,NULL,0,NULL,1,'[{"at":1798698354559,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(81,80,'chat','groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4','delivered',0,1798698354542,NULL,0,NULL,1,'[{"at":1798698355569,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(83,82,'oncall','groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4','delivered',0,1798698354542,NULL,0,NULL,1,'[{"at":1798698355092,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(85,84,'console','revenue','delivered',0,1798698364716,NULL,0,NULL,1,'[{"at":1798698364755,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(91,90,'console','tables/SHOP.GOLD.REFUNDS','delivered',0,1798698474726,NULL,0,NULL,1,'[{"at":1798698474792,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(93,92,'chat','groups/chat/landed-h-6326787c9c26831d4386e34ddbb33e05','delivered',0,1798698474831,NULL,0,NULL,1,'[{"at":1798698474865,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(95,94,'oncall','groups/oncall/landed-h-6326787c9c26831d4386e34ddbb33e05','delivered',0,1798698474831,NULL,0,NULL,1,'[{"at":1798698474902,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(97,96,'console','revenue','delivered',0,1798698484738,NULL,0,NULL,1,'[{"at":1798698484766,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(103,102,'console','scopes/SHOP.FINANCE','delivered',0,1798698525505,NULL,0,NULL,1,'[{"at":1798698525514,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(105,104,'chat','groups/chat/landed-h-de5ba0960d8d484e3eb97d227bd1eb11','delivered',0,1798698525523,NULL,0,NULL,1,'[{"at":1798698525547,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(107,106,'oncall','groups/oncall/landed-h-de5ba0960d8d484e3eb97d227bd1eb11','delivered',0,1798698525523,NULL,0,NULL,1,'[{"at":1798698525567,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(109,108,'console','tables/SHOP.GOLD.STOCK','delivered',0,1798698529966,NULL,0,NULL,1,'[{"at":1798698529985,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(111,110,'chat','groups/chat/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c','delivered',0,1798698530014,NULL,0,NULL,1,'[{"at":1798698530128,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(113,112,'oncall','groups/oncall/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c','delivered',0,1798698530014,NULL,0,NULL,1,'[{"at":1798698530169,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(115,114,'console','revenue','delivered',0,1798698604757,NULL,0,NULL,1,'[{"at":1798698604793,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(121,120,'console','revenue','delivered',0,1798698724790,NULL,0,NULL,1,'[{"at":1798698724815,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(127,126,'console','revenue','delivered',0,1798698844807,NULL,0,NULL,1,'[{"at":1798698844839,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(133,132,'console','revenue','delivered',0,1798698964823,NULL,0,NULL,1,'[{"at":1798698964869,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(139,138,'console','tables/SHOP.GOLD.REVENUE','delivered',0,1798699020076,NULL,0,NULL,1,'[{"at":1798699020111,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(141,140,'chat','groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','delivered',0,1798699020147,NULL,0,NULL,1,'[{"at":1798699020331,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(143,142,'oncall','groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','delivered',0,1798699020147,NULL,0,NULL,1,'[{"at":1798699020315,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(146,145,'console','triggers/revenue','delivered',0,1798699114843,NULL,0,NULL,1,'[{"at":1798699114897,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(148,147,'chat','groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','delivered',0,1798699114894,NULL,0,NULL,1,'[{"at":1798699114933,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(150,149,'oncall','groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','delivered',0,1798699114894,NULL,0,NULL,1,'[{"at":1798699114938,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(153,152,'console','triggers/revenue','delivered',0,1798699124895,NULL,0,NULL,1,'[{"at":1798699124924,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(155,154,'chat','groups/chat/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','delivered',0,1798699124918,NULL,0,NULL,1,'[{"at":1798699124963,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(157,156,'oncall','groups/oncall/landed-h-2e17fdc368b2c48f43b98ebd12c069cc','delivered',0,1798699124918,NULL,0,NULL,1,'[{"at":1798699124963,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(159,158,'console','triggers/orders','delivered',0,1798699139919,NULL,0,NULL,1,'[{"at":1798699139933,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(161,160,'console','triggers/returns','delivered',0,1798699139919,NULL,0,NULL,1,'[{"at":1798699139933,"succeeded":true,"detail":"written"}]');
INSERT INTO deliveries VALUES(163,162,'chat','groups/chat/landed-a-2241c23db56992d8c003efffaad74cde','delivered',0,1798699139927,NULL,0,NULL,1,'[{"at":1798699139945,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(165,164,'chat','groups/chat/landed-a-84d7c88769d196e9e0db7c1f2b96b53b','delivered',0,1798699139927,NULL,0,NULL,1,'[{"at":1798699140951,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO deliveries VALUES(167,166,'oncall','groups/oncall/landed-a-2241c23db56992d8c003efffaad74cde','delivered',0,1798699139927,NULL,0,NULL,1,'[{"at":1798699139953,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO deliveries VALUES(169,168,'oncall','groups/oncall/landed-a-84d7c88769d196e9e0db7c1f2b96b53b','delivered',0,1798699139927,NULL,0,NULL,1,'[{"at":1798699140460,"succeeded":true,"detail":"HTTP 202"}]');
CREATE TABLE pauses (
    kind  TEXT NOT NULL,
    name  TEXT NOT NULL,
    since INTEGER NOT NULL,
    actor TEXT NOT NULL, reason TEXT, ends_at INTEGER,
    PRIMARY KEY (kind, name)
);
INSERT INTO pauses VALUES('trigger','products',1798698237632,'local','A new catalogue',NULL);
INSERT INTO pauses VALUES('subscriber','resting',1798698237677,'local',NULL,NULL);
INSERT INTO pauses VALUES('job','backup',1798698237710,'local',NULL,1801290237710);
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
INSERT INTO sightings VALUES('SHOP.FINANCE.LEDGER','refresh','SHOP.FINANCE','listed','2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z',1798698235704,1,86400000,0,NULL,'17986982264621798698235704');
INSERT INTO sightings VALUES('SHOP.GOLD.ORDERS','refresh','SHOP.GOLD','listed','2026-12-31T06:23:46.462Z/2026-12-31T06:25:46.462Z',1798698349728,3,86400000,0,NULL,'179869834646217986983497281798698316462179869831968417986982264621798698235703');
INSERT INTO sightings VALUES('SHOP.GOLD.PRODUCTS','refresh','SHOP.GOLD','listed','2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z',1798698235703,1,86400000,0,NULL,'17986982264621798698235703');
INSERT INTO sightings VALUES('SHOP.GOLD.CUSTOMERS','refresh','SHOP.GOLD','listed','2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z',1798698235703,2,86400000,0,NULL,'17986982264621798698235703');
INSERT INTO sightings VALUES('SHOP.GOLD.RETURNS','refresh','SHOP.GOLD','listed','',1798698235703,NULL,86400000,0,NULL,'');
INSERT INTO sightings VALUES('SHOP.GOLD.STOCK','refresh','SHOP.GOLD','listed','2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z',1798698235703,1,60000,0,NULL,'17986982264621798698235703');
INSERT INTO sightings VALUES('SHOP.GOLD.REFUNDS','refresh','SHOP.GOLD','absent','',1798698349728,NULL,NULL,0,'SHOP.GOLD.RETURNS','17986982264621798698235703');
INSERT INTO sightings VALUES('SHOP.GOLD.REVENUE','refresh','SHOP.GOLD','listed','2026-12-31T06:23:46.462Z/2026-12-31T06:36:40Z',1798699004843,3296,86400000,1,NULL,'17986990000001798699004843179869899000017986989948141798698980000179869898481117986989700001798698974815179869896000017986989648231798698950000179869895481617986989400001798698944808179869893000017986989348101798698920000179869892480517986989100001798698914815179869890000017986989048151798698890000179869889480417986988800001798698884807179869887000017986988748011798698860000179869886479817986988500001798698854819179869884000017986988448071798698830000179869883480917986988200001798698824807179869881000017986988147951798698800000179869880478517986987900001798698794793179869878000017986987847871798698770000179869877478517986987600001798698764788179869875000017986987548071798698740000179869874477817986987300001798698734791179869872000017986987247901798698710000179869871476817986987000001798698704768179869869000017986986947661798698680000179869868477117986986700001798698674776179869866000017986986647791798698650000179869865476917986986400001798698644779179869863000017986986347901798698620000179869862476317986986100001798698614763');
CREATE TABLE scopes (
    name    TEXT PRIMARY KEY,
    read_at INTEGER NOT NULL,
    tables  INTEGER NOT NULL,
    cadence TEXT NOT NULL
, learned TEXT NOT NULL DEFAULT '');
INSERT INTO scopes VALUES('SHOP.FINANCE',1798698344646,1,'every 5s','');
INSERT INTO scopes VALUES('SHOP.GOLD',1798699139822,6,'every 5s','');
CREATE TABLE faults (
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    since   INTEGER NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (kind, name)
);
INSERT INTO faults VALUES('subscriber','down',1798698236690,'HTTP 503');
INSERT INTO faults VALUES('scope','SHOP.FINANCE',1798698349671,'Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant.');
CREATE TABLE incidents (
    subject TEXT NOT NULL,
    problem TEXT NOT NULL,
    since   INTEGER NOT NULL,
    detail  TEXT NOT NULL,
    PRIMARY KEY (subject, problem)
);
INSERT INTO incidents VALUES('tables/SHOP.GOLD.REFUNDS','not-visible',1798698349728,'It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it.');
INSERT INTO incidents VALUES('scopes/SHOP.FINANCE','unreachable',1798698349671,'Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant.');
INSERT INTO incidents VALUES('tables/SHOP.GOLD.STOCK','stale',1798698526462,'Its data is more than 5m old.');
INSERT INTO incidents VALUES('tables/SHOP.GOLD.REVENUE','suspended',1798699019807,'It is suspended (UPSTREAM_SUSPENDED_DUE_TO_ERRORS). A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one.');
CREATE TABLE timeline (
    position    INTEGER PRIMARY KEY,
    about       TEXT NOT NULL,
    happened_at INTEGER NOT NULL,
    what        TEXT NOT NULL,
    detail      TEXT NOT NULL,
    actor       TEXT
);
INSERT INTO timeline VALUES(20,'ledger',1798698235704,'waiting','SHOP.FINANCE.LEDGER',NULL);
INSERT INTO timeline VALUES(21,'orders',1798698235704,'waiting','SHOP.GOLD.ORDERS',NULL);
INSERT INTO timeline VALUES(22,'products',1798698235704,'waiting','SHOP.GOLD.PRODUCTS',NULL);
INSERT INTO timeline VALUES(23,'customers',1798698235704,'checking','',NULL);
INSERT INTO timeline VALUES(24,'returns',1798698235704,'never-refreshed','SHOP.GOLD.RETURNS',NULL);
INSERT INTO timeline VALUES(25,'stock',1798698235704,'waiting','SHOP.GOLD.STOCK',NULL);
INSERT INTO timeline VALUES(26,'refunds',1798698235704,'waiting','SHOP.GOLD.REFUNDS',NULL);
INSERT INTO timeline VALUES(27,'revenue',1798698235704,'waiting','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(28,'customers',1798698237302,'check-failed','SHOP.GOLD.CUSTOMERS',NULL);
INSERT INTO timeline VALUES(32,'trigger:products',1798698237632,'pause','A new catalogue','local');
INSERT INTO timeline VALUES(33,'subscriber:resting',1798698237677,'pause','','local');
INSERT INTO timeline VALUES(34,'job:backup',1798698237710,'pause','for 30d','local');
INSERT INTO timeline VALUES(44,'revenue',1798698254698,'before-cutoff','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(45,'revenue',1798698280000,'late','The tick of 2026-12-31T06:24:00Z had no succeeded run of report by 2026-12-31T06:24:40Z.',NULL);
INSERT INTO timeline VALUES(60,'scope:SHOP.FINANCE',1798698349671,'unreachable','',NULL);
INSERT INTO timeline VALUES(69,'refunds',1798698349728,'not-visible','SHOP.GOLD.REFUNDS',NULL);
INSERT INTO timeline VALUES(87,'revenue',1798698364716,'waiting','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(89,'revenue',1798698374706,'before-cutoff','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(99,'revenue',1798698484738,'waiting','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(101,'revenue',1798698494727,'before-cutoff','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(117,'revenue',1798698604757,'waiting','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(119,'revenue',1798698614763,'before-cutoff','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(123,'revenue',1798698724790,'waiting','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(125,'revenue',1798698734792,'before-cutoff','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(129,'revenue',1798698844807,'waiting','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(131,'revenue',1798698854819,'before-cutoff','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(135,'revenue',1798698964823,'waiting','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(137,'revenue',1798698974815,'before-cutoff','SHOP.GOLD.REVENUE',NULL);
INSERT INTO timeline VALUES(144,'revenue',1798699110000,'late','The tick of 2026-12-31T06:38:00Z had no event by 2026-12-31T06:38:30Z.',NULL);
INSERT INTO timeline VALUES(151,'revenue',1798699120001,'late','The tick of 2026-12-31T06:38:00Z had no succeeded run of report by 2026-12-31T06:38:40Z.',NULL);
CREATE TABLE lease (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    term    INTEGER NOT NULL,
    leader  TEXT,
    ends_at INTEGER NOT NULL
, renewed_at INTEGER);
INSERT INTO lease VALUES(1,3,'landed:10356',0,1798699140943);
CREATE TABLE check_rounds (
    subject    TEXT PRIMARY KEY,
    phase      TEXT NOT NULL,
    origin     TEXT NOT NULL,
    definition TEXT NOT NULL,
    versions   TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    as_of      INTEGER,
    ended_at   INTEGER,
    results    TEXT NOT NULL,
    errors     INTEGER NOT NULL,
    cause      TEXT
);
INSERT INTO check_rounds VALUES('customers','failed','rule','778def8ecc8edbf60d408c5f9f60fc28','{"SHOP.GOLD.CUSTOMERS":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":2,"bytes":128,"highest":"1798698226462000000"}}',1798698235704,1798698236022,1798698237281,'[{"name":"not-null-id","outcome":"failed","failures":1,"cause":null}]',0,NULL);
CREATE TABLE fire_requests (
    id       INTEGER PRIMARY KEY,
    subject  TEXT NOT NULL,
    forced   INTEGER NOT NULL,
    actor    TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    progress TEXT NOT NULL,
    event_id TEXT,
    hold     TEXT
);
CREATE TABLE runs (
    position          INTEGER PRIMARY KEY,
    job               TEXT NOT NULL,
    event             INTEGER NOT NULL,
    event_id          TEXT NOT NULL,
    subject           TEXT NOT NULL,
    trigger_name      TEXT NOT NULL,
    sequence          INTEGER NOT NULL,
    rerun             BOOLEAN NOT NULL,
    manual            BOOLEAN NOT NULL,
    origin            TEXT NOT NULL,
    state             TEXT NOT NULL,
    queued_at         INTEGER NOT NULL,
    due_at            INTEGER,
    not_before        INTEGER NOT NULL,
    ended_at          INTEGER,
    failures_in_a_row INTEGER NOT NULL,
    note              TEXT NOT NULL,
    attempts          TEXT NOT NULL
);
INSERT INTO runs VALUES(15,'export',3,'r-78b49c551dd06fe88878de217fd132b0','orders','orders',1,0,0,'event','succeeded',1798698235704,NULL,1798698235704,1798698237340,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698237094,"ended_at":1798698237340,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(16,'train',3,'r-78b49c551dd06fe88878de217fd132b0','orders','orders',1,0,0,'event','superseded',1798698235704,NULL,1798698235704,1798698319684,0,'The run for r-626337ef17d02bbdeca370fba469b078 took its place.','[]');
INSERT INTO runs VALUES(17,'archive',3,'r-78b49c551dd06fe88878de217fd132b0','orders','orders',1,0,0,'event','superseded',1798698235704,NULL,1798698235704,1798698319684,0,'The run for r-626337ef17d02bbdeca370fba469b078 took its place.','[]');
INSERT INTO runs VALUES(18,'backup',3,'r-78b49c551dd06fe88878de217fd132b0','orders','orders',1,0,0,'event','superseded',1798698235704,NULL,1798698235704,1798698319684,0,'The run for r-626337ef17d02bbdeca370fba469b078 took its place.','[]');
INSERT INTO runs VALUES(19,'report',13,'r-b0268a657b5909a7f233d3e5fc922d9b','revenue','revenue',1,0,0,'event','superseded',1798698235704,NULL,1798698235704,1798698244630,0,'The run for r-b81667a214ca049db22cbebf2ee20829 took its place.','[]');
INSERT INTO runs VALUES(30,'publish',3,'r-78b49c551dd06fe88878de217fd132b0','orders','orders',1,0,0,'event','succeeded',1798698237340,NULL,1798698237340,1798698237578,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698237493,"ended_at":1798698237578,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(43,'report',41,'r-b81667a214ca049db22cbebf2ee20829','revenue','revenue',2,0,0,'event','succeeded',1798698235704,NULL,1798698244630,1798698351892,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698351790,"ended_at":1798698351892,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(56,'export',52,'r-626337ef17d02bbdeca370fba469b078','orders','orders',2,0,0,'event','running',1798698319684,NULL,1798698319684,NULL,0,'','[{"state":"running","address":"worker","handle":"worker-1","started_at":1798698351608,"ended_at":null,"remote_state":"","url":"","message":"","blocked":false,"lease_until":1798699201663,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(57,'train',52,'r-626337ef17d02bbdeca370fba469b078','orders','orders',2,0,0,'event','superseded',1798698235704,NULL,1798698319684,1798698349728,0,'The run for r-38901b6e53ef92f43353bdd4a90ff9e4 took its place.','[]');
INSERT INTO runs VALUES(58,'archive',52,'r-626337ef17d02bbdeca370fba469b078','orders','orders',2,0,0,'event','superseded',1798698235704,NULL,1798698319684,1798698349728,0,'The run for r-38901b6e53ef92f43353bdd4a90ff9e4 took its place.','[]');
INSERT INTO runs VALUES(59,'backup',52,'r-626337ef17d02bbdeca370fba469b078','orders','orders',2,0,0,'event','superseded',1798698235704,NULL,1798698319684,1798698349728,0,'The run for r-38901b6e53ef92f43353bdd4a90ff9e4 took its place.','[]');
INSERT INTO runs VALUES(65,'export',61,'r-38901b6e53ef92f43353bdd4a90ff9e4','orders','orders',3,0,0,'event','waiting',1798698349728,NULL,1798698349728,NULL,0,'','[]');
INSERT INTO runs VALUES(66,'train',61,'r-38901b6e53ef92f43353bdd4a90ff9e4','orders','orders',3,0,0,'event','failed',1798698235704,NULL,1798698349728,1798698351240,1,'','[{"state":"failed","address":"worker","handle":"worker-1","started_at":1798698350985,"ended_at":1798698351240,"remote_state":"","url":"","message":"out of memory","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(67,'archive',61,'r-38901b6e53ef92f43353bdd4a90ff9e4','orders','orders',3,0,0,'event','waiting',1798698235704,1798698235704,1798698349728,NULL,0,'','[]');
INSERT INTO runs VALUES(68,'backup',61,'r-38901b6e53ef92f43353bdd4a90ff9e4','orders','orders',3,0,0,'event','waiting',1798698235704,1798698235704,1798698349728,NULL,0,'','[]');
INSERT INTO runs VALUES(86,'report',84,'r-53f38c99fc5419ec140b36e8004b6520','revenue','revenue',3,0,0,'event','succeeded',1798698364716,NULL,1798698364716,1798698366096,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698365797,"ended_at":1798698366096,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(98,'report',96,'r-1680a8904b5f490cd02ddc5d9f5c34c2','revenue','revenue',4,0,0,'event','succeeded',1798698484738,NULL,1798698484738,1798698484913,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698484854,"ended_at":1798698484913,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(116,'report',114,'r-ff1f04e388badb8beded921cccc4c01b','revenue','revenue',5,0,0,'event','succeeded',1798698604757,NULL,1798698604757,1798698606745,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698606652,"ended_at":1798698606745,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(122,'report',120,'r-b7d42c1bac536c4c9705bc00377b388f','revenue','revenue',6,0,0,'event','succeeded',1798698724790,NULL,1798698724790,1798698726394,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698726335,"ended_at":1798698726394,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(128,'report',126,'r-2b826a587c527a5bf707a7ccbc9bc6b1','revenue','revenue',7,0,0,'event','succeeded',1798698844807,NULL,1798698844807,1798698845732,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698845616,"ended_at":1798698845732,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO runs VALUES(134,'report',132,'r-dd14a1daf020ad5265b78c36b4e6fb89','revenue','revenue',8,0,0,'event','succeeded',1798698964823,NULL,1798698964823,1798698967269,0,'','[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698966904,"ended_at":1798698967269,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
CREATE TABLE awaited_runs (
    job            TEXT NOT NULL,
    subject        TEXT NOT NULL,
    sequence       INTEGER NOT NULL,
    event          INTEGER NOT NULL,
    event_id       TEXT NOT NULL,
    rerun          BOOLEAN NOT NULL,
    manual         BOOLEAN NOT NULL,
    since          INTEGER NOT NULL,
    counted_as_met TEXT NOT NULL,
    PRIMARY KEY (subject, job, sequence)
);
INSERT INTO awaited_runs VALUES('publish','orders',2,52,'r-626337ef17d02bbdeca370fba469b078',0,0,1798698319684,'[]');
INSERT INTO awaited_runs VALUES('publish','orders',3,61,'r-38901b6e53ef92f43353bdd4a90ff9e4',0,0,1798698349728,'[]');
CREATE TABLE cutoffs (
    trigger_name TEXT PRIMARY KEY,
    definition   TEXT NOT NULL,
    since        INTEGER NOT NULL
);
INSERT INTO cutoffs VALUES('revenue','*/2 * * * * UTC',1798698234274);
CREATE TABLE judged_ticks (
    subject TEXT NOT NULL,
    job     TEXT NOT NULL,
    through INTEGER NOT NULL,
    PRIMARY KEY (subject, job)
);
INSERT INTO judged_ticks VALUES('revenue','',1798699080000);
INSERT INTO judged_ticks VALUES('revenue','report',1798699080000);
CREATE TABLE missed_deadlines (
    subject  TEXT NOT NULL,
    job      TEXT NOT NULL,
    tick     INTEGER NOT NULL,
    due_at   INTEGER NOT NULL,
    ended_at INTEGER,
    told     BOOLEAN NOT NULL,
    PRIMARY KEY (subject, job, tick)
);
INSERT INTO missed_deadlines VALUES('revenue','report',1798698240000,1798698280000,1798698351892,1);
INSERT INTO missed_deadlines VALUES('revenue','',1798699080000,1798699110000,NULL,1);
INSERT INTO missed_deadlines VALUES('revenue','report',1798699080000,1798699120000,NULL,1);
CREATE TABLE job_failures (
    job      TEXT NOT NULL,
    subject  TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    event_id TEXT NOT NULL,
    rerun    BOOLEAN NOT NULL,
    since    INTEGER NOT NULL,
    PRIMARY KEY (job, subject)
);
INSERT INTO job_failures VALUES('train','orders',3,'r-38901b6e53ef92f43353bdd4a90ff9e4',0,1798698351240);
CREATE TABLE job_outcomes (
    job      TEXT NOT NULL,
    state    TEXT NOT NULL,
    subject  TEXT NOT NULL,
    event_id TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    PRIMARY KEY (job, state)
);
INSERT INTO job_outcomes VALUES('export','succeeded','orders','r-78b49c551dd06fe88878de217fd132b0',1798698237340);
INSERT INTO job_outcomes VALUES('publish','succeeded','orders','r-78b49c551dd06fe88878de217fd132b0',1798698237578);
INSERT INTO job_outcomes VALUES('train','failed','orders','r-38901b6e53ef92f43353bdd4a90ff9e4',1798698351240);
INSERT INTO job_outcomes VALUES('report','succeeded','revenue','r-dd14a1daf020ad5265b78c36b4e6fb89',1798698967269);
CREATE TABLE alerts (
    subject  TEXT NOT NULL,
    problem  TEXT NOT NULL,
    job      TEXT NOT NULL,
    occasion INTEGER NOT NULL,
    since    INTEGER NOT NULL,
    event    INTEGER,
    PRIMARY KEY (subject, problem, job, occasion)
);
INSERT INTO alerts VALUES('returns','held','',0,1798698235704,160);
INSERT INTO alerts VALUES('customers','check-failed','',0,1798698237302,35);
INSERT INTO alerts VALUES('orders','job-failed','train',0,1798698351240,72);
INSERT INTO alerts VALUES('tables/SHOP.GOLD.REFUNDS','not-visible','',1798698349728,1798698349728,90);
INSERT INTO alerts VALUES('scopes/SHOP.FINANCE','unreachable','',1798698349671,1798698349671,102);
INSERT INTO alerts VALUES('tables/SHOP.GOLD.STOCK','stale','',1798698526462,1798698526462,108);
INSERT INTO alerts VALUES('tables/SHOP.GOLD.REVENUE','suspended','',1798699019807,1798699019807,138);
INSERT INTO alerts VALUES('revenue','late','',1798699080000,1798699110000,145);
INSERT INTO alerts VALUES('revenue','late','report',1798699080000,1798699120000,152);
INSERT INTO alerts VALUES('orders','job-stuck','archive',0,1798698235704,158);
CREATE TABLE alert_groups (
    subscriber TEXT NOT NULL,
    group_key  TEXT NOT NULL,
    root       TEXT NOT NULL,
    since      INTEGER NOT NULL,
    headline   TEXT NOT NULL,
    messages   INTEGER NOT NULL,
    PRIMARY KEY (subscriber, group_key)
);
INSERT INTO alert_groups VALUES('chat','landed-a-4fa89e4cc914b9e0112c35ba0f372fa7','',1798698239328,'customers has failed a check',1);
INSERT INTO alert_groups VALUES('oncall','landed-a-4fa89e4cc914b9e0112c35ba0f372fa7','',1798698239328,'customers has failed a check',1);
INSERT INTO alert_groups VALUES('chat','landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae','',1798698354482,'Job train of orders has failed',1);
INSERT INTO alert_groups VALUES('oncall','landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae','',1798698354482,'Job train of orders has failed',1);
INSERT INTO alert_groups VALUES('chat','landed-h-6326787c9c26831d4386e34ddbb33e05','',1798698474831,'SHOP.GOLD.REFUNDS is not visible',1);
INSERT INTO alert_groups VALUES('oncall','landed-h-6326787c9c26831d4386e34ddbb33e05','',1798698474831,'SHOP.GOLD.REFUNDS is not visible',1);
INSERT INTO alert_groups VALUES('chat','landed-h-de5ba0960d8d484e3eb97d227bd1eb11','',1798698525523,'Snowflake is unreachable',1);
INSERT INTO alert_groups VALUES('oncall','landed-h-de5ba0960d8d484e3eb97d227bd1eb11','',1798698525523,'Snowflake is unreachable',1);
INSERT INTO alert_groups VALUES('chat','landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c','',1798698530014,'SHOP.GOLD.STOCK is stale',1);
INSERT INTO alert_groups VALUES('oncall','landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c','',1798698530014,'SHOP.GOLD.STOCK is stale',1);
INSERT INTO alert_groups VALUES('chat','landed-h-2e17fdc368b2c48f43b98ebd12c069cc','SHOP.BRONZE.PAYMENTS',1798699020147,'SHOP.GOLD.REVENUE is suspended, because SHOP.BRONZE.PAYMENTS is suspended',3);
INSERT INTO alert_groups VALUES('oncall','landed-h-2e17fdc368b2c48f43b98ebd12c069cc','SHOP.BRONZE.PAYMENTS',1798699020147,'SHOP.GOLD.REVENUE is suspended, because SHOP.BRONZE.PAYMENTS is suspended',3);
INSERT INTO alert_groups VALUES('chat','landed-a-2241c23db56992d8c003efffaad74cde','',1798699139927,'Job archive of orders is stuck',1);
INSERT INTO alert_groups VALUES('chat','landed-a-84d7c88769d196e9e0db7c1f2b96b53b','',1798699139927,'returns is held',1);
INSERT INTO alert_groups VALUES('oncall','landed-a-2241c23db56992d8c003efffaad74cde','',1798699139927,'Job archive of orders is stuck',1);
INSERT INTO alert_groups VALUES('oncall','landed-a-84d7c88769d196e9e0db7c1f2b96b53b','',1798699139927,'returns is held',1);
CREATE TABLE grouped_alerts (
    subscriber TEXT NOT NULL,
    event      INTEGER NOT NULL,
    group_key  TEXT NOT NULL,
    PRIMARY KEY (subscriber, event)
);
INSERT INTO grouped_alerts VALUES('chat',35,'landed-a-4fa89e4cc914b9e0112c35ba0f372fa7');
INSERT INTO grouped_alerts VALUES('oncall',35,'landed-a-4fa89e4cc914b9e0112c35ba0f372fa7');
INSERT INTO grouped_alerts VALUES('chat',72,'landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae');
INSERT INTO grouped_alerts VALUES('oncall',72,'landed-a-d9aabc8247cb7e1bccbb9a939e5fbcae');
INSERT INTO grouped_alerts VALUES('chat',90,'landed-h-6326787c9c26831d4386e34ddbb33e05');
INSERT INTO grouped_alerts VALUES('oncall',90,'landed-h-6326787c9c26831d4386e34ddbb33e05');
INSERT INTO grouped_alerts VALUES('chat',102,'landed-h-de5ba0960d8d484e3eb97d227bd1eb11');
INSERT INTO grouped_alerts VALUES('oncall',102,'landed-h-de5ba0960d8d484e3eb97d227bd1eb11');
INSERT INTO grouped_alerts VALUES('chat',108,'landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c');
INSERT INTO grouped_alerts VALUES('oncall',108,'landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c');
INSERT INTO grouped_alerts VALUES('chat',138,'landed-h-2e17fdc368b2c48f43b98ebd12c069cc');
INSERT INTO grouped_alerts VALUES('oncall',138,'landed-h-2e17fdc368b2c48f43b98ebd12c069cc');
INSERT INTO grouped_alerts VALUES('chat',145,'landed-h-2e17fdc368b2c48f43b98ebd12c069cc');
INSERT INTO grouped_alerts VALUES('oncall',145,'landed-h-2e17fdc368b2c48f43b98ebd12c069cc');
INSERT INTO grouped_alerts VALUES('chat',152,'landed-h-2e17fdc368b2c48f43b98ebd12c069cc');
INSERT INTO grouped_alerts VALUES('oncall',152,'landed-h-2e17fdc368b2c48f43b98ebd12c069cc');
INSERT INTO grouped_alerts VALUES('chat',158,'landed-a-2241c23db56992d8c003efffaad74cde');
INSERT INTO grouped_alerts VALUES('chat',160,'landed-a-84d7c88769d196e9e0db7c1f2b96b53b');
INSERT INTO grouped_alerts VALUES('oncall',158,'landed-a-2241c23db56992d8c003efffaad74cde');
INSERT INTO grouped_alerts VALUES('oncall',160,'landed-a-84d7c88769d196e9e0db7c1f2b96b53b');
CREATE TABLE root_causes (
    table_name     TEXT PRIMARY KEY,
    data_timestamp INTEGER NOT NULL,
    root           TEXT NOT NULL,
    state          TEXT NOT NULL,
    since          INTEGER,
    message        TEXT,
    query_id       TEXT,
    path           TEXT NOT NULL
);
INSERT INTO root_causes VALUES('SHOP.GOLD.REVENUE',1798699000000,'SHOP.BRONZE.PAYMENTS','suspended',1798699008000,'Numeric value ''a.b@example.com'' is not recognized','00000000-0000-0000-0000-0000000001e5','["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]');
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
CREATE INDEX timeline_actions ON timeline (about, position) WHERE actor IS NOT NULL;
CREATE INDEX fire_requests_open ON fire_requests (id) WHERE progress IN ('pending', 'checking');
CREATE UNIQUE INDEX runs_by_event_id ON runs (event_id, job);
CREATE INDEX runs_by_job ON runs (job, position);
CREATE INDEX runs_by_trigger ON runs (trigger_name, position);
CREATE INDEX runs_by_subject ON runs (subject, job, sequence);
CREATE INDEX runs_by_state ON runs (state, job, position) WHERE state NOT IN ('succeeded', 'superseded');
CREATE INDEX runs_due ON runs (job, due_at, position) WHERE due_at IS NOT NULL;
CREATE INDEX runs_waiting ON runs (job, subject, sequence, queued_at) WHERE state = 'waiting';
CREATE INDEX runs_active ON runs (job, subject) WHERE state IN ('starting', 'running');
CREATE INDEX awaited_runs_by_event ON awaited_runs (event);
CREATE INDEX events_by_cutoff ON events (subject, cutoff) WHERE cutoff IS NOT NULL;
CREATE INDEX missed_deadlines_open ON missed_deadlines (subject, job, tick) WHERE ended_at IS NULL;
CREATE INDEX missed_deadlines_untold ON missed_deadlines (subject, job, tick) WHERE NOT told;
CREATE INDEX alerts_by_event ON alerts (event);
COMMIT;
