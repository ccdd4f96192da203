-- A store of format 1, as release 0.1.0 (commit 35dad9f) left it, dumped with pg_dump --inserts. Do not edit it.
-- Subscriber down has two deliveries pending, and impatient one pending and one parked. Subscriber resting is paused with
-- one pending, and trigger customers is paused.
CREATE TABLE public.baselines (
    trigger_name text NOT NULL COLLATE pg_catalog."C",
    per_table boolean NOT NULL
);
CREATE TABLE public.cursors (
    subject text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    last_event_at bigint,
    marks text NOT NULL
);
CREATE TABLE public.daemon (
    id integer NOT NULL,
    account text,
    term bigint NOT NULL,
    leader text,
    lease_until bigint NOT NULL,
    last_position bigint NOT NULL,
    history_round_at bigint,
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
    body text NOT NULL
);
CREATE TABLE public.faults (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    message text NOT NULL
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
CREATE TABLE public.incidents (
    subject text NOT NULL COLLATE pg_catalog."C",
    problem text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    detail text NOT NULL
);
CREATE TABLE public.pauses (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    actor text NOT NULL
);
CREATE TABLE public.scopes (
    name text NOT NULL COLLATE pg_catalog."C",
    read_at bigint NOT NULL,
    tables integer NOT NULL,
    cadence text NOT NULL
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
    blockers text NOT NULL
);
CREATE TABLE public.timeline (
    "position" bigint NOT NULL,
    about text NOT NULL COLLATE pg_catalog."C",
    happened_at bigint NOT NULL,
    what text NOT NULL,
    detail text NOT NULL,
    actor text
);
INSERT INTO public.baselines VALUES ('gold', true);
INSERT INTO public.cursors VALUES ('customers', 2, 1798213045164, '{"SHOP.GOLD.CUSTOMERS":{"version":"2026-12-25T15:37:18.238Z/2026-12-25T15:37:25.089Z","rows":2,"bytes":128,"highest":"1798213038238000000"}}');
INSERT INTO public.cursors VALUES ('gold/SHOP.GOLD.ORDERS', 1, 1798213049658, '{"SHOP.GOLD.ORDERS":{"version":"2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z","rows":2,"bytes":128,"highest":"1798213038238000000"}}');
INSERT INTO public.cursors VALUES ('orders', 2, 1798213049658, '{"SHOP.GOLD.ORDERS":{"version":"2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z","rows":2,"bytes":128,"highest":"1798213038238000000"}}');
INSERT INTO public.cursors VALUES ('gold/SHOP.GOLD.CUSTOMERS', 2, 1798213049658, '{"SHOP.GOLD.CUSTOMERS":{"version":"2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z","rows":3,"bytes":192,"highest":"1798213038238000000"}}');
INSERT INTO public.daemon VALUES (1, 'acme', 2, 'landed:30937', 0, 32, NULL);
INSERT INTO public.deliveries VALUES (6, 5, 'console', 'orders', 'delivered', false, 1798213044629, NULL, 0, NULL, 1, '[{"at":1798213044787,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (10, 9, 'console', 'customers', 'delivered', false, 1798213044629, NULL, 0, NULL, 1, '[{"at":1798213044787,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (7, 5, 'resting', 'orders', 'delivered', false, 1798213044629, NULL, 0, NULL, 1, '[{"at":1798213044805,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (18, 17, 'console', 'customers', 'delivered', false, 1798213045164, NULL, 0, NULL, 1, '[{"at":1798213045194,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (21, 20, 'console', 'gold/SHOP.GOLD.CUSTOMERS', 'delivered', false, 1798213045164, NULL, 0, NULL, 1, '[{"at":1798213045194,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (11, 9, 'impatient', 'customers', 'parked', false, 1798213044629, NULL, 1798213045791, 1798213044874, 3, '[{"at":1798213044874,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213045791,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213047697,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"}]');
INSERT INTO public.deliveries VALUES (29, 27, 'resting', 'orders', 'pending', false, 1798213049658, 1798213049658, 0, NULL, 0, '[]');
INSERT INTO public.deliveries VALUES (30, 27, 'down', 'orders', 'pending', false, 1798213049658, NULL, 0, NULL, 0, '[]');
INSERT INTO public.deliveries VALUES (26, 25, 'console', 'gold/SHOP.GOLD.CUSTOMERS', 'delivered', false, 1798213049658, NULL, 0, NULL, 1, '[{"at":1798213049685,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (28, 27, 'console', 'orders', 'delivered', false, 1798213049658, NULL, 0, NULL, 1, '[{"at":1798213049685,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (32, 31, 'console', 'gold/SHOP.GOLD.ORDERS', 'delivered', false, 1798213049658, NULL, 0, NULL, 1, '[{"at":1798213049685,"succeeded":true,"detail":"written"}]');
INSERT INTO public.deliveries VALUES (8, 5, 'down', 'orders', 'pending', false, 1798213044629, 1798213057754, 1798213050832, 1798213044874, 4, '[{"at":1798213044874,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213045810,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213047578,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"},{"at":1798213050832,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"}]');
INSERT INTO public.deliveries VALUES (19, 17, 'impatient', 'customers', 'pending', false, 1798213045164, 1798213052155, 1798213051225, 1798213051225, 1, '[{"at":1798213051225,"succeeded":false,"detail":"No connection to 127.0.0.1 could be made"}]');
INSERT INTO public.events VALUES (5, 'r-3d1c6722bcf2fc52ce948ac979791e56', 'refresh.landed.v1', 'orders', 'orders', 1, 1798213044629, '{"specversion":"1.0","id":"r-3d1c6722bcf2fc52ce948ac979791e56","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-25T15:37:24.629Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-3d1c6722bcf2fc52ce948ac979791e56","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:18.238Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}');
INSERT INTO public.events VALUES (9, 'r-d9358790882a716281048726b4c29b51', 'refresh.landed.v1', 'customers', 'customers', 1, 1798213044629, '{"specversion":"1.0","id":"r-d9358790882a716281048726b4c29b51","source":"landed://acme/customers","type":"refresh.landed.v1","subject":"customers","time":"2026-12-25T15:37:24.629Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"customers","run_key":"r-d9358790882a716281048726b4c29b51","reason":"first-run","labels":{},"tables":[{"name":"SHOP.GOLD.CUSTOMERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:18.238Z","previous_data_timestamp":null,"advanced":true,"replaced":false,"changed":true,"rows":1}]}}');
INSERT INTO public.events VALUES (17, 'r-407e1c0557016c6c5bf2703006d4e308', 'refresh.landed.v1', 'customers', 'customers', 2, 1798213045164, '{"specversion":"1.0","id":"r-407e1c0557016c6c5bf2703006d4e308","source":"landed://acme/customers","type":"refresh.landed.v1","subject":"customers","time":"2026-12-25T15:37:25.164Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"customers","run_key":"r-407e1c0557016c6c5bf2703006d4e308","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.CUSTOMERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:25.089Z","previous_data_timestamp":"2026-12-25T15:37:18.238Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}');
INSERT INTO public.events VALUES (20, 'r-26f554d82316bd2d6b219e77dbf09653', 'refresh.landed.v1', 'gold/SHOP.GOLD.CUSTOMERS', 'gold', 1, 1798213045164, '{"specversion":"1.0","id":"r-26f554d82316bd2d6b219e77dbf09653","source":"landed://acme/gold%2FSHOP.GOLD.CUSTOMERS","type":"refresh.landed.v1","subject":"gold/SHOP.GOLD.CUSTOMERS","time":"2026-12-25T15:37:25.164Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"gold","run_key":"r-26f554d82316bd2d6b219e77dbf09653","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.CUSTOMERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:25.089Z","previous_data_timestamp":"2026-12-25T15:37:18.238Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}');
INSERT INTO public.events VALUES (25, 'r-f46b4d51701091728543f99e6b87116a', 'refresh.landed.v1', 'gold/SHOP.GOLD.CUSTOMERS', 'gold', 2, 1798213049658, '{"specversion":"1.0","id":"r-f46b4d51701091728543f99e6b87116a","source":"landed://acme/gold%2FSHOP.GOLD.CUSTOMERS","type":"refresh.landed.v1","subject":"gold/SHOP.GOLD.CUSTOMERS","time":"2026-12-25T15:37:29.658Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"gold","run_key":"r-f46b4d51701091728543f99e6b87116a","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.CUSTOMERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:29.490Z","previous_data_timestamp":"2026-12-25T15:37:25.089Z","advanced":true,"replaced":false,"changed":true,"rows":3}]}}');
INSERT INTO public.events VALUES (27, 'r-15e7e248e71f088cdbd3a797cfffe7e9', 'refresh.landed.v1', 'orders', 'orders', 2, 1798213049658, '{"specversion":"1.0","id":"r-15e7e248e71f088cdbd3a797cfffe7e9","source":"landed://acme/orders","type":"refresh.landed.v1","subject":"orders","time":"2026-12-25T15:37:29.658Z","sequence":"00000000000000000002","datacontenttype":"application/json","data":{"trigger":"orders","run_key":"r-15e7e248e71f088cdbd3a797cfffe7e9","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:29.490Z","previous_data_timestamp":"2026-12-25T15:37:18.238Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}');
INSERT INTO public.events VALUES (31, 'r-56167f59f2538962c37c9e6da6f0bd8d', 'refresh.landed.v1', 'gold/SHOP.GOLD.ORDERS', 'gold', 1, 1798213049658, '{"specversion":"1.0","id":"r-56167f59f2538962c37c9e6da6f0bd8d","source":"landed://acme/gold%2FSHOP.GOLD.ORDERS","type":"refresh.landed.v1","subject":"gold/SHOP.GOLD.ORDERS","time":"2026-12-25T15:37:29.658Z","sequence":"00000000000000000001","datacontenttype":"application/json","data":{"trigger":"gold","run_key":"r-56167f59f2538962c37c9e6da6f0bd8d","reason":"advanced","labels":{},"tables":[{"name":"SHOP.GOLD.ORDERS","created_on":"2026-12-25T15:37:18.238Z","data_timestamp":"2026-12-25T15:37:29.490Z","previous_data_timestamp":"2026-12-25T15:37:18.238Z","advanced":true,"replaced":false,"changed":true,"rows":2}]}}');
INSERT INTO public.faults VALUES ('subscriber', 'down', 1798213044853, 'No connection to 127.0.0.1 could be made');
INSERT INTO public.faults VALUES ('subscriber', 'impatient', 1798213044853, 'No connection to 127.0.0.1 could be made');
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'store', 'SQL', 'V1__store.sql', 585398140, 'landed', '2026-12-25 15:37:21.271481', 40, true);
INSERT INTO public.pauses VALUES ('trigger', 'customers', 1798213048743, 'local');
INSERT INTO public.pauses VALUES ('subscriber', 'resting', 1798213049443, 'local');
INSERT INTO public.scopes VALUES ('SHOP.GOLD', 1798213054653, 2, 'every 500ms');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.RETURNS', 'refresh', 'SHOP.GOLD', 'absent', '', 1798213044628, NULL, NULL, false, NULL, '');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.CUSTOMERS', 'refresh', 'SHOP.GOLD', 'listed', '2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z', 1798213049658, 3, 60000, false, NULL, '179821304949017982130496581798213045089179821304516417982130382381798213044628');
INSERT INTO public.sightings VALUES ('SHOP.GOLD.ORDERS', 'refresh', 'SHOP.GOLD', 'listed', '2026-12-25T15:37:18.238Z/2026-12-25T15:37:29.490Z', 1798213049658, 2, 60000, false, NULL, '1798213049490179821304965817982130382381798213044628');
INSERT INTO public.subjects VALUES ('orders', 'orders', 'waiting', 1798213044629, '["SHOP.GOLD.ORDERS"]');
INSERT INTO public.subjects VALUES ('gold/SHOP.GOLD.ORDERS', 'gold', 'waiting', 1798213044629, '["SHOP.GOLD.ORDERS"]');
INSERT INTO public.subjects VALUES ('gold/SHOP.GOLD.CUSTOMERS', 'gold', 'waiting', 1798213044629, '["SHOP.GOLD.CUSTOMERS"]');
INSERT INTO public.subjects VALUES ('returns', 'returns', 'not-visible', 1798213044629, '["SHOP.GOLD.RETURNS"]');
INSERT INTO public.subjects VALUES ('customers', 'customers', 'paused', 1798213049475, '[]');
INSERT INTO public.timeline VALUES (1, 'orders', 1798213043470, 'unreachable', 'SHOP.GOLD.ORDERS (not read yet)', NULL);
INSERT INTO public.timeline VALUES (2, 'customers', 1798213043470, 'unreachable', 'SHOP.GOLD.CUSTOMERS (not read yet)', NULL);
INSERT INTO public.timeline VALUES (3, 'returns', 1798213043470, 'unreachable', 'SHOP.GOLD.RETURNS (not read yet)', NULL);
INSERT INTO public.timeline VALUES (4, 'gold', 1798213043470, 'unreachable', 'SHOP.GOLD.* (not read yet)', NULL);
INSERT INTO public.timeline VALUES (12, 'orders', 1798213044629, 'waiting', 'SHOP.GOLD.ORDERS', NULL);
INSERT INTO public.timeline VALUES (13, 'gold/SHOP.GOLD.ORDERS', 1798213044629, 'waiting', 'SHOP.GOLD.ORDERS', NULL);
INSERT INTO public.timeline VALUES (14, 'customers', 1798213044629, 'waiting', 'SHOP.GOLD.CUSTOMERS', NULL);
INSERT INTO public.timeline VALUES (15, 'gold/SHOP.GOLD.CUSTOMERS', 1798213044629, 'waiting', 'SHOP.GOLD.CUSTOMERS', NULL);
INSERT INTO public.timeline VALUES (16, 'returns', 1798213044629, 'not-visible', 'SHOP.GOLD.RETURNS', NULL);
INSERT INTO public.timeline VALUES (22, 'trigger:customers', 1798213048743, 'pause', '', 'local');
INSERT INTO public.timeline VALUES (23, 'subscriber:resting', 1798213049443, 'pause', '', 'local');
INSERT INTO public.timeline VALUES (24, 'customers', 1798213049475, 'paused', '', NULL);
ALTER TABLE ONLY public.baselines
    ADD CONSTRAINT baselines_pkey PRIMARY KEY (trigger_name, per_table);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (subject);
ALTER TABLE ONLY public.daemon
    ADD CONSTRAINT daemon_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.faults
    ADD CONSTRAINT faults_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.incidents
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (subject, problem);
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY public.scopes
    ADD CONSTRAINT scopes_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (table_name, signal);
ALTER TABLE ONLY public.subjects
    ADD CONSTRAINT subjects_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.timeline
    ADD CONSTRAINT timeline_pkey PRIMARY KEY ("position");
CREATE INDEX deliveries_by_event ON public.deliveries USING btree (event);
CREATE INDEX deliveries_due ON public.deliveries USING btree (subscriber, due_at, "position") WHERE (due_at IS NOT NULL);
CREATE INDEX deliveries_parked ON public.deliveries USING btree (subscriber, subject, "position") WHERE (status = 'parked'::text);
CREATE INDEX deliveries_pending ON public.deliveries USING btree (subscriber, subject, "position") WHERE (status = 'pending'::text);
CREATE INDEX events_by_id ON public.events USING btree (id);
CREATE INDEX events_by_subject ON public.events USING btree (subject, "position");
CREATE INDEX events_by_trigger ON public.events USING btree (trigger_name, "position");
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX sightings_absent ON public.sightings USING btree (since) WHERE (presence = 'absent'::text);
CREATE INDEX subjects_by_state ON public.subjects USING btree (state, trigger_name);
CREATE INDEX timeline_by_topic ON public.timeline USING btree (about, "position");
