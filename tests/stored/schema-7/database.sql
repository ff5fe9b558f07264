SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA lazaret;

CREATE DOMAIN lazaret.status AS text
	CONSTRAINT status_check CHECK ((VALUE = ANY (ARRAY['STARTING'::text, 'STARTED'::text, 'STOPPING'::text, 'STOPPED'::text, 'FAILED'::text, 'COMPLETED'::text, 'ABANDONED'::text])));

CREATE FUNCTION lazaret.latest_detail(manifest bigint, kind text) RETURNS json
    LANGUAGE sql STABLE
    AS $$
  select detail from lazaret.audit_event where manifest_id = manifest and action = kind order by id desc limit 1
$$;

CREATE PROCEDURE lazaret.make_append_only(IN history regclass, IN columns text DEFAULT NULL::text)
    LANGUAGE plpgsql
    AS $$
begin
  execute format('create trigger append_only before update %s or delete or truncate on %s'
                 ' for each statement execute function lazaret.refuse_change()', 'of ' || columns, history);
  execute format('alter table %s enable always trigger append_only', history);
end $$;

CREATE FUNCTION lazaret.queue_deliveries() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
declare
  event_type text := case new.action when 'job_completed' then 'import.finished'
                                     when 'job_failed' then 'import.failed'
                                     when 'signed_off' then 'manifest.signed_off'
                                     else 'approval.needed' end;
  message text := 'msg_' || replace(gen_random_uuid()::text, '-', '');
  admitted json;
  reconciled json;
  data jsonb;
begin
  if not exists (select from lazaret.webhook where event_type = any (events)) then
    return null;
  end if;

  admitted := lazaret.latest_detail(new.manifest_id, 'manifest_admitted');
  select jsonb_build_object('manifest_id', id::text, 'definition', definition, 'table', admitted ->> 'table',
                            'file_name', admitted ->> 'file_name', 'actor', new.actor)
  into data from lazaret.manifest where id = new.manifest_id;
  if not found then  -- a job that is not an import
    return null;
  end if;

  case new.action
    when 'job_completed' then
      reconciled := lazaret.latest_detail(new.manifest_id, 'reconciled');
      data := data || (select jsonb_object_agg(name, reconciled ->> name)
                       from unnest('{outcome,records,accepted,rejected,filtered}'::text[]) name);
    when 'job_failed' then
      data := data || jsonb_build_object('failure', substring(new.detail ->> 'failure' from '^([A-Za-z]+):'));
    when 'proposed' then
      data := data || jsonb_build_object('kind', new.detail ->> 'kind', 'records', new.detail ->> 'records');
    when 'reversal_proposed' then
      data := data || jsonb_build_object('kind', 'reversal');
    when 'signed_off' then
      data := data || jsonb_build_object('outcome', new.detail ->> 'outcome');
  end case;

  insert into lazaret.delivery (webhook_id, message_id, event, manifest_id, event_at, payload, state, error, due_at)
  select id, message, event_type, new.manifest_id, new.time,
         jsonb_build_object('type', event_type, 'data', data,
                            'timestamp', to_char(new.time at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'))::text,
         case when disabled then 'FAILED' else 'PENDING' end,
         case when disabled then 'The webhook is disabled' else '' end,
         case when not disabled then new.time end
  from lazaret.webhook where event_type = any (events) order by id;
  return null;
end $$;

CREATE FUNCTION lazaret.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  raise exception 'lazaret.% is append-only: % is not allowed', tg_table_name, tg_op
    using errcode = 'insufficient_privilege';
end $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE lazaret.account (
    name text NOT NULL,
    roles text[] NOT NULL,
    definitions text[] NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    token_sha256 text NOT NULL,
    token_issuer text NOT NULL,
    token_expires_at timestamp with time zone,
    version integer DEFAULT 1 NOT NULL,
    CONSTRAINT account_check CHECK (((definitions = '{}'::text[]) OR ('admin'::text <> ALL (roles)))),
    CONSTRAINT account_roles_check CHECK (((roles <> '{}'::text[]) AND (roles <@ '{admin,importer,reviewer,approver,auditor}'::text[])))
);

CREATE TABLE lazaret.audit_checkpoint (
    tree_size bigint NOT NULL,
    note text NOT NULL
);

CREATE TABLE lazaret.audit_event (
    id bigint NOT NULL,
    "time" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    token_issuer text NOT NULL,
    action text NOT NULL,
    manifest_id bigint,
    detail json NOT NULL,
    CONSTRAINT audit_event_action_check CHECK ((action <> ''::text)),
    CONSTRAINT audit_event_actor_check CHECK ((actor <> ''::text))
);

ALTER TABLE lazaret.audit_event ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME lazaret.audit_event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE lazaret.audit_key (
    only_row boolean DEFAULT true NOT NULL,
    verifier_key text NOT NULL,
    CONSTRAINT audit_key_only_row_check CHECK (only_row)
);

CREATE TABLE lazaret.audit_leaf (
    leaf bigint NOT NULL,
    event_id bigint NOT NULL,
    hashes bytea NOT NULL,
    CONSTRAINT audit_leaf_leaf_check CHECK ((leaf >= 0))
);

CREATE TABLE lazaret.audit_pending (
    event_id bigint NOT NULL
);

CREATE TABLE lazaret.decision (
    manifest_id bigint NOT NULL,
    event_id bigint NOT NULL,
    action text NOT NULL,
    body bytea NOT NULL,
    report bytea,
    CONSTRAINT decision_action_check CHECK ((action = ANY (ARRAY['signed_off'::text, 'reversal_proposed'::text, 'reversal_declined'::text, 'reversed'::text]))),
    CONSTRAINT decision_check CHECK (((report IS NOT NULL) = (action = 'signed_off'::text)))
);

CREATE TABLE lazaret.definition (
    name text NOT NULL,
    version integer NOT NULL,
    table_name text NOT NULL,
    toml text NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT definition_version_check CHECK ((version > 0))
);

CREATE TABLE lazaret.delivery (
    id bigint NOT NULL,
    webhook_id bigint NOT NULL,
    message_id text NOT NULL,
    event text NOT NULL,
    manifest_id bigint NOT NULL,
    event_at timestamp with time zone NOT NULL,
    payload text NOT NULL,
    state text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    error text DEFAULT ''::text NOT NULL,
    due_at timestamp with time zone,
    claimed_until timestamp with time zone,
    CONSTRAINT delivery_check CHECK (((due_at IS NOT NULL) = (state = 'PENDING'::text))),
    CONSTRAINT delivery_state_check CHECK ((state = ANY (ARRAY['PENDING'::text, 'DELIVERED'::text, 'FAILED'::text])))
);

ALTER TABLE lazaret.delivery ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME lazaret.delivery_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE lazaret.field_digests (
    manifest_id bigint NOT NULL,
    number bigint NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY lazaret.field_digests ALTER COLUMN data SET STORAGE EXTERNAL;

ALTER TABLE lazaret.field_digests ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME lazaret.field_digests_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE lazaret.fingerprint (
    hash bigint NOT NULL,
    rest bigint NOT NULL,
    manifest_id bigint NOT NULL,
    line bigint NOT NULL
);

CREATE TABLE lazaret.fingerprint_basis (
    manifest_id bigint NOT NULL,
    fields text[] NOT NULL
);

CREATE TABLE lazaret.fingerprint_turn (
    target_id bigint NOT NULL,
    manifest_id bigint NOT NULL,
    number bigint NOT NULL
);

CREATE TABLE lazaret.input (
    id bigint NOT NULL,
    owner text NOT NULL,
    file_name text NOT NULL,
    bytes bigint,
    sha256 text,
    kept boolean DEFAULT false NOT NULL,
    touched_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT input_check CHECK (((bytes IS NULL) = (sha256 IS NULL))),
    CONSTRAINT input_check1 CHECK (((sha256 IS NOT NULL) OR (NOT kept)))
);

CREATE TABLE lazaret.input_block (
    input_id bigint NOT NULL,
    number integer NOT NULL,
    sha256 text NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY lazaret.input_block ALTER COLUMN data SET STORAGE EXTERNAL;

ALTER TABLE lazaret.input ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME lazaret.input_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE lazaret.job_execution (
    job_id bigint NOT NULL,
    number integer NOT NULL,
    status lazaret.status DEFAULT 'STARTING'::text NOT NULL,
    requested_by text NOT NULL,
    token_issuer text NOT NULL,
    worker text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    failure text DEFAULT ''::text NOT NULL,
    CONSTRAINT job_execution_check CHECK (((ended_at IS NULL) = ((status)::text = ANY (ARRAY['STARTING'::text, 'STARTED'::text, 'STOPPING'::text])))),
    CONSTRAINT job_execution_check1 CHECK (((failure <> ''::text) = ((status)::text = 'FAILED'::text)))
);

CREATE TABLE lazaret.job_instance (
    id bigint NOT NULL,
    name text NOT NULL,
    parameters text NOT NULL,
    status lazaret.status DEFAULT 'STARTING'::text NOT NULL,
    execution integer DEFAULT 0 NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    deaths integer DEFAULT 0 NOT NULL,
    step integer DEFAULT 0 NOT NULL,
    checkpoint text DEFAULT ''::text NOT NULL,
    commits bigint DEFAULT 0 NOT NULL,
    reads bigint DEFAULT 0 NOT NULL,
    skips bigint DEFAULT 0 NOT NULL,
    CONSTRAINT job_instance_check CHECK ((skips <= reads))
);

ALTER TABLE lazaret.job_instance ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME lazaret.job_instance_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE lazaret.lease (
    job_id bigint NOT NULL,
    job_name text NOT NULL,
    holder text,
    expires_at timestamp with time zone,
    CONSTRAINT lease_check CHECK (((holder IS NULL) = (expires_at IS NULL)))
);

CREATE TABLE lazaret.manifest (
    id bigint NOT NULL,
    submission bytea NOT NULL,
    input_id bigint NOT NULL,
    text_id bigint NOT NULL,
    target_id bigint NOT NULL,
    definition text NOT NULL,
    content text NOT NULL,
    submitted_at timestamp with time zone NOT NULL,
    fingerprinted text[],
    standing text DEFAULT 'open'::text NOT NULL,
    self_approved boolean DEFAULT false NOT NULL,
    CONSTRAINT manifest_standing_check CHECK ((standing = ANY (ARRAY['open'::text, 'signed_off'::text, 'reversal_proposed'::text, 'reversed'::text])))
);

CREATE TABLE lazaret.migration (
    version integer NOT NULL,
    name text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE lazaret.receipt (
    manifest_id bigint NOT NULL,
    number integer NOT NULL,
    reprocess boolean NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY lazaret.receipt ALTER COLUMN data SET STORAGE EXTERNAL;

CREATE TABLE lazaret.rejection (
    manifest_id bigint NOT NULL,
    line bigint NOT NULL,
    journal bigint,
    key text NOT NULL,
    amount numeric,
    currency text,
    raw bytea NOT NULL,
    problems bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    state text DEFAULT 'OPEN'::text NOT NULL,
    cause text NOT NULL,
    codes text[] NOT NULL,
    fields text[] NOT NULL,
    assignee text DEFAULT ''::text NOT NULL,
    kind bigint GENERATED ALWAYS AS (hash_array_extended(codes, hash_array_extended(fields, hashtextextended((((state || cause) || ' '::text) || assignee), (0)::bigint)))) STORED NOT NULL,
    CONSTRAINT rejection_check CHECK (((version > 0) OR (state = 'OPEN'::text))),
    CONSTRAINT rejection_state_check CHECK ((state = ANY (ARRAY['OPEN'::text, 'PROPOSED'::text, 'APPROVED'::text, 'REPROCESSED'::text, 'WRITTEN_OFF'::text])))
);

CREATE TABLE lazaret.repeat (
    manifest_id bigint NOT NULL,
    line bigint NOT NULL,
    of_manifest bigint,
    of_line bigint,
    key text,
    CONSTRAINT repeat_check CHECK (((of_manifest IS NULL) = (key IS NOT NULL)))
);

CREATE TABLE lazaret.request (
    actor text NOT NULL,
    id text NOT NULL,
    sha256 text NOT NULL,
    response bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE lazaret.rereading (
    manifest_id bigint NOT NULL,
    version integer NOT NULL,
    event_id bigint NOT NULL,
    submission bytea NOT NULL
);

CREATE TABLE lazaret.revision (
    manifest_id bigint NOT NULL,
    line bigint NOT NULL,
    version integer NOT NULL,
    event_id bigint NOT NULL,
    body bytea NOT NULL,
    CONSTRAINT revision_version_check CHECK ((version > 0))
);

CREATE TABLE lazaret.session (
    sha256 text NOT NULL,
    token_sha256 text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE lazaret.stated_total (
    manifest_id bigint NOT NULL,
    line bigint NOT NULL,
    currency text NOT NULL,
    amount numeric NOT NULL
);

CREATE TABLE lazaret.step_execution (
    job_id bigint NOT NULL,
    execution integer NOT NULL,
    step integer NOT NULL,
    name text NOT NULL,
    status lazaret.status DEFAULT 'STARTED'::text NOT NULL,
    started_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    ended_at timestamp with time zone,
    read_count bigint DEFAULT 0 NOT NULL,
    write_count bigint DEFAULT 0 NOT NULL,
    filter_count bigint DEFAULT 0 NOT NULL,
    skip_count bigint DEFAULT 0 NOT NULL,
    commit_count bigint DEFAULT 0 NOT NULL,
    rollback_count bigint DEFAULT 0 NOT NULL,
    CONSTRAINT conservation CHECK ((read_count = ((write_count + filter_count) + skip_count))),
    CONSTRAINT step_execution_check CHECK (((ended_at IS NULL) = ((status)::text = 'STARTED'::text)))
);

CREATE TABLE lazaret.tally (
    manifest_id bigint NOT NULL,
    bucket text NOT NULL,
    currency text NOT NULL,
    cause text NOT NULL,
    records bigint NOT NULL,
    unknown bigint NOT NULL,
    positive numeric NOT NULL,
    negative numeric NOT NULL,
    CONSTRAINT tally_bucket_check CHECK ((bucket = ANY (ARRAY['accepted'::text, 'filtered'::text, 'not_data'::text, 'open'::text, 'proposed'::text, 'approved'::text, 'written_off'::text, 'reprocessed'::text, 'corrected'::text])))
);

CREATE TABLE lazaret.target (
    id bigint NOT NULL,
    name text NOT NULL,
    relation regclass NOT NULL
);

ALTER TABLE lazaret.target ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME lazaret.target_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE lazaret.webhook (
    id bigint NOT NULL,
    url text NOT NULL,
    events text[] NOT NULL,
    key bytea NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT webhook_events_check CHECK ((events <> '{}'::text[]))
);

ALTER TABLE lazaret.webhook ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME lazaret.webhook_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.bank (
    day date,
    amount numeric(18,2),
    note text,
    lazaret_manifest bigint,
    lazaret_line bigint
);

CREATE TABLE public.payments (
    payment_id text NOT NULL,
    paid_on date NOT NULL,
    supplier text NOT NULL,
    amount numeric(18,2) NOT NULL,
    currency text NOT NULL,
    reference text,
    lazaret_manifest bigint,
    lazaret_line bigint
);

COPY lazaret.account (name, roles, definitions, disabled, token_sha256, token_issuer, token_expires_at, version) FROM stdin;
admin	{admin}	{}	f	b9e6b496e475c79cf3ad97a861ee8994fff4a7dfd5a8efe468b7e71a045c32d2	lazaretd	\N	1
clerk	{importer,reviewer}	{}	f	387b4c3ce24b6bd7ba231500e4d2d41c625c50555093751d719e41944f872279	admin	\N	1
controller	{approver}	{}	f	30ffc5667df1f17c6a9c6fe14d340d7c57d5bc3658d6308167e737b0270454d5	admin	\N	1
left	{auditor}	{}	t	d7048bd4c6754b0c28dceeadaa784b95f75603f2ecdfc36466e3a778ba3f1566	admin	\N	2
\.

COPY lazaret.audit_checkpoint (tree_size, note) FROM stdin;
42	lazaret/b386fb226e33cba5\n42\nrVJ13TnE4LNoO0Pjk8WFTqyZOpMVKdFiFnjERLi8yRo=\n\n— lazaret/b386fb226e33cba5 Pw0wFzOWDVMGUwYvE6jAHH99Ckk6t7UdfNdoFZqAt+9A6jlG/9Z8v7SGEAQjcm7P9JSMM7DdVr1PpSvTwW1h5vUGUw0=\n
86	lazaret/b386fb226e33cba5\n86\nqjj8tMBPpvOHbV7l1ImTixNhKOUVB9dwOipWPJ/cTMg=\n\n— lazaret/b386fb226e33cba5 Pw0wF8Py77DiR838LUQ93GceK6ICjgwhOkn0npxXXA8omQxMp9STa1pIaLWsOZ2H/qVd5eP0h/qg5EqZPwNTZhPA/AA=\n
\.

COPY lazaret.audit_event (id, "time", actor, token_issuer, action, manifest_id, detail) FROM stdin;
1	2027-01-02 11:48:40.072825+00	lazaretd		user_added	\N	{"definitions" : "", "disabled" : "false", "roles" : "admin", "token_expires" : "", "user" : "admin"}
2	2027-01-02 11:48:40.151208+00	admin	lazaretd	user_added	\N	{"definitions" : "", "disabled" : "false", "roles" : "importer,reviewer", "token_expires" : "", "user" : "clerk"}
3	2027-01-02 11:48:40.177531+00	admin	lazaretd	user_added	\N	{"definitions" : "", "disabled" : "false", "roles" : "approver", "token_expires" : "", "user" : "controller"}
4	2027-01-02 11:48:40.208299+00	admin	lazaretd	user_added	\N	{"definitions" : "", "disabled" : "false", "roles" : "auditor", "token_expires" : "", "user" : "left"}
5	2027-01-02 11:48:40.232761+00	admin	lazaretd	user_updated	\N	{"definitions" : "", "disabled" : "true", "roles" : "auditor", "token_expires" : "", "user" : "left"}
6	2027-01-02 11:48:40.24007+00	admin	lazaretd	signed_in	\N	{}
7	2027-01-02 11:48:40.244906+00	admin	lazaretd	webhook_added	\N	{"events" : "manifest.signed_off", "origin" : "http://127.0.0.1:41119", "undelivered" : "0", "webhook" : "1"}
8	2027-01-02 11:48:40.248527+00	admin	lazaretd	webhook_added	\N	{"events" : "manifest.signed_off", "origin" : "http://127.0.0.1:41119", "undelivered" : "0", "webhook" : "2"}
9	2027-01-02 11:48:40.251647+00	admin	lazaretd	webhook_added	\N	{"events" : "manifest.signed_off", "origin" : "http://127.0.0.1:41119", "undelivered" : "0", "webhook" : "3"}
10	2027-01-02 11:48:40.287992+00	admin	lazaretd	table_created	\N	{"statement" : "create table \\"public\\".\\"payments\\" (\\"payment_id\\" text, \\"paid_on\\" date not null, \\"supplier\\" text not null, \\"amount\\" numeric(18,2) not null, \\"currency\\" text not null, \\"reference\\" text, lazaret_manifest bigint, lazaret_line bigint, primary key (\\"payment_id\\"))"}
11	2027-01-02 11:48:40.298483+00	admin	lazaretd	defined	\N	{"definition" : "payments", "sha256" : "10ab127e8a3c045af8c4fe3f38c95c0a56038656b7f93f22dd1887963c30f5ec", "table" : "public.payments", "version" : "1"}
12	2027-01-02 11:48:40.35065+00	clerk	admin	job_launched	1	{"job" : "import"}
13	2027-01-02 11:48:40.353649+00	clerk	admin	manifest_admitted	1	{"definition_sha256" : "10ab127e8a3c045af8c4fe3f38c95c0a56038656b7f93f22dd1887963c30f5ec", "file_name" : "payments.csv", "input_sha256" : "c1dc63df154fb7d4d54811a9b90f7acd5a4bfdfd6f3a065742a84f28f7c8cf17", "receipt" : "1", "receipt_sha256" : "f99524d4028723af5513f578e245502ce9ff74eafad7cd9f570208a10482cf22", "submission_sha256" : "aa7b668fb283b0affadb56ec179d8a68dfd258a448ee8ec8d171063c7b2c4acd", "table" : "public.payments"}
14	2027-01-02 11:48:40.360514+00	clerk	admin	job_started	1	{"execution" : "1", "worker" : "vm:25316:95c9bcc2"}
15	2027-01-02 11:48:40.381953+00	clerk	admin	chunk_committed	1	{"checkpoint" : "848:16", "filtered" : "0", "first_line" : "4", "first_rejected_line" : "8", "last_line" : "15", "last_rejected_line" : "13", "read" : "12", "receipt" : "2", "receipt_sha256" : "f44f5589c4f028b5f2245fd1ce5836c2963dc9db27d5c58f80d8a2b823e28bdd", "rejections_sha256" : "e69d1a0b45159a63d88e77bcc16cfcae87ec2c006bb97965e698abd1bff0169b", "skipped" : "3", "written" : "9"}
16	2027-01-02 11:48:40.386053+00	clerk	admin	reconciled	1	{"accepted" : "9", "accepted_total EUR" : "15090.75", "accepted_total GBP" : "10187.42", "filtered" : "0", "outcome" : "EXCEPTIONS_OPEN", "records" : "12", "rejected" : "3"}
17	2027-01-02 11:48:40.387905+00	clerk	admin	job_completed	1	{}
18	2027-01-02 11:48:40.427113+00	clerk	admin	proposed	1	{"first_line" : "8", "kind" : "correction", "last_line" : "8", "reason" : "typo", "records" : "1", "revisions_sha256" : "67c61b8887bc5fd51bd378734abbd43fed086ddd10a9a961ebce6c9167bb9e82"}
19	2027-01-02 11:48:40.455681+00	controller	admin	declined	1	{"first_line" : "8", "last_line" : "8", "reason" : "the 13th", "records" : "1", "revisions_sha256" : "fda03004688adee582b9d0e7e62ca71565c9930cf4ed29351cc6506762809962"}
20	2027-01-02 11:48:40.491477+00	clerk	admin	proposed	1	{"first_line" : "8", "kind" : "correction", "last_line" : "8", "reason" : "typo", "records" : "1", "revisions_sha256" : "1816a86b9cd665342c2de1b80d6650509544d3ed7508ab63f8146cde30205c79"}
21	2027-01-02 11:48:40.521954+00	clerk	admin	proposed	1	{"first_line" : "11", "kind" : "correction", "last_line" : "11", "reason" : "typo", "records" : "1", "revisions_sha256" : "26a4a6d7e7a59ee86607f63e5659b26d01d6891a4464aa2ab94dfac3f62013e7"}
22	2027-01-02 11:48:40.549685+00	clerk	admin	proposed	1	{"first_line" : "13", "kind" : "write-off", "last_line" : "13", "reason" : "duplicate", "records" : "1", "revisions_sha256" : "bda152d2704272bb3187e884c190cae6fd3e26a3a14429f5a28c4d5b0719183c"}
23	2027-01-02 11:48:40.590226+00	controller	admin	approved	1	{"first_line" : "8", "last_line" : "13", "records" : "3", "revisions_sha256" : "27a03c66a5f04e240a96608dd9a05da495337bfb977fdb45567c4d238d839f2d", "written_off" : "1"}
24	2027-01-02 11:48:40.626741+00	clerk	admin	reprocessed	1	{"first_line" : "8", "last_line" : "11", "loaded" : "2", "receipt" : "3", "receipt_sha256" : "97af549b288291791a95aa082549e86e2ad4834024a95648a066e4c5e4bcc617", "records" : "2", "revisions_sha256" : "e0e84c8d0a1030f4e78dcac81e217e9f9a1783d78f3d962e3b15717df4d78e65"}
25	2027-01-02 11:48:40.65557+00	controller	admin	signed_off	1	{"outcome" : "RECONCILED_WITH_EXCEPTIONS", "paper_sha256" : "1af0277c15cb66a0c6df7faa7f6ef203f7ad4915a815a1498a61113cfe4f5ac6", "report_sha256" : "3694fd58126f33e0fda00f0a63de4de3ec72c48dd08050e5e49f6b25642714b6"}
26	2027-01-02 11:48:40.692948+00	admin	lazaretd	defined	\N	{"definition" : "payments", "sha256" : "583cc704fc12c0fd4cc7b04fe743027964b1868dcb8561fd33babfd7798854f3", "table" : "public.payments", "version" : "2"}
27	2027-01-02 11:48:40.726948+00	clerk	admin	job_launched	2	{"job" : "import"}
28	2027-01-02 11:48:40.727598+00	clerk	admin	manifest_admitted	2	{"definition_sha256" : "583cc704fc12c0fd4cc7b04fe743027964b1868dcb8561fd33babfd7798854f3", "file_name" : "february.csv", "input_sha256" : "1d54ab8503a35ed211dccca1ccc4c7092a38ed44de82c54729d4a894eb1d5899", "submission_sha256" : "4205436bee526171387f3d1c0e39a5214373cf7cd3c37968957d7ba73a44bd55", "table" : "public.payments"}
29	2027-01-02 11:48:40.731267+00	clerk	admin	job_started	2	{"execution" : "1", "worker" : "vm:25316:95c9bcc2"}
30	2027-01-02 11:48:40.743448+00	clerk	admin	chunk_committed	2	{"checkpoint" : "424:9", "filtered" : "1", "first_line" : "2", "first_rejected_line" : "4", "last_line" : "8", "last_rejected_line" : "8", "read" : "7", "receipt" : "1", "receipt_sha256" : "07adf98cd8b2d4c79dc97faafc3802837a47a7b634bf94f513c27464bc9dfe49", "rejections_sha256" : "24b344787d7ef3ea0b2011e0bcea12e0b8531924848f5f2e547d41ad7199ba66", "skipped" : "5", "written" : "1"}
31	2027-01-02 11:48:40.747374+00	clerk	admin	reconciled	2	{"accepted" : "1", "accepted_total" : "0.00", "accepted_total GBP" : "100.00", "filtered" : "1", "outcome" : "EXCEPTIONS_OPEN", "records" : "7", "rejected" : "5"}
32	2027-01-02 11:48:40.749198+00	clerk	admin	job_completed	2	{}
33	2027-01-02 11:48:40.792175+00	admin	lazaretd	defined	\N	{"definition" : "payments", "sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "table" : "public.payments", "version" : "3"}
34	2027-01-02 11:48:40.821577+00	clerk	admin	definition_pinned	2	{"paper_sha256" : "a86dfe251c623030f768854860e37945cd027cba21c2146facba7952d9d4c02b", "version" : "3"}
35	2027-01-02 11:48:40.826982+00	clerk	admin	proposed	2	{"first_line" : "8", "kind" : "correction", "last_line" : "8", "reason" : "francs are allowed now", "records" : "1", "revisions_sha256" : "20d1f17975dd18b8548c405a8f3d959ec6b669c4adeb08a54d4511fb62bf82bb"}
36	2027-01-02 11:48:40.850322+00	lazaretd		webhook_disabled	\N	{"origin" : "http://127.0.0.1:41119", "webhook" : "2"}
37	2027-01-02 11:48:40.857196+00	clerk	admin	proposed	2	{"first_line" : "7", "kind" : "write-off", "last_line" : "7", "reason" : "paid in January", "records" : "1", "revisions_sha256" : "cf1da78c9b3fa7c80f6deed230bc0200179beae51d882d8117ba07718e951811"}
38	2027-01-02 11:48:40.902041+00	controller	admin	approved	2	{"first_line" : "7", "last_line" : "8", "records" : "2", "revisions_sha256" : "a11b2327bedb24ea4b1fcc17bcb1a7991a5bd3da519c4afd4fe818412087426b", "written_off" : "1"}
39	2027-01-02 11:48:40.944422+00	clerk	admin	reprocessed	2	{"first_line" : "8", "last_line" : "8", "loaded" : "1", "receipt" : "2", "receipt_sha256" : "176f0f7807be0cc5eaeae856906daad75c5b4dc7f9e4881e414b5f70f238404f", "records" : "1", "revisions_sha256" : "17a584932350ae8e7e7203fbc32f8c22ed3d0e578cf099f6964fb7c0d8681872"}
40	2027-01-02 11:48:40.980895+00	clerk	admin	proposed	2	{"first_line" : "6", "kind" : "correction", "last_line" : "6", "reason" : "invoice", "records" : "1", "revisions_sha256" : "e5f8fb8600946f5b07a958f3c5fda64e3c9950b4de600a490b77b7d94540b7c1"}
41	2027-01-02 11:48:41.017139+00	controller	admin	approved	2	{"first_line" : "6", "last_line" : "6", "records" : "1", "revisions_sha256" : "1463464d53c01eaad886c7b7484c2c7b6e34ac4b244fe97ce2380f7bc97cf13b", "written_off" : "0"}
42	2027-01-02 11:48:41.053289+00	clerk	admin	proposed	2	{"first_line" : "5", "kind" : "correction", "last_line" : "5", "reason" : "invoice", "records" : "1", "revisions_sha256" : "41a6494534c4b2d34fc7166d7bbf5fb4db5fb920043168a9d472de8b54fd05f6"}
43	2027-01-02 11:48:41.080542+00	clerk	admin	commented	2	{"first_line" : "4", "last_line" : "4", "reason" : "asked the bank", "records" : "1", "revisions_sha256" : "02b16557c6b90dadcc1b1d053eeb7ff513b3cd072f2d6b00117954a421af3824"}
44	2027-01-02 11:48:41.114476+00	clerk	admin	assigned	2	{"assignee" : "clerk", "first_line" : "4", "last_line" : "4", "records" : "1", "revisions_sha256" : "42d8619a60f3f5a8b8e0c6172a14b834dffbe71b619448cded4059106210206a"}
45	2027-01-02 11:48:41.156393+00	clerk	admin	job_launched	3	{"job" : "import"}
46	2027-01-02 11:48:41.157181+00	clerk	admin	manifest_admitted	3	{"definition_sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "file_name" : "march.csv", "input_sha256" : "a22df4bfdd5c9ebac92bb10f56d8430f9b460bb72867ddb98416222f3f95a966", "submission_sha256" : "15f755f112bdd2d0b6197e65ae57c57bb7c7db743be699db784349ea4279b04d", "table" : "public.payments"}
51	2027-01-02 11:48:41.217723+00	clerk	admin	reversal_proposed	3	{"paper_sha256" : "fa0c6288dc19ba66d38beda7243b3eaea6ed94c646b96ce0a0335af82d17e214", "reason" : "wrong file"}
52	2027-01-02 11:48:41.261217+00	clerk	admin	job_launched	4	{"job" : "import"}
53	2027-01-02 11:48:41.262088+00	clerk	admin	manifest_admitted	4	{"definition_sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "file_name" : "march.csv", "input_sha256" : "a635c12f88904bfadebe4fdd1d4466c36e2e8084f7782437f66e06620301f031", "submission_sha256" : "414a5b17e572410cf01069bd369f10c7b489b32b72cab29f0af41709ff03561b", "table" : "public.payments"}
58	2027-01-02 11:48:41.328475+00	clerk	admin	reversal_proposed	4	{"paper_sha256" : "3b283a06b10081c1d47d6b3b59256a978decfd3d60ebef986bf583be91c6d665", "reason" : "wrong file"}
59	2027-01-02 11:48:41.377289+00	controller	admin	reversed	3	{"paper_sha256" : "722b6a93c2707d21bf5188155b20c2f6a663e3a047b35d180334d9097e828abb", "reason" : "wrong file", "rows" : "1"}
60	2027-01-02 11:48:41.405263+00	controller	admin	reversal_declined	4	{"paper_sha256" : "4262091835c7953b231df7e1ac80fc5d5d489fd517961b13a449587e72dcebb5", "reason" : "look again"}
61	2027-01-02 11:48:41.446888+00	clerk	admin	reversal_proposed	4	{"paper_sha256" : "4b37d8405019e3c5eb99abb8102b773e1db72920ed2afebe96e62dc3564ada49", "reason" : "still the wrong file"}
62	2027-01-02 11:48:41.488035+00	clerk	admin	job_launched	5	{"job" : "import"}
63	2027-01-02 11:48:41.488707+00	clerk	admin	manifest_admitted	5	{"definition_sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "file_name" : "april.csv", "input_sha256" : "64d2cd79204b6cae2e26ed5e55509a4c8a2646cae7e5b27055d8f9984f1f7b7d", "submission_sha256" : "9adbac9c945da8f9a476cdd2220545994a2328ab1c4f2f1c32762c257d15b04b", "table" : "public.payments"}
67	2027-01-02 11:48:41.566818+00	clerk	admin	job_launched	6	{"job" : "import"}
68	2027-01-02 11:48:41.567574+00	clerk	admin	manifest_admitted	6	{"definition_sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "file_name" : "april.csv", "input_sha256" : "3f0b7712e3a655f13944ff8f75504f647a2a603e8a077495dc2ac83b716453a9", "submission_sha256" : "c708ff9fb9dcbc31892fbc36a4a97ed8fe0a1c896ff9a3e1f232c76c3a92a195", "table" : "public.payments"}
72	2027-01-02 11:48:41.625244+00	clerk	admin	job_abandoned	6	{"reason" : "sent by mistake"}
73	2027-01-02 11:48:41.666519+00	admin	lazaretd	table_created	\N	{"statement" : "create table \\"public\\".\\"bank\\" (\\"day\\" date, \\"amount\\" numeric(18,2), \\"note\\" text, lazaret_manifest bigint, lazaret_line bigint)"}
74	2027-01-02 11:48:41.672658+00	admin	lazaretd	defined	\N	{"definition" : "bank", "sha256" : "89a09bdc0b6b5c40f8dc3ebeacc1fafea7cc2f6058c05fcccf3426068396163e", "table" : "public.bank", "version" : "1"}
75	2027-01-02 11:48:41.711861+00	clerk	admin	job_launched	7	{"job" : "import"}
76	2027-01-02 11:48:41.712699+00	clerk	admin	manifest_admitted	7	{"definition_sha256" : "89a09bdc0b6b5c40f8dc3ebeacc1fafea7cc2f6058c05fcccf3426068396163e", "file_name" : "week1.csv", "input_sha256" : "1ab57745cb9f49f83ea0476ead6817dc8196509269852c15a23f4d28d1cb605e", "submission_sha256" : "1fcc94201bbf4f7a97cf8ba147e1b38f54c7e0e27b9fb9af59de75a4023e79ef", "table" : "public.bank"}
81	2027-01-02 11:48:41.788932+00	clerk	admin	job_launched	8	{"job" : "import"}
82	2027-01-02 11:48:41.789565+00	clerk	admin	manifest_admitted	8	{"definition_sha256" : "89a09bdc0b6b5c40f8dc3ebeacc1fafea7cc2f6058c05fcccf3426068396163e", "file_name" : "week2.csv.gz", "input_sha256" : "3880fc8b9ae36c1811ed4538cd08592a139ca0578e050cb9174d219ef2d5c7f9", "submission_sha256" : "b6155731125c45727942758b3fb239e777ff9d4cc5e718a40b0d25331ead4c59", "table" : "public.bank"}
47	2027-01-02 11:48:41.160943+00	clerk	admin	job_started	3	{"execution" : "1", "worker" : "vm:25316:95c9bcc2"}
48	2027-01-02 11:48:41.171706+00	clerk	admin	chunk_committed	3	{"checkpoint" : "105:4", "filtered" : "0", "first_line" : "2", "last_line" : "3", "read" : "1", "receipt" : "1", "receipt_sha256" : "93d7be9eeb8ff868e6236afd763756f9ad9d8cb233d3b4fa8e0be4e753078b88", "skipped" : "0", "written" : "1"}
49	2027-01-02 11:48:41.175165+00	clerk	admin	reconciled	3	{"accepted" : "1", "accepted_total GBP" : "30.00", "filtered" : "0", "outcome" : "FULLY_ACCEPTED", "records" : "1", "rejected" : "0"}
50	2027-01-02 11:48:41.176941+00	clerk	admin	job_completed	3	{}
54	2027-01-02 11:48:41.26711+00	clerk	admin	job_started	4	{"execution" : "1", "worker" : "vm:25316:95c9bcc2"}
55	2027-01-02 11:48:41.279707+00	clerk	admin	chunk_committed	4	{"checkpoint" : "105:4", "filtered" : "0", "first_line" : "2", "last_line" : "3", "read" : "1", "receipt" : "1", "receipt_sha256" : "d93ac85cbfb154d3377e14d620dd1593f7440076bee675de33f622e5d747f372", "skipped" : "0", "written" : "1"}
56	2027-01-02 11:48:41.284415+00	clerk	admin	reconciled	4	{"accepted" : "1", "accepted_total GBP" : "30.00", "filtered" : "0", "outcome" : "FULLY_ACCEPTED", "records" : "1", "rejected" : "0"}
57	2027-01-02 11:48:41.286723+00	clerk	admin	job_completed	4	{}
64	2027-01-02 11:48:41.492877+00	clerk	admin	job_started	5	{"execution" : "1", "worker" : "vm:25316:95c9bcc2"}
65	2027-01-02 11:48:41.516465+00	clerk	admin	chunk_committed	5	{"checkpoint" : "85:3", "filtered" : "0", "first_line" : "2", "last_line" : "2", "read" : "1", "receipt" : "1", "receipt_sha256" : "34d4a03bc747b1bd74de5c9536ccda5993a295af4f5bdea9c6d672bed43c8565", "skipped" : "0", "written" : "1"}
66	2027-01-02 11:48:41.521999+00	clerk	admin	job_failed	5	{"failure" : "SkipLimitExceeded: 1 of the first 2 records are bad, which is more than the limit of 0. The latest:\\nline 3, Currency: \\"XXX\\" is not one of EUR, GBP, USD, CHF. [RULE_BROKEN, key P-5002]"}
69	2027-01-02 11:48:41.571593+00	clerk	admin	job_started	6	{"execution" : "1", "worker" : "vm:25316:95c9bcc2"}
70	2027-01-02 11:48:41.584168+00	clerk	admin	chunk_committed	6	{"checkpoint" : "85:3", "filtered" : "0", "first_line" : "2", "last_line" : "2", "read" : "1", "receipt" : "1", "receipt_sha256" : "ccdb9bba7cd67f8f136f598644a3c08ea91f4a3a92957284b79a444703dd5d5b", "skipped" : "0", "written" : "1"}
71	2027-01-02 11:48:41.588527+00	clerk	admin	job_failed	6	{"failure" : "SkipLimitExceeded: 1 of the first 2 records are bad, which is more than the limit of 0. The latest:\\nline 3, Currency: \\"XXX\\" is not one of EUR, GBP, USD, CHF. [RULE_BROKEN, key P-6002]"}
77	2027-01-02 11:48:41.717182+00	clerk	admin	job_started	7	{"execution" : "1", "worker" : "vm:25316:95c9bcc2"}
78	2027-01-02 11:48:41.738737+00	clerk	admin	chunk_committed	7	{"checkpoint" : "52:4", "filtered" : "0", "first_line" : "2", "last_line" : "3", "read" : "2", "receipt" : "1", "receipt_sha256" : "16ffe4221f6027197ddc5bd6886dd02e0bafbca8dd58df8c7533275257ae3146", "skipped" : "0", "written" : "2"}
79	2027-01-02 11:48:41.7441+00	clerk	admin	reconciled	7	{"accepted" : "2", "accepted_total" : "3.30", "filtered" : "0", "outcome" : "FULLY_ACCEPTED", "records" : "2", "rejected" : "0"}
80	2027-01-02 11:48:41.746504+00	clerk	admin	job_completed	7	{}
83	2027-01-02 11:48:41.793232+00	clerk	admin	job_started	8	{"execution" : "1", "worker" : "vm:25316:95c9bcc2"}
84	2027-01-02 11:48:41.809976+00	clerk	admin	chunk_committed	8	{"checkpoint" : "43:4", "filtered" : "0", "first_line" : "2", "first_rejected_line" : "2", "last_line" : "3", "last_rejected_line" : "2", "read" : "2", "receipt" : "1", "receipt_sha256" : "7dcd0da9076c40ada1aa5e2a548aef7ce24dee4adeeccafe1c34b4bc401801a9", "rejections_sha256" : "a3992a4e6ebf3c25015ff56ad3b896a8dd4db7df8469af0cb441280f109656fb", "skipped" : "1", "written" : "1"}
85	2027-01-02 11:48:41.814755+00	clerk	admin	reconciled	8	{"accepted" : "1", "accepted_total" : "3.30", "filtered" : "0", "outcome" : "EXCEPTIONS_OPEN", "records" : "2", "rejected" : "1"}
86	2027-01-02 11:48:41.817083+00	clerk	admin	job_completed	8	{}
\.

COPY lazaret.audit_key (only_row, verifier_key) FROM stdin;
t	lazaret/b386fb226e33cba5+3f0d3017+AdscbAY7Ju2cX8Z+YHcq+lLlZejbz0qsLtpJmcqxFsbB
\.

COPY lazaret.audit_leaf (leaf, event_id, hashes) FROM stdin;
0	1	\\x9a22f8e1e5e6ac8e402d21c72e40eabd3133991144d22e9b186e58bbed7c6f32
1	2	\\x1b456cdcc0542e83a6b4cfb3cdb354e0ceb05e82827bfc266a1d6b2cda4af35fdd531f47ef4691a9ee8a27981e74ebb366430738d8c6a7c03ed74cff8d790727
2	3	\\xd4241312f2fd31c76232d3e3b1b52fa3e5a7fbc157fcd095566918c5ee7b5aea
3	4	\\xfc6fa895da9ed90c3527ae18c781592f803defad2492a859954fbba86d8e06a29853d7b49eabab4981db3c8e43e08c06dfb91d8cf2f15f1bf5f8b6edae164bc6f99c4d2716c1b1d3ee65561df0803a62826e8f0634bcf4224321e9c2aee94f4d
4	5	\\x65da552413d75993715fbd0680a9a31a024941847649df86e0f35d4aed3792a4
5	6	\\x602fe20a9bb467ede4e24b5303ef5740b113770d98c715ba329d9b44cb5e45c4fb9b6961547846363c89770b7c564a4352b7c32548c15a95f59b33958e57bbb7
6	7	\\x1780e8c33e421256a22c6dec1c8fc58dd905a62018f8fde641a24e3afaa5dd5f
7	8	\\x4059fcf06fe014abdd2a8d0789a311a208633355c214846aa66900ef86a8e7a233ddd9d2e12fa69a7920bd414d76ed465555994e9fcba73e33506b2bf89658aadb5e8d5f3c00344bae649e6a8378400d8463ce0926dc01b54383769dc8980a58386b986a9db3c83258cdcefb85c5841073cab38b36639729deb870919f3ed043
8	9	\\xf7dc6cb567a3dd9202ef380a7c7f39d0348813834f09972ffb8276fbe9174d83
9	10	\\x8a2c2e9c57b89827dd7a437bdaa4a39c8a46dad37aa286da39b4a9306a4406dad6030973617206d5edcc378150f4bd964e821ace70d77661bc5174cba446a2b1
10	11	\\x6cf30ddc412e4db96d45d730b848030e4fd88354fae3aaa0e46a5eed0286c79a
11	12	\\xe4649171c51fa3fbec8f8a52a7fdcebb533579d18f769983e156d78204e28305812906110282c7f80962f965adb0a9bcb35b96eca6d8b9864f6335036abd769bbd877a9770f4a8e72dc8d980a435137a4cdecdca3b615593d7dc68dff980fe6a
12	13	\\x66412f0149df4d7d73964693ea1c227b69a598dd468d5dc93213e1a841df1616
13	14	\\xf657854c969b7e43693c554f5045e30e600870615cdd43c3a3f696472f850a5f7cd520d0c42c62c3d5f556683c2837e41fcf71e2e0ac37564782be29d74868ff
14	15	\\x75549cdb892af4789ea46a48a895e949f2aa2e5974c995610871b24e53742d9c
15	16	\\x745ce0797754bc3abcfe71031f779500189fd4620925cf63ba778f3438771114fc7477f539932f7ab83745c26a86e0c092bc8f142c24f2bfdce46ad0902fbc775991cf985e3f9938646a4c5f0a0a13bc49d492a9ebe4826249a3c4f0059307db5d042fec3c13a0e0c9dc61906cf9f592f47d7a586a73f447247bc219011e6a7ad514732c2574f82ca9140425411410a73f73db58d5ab4b51ff04eb2cddaa7041
16	17	\\x30f159259e47024cdedb2bc102f8915a051fda2af078c7c179a83db30bf3d472
17	18	\\xcdadfb60bda4c2916f8fed49a2c8f4d8e935d6a4822f4cf37e8c1eea8d32804df5e2e534072eecbf1b969da715f141d58cf23592acb888ddd53361464d28e964
18	19	\\xe3ab8738b20bf4f564e4d07b93f5b0ddda482e6a9daec8dd65718f0d8e0af2a2
19	20	\\x5cb3b4d78907959318130251c60b1270f2fc5673748bddf27bebdc0861f2ef885ba679262cc90ded80a7ca8b34b11c957fca896063957d2326ba18e8a6fb3e5a32044eeace33f15a9fb85143d7d911d3f5382116590666253c3cd4746eba1af3
20	21	\\x2f0ee2a3139b74edb055e8ea76aa7cc41ee894560d87d343ef242e0ac38daafe
21	22	\\x3b886769d0db7127e9a50a824db1529e7b054aa487acbf6c9f8c1505212df1d7f4656579e793d66bd358e7845d2dc46e55ad5984f812e5164b9815436104fbf6
22	23	\\xa7b34e8618fd18463f4ad65c8cf93fc13792fb761d1edf44149dbe22ecffb733
23	24	\\x23bcc5ae772ee2a0bf9dc66e6fe4b9ee4ec758370915294e84b772ee3a559da49e591f61e6832293469dca46e5ebd6609774890a6cd0282d132909a3902257258fc22644719085448cc6807af44706d5d06c8ae3d964353df2f0813b285ca7e945ad05ae6eeda5d1ad033ee37ee123210027bcd44dd92e901954ab1b54100099
24	25	\\x1ee1b6d771f3fd47a008eea69e45a0795d5ffa544002071a15f2fe6155a662ae
25	26	\\xc60f3c5a365874895d0be4e0b94a641a0fcce62c7928036ac36105a0d0dd59ca1a5a1840f026661d6e8d4a26441a7d96ccf776197df160af3dcdde5a60fbfbd9
26	27	\\xa0fa9317664f47791ddc9fcff52c30e8722c5daa7f504e0fdf87ad0d0ae3e9af
27	28	\\xea239ee8c685cf5b839a03857768b9dd847b0396b4739155069c0614504612ffcf8afa0262d2cd7666acec391e2cf8f1434bf4558ff9cb0e4a2e10f740965d6351b6a02c15b12e8c8201183eb5f907566d50488a25f358bfbd8b19ce50d82242
28	29	\\x69f820fbccd40b2b9880d6bf03b01d8c70a25e46d3a6c843f8c879906b8021ab
29	30	\\x1e6b56156659f361d31604b64f111628af8e14fc538070062dbf96fe5c4d22c98a073943901cdcdb77536b815a3f42135bed1eeb66e3b2105eb6591e038a29c1
30	31	\\x4489d1923edda1e2d5d8c2c872609857d0b3e67f99d447723daeee3f9dd9ab7b
31	32	\\x70c3dc48df89600f7bd21efec463ea5567e91f0bf5f25498b684cbd2f5cca2b2936237b9358f588203588858fc66656a4f5fd7ad1fc62e1280be65f299d08e705cbf226618fbffe8e19baaef56cb9fc633bbfbe488ce2699eef3548ab7dbb8c3aa9d92fb7b87aaa75b9718029206fffc7cb8aa3ae826db2ad20163d369b998580ac922425428b313f97673e13be8a6a07d25069fd733d4d19879cfab45c7472d0aeb2b0e37c307b6f9b70b4d42460c770c1acfd00a0b0f41a9a6845a324219c4
32	33	\\xf9b0635e58370be0771a19cbf2cf8ae67b06d3a4b5087004cabea093d0c6bc5f
33	34	\\x23c0a1c289bdb323076e8b08798e2ed6464113254f831c11f46a661c02306b846f3b61b4ce28c29c23eca2174b35b4b429001373d1cfc76e0209a5c4b3e87ed1
34	35	\\x781a4a0c16421b0f2d4ab879d110a59d219cd1866892ed5be02c22d6dbab8bdb
35	36	\\x6c45a2995dae921e6a89e898015a168f56e97de495498ba3fadd997c162e2ed61be96eb1bed5ebb9e25fe29a3bfc6d14108147008bf5c91b5eb8687ffbd7196d658e8447b225826191d175b0ba21baad985652e9f016fbb5c6b2cac785571146
36	37	\\x79457b3a16bdaba9ce7c560e225c34d441b610c0279000249e0e573ff7eb3b8a
37	38	\\xbfaaa811d2f43fff91ee5e9daeb9d11066048e7bd2aa1bbf80b9a6dae696b82824a7e78786f59875182e58272532564e17adadb3b5254ebff384c624cfc61253
38	39	\\x909b2fc2071514e6d1f2aae63d8a5a2cfd138dd6e4f3db9dcf179b3dd581791f
39	40	\\x2cd985c9a348f31adfde233c57fbf247c13e2cad0b75b45e739dddfa64ec28dc9318391001d8457323195cfa4f86ff1ba373b3680afdd467c21a63d83c45665a70108d6de32c76caed49d382883ab240773509602f60ce7031f8eeec049e94a2eb6d9878534fd1601b9476126ad10121c8ec71ed63cbd93b6fe2cb36a0652b8d
40	41	\\xceea60d882a13ebe26599a34dfe016e451987e50da5d19221647ad3d25004ee1
41	42	\\x31c2bd94c16714cb1de276ddb6591b3cf89142142c12ab838a4cfbf4389c31f46de80939d96fd22585e3d4b658c4183fc350b63d796a38132a4d4d7569038b65
42	43	\\xbfbf6d02f27696ad258d5e870f8e8dc395da226b75c817a4015af1f9c6a6603b
43	44	\\xb91f304ba8df3a06677c6cedc29426e42d0a2fb37175e225592ea61c5c0a998324cae166b0a8c631ce8ea4bb22e43cbde966cd73f66c2d539da3b53a26a250663a974dd2a52ea2c9b4f88920be937e8346e6e86b0a93aa7da5ffd9b898fe59af
44	45	\\xf526e5e41fe6e7687e6a3f106761f39242ec3903c909d8b53107711fe541e98a
45	46	\\x3f785ff3ec484a47cade50ebd4e696a42e3fd0442eb37bb5d0f0390a9fadf2719b02a3f14c87ae010c1b517b8a05efa4ac3a3d9f7c5adcfa142f6bd90ee09eea
46	47	\\x636dab591652fb2f087d953deb033b82ea7d12dc041a4b37bf335aa191d6c92f
47	48	\\xd16fcb6708e62d7779c078a4630def4d04025560d4472976a2b8b73432a4fd0415596371794b172d4db3c22329e6c5f6873fa9a4110904dfc2e30a78108e60612656b3f5044da74745a3dda54da53378661cfd25ac1967ff509586bb7645595effcb6121e71fb42b85ee1a0c7e21e7ef86e81f843feedd139e41f6606714e0b4bcc43a6d5a43adba68fc93100f21f35d7101ed06104166332a1af7bec4ee3a31
48	49	\\x85058560ff580a3bc2b0c5f937369b9dbc19a2898299926c7ac290b3d42f258e
49	50	\\x7b164ff6afe8afee24bebab8fbd2577d7c110094f69945c3096e39bd6d0a35fe7e42e9285065a5fc91deba303f550c9359223fb6c640c939db8d78506cf80188
50	51	\\xd6e63fab57b33c4b3216d2fb7e462261eeb85b6c04c5a2c62449ccb3d8385f9b
51	52	\\xc6dd85ae986ec033c28f8eb1ab7610a44458d5f9ec283b900fbff467647866e93311e51c1981ddbae738dc4f54062f167e989928948eb5bee622f333dadc12157c3cb033e14e78735a9a80cc8944b03d8eb5c97d041cc356aafb2b009c887779
52	53	\\x0d2f736e78419a0424abb56871d7159b57856eb20d90b613badedcdacf0bde55
53	54	\\x5e420f48c9eec34e0efb932bbbf38983842f38ee28ed07b114ac40b21a0fea1274c2894febdfd1e3c416e65bcdb04c1daf3c6980a7cb20e9a407e1a29d15a760
54	55	\\x318e74db9777d902466b57549d600a8320de4fc92967be77ab1d9f22562d99bd
55	56	\\x017e874db5ab625b6c41210af97eec6e049a57f6f9ad1c563366c6d4d10313b924cf94d5116648ee08a89511f671a785d893620b647fb4c715f34dbc8c858e0386d33b591c712c3408487c18432d56b406c4ba2370cc5917b00609677b7ea61f4c7ef8055f78f45f671b17069ca6b73172001e71308ca001812e97f10fdd7f3a
56	57	\\x4036da7d3805ce838aaf17a8fd045172c4e88b4fd3fd0e454dbca9170e76d0cd
57	58	\\xf13751f31471d4cc47c4a5d3cfbf5e39bdfef710ce53b6d96c23b8265b2d08886e3543b51f7282bbc0c7d53474fb66074bbcfefbd04ed4666647413e7ae3babb
58	59	\\x1743be79c2324534ed582db551ebe0ca3a1fae8b59159af920eba04593119332
59	60	\\xaa48935ff3128d4be8f0e7acef9a2436326a773b1e9beccf526d1ca9ba7bd39f166ad1dee2e90b72f01ceaf5566169dff56fea863ea190a917dced8c6cba316dd8a5e51b13f32945339bfcdf0add8ce45386837942a0b56b3fb646f39250dd4e
60	61	\\x0f3deaed62c866f2499c1571c77de62cd8a811d5bcfbd8825a502e6f9eefa2c6
61	62	\\xae258c5c0547537fa20e7db96374fe9b1f8fdbeed2a2bf97aff3aea345988c90327797f31cd2891a6732eee66e15f50d01190b2e46cec4b13e9ff0d7a022c9c3
62	63	\\x1515c2b4580373cd0ae0250bf336cd187ba601efc05d8f5303be1132474e96f6
63	64	\\x76681a92933953f5e7d90bfa0158bfeb38eed18c38c6ea4cfa316034b9713478f176305a12b0dc73f378c70c9cd02711d1851c87b8baaa2109c674fdb16789c5f76254433bf677cd63cc9b0287cf5dd0f6ae0e1390f3a49c5b31e65cc748450712b4772a34722cc407af4e1ff01108856fe56033a44d90b06d6b2efc4c4ea5bc170b4b81a6ae5b1f6ad96df72f7207367045b34e08e6dadeb3e7ecc1121ab36f6ce97fe5450c1b83770959a1835c97abdb03181417471ee404306d9d0d80faa05b737df1739a4f2b422fa1fe6e31e672ad5ef4f27cc9ee1083b93f48a1c0824e
64	65	\\xd543daf08c6ebfbbe17b5ee392d0f542b5308f4bac9217aa20700f3968b170f0
65	66	\\x194c5e3b00f29be0a9851c210dd5e94f32a4bb7c73f058f6366e62b1415c4f3eb51c7745690f2a2a1cfd05fd20dc8cd1c471f45cb3edf0c1774325c6ae2f1b63
66	67	\\x026c83b36d347871d2704766a14117d2a94439f348c924f8f69673a3af574dd9
67	68	\\x6637e228e28c4288147ba0576643102cd053660771f623180ba4acebc44583a2516175e10921a9409b9eee2214248b1f57c5340631c00eaa0439e4d1a0620882bd5067e0b11d945c44c620167bed2c4a51283d371f19bf2f1df56b678a14a41b
68	69	\\x576269f8057b20729544003eec2a0d64dceca35192fb8f79266509b7b81b43d9
69	70	\\xa12d29dd972d0292c0d3f4cc9e65fd10eabdd537c19ccb4404b33a5be9ed5c799b37d70ffe65f3ef04d499f0af6cfdf97a17df097130573fe43fda7fec96a7b6
70	71	\\x0734dfe19b7257b55d03fbc8c7e1de5a2d630a3f59b29e6cca040fd3f345ff92
71	72	\\x8b1bed6f240a496129d3ee91641804e3d8415111f49608904c229807d92f691bb00dcf458f85d32bbfafc96c9c191c596afedf80be595af594f725b7f4cfbc1f3e24d975a1989ddb14debff04d2c361e65826b02b24f07353dde45a09c255d62f359582008f8c593af190b6fb0b5620435f71c00be8d06c1d4098c0e286a4ba0
72	73	\\x5015a5274296343410b93a58b153622716feab065eb1de77d2c4e34c90576491
73	74	\\x6221a5283d1eb4afb083be63911c33cec0eaa976ad84d808c328423f0ef53690d00acd957cde7216b8582ff261ccadd59dab95cf41bcd45a147dab2fac137789
74	75	\\x37069c5881fce4bd02cd349668b1edf917a35f441dd7e92e603aacb6436b9f74
75	76	\\x8b9427589ad6d5f9bbf96016e12bd184e392e4920f2e50329dff850df099c5e54b9ce7a3e8e8fbb5566b9fab2c7da64f3b57413d583b47f628638fa6c8367161080941a3fa88135ff7da89e9628c57f4bf5c4cea2266087806b0e1169fd0cf6a
76	77	\\xd81d5cb75305e1bf87f7777a4388366a1cae0c1b555314eb8de301c963cf7fa8
77	78	\\x11c672d0f1f575737a6f77013d5d5d750b03da02105bea16e4c689adae661ee593c9f0c48c2aa21eaab0475a6883ddd3865e0a8ff9adfce5bc3d6be176d99023
78	79	\\x235314447a91b735a66cca9e17f492c679828f7cf21f5a34634c6c0451fb6579
79	80	\\xe4bd1f7375bbf0111f6950c3359ed58d000e60b2a6ab874e84a00df77fc504cb6b110d015f2d49c9048c9fe8721a81976e96cd75791290f9fd7500528cf8782b56b04ca7bc16667bd9ed13231c6f18d21123ce6feb0aca905583644427b021125a54fb410814bc9afd29fe97ba7e81967a16cf3c4013458e67a6066a1283866d07c1ecb340224832b90931f87a91f8d422f1733670bbc680ab2453cabfeb4d37
80	81	\\xe0e6e3b9ab3e2cd929b10f68968bd570e5629832cbb12dd0b3cad3b5f81ed4e5
81	82	\\x5ebc02cb47a82641f4e4bc6bc1d9ed2b3a99c8258f993f7ec1433909897010a828ae0a12559e50c07f4888b9001d5e8fc0936b2fb2352d8964fa7376b1d28e20
82	83	\\x21501ec068250d82272768c79587cb45c45d576837a3cc0b7f68446583062ab0
83	84	\\x89f9751a5b59d21b9d46fdee23539bfc9ed8dc69f6e93ae0d4a745fb47466efe312e5c5e80ab842371b98cb4199b005e09972d1329bf397413cce0c7ce3621c494716c9b354cec278ade531287de9d5977ce93bd5ed08fcff2e289f55e4a32e4
84	85	\\x08bfd7818fc27675b9aeb3f600293dd9390f8a7c8fc1ce493fea8bb28fbaced2
85	86	\\x4715118760dbf45b84c5494380f4f39151f94c3088788ed910055d64e20184817520e7718b8cbae0251ac2130a3fcfdbdb01488c39ca4cee4fef3efb6fee5618
\.

COPY lazaret.audit_pending (event_id) FROM stdin;
\.

COPY lazaret.decision (manifest_id, event_id, action, body, report) FROM stdin;
1	25	signed_off	\\x0a0a636f6e74726f6c6c6572120561646d696e1a0c0898c8e3d90610f0aec0b802324033363934666435383132366633336530666461303066306136336465346465336563373263343864643038303530653565343966366232353634323731346236	\\x0a01311240633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631371a013120062805320c080c100b18013002380240013a3d0a03455552120831353039302e37351a04302e30302204302e30302a04302e30303a0831353039302e37354204302e30304a04302e30305204302e30303a3f0a03474250120831353239372e34321a0539362e34302204302e30302a04302e30303a0831353339332e38324204302e30304a0539362e34305204302e30304a8f01080110061a2e0a06696d706f727410061a0c0898c8e3d90610988ba8b301220c0898c8e3d90610f88ae8b601280c3009400348011a280a067265706f727410061a0c0898c8e3d90610b09297b701220c0898c8e3d90610b0f19eb80148012205636c65726b2a0c0898c8e3d90610f8afe2a601320c0898c8e3d90610d887d6ab013a0c0898c8e3d90610a8d1efb8015ae0070a0c7061796d656e74732e63737610d0061a40633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631372240633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631372a406331646336336466313534666237643464353438313161396239306637616364356134626664666436663361303635373432613834663238663763386366313732087061796d656e7473380142f1032320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a520f7075626c69632e7061796d656e74735ae0010a057574662d3812012c2803320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006486150045a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30312f323032365a0c0a08737570706c69657210035a170a06616d6f756e7410042a012e5208312c3235302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0c0898c8e3d9061080f0b0a601aa01146464356535326331643130343565373630383131
3	51	reversal_proposed	\\x0a05636c65726b120561646d696e1a0b0899c8e3d90610d0c1db67220a77726f6e672066696c65	\N
4	58	reversal_proposed	\\x0a05636c65726b120561646d696e1a0c0899c8e3d90610f0d1be9c01220a77726f6e672066696c65	\N
3	59	reversed	\\x0a0a636f6e74726f6c6c6572120561646d696e1a0c0899c8e3d9061098cbe6b301220a77726f6e672066696c65	\N
4	60	reversal_declined	\\x0a0a636f6e74726f6c6c6572120561646d696e1a0c0899c8e3d90610b8f48fc101220a6c6f6f6b20616761696e	\N
4	61	reversal_proposed	\\x0a05636c65726b120561646d696e1a0c0899c8e3d9061080e5fad40122147374696c6c207468652077726f6e672066696c65	\N
\.

COPY lazaret.definition (name, version, table_name, toml, created_by, created_at) FROM stdin;
payments	1	public.payments	# Supplier payments, as the bank's portal exports them.\nname = "payments"\ntable = "public.payments"\nkey = ["payment_id"]\namount = "amount"\ncurrency = "currency"\n\n[fields.payment_id]\nfrom = "Payment ID"\ntype = "text"\n\n[fields.paid_on]\nfrom = "Date"\ntype = "date"\nrequired = true\n\n[fields.supplier]\ntype = "text"\nrequired = true\n\n[fields.amount]\ntype = "numeric(18,2)"\nrequired = true\n\n[fields.currency]\ntype = "text"\none_of = ["EUR", "GBP", "USD"]\nrequired = true\n\n[fields.reference]\ntype = "text"\n	admin	2027-01-02 11:48:40.2981+00
payments	2	public.payments	# Supplier payments, as the bank's portal exports them.\nname = "payments"\ntable = "public.payments"\nkey = ["payment_id"]\namount = "amount"\ncurrency = "currency"\n\n[fields.payment_id]\nfrom = "Payment ID"\ntype = "text"\n\n[fields.paid_on]\nfrom = "Date"\ntype = "date"\nrequired = true\n\n[fields.supplier]\ntype = "text"\nrequired = true\n\n[fields.amount]\ntype = "numeric(18,2)"\nrequired = true\n\n[fields.currency]\ntype = "text"\none_of = ["EUR", "GBP", "USD"]\nrequired = true\n\n[fields.reference]\ntype = "text"\n\n[[filters]]\nfield = "reference"\nequals = "VOID"\n	admin	2027-01-02 11:48:40.692745+00
payments	3	public.payments	# Supplier payments, as the bank's portal exports them.\nname = "payments"\ntable = "public.payments"\nkey = ["payment_id"]\namount = "amount"\ncurrency = "currency"\n\n[fields.payment_id]\nfrom = "Payment ID"\ntype = "text"\n\n[fields.paid_on]\nfrom = "Date"\ntype = "date"\nrequired = true\n\n[fields.supplier]\ntype = "text"\nrequired = true\n\n[fields.amount]\ntype = "numeric(18,2)"\nrequired = true\n\n[fields.currency]\ntype = "text"\none_of = ["EUR", "GBP", "USD", "CHF"]\nrequired = true\n\n[fields.reference]\ntype = "text"\n\n[[filters]]\nfield = "reference"\nequals = "VOID"\n	admin	2027-01-02 11:48:40.791963+00
bank	1	public.bank	name = "bank"\ntable = "public.bank"\nfields.day.type = "date"\nfields.amount.type = "numeric(18,2)"\nfields.note = { type = "text", optional = true }\n	admin	2027-01-02 11:48:41.672409+00
\.

COPY lazaret.delivery (id, webhook_id, message_id, event, manifest_id, event_at, payload, state, attempts, error, due_at, claimed_until) FROM stdin;
1	1	msg_341b7bdbf09747c4b8e0a60e8253359f	manifest.signed_off	1	2027-01-02 11:48:40.65557+00	{"data": {"actor": "controller", "table": "public.payments", "outcome": "RECONCILED_WITH_EXCEPTIONS", "file_name": "payments.csv", "definition": "payments", "manifest_id": "1"}, "type": "manifest.signed_off", "timestamp": "2027-01-02T11:48:40.655570Z"}	DELIVERED	1		\N	\N
2	2	msg_341b7bdbf09747c4b8e0a60e8253359f	manifest.signed_off	1	2027-01-02 11:48:40.65557+00	{"data": {"actor": "controller", "table": "public.payments", "outcome": "RECONCILED_WITH_EXCEPTIONS", "file_name": "payments.csv", "definition": "payments", "manifest_id": "1"}, "type": "manifest.signed_off", "timestamp": "2027-01-02T11:48:40.655570Z"}	FAILED	1	HTTP 410	\N	\N
3	3	msg_341b7bdbf09747c4b8e0a60e8253359f	manifest.signed_off	1	2027-01-02 11:48:40.65557+00	{"data": {"actor": "controller", "table": "public.payments", "outcome": "RECONCILED_WITH_EXCEPTIONS", "file_name": "payments.csv", "definition": "payments", "manifest_id": "1"}, "type": "manifest.signed_off", "timestamp": "2027-01-02T11:48:40.655570Z"}	PENDING	1	HTTP 503	2999-01-01 00:00:00+00	\N
\.

COPY lazaret.field_digests (manifest_id, number, data) FROM stdin;
7	1	\\x28b52ffd204001020002000000000000000300000000000000d74dae49e7b929b2c2b8d5a74bb7f7ff772e735d49b5b6b716ccb35037b9d5cb1f4e961eb632c6e63f84d8441c0b5a57
8	2	\\x28b52ffd2018c1000003000000000000002a3df789bf862f0a5cf9f07df106f45c
\.

COPY lazaret.fingerprint (hash, rest, manifest_id, line) FROM stdin;
590276998191449	484981780739695512	7	3
699788278413724	-206740782285461096	7	2
570258663303554	-775614886309375186	7	3
687671646283744	-6237134408800229598	7	2
711397097768703	8676762990533418683	8	3
\.

COPY lazaret.fingerprint_basis (manifest_id, fields) FROM stdin;
7	{amount,day}
\.

COPY lazaret.fingerprint_turn (target_id, manifest_id, number) FROM stdin;
2	8	2
\.

COPY lazaret.input (id, owner, file_name, bytes, sha256, kept, touched_at) FROM stdin;
1	clerk	payments.csv	848	c1dc63df154fb7d4d54811a9b90f7acd5a4bfdfd6f3a065742a84f28f7c8cf17	t	2027-01-02 11:48:40.335339+00
2	clerk	february.csv	424	1d54ab8503a35ed211dccca1ccc4c7092a38ed44de82c54729d4a894eb1d5899	t	2027-01-02 11:48:40.718619+00
3	clerk	march.csv	105	a22df4bfdd5c9ebac92bb10f56d8430f9b460bb72867ddb98416222f3f95a966	t	2027-01-02 11:48:41.147732+00
4	clerk	march.csv	105	a635c12f88904bfadebe4fdd1d4466c36e2e8084f7782437f66e06620301f031	t	2027-01-02 11:48:41.2511+00
5	clerk	april.csv	153	64d2cd79204b6cae2e26ed5e55509a4c8a2646cae7e5b27055d8f9984f1f7b7d	t	2027-01-02 11:48:41.478972+00
6	clerk	april.csv	153	3f0b7712e3a655f13944ff8f75504f647a2a603e8a077495dc2ac83b716453a9	t	2027-01-02 11:48:41.557977+00
7	clerk	week1.csv	52	1ab57745cb9f49f83ea0476ead6817dc8196509269852c15a23f4d28d1cb605e	t	2027-01-02 11:48:41.701394+00
8	clerk	week2.csv.gz	54	3880fc8b9ae36c1811ed4538cd08592a139ca0578e050cb9174d219ef2d5c7f9	t	2027-01-02 11:48:41.777831+00
9	clerk	week2.csv.gz	43	6194cf5edf39a270901003f9966c30e5553414315b1e09b210b32c8e47008272	t	2027-01-02 11:48:41.785904+00
\.

COPY lazaret.input_block (input_id, number, sha256, data) FROM stdin;
1	0	cd0906634ecfdd6cdb074d572bf77d60315fd18b24e31bd551c623f157fdf802	\\x28b52ffd605002ed0e0056dc5b3070b5d501047be7adaaaaf8235016fc160ba2409f48f236902a79a588acaa3d05be0d674b56089119db94c56a40ff3e984c0051004e00dd4ec3c7ceb0a66502967e255a4b1fd31409ef046cf66e6f2cc4cbf9f4271f618b9c4f69c7e03abb8da260fe1a1bdc78ac85600447afdf5a68ec660cb0749b2c57e7532cb1b2f433ad52e9ae58c6d16e93d0e8a09aa1a7bb9be8f56b0c221c2960d0103f6798714828d5f24f0603976b09f61be4810b5d3052f3435f4279f98d5849ee3c68e21adfb104cbc56ab55837024f72a85fa380f0606b5131130e949a1fc3dc572811b2dc63fb70a90f974c6e97b3e4cf7edde6d60c7bca00d0edc0e7058f73344dddedb43f6ca1d8ec22647f46c832481a2189c719fa23498d02c2a32127a298a39fd16e63ec0708cae173a047fdb0fbfe42ac175b8b6aa2586278616698b64d26515edb203387f9078fdb9b8293f340de8fa9e8f57b395f6610b6165542c2c410c34fa3439d6c9725760328e7e939848de200062c2090628e990f2f5a8023dba2d10215add740c533c67d5bbace13c6b8b309c8aed2f98317823c8861e3d5f8aa9c96a549e030e9cb4eef7be8918adbb24e33f034e120f4f7f028af6fa28d2fa6644bc6fad0702e4470706007df5e1dbff99f82c9ab8310899e56b405810c
2	0	633aca3448676ad3ba419fcc83b85e07396b99d0ab07033d77fd26b923af8374	\\x28b52ffd60a8009d0600124c28234089a80d00332261939d794c36fc3c063856c1e2e2d6595fe8a7152035c0716c58e3028626a9822e48d7f18102c611114b407e8922b7dabe27758202900bae9975f125bf883876cd4db948c92bdab25b914adf23c9e449d33840608a3c83f6f13e0f734780e08808c4fc344906ab97d559bdd0c45c61c8120c13493e11d9c131ecd3b6375ac7aba76d37c5f86b948330ef952666eaf17ddabc69acd71652a9131300416b02d0c40cc3bd2218584958729d5ea50c12832627430a3008b0442b8c541117585215a6ac8a0b2ca51a5366
3	0	57484223474e4f522e2e76161967f12cbcbf95a6b99a3b2971ff6affda967831	\\x28b52ffd2069ed0200d205151b706b73e02429db329a9f1b7fa37bc82a8e7a29d6341dc455d7430d365bdb289015c1e03bc1a1f50b9678801c92f0121e3eee30a0d097bc9e71849f25afda0ade6c0d9358df608ed312fe2ec5ca01b079e6592a01009d71330a
4	0	029ef1c730d3fcbd162e4b467e1fdef09f47e0a5987450778e3890b28055b6ec	\\x28b52ffd2069f50200d245151b706b73e02429db329a9f1b7fa37bc82a8ec20759127500513d3a35b66bdb289019c160c4002eeb172ef10041242d4c4b59210a000c7dc9eb1947f859f2aaafe0cdd73089f50de7382fe16f53ac1c8ecd334f630101009d71330a
5	0	9e7f8da36042b3fc0ad65e75b48eb7f7621d8ebc2d20848f297ad8cbcf7073ad	\\x28b52ffd20995d03008206171c708973e084b483e109c40ff78a3b245fe72402976c9610902adc2104479bc2d44e8c39e76aa7b5da14a67652cd279ea484e585088c3055650f02edb8f39e57fcd086f39e190b852f32a0a4f9c5134511d1c366e96200c077a8d1b40400c00b9031f08c2a838a02
6	0	eddec476e3a8da1e287cc57bf32f4e4319b29d2975159e825ce00ff57dc23b03	\\x28b52ffd209955030082c6161b708973e084b483e109c40ff78a3b245fe7d82311a6910001807842469bc2d44e8c39e76aa7b5da14a67652cd1f9ea4c8f23a043e98aab2914033eebce7112f74e1bc67c641e18b0a28693ef1445134f4b059ba1000f01d5a342d0400c00b9031f08c2a838a02
7	0	31fc78f12e1cbe7c6de7d9f0d2901554addd5a08b8a7d3a4a54c01861e5fb1e6	\\x28b52ffd2034a101006461792c616d6f756e742c6e6f74650a323032362d30352d30312c312e31302c610a323032362d30352d30322c322e32302c620a
8	0	b25cef15323cbe06f43f1e20c6d705479a189a1bd83ee878af11f27658d5924d	\\x28b52ffd2036b101001f8b080019e4386b02ff4b49acd449cccd2fcd2be132323032d33530d53530d231d2333240f08d758cf58c0db800cbd898fa2b000000
9	0	e19ee513889b35ad89d49513ab3852d1ffe5e4ad43dea8a922323e08acba3862	\\x28b52ffd202b45010014026461792c616d6f756e740a323032362d30352d30322c322e3230332c332e33300a0100ce36c7
\.

COPY lazaret.job_execution (job_id, number, status, requested_by, token_issuer, worker, created_at, started_at, ended_at, failure) FROM stdin;
1	1	COMPLETED	clerk	admin	vm:25316:95c9bcc2	2027-01-02 11:48:40.349739+00	2027-01-02 11:48:40.360023+00	2027-01-02 11:48:40.387705+00	
2	1	COMPLETED	clerk	admin	vm:25316:95c9bcc2	2027-01-02 11:48:40.726678+00	2027-01-02 11:48:40.731058+00	2027-01-02 11:48:40.749002+00	
3	1	COMPLETED	clerk	admin	vm:25316:95c9bcc2	2027-01-02 11:48:41.156057+00	2027-01-02 11:48:41.160471+00	2027-01-02 11:48:41.176736+00	
4	1	COMPLETED	clerk	admin	vm:25316:95c9bcc2	2027-01-02 11:48:41.260873+00	2027-01-02 11:48:41.266303+00	2027-01-02 11:48:41.286455+00	
5	1	FAILED	clerk	admin	vm:25316:95c9bcc2	2027-01-02 11:48:41.487785+00	2027-01-02 11:48:41.492494+00	2027-01-02 11:48:41.521715+00	SkipLimitExceeded: 1 of the first 2 records are bad, which is more than the limit of 0. The latest:\nline 3, Currency: "XXX" is not one of EUR, GBP, USD, CHF. [RULE_BROKEN, key P-5002]
6	1	FAILED	clerk	admin	vm:25316:95c9bcc2	2027-01-02 11:48:41.566555+00	2027-01-02 11:48:41.571138+00	2027-01-02 11:48:41.588214+00	SkipLimitExceeded: 1 of the first 2 records are bad, which is more than the limit of 0. The latest:\nline 3, Currency: "XXX" is not one of EUR, GBP, USD, CHF. [RULE_BROKEN, key P-6002]
7	1	COMPLETED	clerk	admin	vm:25316:95c9bcc2	2027-01-02 11:48:41.711538+00	2027-01-02 11:48:41.716892+00	2027-01-02 11:48:41.746226+00	
8	1	COMPLETED	clerk	admin	vm:25316:95c9bcc2	2027-01-02 11:48:41.788681+00	2027-01-02 11:48:41.792933+00	2027-01-02 11:48:41.816833+00	
\.

COPY lazaret.job_instance (id, name, parameters, status, execution, epoch, deaths, step, checkpoint, commits, reads, skips) FROM stdin;
1	import		COMPLETED	1	2	0	2		0	0	0
2	import		COMPLETED	1	2	0	2		0	0	0
3	import		COMPLETED	1	2	0	2		0	0	0
4	import		COMPLETED	1	2	0	2		0	0	0
5	import		FAILED	1	2	0	0	85:3	1	1	0
6	import		ABANDONED	1	2	0	0	85:3	1	1	0
7	import		COMPLETED	1	2	0	2		0	0	0
8	import		COMPLETED	1	2	0	2		0	0	0
\.

COPY lazaret.lease (job_id, job_name, holder, expires_at) FROM stdin;
\.

COPY lazaret.manifest (id, submission, input_id, text_id, target_id, definition, content, submitted_at, fingerprinted, standing, self_approved) FROM stdin;
1	\\x0a0c7061796d656e74732e63737610d0061a40633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631372240633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631372a406331646336336466313534666237643464353438313161396239306637616364356134626664666436663361303635373432613834663238663763386366313732087061796d656e7473380142f1032320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a520f7075626c69632e7061796d656e74735ae0010a057574662d3812012c2803320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006486150045a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30312f323032365a0c0a08737570706c69657210035a170a06616d6f756e7410042a012e5208312c3235302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0c0898c8e3d9061080f0b0a601	1	1	1	payments	c1dc63df154fb7d4d54811a9b90f7acd5a4bfdfd6f3a065742a84f28f7c8cf17	2027-01-02 11:48:40.348928+00	\N	signed_off	f
2	\\x0a0c66656272756172792e63737610a8031a40316435346162383530336133356564323131646363636131636363346337303932613338656434346465383263353437323964346138393465623164353839392240316435346162383530336133356564323131646363636131636363346337303932613338656434346465383263353437323964346138393465623164353839392a403164353461623835303361333565643231316463636361316363633463373039326133386564343464653832633534373239643461383934656231643538393932087061796d656e7473380242a2042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a520f7075626c69632e7061796d656e74735ae1010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30322f323032365a0c0a08737570706c69657210035a150a06616d6f756e7410042a012e52063130302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e6379900101620508011a01377205636c65726b7a0c0898c8e3d90610c8f2a9da02	2	2	1	payments	1d54ab8503a35ed211dccca1ccc4c7092a38ed44de82c54729d4a894eb1d5899	2027-01-02 11:48:40.726301+00	\N	open	f
3	\\x0a096d617263682e63737610691a40613232646634626664643563396562616339326262313066353664383433306639623436306262373238363764646239383431363232326633663935613936362240613232646634626664643563396562616339326262313066353664383433306639623436306262373238363764646239383431363232326633663935613936362a406132326466346266646435633965626163393262623130663536643834333066396234363062623732383637646462393834313632323266336639356139363632087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a520f7075626c69632e7061796d656e74735ae0010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30332f323032365a0c0a08737570706c69657210035a140a06616d6f756e7410042a012e520533302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0b0899c8e3d906108095954a	3	3	1	payments	a22df4bfdd5c9ebac92bb10f56d8430f9b460bb72867ddb98416222f3f95a966	2027-01-02 11:48:41.155536+00	\N	reversed	f
4	\\x0a096d617263682e63737610691a40613633356331326638383930346266616465626534666464316434343636633336653265383038346637373832343337663636653036363230333031663033312240613633356331326638383930346266616465626534666464316434343636633336653265383038346637373832343337663636653036363230333031663033312a406136333563313266383839303462666164656265346664643164343436366333366532653830383466373738323433376636366530363632303330316630333132087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a520f7075626c69632e7061796d656e74735ae0010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30332f323032365a0c0a08737570706c69657210035a140a06616d6f756e7410042a012e520533302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0b0899c8e3d90610909e937c	4	4	1	payments	a635c12f88904bfadebe4fdd1d4466c36e2e8084f7782437f66e06620301f031	2027-01-02 11:48:41.260362+00	\N	reversal_proposed	f
5	\\x0a09617072696c2e6373761099011a40363464326364373932303462366361653265323665643565353535303961346338613236343663616537653562323730353564386639393834663166376237642240363464326364373932303462366361653265323665643565353535303961346338613236343663616537653562323730353564386639393834663166376237642a403634643263643739323034623663616532653236656435653535353039613463386132363436636165376535623237303535643866393938346631663762376432087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a4a0c6368756e6b5f73697a653d314a0c736b69705f6c696d69743d30520f7075626c69632e7061796d656e74735adf010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30342f323032365a0c0a08737570706c69657210035a130a06616d6f756e7410042a012e5204312e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0c0899c8e3d90610b0f3b4e801	5	5	1	payments	64d2cd79204b6cae2e26ed5e55509a4c8a2646cae7e5b27055d8f9984f1f7b7d	2027-01-02 11:48:41.487406+00	\N	open	f
6	\\x0a09617072696c2e6373761099011a40336630623737313265336136353566313339343466663866373535303466363437613261363033653861303737343935646332616338336237313634353361392240336630623737313265336136353566313339343466663866373535303466363437613261363033653861303737343935646332616338336237313634353361392a403366306237373132653361363535663133393434666638663735353034663634376132613630336538613037373439356463326163383362373136343533613932087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a4a0c6368756e6b5f73697a653d314a0c736b69705f6c696d69743d30520f7075626c69632e7061796d656e74735adf010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30342f323032365a0c0a08737570706c69657210035a130a06616d6f756e7410042a012e5204312e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0c0899c8e3d90610d891fa8d02	6	6	1	payments	3f0b7712e3a655f13944ff8f75504f647a2a603e8a077495dc2ac83b716453a9	2027-01-02 11:48:41.566135+00	\N	open	f
7	\\x0a097765656b312e63737610341a40316162353737343563623966343966383365613034373665616436383137646338313936353039323639383532633135613233663464323864316362363035652240316162353737343563623966343966383365613034373665616436383137646338313936353039323639383532633135613233663464323864316362363035652a4031616235373734356362396634396638336561303437366561643638313764633831393635303932363938353263313561323366346432386431636236303565320462616e6b38014293016e616d65203d202262616e6b220a7461626c65203d20227075626c69632e62616e6b220a6669656c64732e6461792e74797065203d202264617465220a6669656c64732e616d6f756e742e74797065203d20226e756d657269632831382c3229220a6669656c64732e6e6f7465203d207b2074797065203d202274657874222c206f7074696f6e616c203d2074727565207d0a520b7075626c69632e62616e6b5a680a057574662d3812012c280132036461793206616d6f756e7432046e6f746538034003481050025a130a036461791001520a323032362d30352d30315a130a06616d6f756e7410022a012e5204312e31305a080a046e6f746510037206616d6f756e7478029001017205636c65726b7a0c0899c8e3d90610f8bdf7d202	7	7	2	bank	1ab57745cb9f49f83ea0476ead6817dc8196509269852c15a23f4d28d1cb605e	2027-01-02 11:48:41.710795+00	{amount,day,note}	open	f
8	\\x0a0c7765656b322e6373762e677a10361a40333838306663386239616533366331383131656434353338636430383539326131333963613035373865303530636239313734643231396566326435633766392240363139346366356564663339613237303930313030336639393636633330653535353334313433313562316530396232313062333263386534373030383237322a4036313934636635656466333961323730393031303033663939363663333065353535333431343331356231653039623231306233326338653437303038323732320462616e6b38014293016e616d65203d202262616e6b220a7461626c65203d20227075626c69632e62616e6b220a6669656c64732e6461792e74797065203d202264617465220a6669656c64732e616d6f756e742e74797065203d20226e756d657269632831382c3229220a6669656c64732e6e6f7465203d207b2074797065203d202274657874222c206f7074696f6e616c203d2074727565207d0a520b7075626c69632e62616e6b5a580a057574662d3812012c280132036461793206616d6f756e7438024002480b50025a130a036461791001520a323032362d30352d30325a130a06616d6f756e7410022a012e5204322e32307206616d6f756e7478029001017205636c65726b7a0c0899c8e3d90610f0ede8f702	8	9	2	bank	6194cf5edf39a270901003f9966c30e5553414315b1e09b210b32c8e47008272	2027-01-02 11:48:41.78815+00	{amount,day}	open	f
\.

COPY lazaret.migration (version, name, applied_at) FROM stdin;
1	001_audit.sql	2027-01-02 11:48:39.958611+00
2	002_jobs.sql	2027-01-02 11:48:39.958611+00
3	003_imports.sql	2027-01-02 11:48:39.958611+00
4	004_ledger.sql	2027-01-02 11:48:39.958611+00
5	005_quarantine.sql	2027-01-02 11:48:39.958611+00
6	006_access.sql	2027-01-02 11:48:39.958611+00
7	007_webhooks.sql	2027-01-02 11:48:39.958611+00
\.

COPY lazaret.receipt (manifest_id, number, reprocess, data) FROM stdin;
1	1	f	\\x28b52ffd2014a100000a020101120254421a020000220200002a020000
1	2	f	\\x28b52ffd20b575030062861417506bdc98ae486570ac64b27f2f743c1b0e8bbab4884c018a45c20b49bc90a460f0e6ed8f3129e44d77e8bdb708d39b37ac779411356ff44b4dc6cd1f828f57e8e8913ee28d7518208cc04ab162660013080b002f148e1561c03470058c03838121601c18a67265022801
1	3	t	\\x28b52ffd202d6901000a020803120241411a0e502d3130303500502d313030380022093331300034383030002a084742500047425000
2	1	f	\\x28b52ffd202b5901000a020201120241461a0e502d3230303100502d32303032002207313030003230002a084742500047425000
2	2	t	\\x28b52ffd2019c900000a01081201411a07502d3230303700220237002a0443484600
3	1	f	\\x28b52ffd20242101000a020201120241471a08502d33303031000022063330003330002a084742500047425000
4	1	f	\\x28b52ffd20242101000a020201120241471a08502d34303031000022063330003330002a084742500047425000
5	1	f	\\x28b52ffd2019c900000a01021201411a07502d3530303100220231002a0447425000
6	1	f	\\x28b52ffd2019c900000a01021201411a07502d3630303100220231002a0447425000
7	1	f	\\x28b52ffd201ad100000a020201120241411a0200002208312e3100322e32002a020000
8	1	f	\\x28b52ffd20129100000a01031201411a01002204332e33002a0100
\.

COPY lazaret.rejection (manifest_id, line, journal, key, amount, currency, raw, problems, created_at, version, state, cause, codes, fields, assignee) FROM stdin;
1	13	\N	P-1004	96.4	GBP	\\x502d313030342c30392f30312f323032362c486172626f75727369646520436f7572696572732c39362e34302c4742502c494e562d37373331	\\x7d0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303034224d6c696e652031332c205061796d656e742049443a2022502d313030342220697320696e20746865207461626c6520616c72656164792e205468617420726f77206973206964656e746963616c2e2a096964656e746963616c	2027-01-02 11:48:40.378452+00	2	WRITTEN_OFF	DUPLICATE_KEY:payment_id:identical	{DUPLICATE_KEY}	{payment_id}	
1	11	\N	P-1008	\N	GBP	\\x502d313030382c31392f30312f323032362c517561797369646520536f6674776172652c22342c384f4f2e3030222c4742502c4c6963656e63657320666f722032303236	\\x7c0a0e494e56414c49445f414d4f554e541206616d6f756e741a08342c384f4f2e303022506c696e652031312c20416d6f756e743a2022342c384f4f2e303022206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d20617320312c3235302e30302e2a06392c39612e39	2027-01-02 11:48:40.378452+00	3	REPROCESSED	INVALID_AMOUNT:amount:9,9a.9	{INVALID_AMOUNT}	{amount}	
1	8	\N	P-1005	310	GBP	\\x502d313030352c31332f2f30312f323032362c4c61726368204c616e65204c61756e6472792c3331302e30302c4742502c494e562d30303838	\\x7e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f39	2027-01-02 11:48:40.378452+00	5	REPROCESSED	INVALID_DATE:paid_on:9//9/9	{INVALID_DATE}	{paid_on}	
2	7	\N	P-1001	6	GBP	\\x502d313030312c31382f30322f323032362c416c646572205061706572204d696c6c2c362e30302c4742502c5772697474656e206f6666	\\x7a0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303031224c6c696e6520372c205061796d656e742049443a2022502d313030312220697320696e20746865207461626c6520616c72656164792e205468617420726f7720697320646966666572656e742e2a0764696666657273	2027-01-02 11:48:40.740599+00	2	WRITTEN_OFF	DUPLICATE_KEY:payment_id:differs	{DUPLICATE_KEY}	{payment_id}	
2	8	\N	P-2007	7	\N	\\x502d323030372c31392f30322f323032362c416c646572205061706572204d696c6c2c372e30302c4348462c5265616420616761696e	\\x520a0b52554c455f42524f4b454e120863757272656e63791a0343484622346c696e6520382c2043757272656e63793a202243484622206973206e6f74206f6e65206f66204555522c204742502c205553442e	2027-01-02 11:48:40.740599+00	3	REPROCESSED	RULE_BROKEN:currency	{RULE_BROKEN}	{currency}	
2	6	\N	P-2005	5	GBP	\\x502d323030352c31372f30322f323032362c2c352e30302c4742502c537461797320617070726f766564	\\x4b0a0852455155495245441208737570706c69657222356c696e6520362c20537570706c6965723a20697420697320656d7074792c20616e64206d757374206861766520612076616c75652e	2027-01-02 11:48:40.740599+00	2	APPROVED	REQUIRED:supplier	{REQUIRED}	{supplier}	
2	5	\N	P-2004	\N	GBP	\\x502d323030342c31362f30322f323032362c416c646572205061706572204d696c6c2c666f75722c4742502c53746179732070726f706f736564	\\x6c0a0e494e56414c49445f414d4f554e541206616d6f756e741a04666f757222496c696e6520352c20416d6f756e743a2022666f757222206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d206173203130302e30302e2a0161	2027-01-02 11:48:40.740599+00	1	PROPOSED	INVALID_AMOUNT:amount:a	{INVALID_AMOUNT}	{amount}	
2	4	\N	P-2003	3	GBP	\\x502d323030332c33312f30322f323032362c416c646572205061706572204d696c6c2c332e30302c4742502c5374617973206f70656e	\\x7b0a0c494e56414c49445f444154451207706169645f6f6e1a0a33312f30322f32303236224f6c696e6520342c20446174653a202233312f30322f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30322f323032362e2a05392f392f39	2027-01-02 11:48:40.740599+00	2	OPEN	INVALID_DATE:paid_on:9/9/9	{INVALID_DATE}	{paid_on}	clerk
8	2	\N	line:2	2.2		\\x323032362d30352d30322c322e3230	\\x4f0a0f504f535349424c455f52455045415422376c696e6520323a20697420686173207468652073616d652076616c756573206173206c696e652033206f66206d616e696665737420372e3a01374003	2027-01-02 11:48:41.804005+00	0	OPEN	POSSIBLE_REPEAT	{POSSIBLE_REPEAT}	{""}	
\.

COPY lazaret.repeat (manifest_id, line, of_manifest, of_line, key) FROM stdin;
8	2	7	3	\N
\.

COPY lazaret.request (actor, id, sha256, response, created_at) FROM stdin;
admin	2f8f555b8308f95b3c00358116baa07c	cf3813f30a9d57b275aa997ed458ea58bdadb190ce131779b16f80d7f1577f5f	\\x28b52ffd20252901000a05636c65726b1208696d706f7274657212087265766965776572320561646d696e420131	2027-01-02 11:48:40.149394+00
\.

COPY lazaret.rereading (manifest_id, version, event_id, submission) FROM stdin;
2	3	34	\\x0a0c66656272756172792e63737610a8031a40316435346162383530336133356564323131646363636131636363346337303932613338656434346465383263353437323964346138393465623164353839392240316435346162383530336133356564323131646363636131636363346337303932613338656434346465383263353437323964346138393465623164353839392a403164353461623835303361333565643231316463636361316363633463373039326133386564343464653832633534373239643461383934656231643538393932087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a520f7075626c69632e7061796d656e74735ae1010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30322f323032365a0c0a08737570706c69657210035a150a06616d6f756e7410042a012e52063130302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e6379900101620508011a01377205636c65726b7a0c0898c8e3d90610c8f2a9da02
\.

COPY lazaret.revision (manifest_id, line, version, event_id, body) FROM stdin;
1	8	1	18	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c0898c8e3d90610e0a6d5c80132047479706f3802427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f394a1e08011207706169645f6f6e1a0a323032362d30312d33312205636c65726b52047479706f5a05636c65726b6206502d313030356a063331302e30307203474250
1	8	2	19	\\x080212086465636c696e65641a0a636f6e74726f6c6c6572220561646d696e2a0c0898c8e3d90610d0b6d9d801320874686520313374683801427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f396206502d313030356a033331307203474250
1	8	3	20	\\x0803120870726f706f7365641a05636c65726b220561646d696e2a0c0898c8e3d90610c8dcbce70132047479706f3802427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f394a1e08011207706169645f6f6e1a0a323032362d30312d31332205636c65726b52047479706f5a05636c65726b6206502d313030356a063331302e30307203474250
1	11	1	21	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c0898c8e3d90610a8909ef60132047479706f3802427c0a0e494e56414c49445f414d4f554e541206616d6f756e741a08342c384f4f2e303022506c696e652031312c20416d6f756e743a2022342c384f4f2e303022206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d20617320312c3235302e30302e2a06392c39612e394a1a08011206616d6f756e741a07343830302e30302205636c65726b52047479706f5a05636c65726b6206502d313030386a07343830302e30307203474250
1	13	1	22	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c0898c8e3d90610c8adc5850232096475706c69636174653802427d0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303034224d6c696e652031332c205061796d656e742049443a2022502d313030342220697320696e20746865207461626c6520616c72656164792e205468617420726f77206973206964656e746963616c2e2a096964656e746963616c4a0908062205636c65726b52096475706c69636174655a05636c65726b6206502d313030346a0439362e347203474250
1	8	4	23	\\x08041208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c0898c8e3d90610f89edf98023803427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f394a1e08011207706169645f6f6e1a0a323032362d30312d31332205636c65726b52047479706f5a05636c65726b6206502d313030356a063331302e303072034742507801
1	11	2	23	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c0898c8e3d90610f89edf98023803427c0a0e494e56414c49445f414d4f554e541206616d6f756e741a08342c384f4f2e303022506c696e652031312c20416d6f756e743a2022342c384f4f2e303022206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d20617320312c3235302e30302e2a06392c39612e394a1a08011206616d6f756e741a07343830302e30302205636c65726b52047479706f5a05636c65726b6206502d313030386a07343830302e303072034742507801
1	13	2	23	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c0898c8e3d90610f89edf98023805427d0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303034224d6c696e652031332c205061796d656e742049443a2022502d313030342220697320696e20746865207461626c6520616c72656164792e205468617420726f77206973206964656e746963616c2e2a096964656e746963616c4a0908062205636c65726b52096475706c69636174655a05636c65726b6206502d313030346a0439362e3472034742507801
1	8	5	24	\\x0805120b726570726f6365737365641a05636c65726b220561646d696e2a0c0898c8e3d90610b0c680a8023804427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f394a1e08011207706169645f6f6e1a0a323032362d30312d31332205636c65726b52047479706f5a05636c65726b6206502d313030356a063331302e303072034742507801
1	11	3	24	\\x0803120b726570726f6365737365641a05636c65726b220561646d696e2a0c0898c8e3d90610b0c680a8023804427c0a0e494e56414c49445f414d4f554e541206616d6f756e741a08342c384f4f2e303022506c696e652031312c20416d6f756e743a2022342c384f4f2e303022206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d20617320312c3235302e30302e2a06392c39612e394a1a08011206616d6f756e741a07343830302e30302205636c65726b52047479706f5a05636c65726b6206502d313030386a07343830302e303072034742507801
2	8	1	35	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c0898c8e3d90610e8a99e850332166672616e63732061726520616c6c6f776564206e6f77380242520a0b52554c455f42524f4b454e120863757272656e63791a0343484622346c696e6520382c2043757272656e63793a202243484622206973206e6f74206f6e65206f66204555522c204742502c205553442e4a0c08031a01332205636c65726b52166672616e63732061726520616c6c6f776564206e6f775a05636c65726b6206502d323030376a04372e30307203434846
2	7	1	37	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c0898c8e3d90610a8c9999803320f7061696420696e204a616e756172793802427a0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303031224c6c696e6520372c205061796d656e742049443a2022502d313030312220697320696e20746865207461626c6520616c72656164792e205468617420726f7720697320646966666572656e742e2a07646966666572734a0908062205636c65726b520f7061696420696e204a616e756172795a05636c65726b6206502d313030316a01367203474250
2	7	2	38	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c0898c8e3d90610e0f9a5ad033805427a0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303031224c6c696e6520372c205061796d656e742049443a2022502d313030312220697320696e20746865207461626c6520616c72656164792e205468617420726f7720697320646966666572656e742e2a07646966666572734a0908062205636c65726b520f7061696420696e204a616e756172795a05636c65726b6206502d313030316a013672034742507801
2	8	2	38	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c0898c8e3d90610e0f9a5ad03380342520a0b52554c455f42524f4b454e120863757272656e63791a0343484622346c696e6520382c2043757272656e63793a202243484622206973206e6f74206f6e65206f66204555522c204742502c205553442e4a0c08031a01332205636c65726b52166672616e63732061726520616c6c6f776564206e6f775a05636c65726b6206502d323030376a04372e303072034348467801
2	8	3	39	\\x0803120b726570726f6365737365641a05636c65726b220561646d696e2a0c0898c8e3d90610c8f0c8bf03380442520a0b52554c455f42524f4b454e120863757272656e63791a0343484622346c696e6520382c2043757272656e63793a202243484622206973206e6f74206f6e65206f66204555522c204742502c205553442e4a0c08031a01332205636c65726b52166672616e63732061726520616c6c6f776564206e6f775a05636c65726b6206502d323030376a04372e303072034348467801
2	6	1	40	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c0898c8e3d9061080dff6d0033207696e766f6963653802424b0a0852455155495245441208737570706c69657222356c696e6520362c20537570706c6965723a20697420697320656d7074792c20616e64206d757374206861766520612076616c75652e4a1a08011208737570706c6965721a05416c6465722205636c65726b5207696e766f6963655a05636c65726b6206502d323030356a04352e30307203474250
2	6	2	41	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0b0899c8e3d90610908bab073803424b0a0852455155495245441208737570706c69657222356c696e6520362c20537570706c6965723a20697420697320656d7074792c20616e64206d757374206861766520612076616c75652e4a1a08011208737570706c6965721a05416c6465722205636c65726b5207696e766f6963655a05636c65726b6206502d323030356a04352e303072034742507801
2	5	1	42	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0b0899c8e3d90610c0a0c5163207696e766f6963653802426c0a0e494e56414c49445f414d4f554e541206616d6f756e741a04666f757222496c696e6520352c20416d6f756e743a2022666f757222206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d206173203130302e30302e2a01614a1708011206616d6f756e741a04342e30302205636c65726b5207696e766f6963655a05636c65726b6206502d323030346a04342e30307203474250
2	4	1	43	\\x08011209636f6d6d656e7465641a05636c65726b220561646d696e2a0b0899c8e3d906109885dd25320e61736b6564207468652062616e6b3801427b0a0c494e56414c49445f444154451207706169645f6f6e1a0a33312f30322f32303236224f6c696e6520342c20446174653a202233312f30322f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30322f323032362e2a05392f392f396206502d323030336a01337203474250
2	4	2	44	\\x0802120861737369676e65641a05636c65726b220561646d696e2a0b0899c8e3d9061098ee87363801427b0a0c494e56414c49445f444154451207706169645f6f6e1a0a33312f30322f32303236224f6c696e6520342c20446174653a202233312f30322f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30322f323032362e2a05392f392f396206502d323030336a013372034742508a0105636c65726b
\.

COPY lazaret.session (sha256, token_sha256, expires_at) FROM stdin;
8c13df6a321ad0ca687d6a8a866a2168c997d14d5807777e5cc31f4d5e588932	b9e6b496e475c79cf3ad97a861ee8994fff4a7dfd5a8efe468b7e71a045c32d2	2027-01-02 19:48:40.239676+00
\.

COPY lazaret.stated_total (manifest_id, line, currency, amount) FROM stdin;
3	3	GBP	30
4	3	GBP	30
\.

COPY lazaret.step_execution (job_id, execution, step, name, status, started_at, ended_at, read_count, write_count, filter_count, skip_count, commit_count, rollback_count) FROM stdin;
1	1	0	import	COMPLETED	2027-01-02 11:48:40.376047+00	2027-01-02 11:48:40.383387+00	12	9	0	3	1	0
1	1	1	report	COMPLETED	2027-01-02 11:48:40.384158+00	2027-01-02 11:48:40.386382+00	0	0	0	0	1	0
2	1	0	import	COMPLETED	2027-01-02 11:48:40.738781+00	2027-01-02 11:48:40.744835+00	7	1	1	5	1	0
2	1	1	report	COMPLETED	2027-01-02 11:48:40.745679+00	2027-01-02 11:48:40.747693+00	0	0	0	0	1	0
3	1	0	import	COMPLETED	2027-01-02 11:48:41.168643+00	2027-01-02 11:48:41.172924+00	1	1	0	0	1	0
3	1	1	report	COMPLETED	2027-01-02 11:48:41.173574+00	2027-01-02 11:48:41.175492+00	0	0	0	0	1	0
4	1	0	import	COMPLETED	2027-01-02 11:48:41.275797+00	2027-01-02 11:48:41.281514+00	1	1	0	0	1	0
4	1	1	report	COMPLETED	2027-01-02 11:48:41.282378+00	2027-01-02 11:48:41.284835+00	0	0	0	0	1	0
5	1	0	import	FAILED	2027-01-02 11:48:41.507664+00	2027-01-02 11:48:41.521759+00	1	1	0	0	1	1
6	1	0	import	FAILED	2027-01-02 11:48:41.580172+00	2027-01-02 11:48:41.588262+00	1	1	0	0	1	1
7	1	0	import	COMPLETED	2027-01-02 11:48:41.731012+00	2027-01-02 11:48:41.740823+00	2	2	0	0	1	0
7	1	1	report	COMPLETED	2027-01-02 11:48:41.741851+00	2027-01-02 11:48:41.744475+00	0	0	0	0	1	0
8	1	0	import	COMPLETED	2027-01-02 11:48:41.801961+00	2027-01-02 11:48:41.811569+00	2	1	0	1	1	0
8	1	1	report	COMPLETED	2027-01-02 11:48:41.812496+00	2027-01-02 11:48:41.815146+00	0	0	0	0	1	0
\.

COPY lazaret.tally (manifest_id, bucket, currency, cause, records, unknown, positive, negative) FROM stdin;
1	not_data			2	0	0	0
1	accepted	EUR		3	0	15090.75	0
1	accepted	GBP		6	0	10312.42	-125
1	open	GBP	INVALID_DATE:paid_on:9//9/9	0	0	0	0
1	open	GBP	INVALID_AMOUNT:amount:9,9a.9	0	0	0	0
1	open	GBP	DUPLICATE_KEY:payment_id:identical	0	0	0.0	0
1	proposed	GBP	DUPLICATE_KEY:payment_id:identical	0	0	0.0	0
1	proposed	GBP	INVALID_AMOUNT:amount:9,9a.9	0	0	0	0
1	proposed	GBP	INVALID_DATE:paid_on:9//9/9	0	0	0	0
1	written_off	GBP		1	0	96.4	0
1	approved	GBP	INVALID_AMOUNT:amount:9,9a.9	0	0	0	0
1	approved	GBP	INVALID_DATE:paid_on:9//9/9	0	0	0	0
1	reprocessed	GBP		2	0	5110	0
1	corrected	GBP		2	0	5110	0
2	accepted	GBP		1	0	100	0
2	filtered	GBP		1	0	20	0
2	open		RULE_BROKEN:currency	0	0	0	0
2	open	GBP	DUPLICATE_KEY:payment_id:differs	0	0	0	0
2	proposed		RULE_BROKEN:currency	0	0	0	0
2	proposed	GBP	DUPLICATE_KEY:payment_id:differs	0	0	0	0
2	written_off	GBP		1	0	6	0
2	approved		RULE_BROKEN:currency	0	0	0	0
2	reprocessed	CHF		1	0	7	0
2	corrected	CHF		1	0	7	0
2	open	GBP	REQUIRED:supplier	0	0	0	0
2	proposed	GBP	REQUIRED:supplier	0	0	0	0
2	approved	GBP	REQUIRED:supplier	1	0	5	0
2	open	GBP	INVALID_AMOUNT:amount:a	0	0	0	0
2	proposed	GBP	INVALID_AMOUNT:amount:a	1	1	0	0
2	open	GBP	INVALID_DATE:paid_on:9/9/9	1	0	3	0
3	accepted	GBP		1	0	30	0
3	not_data			1	0	0	0
4	accepted	GBP		1	0	30	0
4	not_data			1	0	0	0
5	accepted	GBP		1	0	1	0
6	accepted	GBP		1	0	1	0
7	accepted			2	0	3.3	0
8	accepted			1	0	3.3	0
8	open		POSSIBLE_REPEAT	1	0	2.2	0
\.

COPY lazaret.target (id, name, relation) FROM stdin;
1	public.payments	public.payments
2	public.bank	public.bank
\.

COPY lazaret.webhook (id, url, events, key, disabled, created_by, created_at) FROM stdin;
1	http://127.0.0.1:41119/200	{manifest.signed_off}	\\xb59a36ac9e1690a4417666cbf92579af1d4cebc14960ec298a0ce6e771971838	f	admin	2027-01-02 11:48:40.243496+00
3	http://127.0.0.1:41119/503	{manifest.signed_off}	\\x2e0b30235c91a50e44401c70f3c3aa9d30daffdf4ced2ea42624dfdaacc806ac	f	admin	2027-01-02 11:48:40.251012+00
2	http://127.0.0.1:41119/410	{manifest.signed_off}	\\x57dd8af932d6c7358cf376dad2098ef548c383ffd24fca28dc9b9a3b7313dba0	t	admin	2027-01-02 11:48:40.247948+00
\.

COPY public.bank (day, amount, note, lazaret_manifest, lazaret_line) FROM stdin;
2026-05-01	1.10	a	7	2
2026-05-02	2.20	b	7	3
2026-05-03	3.30	\N	8	3
\.

COPY public.payments (payment_id, paid_on, supplier, amount, currency, reference, lazaret_manifest, lazaret_line) FROM stdin;
P-1001	2026-01-05	Alder Paper Mill	1250.00	GBP	INV-20417	1	4
P-1002	2026-01-05	Total Gas & Heat	842.17	GBP	Gas for December	1	5
P-1003	2026-01-07	Brücke & Söhne, GmbH	12400.00	EUR	RE-2026-0003	1	6
P-1004	2026-01-09	Harbourside Couriers	96.40	GBP	INV-7731	1	7
P-1006	2026-01-13	Alder Paper Mill	-125.00	GBP	Credit note 311	1	9
P-1007	2026-01-15	Société des Lampes	2075.50	EUR	FA-5512	1	10
P-1009	2026-01-20	Harbourside Couriers	143.85	GBP	INV-7790	1	12
P-1010	2026-01-27	Fenwick Scaffolding	7980.00	GBP	Stage 2	1	14
P-1011	2026-01-30	Brücke & Söhne, GmbH	615.25	EUR	RE-2026-0019	1	15
P-1005	2026-01-13	Larch Lane Laundry	310.00	GBP	INV-0088	1	8
P-1008	2026-01-19	Quayside Software	4800.00	GBP	Licences for 2026	1	11
P-2001	2026-02-13	Alder Paper Mill	100.00	GBP	Accepted	2	2
P-2007	2026-02-19	Alder Paper Mill	7.00	CHF	Read again	2	8
P-4001	2026-03-13	Alder	30.00	GBP	\N	4	2
P-5001	2026-04-13	Alder	1.00	GBP	\N	5	2
P-6001	2026-04-13	Alder	1.00	GBP	\N	6	2
\.

SELECT pg_catalog.setval('lazaret.audit_event_id_seq', 86, true);

SELECT pg_catalog.setval('lazaret.delivery_id_seq', 3, true);

SELECT pg_catalog.setval('lazaret.field_digests_number_seq', 2, true);

SELECT pg_catalog.setval('lazaret.input_id_seq', 9, true);

SELECT pg_catalog.setval('lazaret.job_instance_id_seq', 8, true);

SELECT pg_catalog.setval('lazaret.target_id_seq', 2, true);

SELECT pg_catalog.setval('lazaret.webhook_id_seq', 3, true);

ALTER TABLE ONLY lazaret.account
    ADD CONSTRAINT account_pkey PRIMARY KEY (name);

ALTER TABLE ONLY lazaret.account
    ADD CONSTRAINT account_token_sha256_key UNIQUE (token_sha256);

ALTER TABLE ONLY lazaret.audit_checkpoint
    ADD CONSTRAINT audit_checkpoint_pkey PRIMARY KEY (tree_size);

ALTER TABLE ONLY lazaret.audit_event
    ADD CONSTRAINT audit_event_pkey PRIMARY KEY (id);

ALTER TABLE ONLY lazaret.audit_key
    ADD CONSTRAINT audit_key_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY lazaret.audit_leaf
    ADD CONSTRAINT audit_leaf_event_id_key UNIQUE (event_id);

ALTER TABLE ONLY lazaret.audit_leaf
    ADD CONSTRAINT audit_leaf_pkey PRIMARY KEY (leaf);

ALTER TABLE ONLY lazaret.audit_pending
    ADD CONSTRAINT audit_pending_pkey PRIMARY KEY (event_id);

ALTER TABLE ONLY lazaret.decision
    ADD CONSTRAINT decision_pkey PRIMARY KEY (manifest_id, event_id);

ALTER TABLE ONLY lazaret.definition
    ADD CONSTRAINT definition_pkey PRIMARY KEY (name, version);

ALTER TABLE ONLY lazaret.delivery
    ADD CONSTRAINT delivery_pkey PRIMARY KEY (id);

ALTER TABLE ONLY lazaret.field_digests
    ADD CONSTRAINT field_digests_pkey PRIMARY KEY (manifest_id, number);

ALTER TABLE ONLY lazaret.fingerprint_basis
    ADD CONSTRAINT fingerprint_basis_pkey PRIMARY KEY (manifest_id, fields);

ALTER TABLE ONLY lazaret.fingerprint_turn
    ADD CONSTRAINT fingerprint_turn_pkey PRIMARY KEY (target_id);

ALTER TABLE ONLY lazaret.input_block
    ADD CONSTRAINT input_block_pkey PRIMARY KEY (input_id, number);

ALTER TABLE ONLY lazaret.input
    ADD CONSTRAINT input_pkey PRIMARY KEY (id);

ALTER TABLE ONLY lazaret.job_execution
    ADD CONSTRAINT job_execution_pkey PRIMARY KEY (job_id, number);

ALTER TABLE ONLY lazaret.job_instance
    ADD CONSTRAINT job_instance_pkey PRIMARY KEY (id);

ALTER TABLE ONLY lazaret.lease
    ADD CONSTRAINT lease_pkey PRIMARY KEY (job_id);

ALTER TABLE ONLY lazaret.manifest
    ADD CONSTRAINT manifest_pkey PRIMARY KEY (id);

ALTER TABLE ONLY lazaret.migration
    ADD CONSTRAINT migration_pkey PRIMARY KEY (version);

ALTER TABLE ONLY lazaret.receipt
    ADD CONSTRAINT receipt_pkey PRIMARY KEY (manifest_id, number);

ALTER TABLE ONLY lazaret.rejection
    ADD CONSTRAINT rejection_pkey PRIMARY KEY (manifest_id, line);

ALTER TABLE ONLY lazaret.repeat
    ADD CONSTRAINT repeat_of_manifest_of_line_manifest_id_key UNIQUE (of_manifest, of_line, manifest_id);

ALTER TABLE ONLY lazaret.repeat
    ADD CONSTRAINT repeat_pkey PRIMARY KEY (manifest_id, line);

ALTER TABLE ONLY lazaret.request
    ADD CONSTRAINT request_pkey PRIMARY KEY (actor, id);

ALTER TABLE ONLY lazaret.rereading
    ADD CONSTRAINT rereading_pkey PRIMARY KEY (manifest_id, version);

ALTER TABLE ONLY lazaret.revision
    ADD CONSTRAINT revision_pkey PRIMARY KEY (manifest_id, line, version);

ALTER TABLE ONLY lazaret.session
    ADD CONSTRAINT session_pkey PRIMARY KEY (sha256);

ALTER TABLE ONLY lazaret.stated_total
    ADD CONSTRAINT stated_total_pkey PRIMARY KEY (manifest_id, line);

ALTER TABLE ONLY lazaret.step_execution
    ADD CONSTRAINT step_execution_pkey PRIMARY KEY (job_id, execution, step);

ALTER TABLE ONLY lazaret.tally
    ADD CONSTRAINT tally_pkey PRIMARY KEY (manifest_id, bucket, currency, cause);

ALTER TABLE ONLY lazaret.target
    ADD CONSTRAINT target_pkey PRIMARY KEY (id);

ALTER TABLE ONLY lazaret.webhook
    ADD CONSTRAINT webhook_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (payment_id);

CREATE UNIQUE INDEX account_lower_idx ON lazaret.account USING btree (lower(name));

CREATE INDEX audit_event_manifest_id_id_idx ON lazaret.audit_event USING btree (manifest_id, id);

CREATE UNIQUE INDEX decided_once ON lazaret.decision USING btree (manifest_id, action) WHERE (action = ANY (ARRAY['signed_off'::text, 'reversed'::text]));

CREATE INDEX delivery_webhook_id_due_at_id_idx ON lazaret.delivery USING btree (webhook_id, due_at, id) WHERE (state = 'PENDING'::text);

CREATE INDEX delivery_webhook_id_state_id_idx ON lazaret.delivery USING btree (webhook_id, state, id);

CREATE INDEX fingerprint_hash_idx ON lazaret.fingerprint USING btree (hash) WITH (deduplicate_items=off);

CREATE INDEX input_touched_at_idx ON lazaret.input USING btree (touched_at) WHERE (NOT kept);

CREATE INDEX manifest_input_id_idx ON lazaret.manifest USING btree (input_id);

CREATE INDEX manifest_target_id_content_idx ON lazaret.manifest USING btree (target_id, content);

CREATE INDEX manifest_text_id_idx ON lazaret.manifest USING btree (text_id);

CREATE UNIQUE INDEX one_running_execution ON lazaret.job_execution USING btree (job_id) WHERE (ended_at IS NULL);

CREATE INDEX rejection_manifest_id_kind_line_idx ON lazaret.rejection USING btree (manifest_id, kind, line);

CREATE INDEX rejection_manifest_id_left_line_idx ON lazaret.rejection USING btree (manifest_id, "left"(key, 100), line);

CREATE INDEX request_created_at_idx ON lazaret.request USING btree (created_at);

CREATE INDEX bank_lazaret_manifest_idx ON public.bank USING brin (lazaret_manifest);

CREATE INDEX payments_lazaret_manifest_idx ON public.payments USING brin (lazaret_manifest);

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.audit_checkpoint FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.audit_checkpoint ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.audit_event FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.audit_event ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.audit_key FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.audit_key ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.audit_leaf FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.audit_leaf ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.decision FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.decision ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.definition FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.definition ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OF id, submission, input_id, text_id, target_id, definition, content, submitted_at, fingerprinted OR TRUNCATE ON lazaret.manifest FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.manifest ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.receipt FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.receipt ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OF manifest_id, line, journal, key, amount, currency, raw, problems, created_at OR TRUNCATE ON lazaret.rejection FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.rejection ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.rereading FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.rereading ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.revision FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.revision ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON lazaret.stated_total FOR EACH STATEMENT EXECUTE FUNCTION lazaret.refuse_change();

ALTER TABLE lazaret.stated_total ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER queue_deliveries AFTER INSERT ON lazaret.audit_event FOR EACH ROW WHEN ((new.action = ANY (ARRAY['job_completed'::text, 'job_failed'::text, 'proposed'::text, 'reversal_proposed'::text, 'signed_off'::text]))) EXECUTE FUNCTION lazaret.queue_deliveries();

ALTER TABLE ONLY lazaret.decision
    ADD CONSTRAINT decision_manifest_id_fkey FOREIGN KEY (manifest_id) REFERENCES lazaret.manifest(id);

ALTER TABLE ONLY lazaret.input_block
    ADD CONSTRAINT input_block_input_id_fkey FOREIGN KEY (input_id) REFERENCES lazaret.input(id) ON DELETE CASCADE;

ALTER TABLE ONLY lazaret.job_execution
    ADD CONSTRAINT job_execution_job_id_fkey FOREIGN KEY (job_id) REFERENCES lazaret.job_instance(id);

ALTER TABLE ONLY lazaret.manifest
    ADD CONSTRAINT manifest_id_fkey FOREIGN KEY (id) REFERENCES lazaret.job_instance(id);

ALTER TABLE ONLY lazaret.manifest
    ADD CONSTRAINT manifest_input_id_fkey FOREIGN KEY (input_id) REFERENCES lazaret.input(id);

ALTER TABLE ONLY lazaret.manifest
    ADD CONSTRAINT manifest_target_id_fkey FOREIGN KEY (target_id) REFERENCES lazaret.target(id);

ALTER TABLE ONLY lazaret.manifest
    ADD CONSTRAINT manifest_text_id_fkey FOREIGN KEY (text_id) REFERENCES lazaret.input(id);

ALTER TABLE ONLY lazaret.rereading
    ADD CONSTRAINT rereading_manifest_id_fkey FOREIGN KEY (manifest_id) REFERENCES lazaret.manifest(id);

ALTER TABLE ONLY lazaret.step_execution
    ADD CONSTRAINT step_execution_job_id_execution_fkey FOREIGN KEY (job_id, execution) REFERENCES lazaret.job_execution(job_id, number);
