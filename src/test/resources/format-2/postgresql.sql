-- A store of format 2, as release 0.2.0 (commit d0934e9) left it, dumped with pg_dump --inserts. Do not edit it: see remake.
CREATE TABLE public.alert_groups (
    subscriber text NOT NULL COLLATE pg_catalog."C",
    group_key text NOT NULL COLLATE pg_catalog."C",
    root text NOT NULL,
    since bigint NOT NULL,
    headline text NOT NULL,
    messages bigint NOT NULL
);
CREATE TABLE public.alerts (
    subject text NOT NULL COLLATE pg_catalog."C",
    problem text NOT NULL COLLATE pg_catalog."C",
    job text NOT NULL COLLATE pg_catalog."C",
    occasion bigint NOT NULL,
    since bigint NOT NULL,
    event bigint
);
CREATE TABLE public.awaited_runs (
    job text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    event bigint NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    rerun boolean NOT NULL,
    manual boolean NOT NULL,
    since bigint NOT NULL,
    counted_as_met text NOT NULL
);
CREATE TABLE public.baselines (
    trigger_name text NOT NULL COLLATE pg_catalog."C",
    per_table boolean NOT NULL,
    taken_at bigint DEFAULT 0 NOT NULL,
    patterns text DEFAULT '[]'::text NOT NULL,
    excluded text DEFAULT '[]'::text NOT NULL
);
CREATE TABLE public.check_rounds (
    subject text NOT NULL,
    phase text NOT NULL,
    origin text NOT NULL,
    definition text NOT NULL,
    versions text NOT NULL,
    started_at bigint NOT NULL,
    as_of bigint,
    ended_at bigint,
    results text NOT NULL,
    errors integer NOT NULL,
    cause text
);
CREATE TABLE public.cursors (
    subject text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    last_event_at bigint,
    marks text NOT NULL,
    ticks_through bigint
);
CREATE TABLE public.cutoffs (
    trigger_name text NOT NULL COLLATE pg_catalog."C",
    definition text NOT NULL,
    since bigint NOT NULL
);
CREATE TABLE public.daemon_state (
    id integer NOT NULL,
    account text,
    last_position bigint NOT NULL,
    history_round_at bigint,
    format integer DEFAULT 2 NOT NULL,
    events_removed_through bigint DEFAULT 0 NOT NULL,
    cause_read_at bigint,
    cause_read_succeeded boolean DEFAULT false NOT NULL,
    cause_read_failure text,
    CONSTRAINT daemon_id_check CHECK ((id = 1))
);
CREATE TABLE public.deliveries (
    "position" bigint NOT NULL,
    event bigint NOT NULL,
    subscriber text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    by_hand boolean NOT NULL,
    queued_at bigint NOT NULL,
    due_at bigint,
    not_before bigint DEFAULT 0 NOT NULL,
    trying_since bigint,
    attempts integer DEFAULT 0 NOT NULL,
    recent_attempts text DEFAULT '[]'::text NOT NULL
);
CREATE TABLE public.events (
    "position" bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    subject text NOT NULL COLLATE pg_catalog."C",
    trigger_name text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    made_at bigint NOT NULL,
    body text NOT NULL,
    cutoff bigint,
    narrowed boolean DEFAULT false NOT NULL
);
CREATE TABLE public.faults (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    message text NOT NULL
);
CREATE TABLE public.fire_requests (
    id bigint NOT NULL,
    subject text NOT NULL,
    forced integer NOT NULL,
    actor text NOT NULL,
    asked_at bigint NOT NULL,
    progress text NOT NULL,
    event_id text,
    hold text
);
CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE public.grouped_alerts (
    subscriber text NOT NULL COLLATE pg_catalog."C",
    event bigint NOT NULL,
    group_key text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.incidents (
    subject text NOT NULL COLLATE pg_catalog."C",
    problem text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    detail text NOT NULL
);
CREATE TABLE public.job_failures (
    job text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    rerun boolean NOT NULL,
    since bigint NOT NULL
);
CREATE TABLE public.job_outcomes (
    job text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    subject text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    ended_at bigint NOT NULL
);
CREATE TABLE public.judged_ticks (
    subject text NOT NULL COLLATE pg_catalog."C",
    job text NOT NULL COLLATE pg_catalog."C",
    through bigint NOT NULL
);
CREATE TABLE public.lease (
    id integer NOT NULL,
    term bigint NOT NULL,
    leader text,
    ends_at bigint NOT NULL,
    renewed_at bigint,
    CONSTRAINT lease_id_check CHECK ((id = 1))
);
CREATE TABLE public.missed_deadlines (
    subject text NOT NULL COLLATE pg_catalog."C",
    job text NOT NULL COLLATE pg_catalog."C",
    tick bigint NOT NULL,
    due_at bigint NOT NULL,
    ended_at bigint,
    told boolean NOT NULL
);
CREATE TABLE public.pauses (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    actor text NOT NULL,
    reason text,
    ends_at bigint
);
CREATE TABLE public.root_causes (
    table_name text NOT NULL COLLATE pg_catalog."C",
    data_timestamp bigint NOT NULL,
    root text NOT NULL,
    state text NOT NULL,
    since bigint,
    message text,
    query_id text,
    path text NOT NULL
);
CREATE TABLE public.runs (
    "position" bigint NOT NULL,
    job text NOT NULL COLLATE pg_catalog."C",
    event bigint NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    trigger_name text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    rerun boolean NOT NULL,
    manual boolean NOT NULL,
    origin text NOT NULL,
    state text NOT NULL,
    queued_at bigint NOT NULL,
    due_at bigint,
    not_before bigint NOT NULL,
    ended_at bigint,
    failures_in_a_row integer NOT NULL,
    note text NOT NULL,
    attempts text NOT NULL
);
CREATE TABLE public.scopes (
    name text NOT NULL COLLATE pg_catalog."C",
    read_at bigint NOT NULL,
    tables integer NOT NULL,
    cadence text NOT NULL,
    learned text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.sightings (
    table_name text NOT NULL COLLATE pg_catalog."C",
    signal text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL,
    presence text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL,
    since bigint NOT NULL,
    row_count bigint,
    target_lag bigint,
    suspended boolean NOT NULL,
    nearest text,
    recent text NOT NULL
);
CREATE TABLE public.subjects (
    name text NOT NULL COLLATE pg_catalog."C",
    trigger_name text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    blockers text NOT NULL,
    detail text DEFAULT ''::text NOT NULL,
    interrupted_state text,
    interrupted_since bigint
);
CREATE TABLE public.timeline (
    "position" bigint NOT NULL,
    about text NOT NULL COLLATE pg_catalog."C",
    happened_at bigint NOT NULL,
    what text NOT NULL,
    detail text NOT NULL,
    actor text
);
INSERT INTO public.alert_groups VALUES ('chat', 'landed-a-25f9581d5ce2a79a634b3e5a809791f2', '', 1798698239341, 'customers has failed a check', 1);
INSERT INTO public.alert_groups VALUES ('oncall', 'landed-a-25f9581d5ce2a79a634b3e5a809791f2', '', 1798698239341, 'customers has failed a check', 1);
INSERT INTO public.alert_groups VALUES ('chat', 'landed-a-dd5f68793c0d5fc1302459e1b9e36cca', '', 1798698354712, 'Job train of orders has failed', 1);
INSERT INTO public.alert_groups VALUES ('oncall', 'landed-a-dd5f68793c0d5fc1302459e1b9e36cca', '', 1798698354712, 'Job train of orders has failed', 1);
INSERT INTO public.alert_groups VALUES ('chat', 'landed-h-774cab5fd683cb69b1a82c10cb66f769', '', 1798698470041, 'SHOP.GOLD.REFUNDS is not visible', 1);
INSERT INTO public.alert_groups VALUES ('oncall', 'landed-h-774cab5fd683cb69b1a82c10cb66f769', '', 1798698470041, 'SHOP.GOLD.REFUNDS is not visible', 1);
INSERT INTO public.alert_groups VALUES ('chat', 'landed-h-97be150ca7aab81bd29a2b3099c958fe', '', 1798698479303, 'Snowflake is unreachable', 1);
INSERT INTO public.alert_groups VALUES ('oncall', 'landed-h-97be150ca7aab81bd29a2b3099c958fe', '', 1798698479303, 'Snowflake is unreachable', 1);
INSERT INTO public.alert_groups VALUES ('chat', 'landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c', '', 1798698530289, 'SHOP.GOLD.STOCK is stale', 1);
INSERT INTO public.alert_groups VALUES ('oncall', 'landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c', '', 1798698530289, 'SHOP.GOLD.STOCK is stale', 1);
INSERT INTO public.alert_groups VALUES ('chat', 'landed-h-75ac4da2317b5430b63d687d53c56063', 'SHOP.BRONZE.PAYMENTS', 1798699020503, 'SHOP.GOLD.REVENUE is suspended, because SHOP.BRONZE.PAYMENTS is suspended', 3);
INSERT INTO public.alert_groups VALUES ('oncall', 'landed-h-75ac4da2317b5430b63d687d53c56063', 'SHOP.BRONZE.PAYMENTS', 1798699020503, 'SHOP.GOLD.REVENUE is suspended, because SHOP.BRONZE.PAYMENTS is suspended', 3);
INSERT INTO public.alert_groups VALUES ('chat', 'landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f', '', 1798699140204, 'Job archive of orders is stuck', 1);
INSERT INTO public.alert_groups VALUES ('chat', 'landed-a-e8a26b0e0cdab40af94c292161a6e6a3', '', 1798699140204, 'returns is held', 1);
INSERT INTO public.alert_groups VALUES ('oncall', 'landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f', '', 1798699140204, 'Job archive of orders is stuck', 1);
INSERT INTO public.alert_groups VALUES ('oncall', 'landed-a-e8a26b0e0cdab40af94c292161a6e6a3', '', 1798699140204, 'returns is held', 1);
INSERT INTO public.alerts VALUES ('customers', 'check-failed', '', 0, 1798698237301, 35);
INSERT INTO public.alerts VALUES ('orders', 'job-failed', 'train', 0, 1798698350983, 72);
INSERT INTO public.alerts VALUES ('tables/SHOP.GOLD.REFUNDS', 'not-visible', '', 1798698349942, 1798698349942, 90);
INSERT INTO public.alerts VALUES ('scopes/SHOP.FINANCE', 'unreachable', '', 1798698350043, 1798698350043, 96);
INSERT INTO public.alerts VALUES ('tables/SHOP.GOLD.STOCK', 'stale', '', 1798698526462, 1798698526462, 108);
INSERT INTO public.alerts VALUES ('tables/SHOP.GOLD.REVENUE', 'suspended', '', 1798699020043, 1798699020043, 138);
INSERT INTO public.alerts VALUES ('revenue', 'late', '', 1798699080000, 1798699110000, 145);
INSERT INTO public.alerts VALUES ('revenue', 'late', 'report', 1798699080000, 1798699120000, 152);
INSERT INTO public.alerts VALUES ('orders', 'job-stuck', 'archive', 0, 1798698235700, 158);
INSERT INTO public.alerts VALUES ('returns', 'held', '', 0, 1798698235700, 160);
INSERT INTO public.awaited_runs VALUES ('publish', 'orders', 2, 52, 'r-626337ef17d02bbdeca370fba469b078', false, false, 1798698319911, '[]');
INSERT INTO public.awaited_runs VALUES ('publish', 'orders', 3, 60, 'r-38901b6e53ef92f43353bdd4a90ff9e4', false, false, 1798698349942, '[]');
INSERT INTO public.check_rounds VALUES ('customers', 'failed', 'rule', '778def8ecc8edbf60d408c5f9f60fc28', '{"SHOP.GOLD.CUSTOMERS":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":2,"bytes":128,"highest":"1798698226462000000"}}', 1798698235700, 1798698236066, 1798698237280, '[{"name":"not-null-id","outcome":"failed","failures":1,"cause":null}]', 0, NULL);
INSERT INTO public.cursors VALUES ('stock', 1, 1798698235700, '{"SHOP.GOLD.STOCK":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":1,"bytes":64,"highest":"1798698226462000000"}}', NULL);
INSERT INTO public.cursors VALUES ('products', 1, 1798698235700, '{"SHOP.GOLD.PRODUCTS":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":1,"bytes":64,"highest":"1798698226462000000"}}', NULL);
INSERT INTO public.cursors VALUES ('refunds', 1, 1798698235700, '{"SHOP.GOLD.REFUNDS":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":1,"bytes":64,"highest":"1798698226462000000"}}', NULL);
INSERT INTO public.cursors VALUES ('ledger', 1, 1798698236085, '{"SHOP.FINANCE.LEDGER":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z","rows":1,"bytes":64,"highest":"1798698226462000000"}}', NULL);
INSERT INTO public.cursors VALUES ('runs/export/orders', 1, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('runs/publish/orders', 1, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('triggers/customers', 1, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('orders', 3, 1798698349942, '{"SHOP.GOLD.ORDERS":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:25:46.462Z","rows":3,"bytes":192,"highest":"1798698226462000000"}}', NULL);
INSERT INTO public.cursors VALUES ('runs/train/orders', 1, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('tables/SHOP.GOLD.REFUNDS', 1, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('scopes/SHOP.FINANCE', 1, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('tables/SHOP.GOLD.STOCK', 1, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('runs/report/revenue', 7, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('revenue', 8, 1798698960013, '{"SHOP.GOLD.REVENUE":{"version":"2026-12-31T06:23:46.462Z/2026-12-31T06:36:00Z","rows":3035,"bytes":194240,"highest":"1798698226462000000","evidence":{"checked_through":"2026-12-31T06:36:00Z","newest_row":"2026-12-31T06:36:00Z","empty_rounds":0,"wrote":true,"doubt":null}}}', 1798698960000);
INSERT INTO public.cursors VALUES ('tables/SHOP.GOLD.REVENUE', 1, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('triggers/revenue', 4, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('triggers/orders', 2, NULL, '{}', NULL);
INSERT INTO public.cursors VALUES ('triggers/returns', 1, NULL, '{}', NULL);
INSERT INTO public.cutoffs VALUES ('revenue', '*/2 * * * * UTC', 1798698234248);
INSERT INTO public.daemon_state VALUES (1, 'acme', 169, NULL, 2, 0, 1798699020219, true, NULL);
INSERT INTO public.deliveries VALUES (109, 108, 'console', 'tables/SHOP.GOLD.STOCK', 'delivered', false, 1798698530238, NULL, 0, NULL, 1, '[{"at":1798698530257,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (111, 110, 'chat', 'groups/chat/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c', 'delivered', false, 1798698530289, NULL, 0, NULL, 1, '[{"at":1798698530384,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (113, 112, 'oncall', 'groups/oncall/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c', 'delivered', false, 1798698530289, NULL, 0, NULL, 1, '[{"at":1798698530404,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (115, 114, 'console', 'revenue', 'delivered', false, 1798698604979, NULL, 0, NULL, 1, '[{"at":1798698604999,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (2, 1, 'console', 'orders', 'delivered', false, 1798698235700, NULL, 0, NULL, 1, '[{"at":1798698236110,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (6, 5, 'console', 'products', 'delivered', false, 1798698235700, NULL, 0, NULL, 1, '[{"at":1798698236119,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (8, 7, 'console', 'stock', 'delivered', false, 1798698235700, NULL, 0, NULL, 1, '[{"at":1798698236121,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (10, 9, 'console', 'refunds', 'delivered', false, 1798698235700, NULL, 0, NULL, 1, '[{"at":1798698236121,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (12, 11, 'console', 'revenue', 'delivered', false, 1798698235700, NULL, 0, NULL, 1, '[{"at":1798698236121,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (3, 1, 'resting', 'orders', 'delivered', false, 1798698235700, NULL, 0, NULL, 1, '[{"at":1798698236142,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (26, 25, 'console', 'ledger', 'delivered', false, 1798698236085, NULL, 0, NULL, 1, '[{"at":1798698236578,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (133, 132, 'console', 'revenue', 'delivered', false, 1798698960013, NULL, 0, NULL, 1, '[{"at":1798698960031,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (146, 145, 'console', 'triggers/revenue', 'delivered', false, 1798699110104, NULL, 0, NULL, 1, '[{"at":1798699110165,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (36, 35, 'console', 'triggers/customers', 'delivered', false, 1798698239248, NULL, 0, NULL, 1, '[{"at":1798698239356,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (38, 37, 'chat', 'groups/chat/landed-a-25f9581d5ce2a79a634b3e5a809791f2', 'delivered', false, 1798698239341, NULL, 0, NULL, 1, '[{"at":1798698239462,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (40, 39, 'oncall', 'groups/oncall/landed-a-25f9581d5ce2a79a634b3e5a809791f2', 'delivered', false, 1798698239341, NULL, 0, NULL, 1, '[{"at":1798698239478,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (49, 48, 'chat', 'groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4', 'delivered', false, 1798698284641, NULL, 0, NULL, 1, '[{"at":1798698284890,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (51, 50, 'oncall', 'groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4', 'delivered', false, 1798698284641, NULL, 0, NULL, 1, '[{"at":1798698284926,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (42, 41, 'console', 'revenue', 'delivered', false, 1798698244693, NULL, 0, NULL, 1, '[{"at":1798698244727,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (79, 78, 'console', 'triggers/revenue', 'delivered', false, 1798698354712, NULL, 0, NULL, 1, '[{"at":1798698354865,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (47, 46, 'console', 'triggers/revenue', 'delivered', false, 1798698284347, NULL, 0, NULL, 1, '[{"at":1798698284668,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (54, 52, 'resting', 'orders', 'pending', false, 1798698319911, 1798698319911, 0, NULL, 0, '[]');
INSERT INTO public.deliveries VALUES (53, 52, 'console', 'orders', 'delivered', false, 1798698319911, NULL, 0, NULL, 1, '[{"at":1798698319954,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (4, 1, 'down', 'orders', 'parked', false, 1798698235700, NULL, 1798698291615, 1798698236929, 8, '[{"at":1798698236929,"succeeded":false,"detail":"HTTP 503"},{"at":1798698237910,"succeeded":false,"detail":"HTTP 503"},{"at":1798698239547,"succeeded":false,"detail":"HTTP 503"},{"at":1798698243013,"succeeded":false,"detail":"HTTP 503"},{"at":1798698249557,"succeeded":false,"detail":"HTTP 503"},{"at":1798698262572,"succeeded":false,"detail":"HTTP 503"},{"at":1798698291615,"succeeded":false,"detail":"HTTP 503"},{"at":1798698340434,"succeeded":false,"detail":"HTTP 503"}]');
INSERT INTO public.deliveries VALUES (62, 60, 'resting', 'orders', 'pending', false, 1798698349942, NULL, 0, NULL, 0, '[]');
INSERT INTO public.deliveries VALUES (61, 60, 'console', 'orders', 'delivered', false, 1798698349942, NULL, 0, NULL, 1, '[{"at":1798698350027,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (55, 52, 'down', 'orders', 'parked', false, 1798698319911, NULL, 1798698346589, 1798698340468, 5, '[{"at":1798698340468,"succeeded":false,"detail":"HTTP 503"},{"at":1798698341389,"succeeded":false,"detail":"HTTP 503"},{"at":1798698343122,"succeeded":false,"detail":"HTTP 503"},{"at":1798698346589,"succeeded":false,"detail":"HTTP 503"},{"at":1798698353794,"succeeded":false,"detail":"HTTP 503"}]');
INSERT INTO public.deliveries VALUES (73, 72, 'console', 'triggers/orders', 'delivered', false, 1798698354650, NULL, 0, NULL, 1, '[{"at":1798698354726,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (75, 74, 'chat', 'groups/chat/landed-a-dd5f68793c0d5fc1302459e1b9e36cca', 'delivered', false, 1798698354712, NULL, 0, NULL, 1, '[{"at":1798698354818,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (77, 76, 'oncall', 'groups/oncall/landed-a-dd5f68793c0d5fc1302459e1b9e36cca', 'delivered', false, 1798698354712, NULL, 0, NULL, 1, '[{"at":1798698354848,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (83, 82, 'oncall', 'groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4', 'delivered', false, 1798698354839, NULL, 0, NULL, 1, '[{"at":1798698355369,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (81, 80, 'chat', 'groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4', 'delivered', false, 1798698354839, NULL, 0, NULL, 1, '[{"at":1798698355832,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (85, 84, 'console', 'revenue', 'delivered', false, 1798698364966, NULL, 0, NULL, 1, '[{"at":1798698365083,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (91, 90, 'console', 'tables/SHOP.GOLD.REFUNDS', 'delivered', false, 1798698469967, NULL, 0, NULL, 1, '[{"at":1798698470028,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (93, 92, 'chat', 'groups/chat/landed-h-774cab5fd683cb69b1a82c10cb66f769', 'delivered', false, 1798698470041, NULL, 0, NULL, 1, '[{"at":1798698470120,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (95, 94, 'oncall', 'groups/oncall/landed-h-774cab5fd683cb69b1a82c10cb66f769', 'delivered', false, 1798698470041, NULL, 0, NULL, 1, '[{"at":1798698470129,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (97, 96, 'console', 'scopes/SHOP.FINANCE', 'delivered', false, 1798698479232, NULL, 0, NULL, 1, '[{"at":1798698479268,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (99, 98, 'chat', 'groups/chat/landed-h-97be150ca7aab81bd29a2b3099c958fe', 'delivered', false, 1798698479303, NULL, 0, NULL, 1, '[{"at":1798698479349,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (101, 100, 'oncall', 'groups/oncall/landed-h-97be150ca7aab81bd29a2b3099c958fe', 'delivered', false, 1798698479303, NULL, 0, NULL, 1, '[{"at":1798698479362,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (103, 102, 'console', 'revenue', 'delivered', false, 1798698484956, NULL, 0, NULL, 1, '[{"at":1798698484988,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (141, 140, 'chat', 'groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063', 'delivered', false, 1798699020503, NULL, 0, NULL, 1, '[{"at":1798699020620,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (127, 126, 'console', 'revenue', 'delivered', false, 1798698840015, NULL, 0, NULL, 1, '[{"at":1798698840057,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (121, 120, 'console', 'revenue', 'delivered', false, 1798698724988, NULL, 0, NULL, 1, '[{"at":1798698725008,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (143, 142, 'oncall', 'groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063', 'delivered', false, 1798699020503, NULL, 0, NULL, 1, '[{"at":1798699020648,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (139, 138, 'console', 'tables/SHOP.GOLD.REVENUE', 'delivered', false, 1798699020423, NULL, 0, NULL, 1, '[{"at":1798699020463,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (148, 147, 'chat', 'groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063', 'delivered', false, 1798699110163, NULL, 0, NULL, 1, '[{"at":1798699110200,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (150, 149, 'oncall', 'groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063', 'delivered', false, 1798699110163, NULL, 0, NULL, 1, '[{"at":1798699110218,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (63, 60, 'down', 'orders', 'pending', false, 1798698349942, 1798699161677, 1798699112601, 1798698353828, 20, '[{"at":1798698621078,"succeeded":false,"detail":"HTTP 503"},{"at":1798698671705,"succeeded":false,"detail":"HTTP 503"},{"at":1798698721479,"succeeded":false,"detail":"HTTP 503"},{"at":1798698780012,"succeeded":false,"detail":"HTTP 503"},{"at":1798698833709,"succeeded":false,"detail":"HTTP 503"},{"at":1798698890573,"succeeded":false,"detail":"HTTP 503"},{"at":1798698947037,"succeeded":false,"detail":"HTTP 503"},{"at":1798698998534,"succeeded":false,"detail":"HTTP 503"},{"at":1798699053082,"succeeded":false,"detail":"HTTP 503"},{"at":1798699112601,"succeeded":false,"detail":"HTTP 503"}]');
INSERT INTO public.deliveries VALUES (153, 152, 'console', 'triggers/revenue', 'delivered', false, 1798699120164, NULL, 0, NULL, 1, '[{"at":1798699120185,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (155, 154, 'chat', 'groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063', 'delivered', false, 1798699120181, NULL, 0, NULL, 1, '[{"at":1798699120226,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (157, 156, 'oncall', 'groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063', 'delivered', false, 1798699120181, NULL, 0, NULL, 1, '[{"at":1798699120238,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (159, 158, 'console', 'triggers/orders', 'delivered', false, 1798699140182, NULL, 0, NULL, 1, '[{"at":1798699140211,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (161, 160, 'console', 'triggers/returns', 'delivered', false, 1798699140182, NULL, 0, NULL, 1, '[{"at":1798699140211,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (163, 162, 'chat', 'groups/chat/landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f', 'delivered', false, 1798699140204, NULL, 0, NULL, 1, '[{"at":1798699140240,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.deliveries VALUES (167, 166, 'oncall', 'groups/oncall/landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f', 'delivered', false, 1798699140204, NULL, 0, NULL, 1, '[{"at":1798699140249,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (169, 168, 'oncall', 'groups/oncall/landed-a-e8a26b0e0cdab40af94c292161a6e6a3', 'delivered', false, 1798699140204, NULL, 0, NULL, 1, '[{"at":1798699140760,"succeeded":true,"detail":"HTTP 202"}]');
INSERT INTO public.deliveries VALUES (165, 164, 'chat', 'groups/chat/landed-a-e8a26b0e0cdab40af94c292161a6e6a3', 'delivered', false, 1798699140204, NULL, 0, NULL, 1, '[{"at":1798699141247,"succeeded":true,"detail":"HTTP 200"}]');
INSERT INTO public.events VALUES (1, 'r-78b49c551dd06fe88878de217fd132b0', 'refresh.landed.v1', 'orders', 'orders', 1, 1798698235700, '{"specversion":"1.0","id":"r-78b49c551dd06fe88878de217fd132b0","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-31T06:23:55.700Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-78b49c551dd06fe88878de217fd132b0","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}', NULL, false);
INSERT INTO public.events VALUES (5, 'r-aec95a29fd444aa0588af0e4da3f974e', 'refresh.landed.v1', 'products', 'products', 1, 1798698235700, '{"specversion":"1.0","id":"r-aec95a29fd444aa0588af0e4da3f974e","source":"landed://acme/products","type":"refresh.landed.v1","subject":"products","time":"2026-12-31T06:23:55.700Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"products","run_key":"r-aec95a29fd444aa0588af0e4da3f974e","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.PRODUCTS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}', NULL, false);
INSERT INTO public.events VALUES (7, 'r-0fa641926b29207c592f0176ad7c5849', 'refresh.landed.v1', 'stock', 'stock', 1, 1798698235700, '{"specversion":"1.0","id":"r-0fa641926b29207c592f0176ad7c5849","source":"landed://acme/stock","type":"refresh.landed.v1","subject":"stock","time":"2026-12-31T06:23:55.700Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"stock","run_key":"r-0fa641926b29207c592f0176ad7c5849","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.STOCK","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}', NULL, false);
INSERT INTO public.events VALUES (9, 'r-e9c77a010f176a17ef52d000241733c9', 'refresh.landed.v1', 'refunds', 'refunds', 1, 1798698235700, '{"specversion":"1.0","id":"r-e9c77a010f176a17ef52d000241733c9","source":"landed://acme/refunds","type":"refresh.landed.v1","subject":"refunds","time":"2026-12-31T06:23:55.700Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"refunds","run_key":"r-e9c77a010f176a17ef52d000241733c9","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.REFUNDS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}', NULL, false);
INSERT INTO public.events VALUES (11, 'r-b0268a657b5909a7f233d3e5fc922d9b', 'refresh.landed.v1', 'revenue', 'revenue', 1, 1798698235700, '{"specversion":"1.0","id":"r-b0268a657b5909a7f233d3e5fc922d9b","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:23:55.700Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-b0268a657b5909a7f233d3e5fc922d9b","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:50.000Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":95}],"cutoff":"2026-12-31T06:22:00.000Z"}}', 1798698120000, false);
INSERT INTO public.events VALUES (25, 'r-b52588c3e70ccbac91604badc9050b43', 'refresh.landed.v1', 'ledger', 'ledger', 1, 1798698236085, '{"specversion":"1.0","id":"r-b52588c3e70ccbac91604badc9050b43","source":"landed://acme/ledger","type":"refresh.landed.v1","subject":"ledger","time":"2026-12-31T06:23:56.085Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"ledger","run_key":"r-b52588c3e70ccbac91604badc9050b43","reason":"first-run","labels":{},"tables":[{"name":"SHOP.FINANCE.LEDGER","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}', NULL, false);
INSERT INTO public.events VALUES (29, 'j-dcea131d65137010fa89b4e0a9e45802', 'run.succeeded.v1', 'runs/export/orders', 'runs/', 1, 1798698237469, '{"specversion":"1.0","id":"j-dcea131d65137010fa89b4e0a9e45802","source":"landed://acme/runs%2Fexport%2Forders","type":"run.succeeded.v1","subject":"runs/export/orders","time":"2026-12-31T06:23:57.469Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"job":"export","trigger":"orders","subject":"orders","event":"r-78b49c551dd06fe88878de217fd132b0","state":"succeeded","attempt":1,"key":"r-78b49c551dd06fe88878de217fd132b0-d46aee-1","url":null,"message":null,"started_at":"2026-12-31T06:23:57.338Z","ended_at":"2026-12-31T06:23:57.469Z"}}', NULL, false);
INSERT INTO public.events VALUES (31, 'j-9fd4d90cb394fb0669f0d4c4375cc638', 'run.succeeded.v1', 'runs/publish/orders', 'runs/', 1, 1798698237697, '{"specversion":"1.0","id":"j-9fd4d90cb394fb0669f0d4c4375cc638","source":"landed://acme/runs%2Fpublish%2Forders","type":"run.succeeded.v1","subject":"runs/publish/orders","time":"2026-12-31T06:23:57.697Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"job":"publish","trigger":"orders","subject":"orders","event":"r-78b49c551dd06fe88878de217fd132b0","state":"succeeded","attempt":1,"key":"r-78b49c551dd06fe88878de217fd132b0-a5d47a-1","url":null,"message":null,"started_at":"2026-12-31T06:23:57.629Z","ended_at":"2026-12-31T06:23:57.697Z"}}', NULL, false);
INSERT INTO public.events VALUES (35, 'a-25f9581d5ce2a79a634b3e5a809791f2', 'trigger.unhealthy.v1', 'triggers/customers', 'triggers/', 1, 1798698239248, '{"specversion":"1.0","id":"a-25f9581d5ce2a79a634b3e5a809791f2","source":"landed://acme/triggers%2Fcustomers","type":"trigger.unhealthy.v1","subject":"triggers/customers","time":"2026-12-31T06:23:59.248Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"customers","subject":"customers","problem":"check-failed","job":null,"cutoff":null,"since":"2026-12-31T06:23:57.301Z","labels":{},"holds_up":[],"detail":"Check not-null-id counted 1 failure, so customers is held.","next_step":"List the bad rows with the check''s SQL, and fix their source. The checks run again after the next refresh, but not before 2026-12-31T06:33:57Z. To run them now, or to skip them with --force: landed fire customers"}}', NULL, false);
INSERT INTO public.events VALUES (37, 'a-de9296a97f9daff3d944545f2611ecf3', 'group.unhealthy.v1', 'groups/chat/landed-a-25f9581d5ce2a79a634b3e5a809791f2', 'groups/', 1, 1798698239341, '{"specversion":"1.0","id":"a-de9296a97f9daff3d944545f2611ecf3","source":"landed://acme/groups%2Fchat%2Flanded-a-25f9581d5ce2a79a634b3e5a809791f2","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-25f9581d5ce2a79a634b3e5a809791f2","time":"2026-12-31T06:23:59.341Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-25f9581d5ce2a79a634b3e5a809791f2","since":"2026-12-31T06:23:59.341084029Z","headline":"customers has failed a check","details":["Check not-null-id counted 1 failure, so customers is held."],"more":0,"holds_up":[],"next_step":"List the bad rows with the check''s SQL, and fix their source. The checks run again after the next refresh, but not before 2026-12-31T06:33:57Z. To run them now, or to skip them with --force: landed fire customers"}}', NULL, false);
INSERT INTO public.events VALUES (39, 'a-5d7e2336092b7eba519bebae165e496f', 'group.unhealthy.v1', 'groups/oncall/landed-a-25f9581d5ce2a79a634b3e5a809791f2', 'groups/', 1, 1798698239341, '{"specversion":"1.0","id":"a-5d7e2336092b7eba519bebae165e496f","source":"landed://acme/groups%2Foncall%2Flanded-a-25f9581d5ce2a79a634b3e5a809791f2","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-25f9581d5ce2a79a634b3e5a809791f2","time":"2026-12-31T06:23:59.341Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-25f9581d5ce2a79a634b3e5a809791f2","since":"2026-12-31T06:23:59.341084029Z","headline":"customers has failed a check","details":["Check not-null-id counted 1 failure, so customers is held."],"more":0,"holds_up":[],"next_step":"List the bad rows with the check''s SQL, and fix their source. The checks run again after the next refresh, but not before 2026-12-31T06:33:57Z. To run them now, or to skip them with --force: landed fire customers"}}', NULL, false);
INSERT INTO public.events VALUES (41, 'r-b81667a214ca049db22cbebf2ee20829', 'refresh.landed.v1', 'revenue', 'revenue', 2, 1798698244693, '{"specversion":"1.0","id":"r-b81667a214ca049db22cbebf2ee20829","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:24:04.693Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-b81667a214ca049db22cbebf2ee20829","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:24:00.000Z","previous_data_timestamp":"2026-12-31T06:23:50.000Z","advanced":true,"replaced":false,"changed":true,"rows":145}],"cutoff":"2026-12-31T06:24:00.000Z"}}', 1798698240000, false);
INSERT INTO public.events VALUES (46, 'a-fd8d1770711185db963c06a28c48c3c4', 'trigger.unhealthy.v1', 'triggers/revenue', 'triggers/', 1, 1798698284347, '{"specversion":"1.0","id":"a-fd8d1770711185db963c06a28c48c3c4","source":"landed://acme/triggers%2Frevenue","type":"trigger.unhealthy.v1","subject":"triggers/revenue","time":"2026-12-31T06:24:44.347Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"revenue","subject":"revenue","problem":"late","job":"report","cutoff":"2026-12-31T06:24:00.000Z","since":"2026-12-31T06:24:40.000Z","labels":{},"holds_up":[],"detail":"Job report is late for revenue: the cutoff of Thu 2026-12-31 06:24 UTC had no succeeded run by Thu 2026-12-31 06:24:40 UTC (4s ago). The run of report is waiting to start.","next_step":"To see what it waits for: landed why revenue"}}', NULL, false);
INSERT INTO public.events VALUES (48, 'a-4cb97c2400190781a9c0e16e57e01aad', 'group.unhealthy.v1', 'groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4', 'groups/', 1, 1798698284641, '{"specversion":"1.0","id":"a-4cb97c2400190781a9c0e16e57e01aad","source":"landed://acme/groups%2Fchat%2Flanded-a-fd8d1770711185db963c06a28c48c3c4","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4","time":"2026-12-31T06:24:44.641Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-fd8d1770711185db963c06a28c48c3c4","since":"2026-12-31T06:24:44.64176412Z","headline":"Job report of revenue is late","details":["Job report is late for revenue: the cutoff of Thu 2026-12-31 06:24 UTC had no succeeded run by Thu 2026-12-31 06:24:40 UTC (4s ago). The run of report is waiting to start."],"more":0,"holds_up":[],"next_step":"To see what it waits for: landed why revenue"}}', NULL, false);
INSERT INTO public.events VALUES (50, 'a-462cd38e694ddc4995633ad8785a9d83', 'group.unhealthy.v1', 'groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4', 'groups/', 1, 1798698284641, '{"specversion":"1.0","id":"a-462cd38e694ddc4995633ad8785a9d83","source":"landed://acme/groups%2Foncall%2Flanded-a-fd8d1770711185db963c06a28c48c3c4","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4","time":"2026-12-31T06:24:44.641Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-fd8d1770711185db963c06a28c48c3c4","since":"2026-12-31T06:24:44.64176412Z","headline":"Job report of revenue is late","details":["Job report is late for revenue: the cutoff of Thu 2026-12-31 06:24 UTC had no succeeded run by Thu 2026-12-31 06:24:40 UTC (4s ago). The run of report is waiting to start."],"more":0,"holds_up":[],"next_step":"To see what it waits for: landed why revenue"}}', NULL, false);
INSERT INTO public.events VALUES (52, 'r-626337ef17d02bbdeca370fba469b078', 'refresh.landed.v1', 'orders', 'orders', 2, 1798698319911, '{"specversion":"1.0","id":"r-626337ef17d02bbdeca370fba469b078","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-31T06:25:19.911Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-626337ef17d02bbdeca370fba469b078","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:25:16.462Z","previous_data_timestamp":"2026-12-31T06:23:46.462Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}', NULL, false);
INSERT INTO public.events VALUES (60, 'r-38901b6e53ef92f43353bdd4a90ff9e4', 'refresh.landed.v1', 'orders', 'orders', 3, 1798698349942, '{"specversion":"1.0","id":"r-38901b6e53ef92f43353bdd4a90ff9e4","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-31T06:25:49.942Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-38901b6e53ef92f43353bdd4a90ff9e4","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:25:46.462Z","previous_data_timestamp":"2026-12-31T06:25:16.462Z","advanced":true,"replaced":false,"changed":true,"rows":3}]}}', NULL, false);
INSERT INTO public.events VALUES (70, 'j-f5e24763bf16c21fce75a888195d33b3', 'run.failed.v1', 'runs/train/orders', 'runs/', 1, 1798698350983, '{"specversion":"1.0","id":"j-f5e24763bf16c21fce75a888195d33b3","source":"landed://acme/runs%2Ftrain%2Forders","type":"run.failed.v1","subject":"runs/train/orders","time":"2026-12-31T06:25:50.983Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"job":"train","trigger":"orders","subject":"orders","event":"r-38901b6e53ef92f43353bdd4a90ff9e4","state":"failed","attempt":1,"key":"r-38901b6e53ef92f43353bdd4a90ff9e4-116f54-1","url":null,"message":"out of memory","started_at":"2026-12-31T06:25:50.706Z","ended_at":"2026-12-31T06:25:50.983Z"}}', NULL, false);
INSERT INTO public.events VALUES (71, 'j-b52c4bfa119136aa9d22a207a79b8138', 'run.succeeded.v1', 'runs/report/revenue', 'runs/', 1, 1798698351681, '{"specversion":"1.0","id":"j-b52c4bfa119136aa9d22a207a79b8138","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:25:51.681Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-b81667a214ca049db22cbebf2ee20829","state":"succeeded","attempt":1,"key":"r-b81667a214ca049db22cbebf2ee20829-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:25:51.482Z","ended_at":"2026-12-31T06:25:51.681Z"}}', NULL, false);
INSERT INTO public.events VALUES (72, 'a-dd5f68793c0d5fc1302459e1b9e36cca', 'trigger.unhealthy.v1', 'triggers/orders', 'triggers/', 1, 1798698354650, '{"specversion":"1.0","id":"a-dd5f68793c0d5fc1302459e1b9e36cca","source":"landed://acme/triggers%2Forders","type":"trigger.unhealthy.v1","subject":"triggers/orders","time":"2026-12-31T06:25:54.650Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"orders","subject":"orders","problem":"job-failed","job":"train","cutoff":null,"since":"2026-12-31T06:25:50.983Z","labels":{},"holds_up":[],"detail":"Job train failed for orders 3s ago. Its last message: out of memory.","next_step":"Fix the cause, then: landed retry train --event r-38901b6e53ef92f43353bdd4a90ff9e4"}}', NULL, false);
INSERT INTO public.events VALUES (74, 'a-8b4b27bba769dbca5eafcffff25d0049', 'group.unhealthy.v1', 'groups/chat/landed-a-dd5f68793c0d5fc1302459e1b9e36cca', 'groups/', 1, 1798698354712, '{"specversion":"1.0","id":"a-8b4b27bba769dbca5eafcffff25d0049","source":"landed://acme/groups%2Fchat%2Flanded-a-dd5f68793c0d5fc1302459e1b9e36cca","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-dd5f68793c0d5fc1302459e1b9e36cca","time":"2026-12-31T06:25:54.712Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-dd5f68793c0d5fc1302459e1b9e36cca","since":"2026-12-31T06:25:54.712898352Z","headline":"Job train of orders has failed","details":["Job train failed for orders 3s ago. Its last message: out of memory."],"more":0,"holds_up":[],"next_step":"Fix the cause, then: landed retry train --event r-38901b6e53ef92f43353bdd4a90ff9e4"}}', NULL, false);
INSERT INTO public.events VALUES (76, 'a-8a09ff617a508bd11ef937273dab6f1d', 'group.unhealthy.v1', 'groups/oncall/landed-a-dd5f68793c0d5fc1302459e1b9e36cca', 'groups/', 1, 1798698354712, '{"specversion":"1.0","id":"a-8a09ff617a508bd11ef937273dab6f1d","source":"landed://acme/groups%2Foncall%2Flanded-a-dd5f68793c0d5fc1302459e1b9e36cca","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-dd5f68793c0d5fc1302459e1b9e36cca","time":"2026-12-31T06:25:54.712Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-dd5f68793c0d5fc1302459e1b9e36cca","since":"2026-12-31T06:25:54.712898352Z","headline":"Job train of orders has failed","details":["Job train failed for orders 3s ago. Its last message: out of memory."],"more":0,"holds_up":[],"next_step":"Fix the cause, then: landed retry train --event r-38901b6e53ef92f43353bdd4a90ff9e4"}}', NULL, false);
INSERT INTO public.events VALUES (78, 'a-b93b1bf9942992b292c24034120daf6a', 'trigger.recovered.v1', 'triggers/revenue', 'triggers/', 2, 1798698354712, '{"specversion":"1.0","id":"a-b93b1bf9942992b292c24034120daf6a","source":"landed://acme/triggers%2Frevenue","type":"trigger.recovered.v1","subject":"triggers/revenue","time":"2026-12-31T06:25:54.712Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"revenue","subject":"revenue","problem":"late","job":"report","cutoff":"2026-12-31T06:24:00.000Z","since":"2026-12-31T06:24:40.000Z","labels":{},"holds_up":[],"detail":"This alert has closed: Job report of revenue is late.","next_step":null}}', NULL, false);
INSERT INTO public.events VALUES (80, 'a-66bf915348c800f3a3a79c86ea915655', 'group.recovered.v1', 'groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4', 'groups/', 2, 1798698354839, '{"specversion":"1.0","id":"a-66bf915348c800f3a3a79c86ea915655","source":"landed://acme/groups%2Fchat%2Flanded-a-fd8d1770711185db963c06a28c48c3c4","type":"group.recovered.v1","subject":"groups/chat/landed-a-fd8d1770711185db963c06a28c48c3c4","time":"2026-12-31T06:25:54.839Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-fd8d1770711185db963c06a28c48c3c4","since":"2026-12-31T06:24:44.641Z","headline":"Recovered after 1m 10s: Job report of revenue is late","details":[],"more":0,"holds_up":[],"next_step":null}}', NULL, false);
INSERT INTO public.events VALUES (82, 'a-e7ea7f3ea3b5cd070566db10d50cd336', 'group.recovered.v1', 'groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4', 'groups/', 2, 1798698354839, '{"specversion":"1.0","id":"a-e7ea7f3ea3b5cd070566db10d50cd336","source":"landed://acme/groups%2Foncall%2Flanded-a-fd8d1770711185db963c06a28c48c3c4","type":"group.recovered.v1","subject":"groups/oncall/landed-a-fd8d1770711185db963c06a28c48c3c4","time":"2026-12-31T06:25:54.839Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-fd8d1770711185db963c06a28c48c3c4","since":"2026-12-31T06:24:44.641Z","headline":"Recovered after 1m 10s: Job report of revenue is late","details":[],"more":0,"holds_up":[],"next_step":null}}', NULL, false);
INSERT INTO public.events VALUES (84, 'r-53f38c99fc5419ec140b36e8004b6520', 'refresh.landed.v1', 'revenue', 'revenue', 3, 1798698364966, '{"specversion":"1.0","id":"r-53f38c99fc5419ec140b36e8004b6520","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:26:04.966Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-53f38c99fc5419ec140b36e8004b6520","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:26:00.000Z","previous_data_timestamp":"2026-12-31T06:24:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":648}],"cutoff":"2026-12-31T06:26:00.000Z"}}', 1798698360000, false);
INSERT INTO public.events VALUES (88, 'j-61e948b4aed725e8ea63baf3d16c4db0', 'run.succeeded.v1', 'runs/report/revenue', 'runs/', 2, 1798698366860, '{"specversion":"1.0","id":"j-61e948b4aed725e8ea63baf3d16c4db0","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:26:06.860Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-53f38c99fc5419ec140b36e8004b6520","state":"succeeded","attempt":1,"key":"r-53f38c99fc5419ec140b36e8004b6520-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:26:06.690Z","ended_at":"2026-12-31T06:26:06.860Z"}}', NULL, false);
INSERT INTO public.events VALUES (90, 'h-774cab5fd683cb69b1a82c10cb66f769', 'table.unhealthy.v1', 'tables/SHOP.GOLD.REFUNDS', 'tables', 1, 1798698469967, '{"specversion":"1.0","id":"h-774cab5fd683cb69b1a82c10cb66f769","source":"landed://acme/tables%2FSHOP.GOLD.REFUNDS","type":"table.unhealthy.v1","subject":"tables/SHOP.GOLD.REFUNDS","time":"2026-12-31T06:27:49.967Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"table":"SHOP.GOLD.REFUNDS","problem":"not-visible","since":"2026-12-31T06:25:49.942Z","data_timestamp":null,"triggers":["refunds"],"detail":"It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it."}}', NULL, false);
INSERT INTO public.events VALUES (92, 'a-571ceb471ee1002b13b9897adc4d0d19', 'group.unhealthy.v1', 'groups/chat/landed-h-774cab5fd683cb69b1a82c10cb66f769', 'groups/', 1, 1798698470041, '{"specversion":"1.0","id":"a-571ceb471ee1002b13b9897adc4d0d19","source":"landed://acme/groups%2Fchat%2Flanded-h-774cab5fd683cb69b1a82c10cb66f769","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-774cab5fd683cb69b1a82c10cb66f769","time":"2026-12-31T06:27:50.041Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-774cab5fd683cb69b1a82c10cb66f769","since":"2026-12-31T06:27:50.041780366Z","headline":"SHOP.GOLD.REFUNDS is not visible","details":["SHOP.GOLD.REFUNDS: It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it."],"more":0,"holds_up":["refunds"],"next_step":"Run landed doctor beside the daemon to test its login and grants."}}', NULL, false);
INSERT INTO public.events VALUES (94, 'a-aed462f12552a6e2f4d1d609efe2a94e', 'group.unhealthy.v1', 'groups/oncall/landed-h-774cab5fd683cb69b1a82c10cb66f769', 'groups/', 1, 1798698470041, '{"specversion":"1.0","id":"a-aed462f12552a6e2f4d1d609efe2a94e","source":"landed://acme/groups%2Foncall%2Flanded-h-774cab5fd683cb69b1a82c10cb66f769","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-774cab5fd683cb69b1a82c10cb66f769","time":"2026-12-31T06:27:50.041Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-774cab5fd683cb69b1a82c10cb66f769","since":"2026-12-31T06:27:50.041780366Z","headline":"SHOP.GOLD.REFUNDS is not visible","details":["SHOP.GOLD.REFUNDS: It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it."],"more":0,"holds_up":["refunds"],"next_step":"Run landed doctor beside the daemon to test its login and grants."}}', NULL, false);
INSERT INTO public.events VALUES (96, 'h-97be150ca7aab81bd29a2b3099c958fe', 'table.unhealthy.v1', 'scopes/SHOP.FINANCE', 'scopes', 1, 1798698479232, '{"specversion":"1.0","id":"h-97be150ca7aab81bd29a2b3099c958fe","source":"landed://acme/scopes%2FSHOP.FINANCE","type":"table.unhealthy.v1","subject":"scopes/SHOP.FINANCE","time":"2026-12-31T06:27:59.232Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"table":null,"problem":"unreachable","since":"2026-12-31T06:25:50.043Z","data_timestamp":null,"triggers":["ledger"],"detail":"Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant."}}', NULL, false);
INSERT INTO public.events VALUES (98, 'a-2e5be1fd350dc2c069ee3e0f06b47297', 'group.unhealthy.v1', 'groups/chat/landed-h-97be150ca7aab81bd29a2b3099c958fe', 'groups/', 1, 1798698479303, '{"specversion":"1.0","id":"a-2e5be1fd350dc2c069ee3e0f06b47297","source":"landed://acme/groups%2Fchat%2Flanded-h-97be150ca7aab81bd29a2b3099c958fe","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-97be150ca7aab81bd29a2b3099c958fe","time":"2026-12-31T06:27:59.303Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-97be150ca7aab81bd29a2b3099c958fe","since":"2026-12-31T06:27:59.303058397Z","headline":"Snowflake is unreachable","details":["scopes/SHOP.FINANCE: Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant."],"more":0,"holds_up":["ledger"],"next_step":"Run landed doctor beside the daemon to test its login and grants."}}', NULL, false);
INSERT INTO public.events VALUES (100, 'a-78b85b5796ec8990ea7bab6513147280', 'group.unhealthy.v1', 'groups/oncall/landed-h-97be150ca7aab81bd29a2b3099c958fe', 'groups/', 1, 1798698479303, '{"specversion":"1.0","id":"a-78b85b5796ec8990ea7bab6513147280","source":"landed://acme/groups%2Foncall%2Flanded-h-97be150ca7aab81bd29a2b3099c958fe","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-97be150ca7aab81bd29a2b3099c958fe","time":"2026-12-31T06:27:59.303Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-97be150ca7aab81bd29a2b3099c958fe","since":"2026-12-31T06:27:59.303058397Z","headline":"Snowflake is unreachable","details":["scopes/SHOP.FINANCE: Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant."],"more":0,"holds_up":["ledger"],"next_step":"Run landed doctor beside the daemon to test its login and grants."}}', NULL, false);
INSERT INTO public.events VALUES (102, 'r-1680a8904b5f490cd02ddc5d9f5c34c2', 'refresh.landed.v1', 'revenue', 'revenue', 4, 1798698484956, '{"specversion":"1.0","id":"r-1680a8904b5f490cd02ddc5d9f5c34c2","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:28:04.956Z","sequence":"00000000000000000004","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-1680a8904b5f490cd02ddc5d9f5c34c2","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:28:00.000Z","previous_data_timestamp":"2026-12-31T06:26:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":1130}],"cutoff":"2026-12-31T06:28:00.000Z"}}', 1798698480000, false);
INSERT INTO public.events VALUES (106, 'j-feb0dab6b039778487f2c3463474880e', 'run.succeeded.v1', 'runs/report/revenue', 'runs/', 3, 1798698486126, '{"specversion":"1.0","id":"j-feb0dab6b039778487f2c3463474880e","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:28:06.126Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-1680a8904b5f490cd02ddc5d9f5c34c2","state":"succeeded","attempt":1,"key":"r-1680a8904b5f490cd02ddc5d9f5c34c2-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:28:06.056Z","ended_at":"2026-12-31T06:28:06.126Z"}}', NULL, false);
INSERT INTO public.events VALUES (108, 'h-b4e8b79abe9b703a4dc95ec9bad8f01c', 'table.unhealthy.v1', 'tables/SHOP.GOLD.STOCK', 'tables', 1, 1798698530238, '{"specversion":"1.0","id":"h-b4e8b79abe9b703a4dc95ec9bad8f01c","source":"landed://acme/tables%2FSHOP.GOLD.STOCK","type":"table.unhealthy.v1","subject":"tables/SHOP.GOLD.STOCK","time":"2026-12-31T06:28:50.238Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"table":"SHOP.GOLD.STOCK","problem":"stale","since":"2026-12-31T06:28:46.462Z","data_timestamp":"2026-12-31T06:23:46.462Z","triggers":["stock"],"detail":"Its data is more than 5m old."}}', NULL, false);
INSERT INTO public.events VALUES (110, 'a-fe1fa52ebdcf7e526eb9e758fd38ee82', 'group.unhealthy.v1', 'groups/chat/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c', 'groups/', 1, 1798698530289, '{"specversion":"1.0","id":"a-fe1fa52ebdcf7e526eb9e758fd38ee82","source":"landed://acme/groups%2Fchat%2Flanded-h-b4e8b79abe9b703a4dc95ec9bad8f01c","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c","time":"2026-12-31T06:28:50.289Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c","since":"2026-12-31T06:28:50.289662952Z","headline":"SHOP.GOLD.STOCK is stale","details":["SHOP.GOLD.STOCK: Its data is more than 5m old."],"more":0,"holds_up":["stock"],"next_step":"Look at the refresh history of SHOP.GOLD.STOCK in Snowflake."}}', NULL, false);
INSERT INTO public.events VALUES (112, 'a-c3a0335779a4c320f8ca827c8449f8ed', 'group.unhealthy.v1', 'groups/oncall/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c', 'groups/', 1, 1798698530289, '{"specversion":"1.0","id":"a-c3a0335779a4c320f8ca827c8449f8ed","source":"landed://acme/groups%2Foncall%2Flanded-h-b4e8b79abe9b703a4dc95ec9bad8f01c","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c","time":"2026-12-31T06:28:50.289Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c","since":"2026-12-31T06:28:50.289662952Z","headline":"SHOP.GOLD.STOCK is stale","details":["SHOP.GOLD.STOCK: Its data is more than 5m old."],"more":0,"holds_up":["stock"],"next_step":"Look at the refresh history of SHOP.GOLD.STOCK in Snowflake."}}', NULL, false);
INSERT INTO public.events VALUES (114, 'r-ff1f04e388badb8beded921cccc4c01b', 'refresh.landed.v1', 'revenue', 'revenue', 5, 1798698604979, '{"specversion":"1.0","id":"r-ff1f04e388badb8beded921cccc4c01b","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:30:04.979Z","sequence":"00000000000000000005","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-ff1f04e388badb8beded921cccc4c01b","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:30:00.000Z","previous_data_timestamp":"2026-12-31T06:28:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":1533}],"cutoff":"2026-12-31T06:30:00.000Z"}}', 1798698600000, false);
INSERT INTO public.events VALUES (132, 'r-dd14a1daf020ad5265b78c36b4e6fb89', 'refresh.landed.v1', 'revenue', 'revenue', 8, 1798698960013, '{"specversion":"1.0","id":"r-dd14a1daf020ad5265b78c36b4e6fb89","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:36:00.013Z","sequence":"00000000000000000008","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-dd14a1daf020ad5265b78c36b4e6fb89","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:36:00.000Z","previous_data_timestamp":"2026-12-31T06:34:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":3035}],"cutoff":"2026-12-31T06:36:00.000Z"}}', 1798698960000, false);
INSERT INTO public.events VALUES (145, 'a-b020e984052939e620f802183e4da52c', 'trigger.unhealthy.v1', 'triggers/revenue', 'triggers/', 3, 1798699110104, '{"specversion":"1.0","id":"a-b020e984052939e620f802183e4da52c","source":"landed://acme/triggers%2Frevenue","type":"trigger.unhealthy.v1","subject":"triggers/revenue","time":"2026-12-31T06:38:30.104Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"trigger":"revenue","subject":"revenue","problem":"late","job":null,"cutoff":"2026-12-31T06:38:00.000Z","since":"2026-12-31T06:38:30.000Z","labels":{},"holds_up":["report"],"detail":"revenue is late: the cutoff of Thu 2026-12-31 06:38 UTC had no event by Thu 2026-12-31 06:38:30 UTC (just now). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (30s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC.","next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (147, 'a-111a2d9b7ed708d6bfecdf656e1b5c66', 'group.unhealthy.v1', 'groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063', 'groups/', 2, 1798699110163, '{"specversion":"1.0","id":"a-111a2d9b7ed708d6bfecdf656e1b5c66","source":"landed://acme/groups%2Fchat%2Flanded-h-75ac4da2317b5430b63d687d53c56063","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063","time":"2026-12-31T06:38:30.163Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-75ac4da2317b5430b63d687d53c56063","since":"2026-12-31T06:37:00.503Z","headline":"revenue is late, because SHOP.BRONZE.PAYMENTS is suspended","details":["revenue is late: the cutoff of Thu 2026-12-31 06:38 UTC had no event by Thu 2026-12-31 06:38:30 UTC (just now). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (30s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC."],"more":0,"holds_up":["report"],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (149, 'a-780e80a76c4ef8bc2ae4d666c0b1cc95', 'group.unhealthy.v1', 'groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063', 'groups/', 2, 1798699110163, '{"specversion":"1.0","id":"a-780e80a76c4ef8bc2ae4d666c0b1cc95","source":"landed://acme/groups%2Foncall%2Flanded-h-75ac4da2317b5430b63d687d53c56063","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063","time":"2026-12-31T06:38:30.163Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-75ac4da2317b5430b63d687d53c56063","since":"2026-12-31T06:37:00.503Z","headline":"revenue is late, because SHOP.BRONZE.PAYMENTS is suspended","details":["revenue is late: the cutoff of Thu 2026-12-31 06:38 UTC had no event by Thu 2026-12-31 06:38:30 UTC (just now). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (30s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC."],"more":0,"holds_up":["report"],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (152, 'a-96eb13b79f661e8e9ad72e0a9b36e7b5', 'trigger.unhealthy.v1', 'triggers/revenue', 'triggers/', 4, 1798699120164, '{"specversion":"1.0","id":"a-96eb13b79f661e8e9ad72e0a9b36e7b5","source":"landed://acme/triggers%2Frevenue","type":"trigger.unhealthy.v1","subject":"triggers/revenue","time":"2026-12-31T06:38:40.164Z","sequence":"00000000000000000004","datacontenttype":"application/json","data":{"trigger":"revenue","subject":"revenue","problem":"late","job":"report","cutoff":"2026-12-31T06:38:00.000Z","since":"2026-12-31T06:38:40.000Z","labels":{},"holds_up":[],"detail":"Job report is late for revenue: the cutoff of Thu 2026-12-31 06:38 UTC had no succeeded run by Thu 2026-12-31 06:38:40 UTC (just now). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (40s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC.","next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (168, 'a-5dca5406762e4d6b1336aef0c8157c8e', 'group.unhealthy.v1', 'groups/oncall/landed-a-e8a26b0e0cdab40af94c292161a6e6a3', 'groups/', 1, 1798699140204, '{"specversion":"1.0","id":"a-5dca5406762e4d6b1336aef0c8157c8e","source":"landed://acme/groups%2Foncall%2Flanded-a-e8a26b0e0cdab40af94c292161a6e6a3","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-e8a26b0e0cdab40af94c292161a6e6a3","time":"2026-12-31T06:39:00.204Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-e8a26b0e0cdab40af94c292161a6e6a3","since":"2026-12-31T06:39:00.204521712Z","headline":"returns is held","details":["SHOP.GOLD.RETURNS has never refreshed, so returns is held. A table that is new, or was just replaced, has no data until its first refresh lands."],"more":0,"holds_up":[],"next_step":"Wait for that refresh, or start it in Snowflake: ALTER DYNAMIC TABLE SHOP.GOLD.RETURNS REFRESH"}}', NULL, false);
INSERT INTO public.events VALUES (118, 'j-68d18c1cc8010e5b37cc76fba485d16b', 'run.succeeded.v1', 'runs/report/revenue', 'runs/', 4, 1798698605476, '{"specversion":"1.0","id":"j-68d18c1cc8010e5b37cc76fba485d16b","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:30:05.476Z","sequence":"00000000000000000004","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-ff1f04e388badb8beded921cccc4c01b","state":"succeeded","attempt":1,"key":"r-ff1f04e388badb8beded921cccc4c01b-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:30:05.417Z","ended_at":"2026-12-31T06:30:05.476Z"}}', NULL, false);
INSERT INTO public.events VALUES (124, 'j-d0b4e212371fcf4673725abe827d7fa5', 'run.succeeded.v1', 'runs/report/revenue', 'runs/', 5, 1798698727010, '{"specversion":"1.0","id":"j-d0b4e212371fcf4673725abe827d7fa5","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:32:07.010Z","sequence":"00000000000000000005","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-b7d42c1bac536c4c9705bc00377b388f","state":"succeeded","attempt":1,"key":"r-b7d42c1bac536c4c9705bc00377b388f-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:32:06.952Z","ended_at":"2026-12-31T06:32:07.010Z"}}', NULL, false);
INSERT INTO public.events VALUES (130, 'j-95d8eeb6f0feb7969cc8734ba5271a0f', 'run.succeeded.v1', 'runs/report/revenue', 'runs/', 6, 1798698841335, '{"specversion":"1.0","id":"j-95d8eeb6f0feb7969cc8734ba5271a0f","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:34:01.335Z","sequence":"00000000000000000006","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-2b826a587c527a5bf707a7ccbc9bc6b1","state":"succeeded","attempt":1,"key":"r-2b826a587c527a5bf707a7ccbc9bc6b1-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:34:00.979Z","ended_at":"2026-12-31T06:34:01.335Z"}}', NULL, false);
INSERT INTO public.events VALUES (136, 'j-1829ce29c0e1ef7b9bd53579c68b635e', 'run.succeeded.v1', 'runs/report/revenue', 'runs/', 7, 1798698960350, '{"specversion":"1.0","id":"j-1829ce29c0e1ef7b9bd53579c68b635e","source":"landed://acme/runs%2Freport%2Frevenue","type":"run.succeeded.v1","subject":"runs/report/revenue","time":"2026-12-31T06:36:00.350Z","sequence":"00000000000000000007","datacontenttype":"application/json","data":{"job":"report","trigger":"revenue","subject":"revenue","event":"r-dd14a1daf020ad5265b78c36b4e6fb89","state":"succeeded","attempt":1,"key":"r-dd14a1daf020ad5265b78c36b4e6fb89-845e91-1","url":null,"message":null,"started_at":"2026-12-31T06:36:00.255Z","ended_at":"2026-12-31T06:36:00.350Z"}}', NULL, false);
INSERT INTO public.events VALUES (120, 'r-b7d42c1bac536c4c9705bc00377b388f', 'refresh.landed.v1', 'revenue', 'revenue', 6, 1798698724988, '{"specversion":"1.0","id":"r-b7d42c1bac536c4c9705bc00377b388f","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:32:04.988Z","sequence":"00000000000000000006","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-b7d42c1bac536c4c9705bc00377b388f","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:32:00.000Z","previous_data_timestamp":"2026-12-31T06:30:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":1917}],"cutoff":"2026-12-31T06:32:00.000Z"}}', 1798698720000, false);
INSERT INTO public.events VALUES (126, 'r-2b826a587c527a5bf707a7ccbc9bc6b1', 'refresh.landed.v1', 'revenue', 'revenue', 7, 1798698840015, '{"specversion":"1.0","id":"r-2b826a587c527a5bf707a7ccbc9bc6b1","source":"landed://acme/revenue","type":"refresh.landed.v1","subject":"revenue","time":"2026-12-31T06:34:00.015Z","sequence":"00000000000000000007","datacontenttype":"application/json","data":{"trigger":"revenue","run_key":"r-2b826a587c527a5bf707a7ccbc9bc6b1","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.REVENUE","created_on":"2026-12-31T06:23:46.462Z","data_timestamp":"2026-12-31T06:34:00.000Z","previous_data_timestamp":"2026-12-31T06:32:00.000Z","advanced":true,"replaced":false,"changed":true,"rows":2567}],"cutoff":"2026-12-31T06:34:00.000Z"}}', 1798698840000, false);
INSERT INTO public.events VALUES (138, 'h-75ac4da2317b5430b63d687d53c56063', 'table.unhealthy.v1', 'tables/SHOP.GOLD.REVENUE', 'tables', 1, 1798699020423, '{"specversion":"1.0","id":"h-75ac4da2317b5430b63d687d53c56063","source":"landed://acme/tables%2FSHOP.GOLD.REVENUE","type":"table.unhealthy.v1","subject":"tables/SHOP.GOLD.REVENUE","time":"2026-12-31T06:37:00.423Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"table":"SHOP.GOLD.REVENUE","problem":"suspended","since":"2026-12-31T06:37:00.043571618Z","data_timestamp":"2026-12-31T06:36:40.000Z","triggers":["revenue"],"detail":"It is suspended (UPSTREAM_SUSPENDED_DUE_TO_ERRORS). A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one.","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (140, 'a-61c0996820d3f3532fbbd70764bfa657', 'group.unhealthy.v1', 'groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063', 'groups/', 1, 1798699020503, '{"specversion":"1.0","id":"a-61c0996820d3f3532fbbd70764bfa657","source":"landed://acme/groups%2Fchat%2Flanded-h-75ac4da2317b5430b63d687d53c56063","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063","time":"2026-12-31T06:37:00.503Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-75ac4da2317b5430b63d687d53c56063","since":"2026-12-31T06:37:00.503750278Z","headline":"SHOP.GOLD.REVENUE is suspended, because SHOP.BRONZE.PAYMENTS is suspended","details":["SHOP.GOLD.REVENUE: It is suspended (UPSTREAM_SUSPENDED_DUE_TO_ERRORS). A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one."],"more":0,"holds_up":["revenue","report"],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (142, 'a-d82f07bda993ec63c43b6d92aec1cd33', 'group.unhealthy.v1', 'groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063', 'groups/', 1, 1798699020503, '{"specversion":"1.0","id":"a-d82f07bda993ec63c43b6d92aec1cd33","source":"landed://acme/groups%2Foncall%2Flanded-h-75ac4da2317b5430b63d687d53c56063","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063","time":"2026-12-31T06:37:00.503Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-75ac4da2317b5430b63d687d53c56063","since":"2026-12-31T06:37:00.503750278Z","headline":"SHOP.GOLD.REVENUE is suspended, because SHOP.BRONZE.PAYMENTS is suspended","details":["SHOP.GOLD.REVENUE: It is suspended (UPSTREAM_SUSPENDED_DUE_TO_ERRORS). A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one."],"more":0,"holds_up":["revenue","report"],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (154, 'a-8eeb53521ad4a26610528902c111a761', 'group.unhealthy.v1', 'groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063', 'groups/', 3, 1798699120181, '{"specversion":"1.0","id":"a-8eeb53521ad4a26610528902c111a761","source":"landed://acme/groups%2Fchat%2Flanded-h-75ac4da2317b5430b63d687d53c56063","type":"group.unhealthy.v1","subject":"groups/chat/landed-h-75ac4da2317b5430b63d687d53c56063","time":"2026-12-31T06:38:40.181Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-h-75ac4da2317b5430b63d687d53c56063","since":"2026-12-31T06:37:00.503Z","headline":"Job report of revenue is late, because SHOP.BRONZE.PAYMENTS is suspended","details":["Job report is late for revenue: the cutoff of Thu 2026-12-31 06:38 UTC had no succeeded run by Thu 2026-12-31 06:38:40 UTC (just now). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (40s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC."],"more":0,"holds_up":[],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (156, 'a-d2ad28089116a6b9cf2923b5854524ad', 'group.unhealthy.v1', 'groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063', 'groups/', 3, 1798699120181, '{"specversion":"1.0","id":"a-d2ad28089116a6b9cf2923b5854524ad","source":"landed://acme/groups%2Foncall%2Flanded-h-75ac4da2317b5430b63d687d53c56063","type":"group.unhealthy.v1","subject":"groups/oncall/landed-h-75ac4da2317b5430b63d687d53c56063","time":"2026-12-31T06:38:40.181Z","sequence":"00000000000000000003","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-h-75ac4da2317b5430b63d687d53c56063","since":"2026-12-31T06:37:00.503Z","headline":"Job report of revenue is late, because SHOP.BRONZE.PAYMENTS is suspended","details":["Job report is late for revenue: the cutoff of Thu 2026-12-31 06:38 UTC had no succeeded run by Thu 2026-12-31 06:38:40 UTC (just now). revenue fires once its data has reached the cutoff of Thu 2026-12-31 06:38 UTC (40s ago). SHOP.GOLD.REVENUE has data as of Thu 2026-12-31 06:36:40 UTC."],"more":0,"holds_up":[],"next_step":"Fix the error of SHOP.BRONZE.PAYMENTS, then resume it, and the tables below it follow: ALTER DYNAMIC TABLE SHOP.BRONZE.PAYMENTS RESUME","cause":{"table":"SHOP.BRONZE.PAYMENTS","state":"suspended","since":"2026-12-31T06:36:48.000Z","message":"Numeric value ''a.b@example.com'' is not recognized","query_id":"00000000-0000-0000-0000-0000000001e5","path":["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]}}}', NULL, false);
INSERT INTO public.events VALUES (158, 'a-ec6d4c3920c39bf393aa94d7e5d90a5f', 'trigger.unhealthy.v1', 'triggers/orders', 'triggers/', 2, 1798699140182, '{"specversion":"1.0","id":"a-ec6d4c3920c39bf393aa94d7e5d90a5f","source":"landed://acme/triggers%2Forders","type":"trigger.unhealthy.v1","subject":"triggers/orders","time":"2026-12-31T06:39:00.182Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"orders","subject":"orders","problem":"job-stuck","job":"archive","cutoff":null,"since":"2026-12-31T06:23:55.700Z","labels":{},"holds_up":[],"detail":"No worker has claimed the run of archive for orders, which was ready 15m 4s ago.","next_step":"Start a worker, with a token whose role is worker if tokens are in use: landed-exec --job archive -- COMMAND"}}', NULL, false);
INSERT INTO public.events VALUES (160, 'a-e8a26b0e0cdab40af94c292161a6e6a3', 'trigger.unhealthy.v1', 'triggers/returns', 'triggers/', 1, 1798699140182, '{"specversion":"1.0","id":"a-e8a26b0e0cdab40af94c292161a6e6a3","source":"landed://acme/triggers%2Freturns","type":"trigger.unhealthy.v1","subject":"triggers/returns","time":"2026-12-31T06:39:00.182Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"returns","subject":"returns","problem":"held","job":null,"cutoff":null,"since":"2026-12-31T06:23:55.700Z","labels":{},"holds_up":[],"detail":"SHOP.GOLD.RETURNS has never refreshed, so returns is held. A table that is new, or was just replaced, has no data until its first refresh lands.","next_step":"Wait for that refresh, or start it in Snowflake: ALTER DYNAMIC TABLE SHOP.GOLD.RETURNS REFRESH"}}', NULL, false);
INSERT INTO public.events VALUES (162, 'a-bd62c76e63482717abb86ef8ec70e481', 'group.unhealthy.v1', 'groups/chat/landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f', 'groups/', 1, 1798699140204, '{"specversion":"1.0","id":"a-bd62c76e63482717abb86ef8ec70e481","source":"landed://acme/groups%2Fchat%2Flanded-a-ec6d4c3920c39bf393aa94d7e5d90a5f","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f","time":"2026-12-31T06:39:00.204Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f","since":"2026-12-31T06:39:00.204521712Z","headline":"Job archive of orders is stuck","details":["No worker has claimed the run of archive for orders, which was ready 15m 4s ago."],"more":0,"holds_up":[],"next_step":"Start a worker, with a token whose role is worker if tokens are in use: landed-exec --job archive -- COMMAND"}}', NULL, false);
INSERT INTO public.events VALUES (164, 'a-a6a46958cd40ebc853fb45e182906d00', 'group.unhealthy.v1', 'groups/chat/landed-a-e8a26b0e0cdab40af94c292161a6e6a3', 'groups/', 1, 1798699140204, '{"specversion":"1.0","id":"a-a6a46958cd40ebc853fb45e182906d00","source":"landed://acme/groups%2Fchat%2Flanded-a-e8a26b0e0cdab40af94c292161a6e6a3","type":"group.unhealthy.v1","subject":"groups/chat/landed-a-e8a26b0e0cdab40af94c292161a6e6a3","time":"2026-12-31T06:39:00.204Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"chat","key":"landed-a-e8a26b0e0cdab40af94c292161a6e6a3","since":"2026-12-31T06:39:00.204521712Z","headline":"returns is held","details":["SHOP.GOLD.RETURNS has never refreshed, so returns is held. A table that is new, or was just replaced, has no data until its first refresh lands."],"more":0,"holds_up":[],"next_step":"Wait for that refresh, or start it in Snowflake: ALTER DYNAMIC TABLE SHOP.GOLD.RETURNS REFRESH"}}', NULL, false);
INSERT INTO public.events VALUES (166, 'a-ebc9966518018ff560c4ae0ff6b6ece9', 'group.unhealthy.v1', 'groups/oncall/landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f', 'groups/', 1, 1798699140204, '{"specversion":"1.0","id":"a-ebc9966518018ff560c4ae0ff6b6ece9","source":"landed://acme/groups%2Foncall%2Flanded-a-ec6d4c3920c39bf393aa94d7e5d90a5f","type":"group.unhealthy.v1","subject":"groups/oncall/landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f","time":"2026-12-31T06:39:00.204Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"subscriber":"oncall","key":"landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f","since":"2026-12-31T06:39:00.204521712Z","headline":"Job archive of orders is stuck","details":["No worker has claimed the run of archive for orders, which was ready 15m 4s ago."],"more":0,"holds_up":[],"next_step":"Start a worker, with a token whose role is worker if tokens are in use: landed-exec --job archive -- COMMAND"}}', NULL, false);
INSERT INTO public.faults VALUES ('subscriber', 'down', 1798698236930, 'HTTP 503');
INSERT INTO public.faults VALUES ('scope', 'SHOP.FINANCE', 1798698350043, 'Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant.');
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'store', 'SQL', 'V1__store.sql', 585398140, 'landed', '2026-12-31 06:23:51.539946', 129, true);
INSERT INTO public.flyway_schema_history VALUES (2, '2', 'jobs checks and time', 'SQL', 'V2__jobs_checks_and_time.sql', -756391615, 'landed', '2026-12-31 06:23:51.738258', 133, true);
INSERT INTO public.grouped_alerts VALUES ('chat', 35, 'landed-a-25f9581d5ce2a79a634b3e5a809791f2');
INSERT INTO public.grouped_alerts VALUES ('oncall', 35, 'landed-a-25f9581d5ce2a79a634b3e5a809791f2');
INSERT INTO public.grouped_alerts VALUES ('chat', 72, 'landed-a-dd5f68793c0d5fc1302459e1b9e36cca');
INSERT INTO public.grouped_alerts VALUES ('oncall', 72, 'landed-a-dd5f68793c0d5fc1302459e1b9e36cca');
INSERT INTO public.grouped_alerts VALUES ('chat', 90, 'landed-h-774cab5fd683cb69b1a82c10cb66f769');
INSERT INTO public.grouped_alerts VALUES ('oncall', 90, 'landed-h-774cab5fd683cb69b1a82c10cb66f769');
INSERT INTO public.grouped_alerts VALUES ('chat', 96, 'landed-h-97be150ca7aab81bd29a2b3099c958fe');
INSERT INTO public.grouped_alerts VALUES ('oncall', 96, 'landed-h-97be150ca7aab81bd29a2b3099c958fe');
INSERT INTO public.grouped_alerts VALUES ('chat', 108, 'landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c');
INSERT INTO public.grouped_alerts VALUES ('oncall', 108, 'landed-h-b4e8b79abe9b703a4dc95ec9bad8f01c');
INSERT INTO public.grouped_alerts VALUES ('chat', 138, 'landed-h-75ac4da2317b5430b63d687d53c56063');
INSERT INTO public.grouped_alerts VALUES ('oncall', 138, 'landed-h-75ac4da2317b5430b63d687d53c56063');
INSERT INTO public.grouped_alerts VALUES ('chat', 145, 'landed-h-75ac4da2317b5430b63d687d53c56063');
INSERT INTO public.grouped_alerts VALUES ('oncall', 145, 'landed-h-75ac4da2317b5430b63d687d53c56063');
INSERT INTO public.grouped_alerts VALUES ('chat', 152, 'landed-h-75ac4da2317b5430b63d687d53c56063');
INSERT INTO public.grouped_alerts VALUES ('oncall', 152, 'landed-h-75ac4da2317b5430b63d687d53c56063');
INSERT INTO public.grouped_alerts VALUES ('chat', 158, 'landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f');
INSERT INTO public.grouped_alerts VALUES ('chat', 160, 'landed-a-e8a26b0e0cdab40af94c292161a6e6a3');
INSERT INTO public.grouped_alerts VALUES ('oncall', 158, 'landed-a-ec6d4c3920c39bf393aa94d7e5d90a5f');
INSERT INTO public.grouped_alerts VALUES ('oncall', 160, 'landed-a-e8a26b0e0cdab40af94c292161a6e6a3');
INSERT INTO public.incidents VALUES ('tables/SHOP.GOLD.REFUNDS', 'not-visible', 1798698349942, 'It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it.');
INSERT INTO public.incidents VALUES ('scopes/SHOP.FINANCE', 'unreachable', 1798698350043, 'Snowflake rejected a statement: SQL access control error: Insufficient privileges to operate on the object (003001). The role lacks a grant.');
INSERT INTO public.incidents VALUES ('tables/SHOP.GOLD.STOCK', 'stale', 1798698526462, 'Its data is more than 5m old.');
INSERT INTO public.incidents VALUES ('tables/SHOP.GOLD.REVENUE', 'suspended', 1798699020043, 'It is suspended (UPSTREAM_SUSPENDED_DUE_TO_ERRORS). A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one.');
INSERT INTO public.job_failures VALUES ('train', 'orders', 3, 'r-38901b6e53ef92f43353bdd4a90ff9e4', false, 1798698350983);
INSERT INTO public.job_outcomes VALUES ('export', 'succeeded', 'orders', 'r-78b49c551dd06fe88878de217fd132b0', 1798698237469);
INSERT INTO public.job_outcomes VALUES ('publish', 'succeeded', 'orders', 'r-78b49c551dd06fe88878de217fd132b0', 1798698237697);
INSERT INTO public.job_outcomes VALUES ('train', 'failed', 'orders', 'r-38901b6e53ef92f43353bdd4a90ff9e4', 1798698350983);
INSERT INTO public.job_outcomes VALUES ('report', 'succeeded', 'revenue', 'r-dd14a1daf020ad5265b78c36b4e6fb89', 1798698960350);
INSERT INTO public.judged_ticks VALUES ('revenue', '', 1798699080000);
INSERT INTO public.judged_ticks VALUES ('revenue', 'report', 1798699080000);
INSERT INTO public.lease VALUES (1, 2, 'landed:10358', 0, 1798699142518);
INSERT INTO public.missed_deadlines VALUES ('revenue', 'report', 1798698240000, 1798698280000, 1798698351681, true);
INSERT INTO public.missed_deadlines VALUES ('revenue', '', 1798699080000, 1798699110000, NULL, true);
INSERT INTO public.missed_deadlines VALUES ('revenue', 'report', 1798699080000, 1798699120000, NULL, true);
INSERT INTO public.pauses VALUES ('trigger', 'products', 1798698237748, 'local', 'A new catalogue', NULL);
INSERT INTO public.pauses VALUES ('subscriber', 'resting', 1798698237784, 'local', NULL, NULL);
INSERT INTO public.pauses VALUES ('job', 'backup', 1798698237811, 'local', NULL, 1801290237811);
INSERT INTO public.root_causes VALUES ('SHOP.GOLD.REVENUE', 1798699000000, 'SHOP.BRONZE.PAYMENTS', 'suspended', 1798699008000, 'Numeric value ''a.b@example.com'' is not recognized', '00000000-0000-0000-0000-0000000001e5', '["SHOP.BRONZE.PAYMENTS","SHOP.GOLD.REVENUE"]');
INSERT INTO public.runs VALUES (13, 'export', 1, 'r-78b49c551dd06fe88878de217fd132b0', 'orders', 'orders', 1, false, false, 'event', 'succeeded', 1798698235700, NULL, 1798698235700, 1798698237469, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698237338,"ended_at":1798698237469,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (30, 'publish', 1, 'r-78b49c551dd06fe88878de217fd132b0', 'orders', 'orders', 1, false, false, 'event', 'succeeded', 1798698237469, NULL, 1798698237469, 1798698237697, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698237629,"ended_at":1798698237697,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (17, 'report', 11, 'r-b0268a657b5909a7f233d3e5fc922d9b', 'revenue', 'revenue', 1, false, false, 'event', 'superseded', 1798698235700, NULL, 1798698235700, 1798698244693, 0, 'The run for r-b81667a214ca049db22cbebf2ee20829 took its place.', '[]');
INSERT INTO public.runs VALUES (14, 'train', 1, 'r-78b49c551dd06fe88878de217fd132b0', 'orders', 'orders', 1, false, false, 'event', 'superseded', 1798698235700, NULL, 1798698235700, 1798698319911, 0, 'The run for r-626337ef17d02bbdeca370fba469b078 took its place.', '[]');
INSERT INTO public.runs VALUES (15, 'archive', 1, 'r-78b49c551dd06fe88878de217fd132b0', 'orders', 'orders', 1, false, false, 'event', 'superseded', 1798698235700, NULL, 1798698235700, 1798698319911, 0, 'The run for r-626337ef17d02bbdeca370fba469b078 took its place.', '[]');
INSERT INTO public.runs VALUES (16, 'backup', 1, 'r-78b49c551dd06fe88878de217fd132b0', 'orders', 'orders', 1, false, false, 'event', 'superseded', 1798698235700, NULL, 1798698235700, 1798698319911, 0, 'The run for r-626337ef17d02bbdeca370fba469b078 took its place.', '[]');
INSERT INTO public.runs VALUES (64, 'export', 60, 'r-38901b6e53ef92f43353bdd4a90ff9e4', 'orders', 'orders', 3, false, false, 'event', 'waiting', 1798698349942, NULL, 1798698349942, NULL, 0, '', '[]');
INSERT INTO public.runs VALUES (57, 'train', 52, 'r-626337ef17d02bbdeca370fba469b078', 'orders', 'orders', 2, false, false, 'event', 'superseded', 1798698235700, NULL, 1798698319911, 1798698349942, 0, 'The run for r-38901b6e53ef92f43353bdd4a90ff9e4 took its place.', '[]');
INSERT INTO public.runs VALUES (58, 'archive', 52, 'r-626337ef17d02bbdeca370fba469b078', 'orders', 'orders', 2, false, false, 'event', 'superseded', 1798698235700, NULL, 1798698319911, 1798698349942, 0, 'The run for r-38901b6e53ef92f43353bdd4a90ff9e4 took its place.', '[]');
INSERT INTO public.runs VALUES (66, 'archive', 60, 'r-38901b6e53ef92f43353bdd4a90ff9e4', 'orders', 'orders', 3, false, false, 'event', 'waiting', 1798698235700, 1798698235700, 1798698349942, NULL, 0, '', '[]');
INSERT INTO public.runs VALUES (59, 'backup', 52, 'r-626337ef17d02bbdeca370fba469b078', 'orders', 'orders', 2, false, false, 'event', 'superseded', 1798698235700, NULL, 1798698319911, 1798698349942, 0, 'The run for r-38901b6e53ef92f43353bdd4a90ff9e4 took its place.', '[]');
INSERT INTO public.runs VALUES (67, 'backup', 60, 'r-38901b6e53ef92f43353bdd4a90ff9e4', 'orders', 'orders', 3, false, false, 'event', 'waiting', 1798698235700, 1798698235700, 1798698349942, NULL, 0, '', '[]');
INSERT INTO public.runs VALUES (65, 'train', 60, 'r-38901b6e53ef92f43353bdd4a90ff9e4', 'orders', 'orders', 3, false, false, 'event', 'failed', 1798698235700, NULL, 1798698349942, 1798698350983, 1, '', '[{"state":"failed","address":"worker","handle":"worker-1","started_at":1798698350706,"ended_at":1798698350983,"remote_state":"","url":"","message":"out of memory","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (43, 'report', 41, 'r-b81667a214ca049db22cbebf2ee20829', 'revenue', 'revenue', 2, false, false, 'event', 'succeeded', 1798698235700, NULL, 1798698244693, 1798698351681, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698351482,"ended_at":1798698351681,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (86, 'report', 84, 'r-53f38c99fc5419ec140b36e8004b6520', 'revenue', 'revenue', 3, false, false, 'event', 'succeeded', 1798698364966, NULL, 1798698364966, 1798698366860, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698366690,"ended_at":1798698366860,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (116, 'report', 114, 'r-ff1f04e388badb8beded921cccc4c01b', 'revenue', 'revenue', 5, false, false, 'event', 'succeeded', 1798698604979, NULL, 1798698604979, 1798698605476, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698605417,"ended_at":1798698605476,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (104, 'report', 102, 'r-1680a8904b5f490cd02ddc5d9f5c34c2', 'revenue', 'revenue', 4, false, false, 'event', 'succeeded', 1798698484956, NULL, 1798698484956, 1798698486126, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698486056,"ended_at":1798698486126,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (122, 'report', 120, 'r-b7d42c1bac536c4c9705bc00377b388f', 'revenue', 'revenue', 6, false, false, 'event', 'succeeded', 1798698724988, NULL, 1798698724988, 1798698727010, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698726952,"ended_at":1798698727010,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (128, 'report', 126, 'r-2b826a587c527a5bf707a7ccbc9bc6b1', 'revenue', 'revenue', 7, false, false, 'event', 'succeeded', 1798698840015, NULL, 1798698840015, 1798698841335, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698840979,"ended_at":1798698841335,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (134, 'report', 132, 'r-dd14a1daf020ad5265b78c36b4e6fb89', 'revenue', 'revenue', 8, false, false, 'event', 'succeeded', 1798698960013, NULL, 1798698960013, 1798698960350, 0, '', '[{"state":"succeeded","address":"worker","handle":"worker-1","started_at":1798698960255,"ended_at":1798698960350,"remote_state":"","url":"","message":"","blocked":false,"lease_until":null,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.runs VALUES (56, 'export', 52, 'r-626337ef17d02bbdeca370fba469b078', 'orders', 'orders', 2, false, false, 'event', 'running', 1798698319911, NULL, 1798698319911, NULL, 0, '', '[{"state":"running","address":"worker","handle":"worker-1","started_at":1798698351219,"ended_at":null,"remote_state":"","url":"","message":"","blocked":false,"lease_until":1798699203061,"stop_at":null,"stop_actor":null}]');
INSERT INTO public.scopes VALUES ('SHOP.GOLD', 1798699140052, 6, 'every 5s', '');
INSERT INTO public.scopes VALUES ('SHOP.FINANCE', 1798698344903, 1, 'every 5s', '');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.PRODUCTS', 'refresh', 'SHOP.GOLD', 'listed', '2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z', 1798698235700, 1, 86400000, false, NULL, '17986982264621798698235700');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.CUSTOMERS', 'refresh', 'SHOP.GOLD', 'listed', '2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z', 1798698235700, 2, 86400000, false, NULL, '17986982264621798698235700');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.RETURNS', 'refresh', 'SHOP.GOLD', 'listed', '', 1798698235700, NULL, 86400000, false, NULL, '');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.STOCK', 'refresh', 'SHOP.GOLD', 'listed', '2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z', 1798698235700, 1, 60000, false, NULL, '17986982264621798698235700');
INSERT INTO public.sightings VALUES ('SHOP.FINANCE.LEDGER', 'refresh', 'SHOP.FINANCE', 'listed', '2026-12-31T06:23:46.462Z/2026-12-31T06:23:46.462Z', 1798698235700, 1, 86400000, false, NULL, '17986982264621798698235700');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.ORDERS', 'refresh', 'SHOP.GOLD', 'listed', '2026-12-31T06:23:46.462Z/2026-12-31T06:25:46.462Z', 1798698349942, 3, 86400000, false, NULL, '179869834646217986983499421798698316462179869831991017986982264621798698235700');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.REFUNDS', 'refresh', 'SHOP.GOLD', 'absent', '', 1798698349942, NULL, NULL, false, 'SHOP.GOLD.RETURNS', '17986982264621798698235700');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.REVENUE', 'refresh', 'SHOP.GOLD', 'listed', '2026-12-31T06:23:46.462Z/2026-12-31T06:36:40Z', 1798699000077, 3296, 86400000, true, NULL, '17986990000001798699000077179869899000017986989900191798698980000179869898001617986989700001798698970018179869896000017986989600131798698950000179869895001517986989400001798698940010179869893000017986989300081798698920000179869892001017986989100001798698910010179869890000017986989000111798698890000179869889002417986988800001798698880012179869887000017986988700101798698860000179869886500417986988500001798698850011179869884000017986988400151798698830000179869883002017986988200001798698825016179869881000017986988150071798698800000179869880500017986987900001798698795001179869878000017986987849961798698770000179869877499917986987600001798698765011179869875000017986987550241798698740000179869874499617986987300001798698735000179869872000017986987249881798698710000179869871498817986987000001798698704988179869869000017986986949871798698680000179869868498717986986700001798698674999179869866000017986986650001798698650000179869865499117986986400001798698644981179869863000017986986349861798698620000179869862499917986986100001798698614983');
INSERT INTO public.subjects VALUES ('orders', 'orders', 'waiting', 1798698235700, '["SHOP.GOLD.ORDERS"]', '', NULL, NULL);
INSERT INTO public.subjects VALUES ('returns', 'returns', 'never-refreshed', 1798698235700, '["SHOP.GOLD.RETURNS"]', '', NULL, NULL);
INSERT INTO public.subjects VALUES ('stock', 'stock', 'waiting', 1798698235700, '["SHOP.GOLD.STOCK"]', '', NULL, NULL);
INSERT INTO public.subjects VALUES ('customers', 'customers', 'check-failed', 1798698237301, '["SHOP.GOLD.CUSTOMERS"]', '', NULL, NULL);
INSERT INTO public.subjects VALUES ('products', 'products', 'paused', 1798698238301, '[]', '', 'waiting', 1798698235700);
INSERT INTO public.subjects VALUES ('refunds', 'refunds', 'not-visible', 1798698349942, '["SHOP.GOLD.REFUNDS"]', '', NULL, NULL);
INSERT INTO public.subjects VALUES ('ledger', 'ledger', 'unreachable', 1798698350043, '["SHOP.FINANCE.LEDGER"]', '', 'waiting', 1798698236085);
INSERT INTO public.subjects VALUES ('revenue', 'revenue', 'before-cutoff', 1798698970018, '["SHOP.GOLD.REVENUE"]', '', NULL, NULL);
INSERT INTO public.timeline VALUES (18, 'orders', 1798698235700, 'waiting', 'SHOP.GOLD.ORDERS', NULL);
INSERT INTO public.timeline VALUES (19, 'products', 1798698235700, 'waiting', 'SHOP.GOLD.PRODUCTS', NULL);
INSERT INTO public.timeline VALUES (20, 'customers', 1798698235700, 'checking', '', NULL);
INSERT INTO public.timeline VALUES (21, 'returns', 1798698235700, 'never-refreshed', 'SHOP.GOLD.RETURNS', NULL);
INSERT INTO public.timeline VALUES (22, 'stock', 1798698235700, 'waiting', 'SHOP.GOLD.STOCK', NULL);
INSERT INTO public.timeline VALUES (23, 'refunds', 1798698235700, 'waiting', 'SHOP.GOLD.REFUNDS', NULL);
INSERT INTO public.timeline VALUES (24, 'revenue', 1798698235700, 'waiting', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (27, 'ledger', 1798698236085, 'waiting', 'SHOP.FINANCE.LEDGER', NULL);
INSERT INTO public.timeline VALUES (28, 'customers', 1798698237301, 'check-failed', 'SHOP.GOLD.CUSTOMERS', NULL);
INSERT INTO public.timeline VALUES (32, 'trigger:products', 1798698237748, 'pause', 'A new catalogue', 'local');
INSERT INTO public.timeline VALUES (33, 'subscriber:resting', 1798698237784, 'pause', '', 'local');
INSERT INTO public.timeline VALUES (34, 'job:backup', 1798698237811, 'pause', 'for 30d', 'local');
INSERT INTO public.timeline VALUES (44, 'revenue', 1798698254769, 'before-cutoff', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (45, 'revenue', 1798698280001, 'late', 'The tick of 2026-12-31T06:24:00Z had no succeeded run of report by 2026-12-31T06:24:40Z.', NULL);
INSERT INTO public.timeline VALUES (68, 'refunds', 1798698349942, 'not-visible', 'SHOP.GOLD.REFUNDS', NULL);
INSERT INTO public.timeline VALUES (69, 'scope:SHOP.FINANCE', 1798698350043, 'unreachable', '', NULL);
INSERT INTO public.timeline VALUES (87, 'revenue', 1798698364966, 'waiting', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (89, 'revenue', 1798698374955, 'before-cutoff', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (105, 'revenue', 1798698484956, 'waiting', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (107, 'revenue', 1798698494966, 'before-cutoff', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (117, 'revenue', 1798698604979, 'waiting', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (119, 'revenue', 1798698614983, 'before-cutoff', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (123, 'revenue', 1798698724988, 'waiting', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (125, 'revenue', 1798698735000, 'before-cutoff', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (129, 'revenue', 1798698840015, 'waiting', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (131, 'revenue', 1798698850011, 'before-cutoff', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (135, 'revenue', 1798698960013, 'waiting', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (137, 'revenue', 1798698970018, 'before-cutoff', 'SHOP.GOLD.REVENUE', NULL);
INSERT INTO public.timeline VALUES (144, 'revenue', 1798699110000, 'late', 'The tick of 2026-12-31T06:38:00Z had no event by 2026-12-31T06:38:30Z.', NULL);
INSERT INTO public.timeline VALUES (151, 'revenue', 1798699120000, 'late', 'The tick of 2026-12-31T06:38:00Z had no succeeded run of report by 2026-12-31T06:38:40Z.', NULL);
ALTER TABLE ONLY public.alert_groups
    ADD CONSTRAINT alert_groups_pkey PRIMARY KEY (subscriber, group_key);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (subject, problem, job, occasion);
ALTER TABLE ONLY public.awaited_runs
    ADD CONSTRAINT awaited_runs_pkey PRIMARY KEY (subject, job, sequence);
ALTER TABLE ONLY public.baselines
    ADD CONSTRAINT baselines_pkey PRIMARY KEY (trigger_name, per_table);
ALTER TABLE ONLY public.check_rounds
    ADD CONSTRAINT check_rounds_pkey PRIMARY KEY (subject);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (subject);
ALTER TABLE ONLY public.cutoffs
    ADD CONSTRAINT cutoffs_pkey PRIMARY KEY (trigger_name);
ALTER TABLE ONLY public.daemon_state
    ADD CONSTRAINT daemon_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.faults
    ADD CONSTRAINT faults_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY public.fire_requests
    ADD CONSTRAINT fire_requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.grouped_alerts
    ADD CONSTRAINT grouped_alerts_pkey PRIMARY KEY (subscriber, event);
ALTER TABLE ONLY public.incidents
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (subject, problem);
ALTER TABLE ONLY public.job_failures
    ADD CONSTRAINT job_failures_pkey PRIMARY KEY (job, subject);
ALTER TABLE ONLY public.job_outcomes
    ADD CONSTRAINT job_outcomes_pkey PRIMARY KEY (job, state);
ALTER TABLE ONLY public.judged_ticks
    ADD CONSTRAINT judged_ticks_pkey PRIMARY KEY (subject, job);
ALTER TABLE ONLY public.lease
    ADD CONSTRAINT lease_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.missed_deadlines
    ADD CONSTRAINT missed_deadlines_pkey PRIMARY KEY (subject, job, tick);
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY public.root_causes
    ADD CONSTRAINT root_causes_pkey PRIMARY KEY (table_name);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.scopes
    ADD CONSTRAINT scopes_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (table_name, signal);
ALTER TABLE ONLY public.subjects
    ADD CONSTRAINT subjects_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.timeline
    ADD CONSTRAINT timeline_pkey PRIMARY KEY ("position");
CREATE INDEX alerts_by_event ON public.alerts USING btree (event);
CREATE INDEX awaited_runs_by_event ON public.awaited_runs USING btree (event);
CREATE INDEX deliveries_by_event ON public.deliveries USING btree (event);
CREATE INDEX deliveries_due ON public.deliveries USING btree (subscriber, due_at, "position") WHERE (due_at IS NOT NULL);
CREATE INDEX deliveries_parked ON public.deliveries USING btree (subscriber, subject, "position") WHERE (status = 'parked'::text);
CREATE INDEX deliveries_pending ON public.deliveries USING btree (subscriber, subject, "position") WHERE (status = 'pending'::text);
CREATE INDEX events_by_cutoff ON public.events USING btree (subject, cutoff) WHERE (cutoff IS NOT NULL);
CREATE INDEX events_by_id ON public.events USING btree (id);
CREATE INDEX events_by_subject ON public.events USING btree (subject, "position");
CREATE INDEX events_by_trigger ON public.events USING btree (trigger_name, "position");
CREATE INDEX fire_requests_open ON public.fire_requests USING btree (id) WHERE (progress = ANY (ARRAY['pending'::text, 'checking'::text]));
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX missed_deadlines_open ON public.missed_deadlines USING btree (subject, job, tick) WHERE (ended_at IS NULL);
CREATE INDEX missed_deadlines_untold ON public.missed_deadlines USING btree (subject, job, tick) WHERE (NOT told);
CREATE INDEX runs_active ON public.runs USING btree (job, subject) WHERE (state = ANY (ARRAY['starting'::text, 'running'::text]));
CREATE UNIQUE INDEX runs_by_event_id ON public.runs USING btree (event_id, job);
CREATE INDEX runs_by_job ON public.runs USING btree (job, "position");
CREATE INDEX runs_by_state ON public.runs USING btree (state, job, "position") WHERE (state <> ALL (ARRAY['succeeded'::text, 'superseded'::text]));
CREATE INDEX runs_by_subject ON public.runs USING btree (subject, job, sequence);
CREATE INDEX runs_by_trigger ON public.runs USING btree (trigger_name, "position");
CREATE INDEX runs_due ON public.runs USING btree (job, due_at, "position") WHERE (due_at IS NOT NULL);
CREATE INDEX runs_waiting ON public.runs USING btree (job, subject, sequence, queued_at) WHERE (state = 'waiting'::text);
CREATE INDEX sightings_absent ON public.sightings USING btree (since) WHERE (presence = 'absent'::text);
CREATE INDEX subjects_by_state ON public.subjects USING btree (state, trigger_name);
CREATE INDEX timeline_actions ON public.timeline USING btree (about, "position") WHERE (actor IS NOT NULL);
CREATE INDEX timeline_by_topic ON public.timeline USING btree (about, "position");
