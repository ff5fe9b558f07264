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
admin	{admin}	{}	f	c1f55e2bbbe567f84324f34c4ba8f8b504a1e95e57db23bc64ca503c0e41a6b1	lazaretd	\N	1
clerk	{importer,reviewer}	{}	f	9dbd4b2f75fc997f8c99e81fbe34fbc5cc062d14e3a83431ec2755529ad8bf86	admin	\N	1
controller	{approver}	{}	f	5f7d5e7dbcda7a53ba28a677b0cfde3bcf2b081a061f2d20bbe3d4f667fc8985	admin	\N	1
left	{auditor}	{}	t	3924e5c90c81da7d963505d1c5c611164f2558ff03ac2d7245cb4ae75daa5ea3	admin	\N	2
\.

COPY lazaret.audit_checkpoint (tree_size, note) FROM stdin;
26	lazaret/099afd40d2a5060a\n26\nMcBzxwEPnj/DFiW0l+S0xYW4WMGFOS8TTEpKEgqGZ6w=\n\n— lazaret/099afd40d2a5060a 863jXNFW47m3Yd+l+Kpx5IOHG6+igG0TNSTFXoN2oIyc5nua5tMeBiCT2OMRrgt9UTUQPDSK2kfbdiLUy7yPkJ8eTQU=\n
72	lazaret/099afd40d2a5060a\n72\nVOmyXYtkBP6RVJXNzDO85g3a05Lbk5FJhKJeoBCJJJQ=\n\n— lazaret/099afd40d2a5060a 863jXLlQNKtIMgNy1pKt8MeUEY1iET2QqDjJs9dfYdNL+GsJUDhd5QKC6V4MnqPblE6OozFTpcf8TJgcIOhmTbHKDAA=\n
86	lazaret/099afd40d2a5060a\n86\nYHDbmOuj3b9uCfi78jeCquImnPFWudUFMZrYktfVmRY=\n\n— lazaret/099afd40d2a5060a 863jXOUewJP90daRKTs0BTKEAEr0w6S27gCfYR75h3ruUWdy993bFvxQCspTuGh6JtCIY/ecM45Co9pYibjXqn59FAQ=\n
\.

COPY lazaret.audit_event (id, "time", actor, token_issuer, action, manifest_id, detail) FROM stdin;
1	2027-01-02 11:18:13.222726+00	lazaretd		user_added	\N	{"definitions" : "", "disabled" : "false", "roles" : "admin", "token_expires" : "", "user" : "admin"}
2	2027-01-02 11:18:13.302034+00	admin	lazaretd	user_added	\N	{"definitions" : "", "disabled" : "false", "roles" : "importer,reviewer", "token_expires" : "", "user" : "clerk"}
3	2027-01-02 11:18:13.333128+00	admin	lazaretd	user_added	\N	{"definitions" : "", "disabled" : "false", "roles" : "approver", "token_expires" : "", "user" : "controller"}
4	2027-01-02 11:18:13.356426+00	admin	lazaretd	user_added	\N	{"definitions" : "", "disabled" : "false", "roles" : "auditor", "token_expires" : "", "user" : "left"}
5	2027-01-02 11:18:13.3842+00	admin	lazaretd	user_updated	\N	{"definitions" : "", "disabled" : "true", "roles" : "auditor", "token_expires" : "", "user" : "left"}
6	2027-01-02 11:18:13.391977+00	admin	lazaretd	signed_in	\N	{}
7	2027-01-02 11:18:13.396466+00	admin	lazaretd	webhook_added	\N	{"events" : "manifest.signed_off", "origin" : "http://127.0.0.1:39233", "undelivered" : "0", "webhook" : "1"}
8	2027-01-02 11:18:13.399674+00	admin	lazaretd	webhook_added	\N	{"events" : "manifest.signed_off", "origin" : "http://127.0.0.1:39233", "undelivered" : "0", "webhook" : "2"}
9	2027-01-02 11:18:13.40238+00	admin	lazaretd	webhook_added	\N	{"events" : "manifest.signed_off", "origin" : "http://127.0.0.1:39233", "undelivered" : "0", "webhook" : "3"}
10	2027-01-02 11:18:13.436778+00	admin	lazaretd	table_created	\N	{"statement" : "create table \\"public\\".\\"payments\\" (\\"payment_id\\" text, \\"paid_on\\" date not null, \\"supplier\\" text not null, \\"amount\\" numeric(18,2) not null, \\"currency\\" text not null, \\"reference\\" text, lazaret_manifest bigint, lazaret_line bigint, primary key (\\"payment_id\\"))"}
11	2027-01-02 11:18:13.447093+00	admin	lazaretd	defined	\N	{"definition" : "payments", "sha256" : "10ab127e8a3c045af8c4fe3f38c95c0a56038656b7f93f22dd1887963c30f5ec", "table" : "public.payments", "version" : "1"}
12	2027-01-02 11:18:13.495963+00	clerk	admin	job_launched	1	{"job" : "import"}
13	2027-01-02 11:18:13.499141+00	clerk	admin	manifest_admitted	1	{"definition_sha256" : "10ab127e8a3c045af8c4fe3f38c95c0a56038656b7f93f22dd1887963c30f5ec", "file_name" : "payments.csv", "input_sha256" : "c1dc63df154fb7d4d54811a9b90f7acd5a4bfdfd6f3a065742a84f28f7c8cf17", "receipt" : "1", "receipt_sha256" : "f99524d4028723af5513f578e245502ce9ff74eafad7cd9f570208a10482cf22", "submission_sha256" : "5de3ff2374af509254ba77b2d1aba50efe31a5e7e9125543bc7bc34512aea856", "table" : "public.payments"}
14	2027-01-02 11:18:13.50645+00	clerk	admin	job_started	1	{"execution" : "1", "worker" : "vm:15924:c3f4d800"}
15	2027-01-02 11:18:13.533424+00	clerk	admin	chunk_committed	1	{"checkpoint" : "848:16", "filtered" : "0", "first_line" : "4", "first_rejected_line" : "8", "last_line" : "15", "last_rejected_line" : "13", "read" : "12", "receipt" : "2", "receipt_sha256" : "f44f5589c4f028b5f2245fd1ce5836c2963dc9db27d5c58f80d8a2b823e28bdd", "rejections_sha256" : "e69d1a0b45159a63d88e77bcc16cfcae87ec2c006bb97965e698abd1bff0169b", "skipped" : "3", "written" : "9"}
16	2027-01-02 11:18:13.538242+00	clerk	admin	reconciled	1	{"accepted" : "9", "accepted_total EUR" : "15090.75", "accepted_total GBP" : "10187.42", "filtered" : "0", "outcome" : "EXCEPTIONS_OPEN", "records" : "12", "rejected" : "3"}
17	2027-01-02 11:18:13.540152+00	clerk	admin	job_completed	1	{}
18	2027-01-02 11:18:13.592545+00	clerk	admin	proposed	1	{"first_line" : "8", "kind" : "correction", "last_line" : "8", "reason" : "typo", "records" : "1", "revisions_sha256" : "4296ca5506b7d6f629ef5274b15601b6b6d75c49076dd8273f5517d770828db0"}
19	2027-01-02 11:18:13.62538+00	controller	admin	declined	1	{"first_line" : "8", "last_line" : "8", "reason" : "the 13th", "records" : "1", "revisions_sha256" : "01320e53ae21b418d83e7178f42460b2e6dbe9e80d2c7419b979a3a5aadeb53f"}
20	2027-01-02 11:18:13.664819+00	clerk	admin	proposed	1	{"first_line" : "8", "kind" : "correction", "last_line" : "8", "reason" : "typo", "records" : "1", "revisions_sha256" : "f1ca41d92e24e8deb2a2133b6e3ce9ab4b471ffe92c40b05dcff141c03212077"}
21	2027-01-02 11:18:13.708975+00	clerk	admin	proposed	1	{"first_line" : "11", "kind" : "correction", "last_line" : "11", "reason" : "typo", "records" : "1", "revisions_sha256" : "74a767f67d79e0b5951b5ad167b37c68461bb94dbbc33a0fdd212019bc7e5680"}
22	2027-01-02 11:18:13.744754+00	clerk	admin	proposed	1	{"first_line" : "13", "kind" : "write-off", "last_line" : "13", "reason" : "duplicate", "records" : "1", "revisions_sha256" : "e39a0958e45f9aeb0dc5758049ede77c620bc4aa55400be4276af5a389ddd97b"}
23	2027-01-02 11:18:13.792413+00	controller	admin	approved	1	{"first_line" : "8", "last_line" : "13", "records" : "3", "revisions_sha256" : "b02297aaf6c8d46ab34031d9ca3ab19d5798ba944950a75de03c07fc3cf1f8bf", "written_off" : "1"}
24	2027-01-02 11:18:13.839265+00	clerk	admin	reprocessed	1	{"first_line" : "8", "last_line" : "11", "loaded" : "2", "receipt" : "3", "receipt_sha256" : "97af549b288291791a95aa082549e86e2ad4834024a95648a066e4c5e4bcc617", "records" : "2", "revisions_sha256" : "deeda5d92faa3e7defe4156541b9be3edafe2e30421a2f92e09959cea7e75c09"}
25	2027-01-02 11:18:14.150608+00	controller	admin	signed_off	1	{"outcome" : "RECONCILED_WITH_EXCEPTIONS", "paper_sha256" : "9f5c83319089766d8391dbd75da7e0450615f008f4bc19a289ff021ac1191e64", "report_sha256" : "3a086b6b2c36764ede19d80eb782010e69a8eaa8b980136651fd91f09dc5ce72"}
26	2027-01-02 11:18:14.224649+00	admin	lazaretd	defined	\N	{"definition" : "payments", "sha256" : "583cc704fc12c0fd4cc7b04fe743027964b1868dcb8561fd33babfd7798854f3", "table" : "public.payments", "version" : "2"}
27	2027-01-02 11:18:14.264586+00	lazaretd		webhook_disabled	\N	{"origin" : "http://127.0.0.1:39233", "webhook" : "2"}
28	2027-01-02 11:18:14.285249+00	clerk	admin	job_launched	2	{"job" : "import"}
29	2027-01-02 11:18:14.286217+00	clerk	admin	manifest_admitted	2	{"definition_sha256" : "583cc704fc12c0fd4cc7b04fe743027964b1868dcb8561fd33babfd7798854f3", "file_name" : "february.csv", "input_sha256" : "1d54ab8503a35ed211dccca1ccc4c7092a38ed44de82c54729d4a894eb1d5899", "submission_sha256" : "a0e58fea238a411197768950b4f35d8962581838481a4c25f5cf2e85f9b7c05f", "table" : "public.payments"}
30	2027-01-02 11:18:14.290512+00	clerk	admin	job_started	2	{"execution" : "1", "worker" : "vm:15924:c3f4d800"}
31	2027-01-02 11:18:14.304023+00	clerk	admin	chunk_committed	2	{"checkpoint" : "424:9", "filtered" : "1", "first_line" : "2", "first_rejected_line" : "4", "last_line" : "8", "last_rejected_line" : "8", "read" : "7", "receipt" : "1", "receipt_sha256" : "07adf98cd8b2d4c79dc97faafc3802837a47a7b634bf94f513c27464bc9dfe49", "rejections_sha256" : "24b344787d7ef3ea0b2011e0bcea12e0b8531924848f5f2e547d41ad7199ba66", "skipped" : "5", "written" : "1"}
32	2027-01-02 11:18:14.307474+00	clerk	admin	reconciled	2	{"accepted" : "1", "accepted_total" : "0.00", "accepted_total GBP" : "100.00", "filtered" : "1", "outcome" : "EXCEPTIONS_OPEN", "records" : "7", "rejected" : "5"}
33	2027-01-02 11:18:14.309259+00	clerk	admin	job_completed	2	{}
34	2027-01-02 11:18:14.35909+00	admin	lazaretd	defined	\N	{"definition" : "payments", "sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "table" : "public.payments", "version" : "3"}
47	2027-01-02 11:18:14.755495+00	clerk	admin	job_started	3	{"execution" : "1", "worker" : "vm:15924:c3f4d800"}
35	2027-01-02 11:18:14.400132+00	clerk	admin	definition_pinned	2	{"paper_sha256" : "ee6886eaf49bac7b8d8e92493a931dcad176a049298afc71a0ec2693750cb2fa", "version" : "3"}
36	2027-01-02 11:18:14.40611+00	clerk	admin	proposed	2	{"first_line" : "8", "kind" : "correction", "last_line" : "8", "reason" : "francs are allowed now", "records" : "1", "revisions_sha256" : "cb09c67cf7c2d3ea1718dcf716ae5c3ef809b8cf77cff6d548d88dd8f4ae9b05"}
37	2027-01-02 11:18:14.443507+00	clerk	admin	proposed	2	{"first_line" : "7", "kind" : "write-off", "last_line" : "7", "reason" : "paid in January", "records" : "1", "revisions_sha256" : "a26d0494d553098b6fe8a8d666324f5b43e2ba6c7d967c67c817f320cbaeaf8d"}
38	2027-01-02 11:18:14.491752+00	controller	admin	approved	2	{"first_line" : "7", "last_line" : "8", "records" : "2", "revisions_sha256" : "5ead2a5e8030c908b607fca86d2088a01d62394b3de75d12c631cbd2b83ffab4", "written_off" : "1"}
39	2027-01-02 11:18:14.531158+00	clerk	admin	reprocessed	2	{"first_line" : "8", "last_line" : "8", "loaded" : "1", "receipt" : "2", "receipt_sha256" : "176f0f7807be0cc5eaeae856906daad75c5b4dc7f9e4881e414b5f70f238404f", "records" : "1", "revisions_sha256" : "f5aeb553d71b45f32c02d7c4e3d899b0b1154c7e20bf04fa94867e1fd16e4839"}
40	2027-01-02 11:18:14.576118+00	clerk	admin	proposed	2	{"first_line" : "6", "kind" : "correction", "last_line" : "6", "reason" : "invoice", "records" : "1", "revisions_sha256" : "904537f944d5273e9e879d4b99833f83824face1d2523dc590ee878f4de1d730"}
41	2027-01-02 11:18:14.609409+00	controller	admin	approved	2	{"first_line" : "6", "last_line" : "6", "records" : "1", "revisions_sha256" : "a5975305201b9c832198d1ffbdbca7a5c46611dc540f35f62c80243956e9c762", "written_off" : "0"}
42	2027-01-02 11:18:14.650146+00	clerk	admin	proposed	2	{"first_line" : "5", "kind" : "correction", "last_line" : "5", "reason" : "invoice", "records" : "1", "revisions_sha256" : "037f0ef0d71718c9e81628a3032de6645d9f5d94a646128236fe5100e56bdf84"}
43	2027-01-02 11:18:14.675795+00	clerk	admin	commented	2	{"first_line" : "4", "last_line" : "4", "reason" : "asked the bank", "records" : "1", "revisions_sha256" : "21ec9ec2e918fdbad74430cdf2d8e150cde096d0fc95d8c0f903bbdb34b50741"}
44	2027-01-02 11:18:14.70572+00	clerk	admin	assigned	2	{"assignee" : "clerk", "first_line" : "4", "last_line" : "4", "records" : "1", "revisions_sha256" : "2e34157aeb111d785fe34fc59b05718f0561c4ed8e7176bf8c5b24d31074d180"}
45	2027-01-02 11:18:14.750409+00	clerk	admin	job_launched	3	{"job" : "import"}
46	2027-01-02 11:18:14.751177+00	clerk	admin	manifest_admitted	3	{"definition_sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "file_name" : "march.csv", "input_sha256" : "a22df4bfdd5c9ebac92bb10f56d8430f9b460bb72867ddb98416222f3f95a966", "submission_sha256" : "368a7f316de4a96485bb84cea224c571b40a5902bb561768dbf7a913a00495fc", "table" : "public.payments"}
48	2027-01-02 11:18:14.780296+00	clerk	admin	chunk_committed	3	{"checkpoint" : "105:4", "filtered" : "0", "first_line" : "2", "last_line" : "3", "read" : "1", "receipt" : "1", "receipt_sha256" : "93d7be9eeb8ff868e6236afd763756f9ad9d8cb233d3b4fa8e0be4e753078b88", "skipped" : "0", "written" : "1"}
49	2027-01-02 11:18:14.785933+00	clerk	admin	reconciled	3	{"accepted" : "1", "accepted_total GBP" : "30.00", "filtered" : "0", "outcome" : "FULLY_ACCEPTED", "records" : "1", "rejected" : "0"}
50	2027-01-02 11:18:14.789623+00	clerk	admin	job_completed	3	{}
51	2027-01-02 11:18:14.838686+00	clerk	admin	reversal_proposed	3	{"paper_sha256" : "de00c6cd4d8739c7dda351451a1f08371f574f04d196afc0a7187eb72491d994", "reason" : "wrong file"}
52	2027-01-02 11:18:14.891673+00	clerk	admin	job_launched	4	{"job" : "import"}
53	2027-01-02 11:18:14.893471+00	clerk	admin	manifest_admitted	4	{"definition_sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "file_name" : "march.csv", "input_sha256" : "a635c12f88904bfadebe4fdd1d4466c36e2e8084f7782437f66e06620301f031", "submission_sha256" : "e75e0fa8ffd628f6f5070bf0c8179cddea22287e312eac14babafcda0613fa28", "table" : "public.payments"}
54	2027-01-02 11:18:14.900826+00	clerk	admin	job_started	4	{"execution" : "1", "worker" : "vm:15924:c3f4d800"}
55	2027-01-02 11:18:14.918465+00	clerk	admin	chunk_committed	4	{"checkpoint" : "105:4", "filtered" : "0", "first_line" : "2", "last_line" : "3", "read" : "1", "receipt" : "1", "receipt_sha256" : "d93ac85cbfb154d3377e14d620dd1593f7440076bee675de33f622e5d747f372", "skipped" : "0", "written" : "1"}
56	2027-01-02 11:18:14.925101+00	clerk	admin	reconciled	4	{"accepted" : "1", "accepted_total GBP" : "30.00", "filtered" : "0", "outcome" : "FULLY_ACCEPTED", "records" : "1", "rejected" : "0"}
57	2027-01-02 11:18:14.927748+00	clerk	admin	job_completed	4	{}
58	2027-01-02 11:18:14.965522+00	clerk	admin	reversal_proposed	4	{"paper_sha256" : "45665e6662092a1a4c512f97141bece8fab341751f8f9ff90c535ee5eccd997c", "reason" : "wrong file"}
59	2027-01-02 11:18:15.006731+00	controller	admin	reversed	3	{"paper_sha256" : "5aa8c340348a83f0a2171dffacb65d7a08497edf39044cb7376a5331c59ef892", "reason" : "wrong file", "rows" : "1"}
60	2027-01-02 11:18:15.031927+00	controller	admin	reversal_declined	4	{"paper_sha256" : "6c0ce26445c643995f7a8b4c999f82b307b445095db5eb7862feb123ac9d3c8b", "reason" : "look again"}
61	2027-01-02 11:18:15.06617+00	clerk	admin	reversal_proposed	4	{"paper_sha256" : "7becb3318e6303eed3e633a37a1e3acab0ea927cc8f21f56dc6ce47a49341188", "reason" : "still the wrong file"}
62	2027-01-02 11:18:15.101002+00	clerk	admin	job_launched	5	{"job" : "import"}
63	2027-01-02 11:18:15.101618+00	clerk	admin	manifest_admitted	5	{"definition_sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "file_name" : "april.csv", "input_sha256" : "64d2cd79204b6cae2e26ed5e55509a4c8a2646cae7e5b27055d8f9984f1f7b7d", "submission_sha256" : "218678f2e5e4c5bde558244f5dfe0682eff5a249acbab3ac42f92e76273e9c40", "table" : "public.payments"}
64	2027-01-02 11:18:15.104597+00	clerk	admin	job_started	5	{"execution" : "1", "worker" : "vm:15924:c3f4d800"}
67	2027-01-02 11:18:15.168767+00	clerk	admin	job_launched	6	{"job" : "import"}
68	2027-01-02 11:18:15.169488+00	clerk	admin	manifest_admitted	6	{"definition_sha256" : "a6298fd4ad341b8c5a6a82781f20fbb507b6922aca7b37e22ca0f33ec741268e", "file_name" : "april.csv", "input_sha256" : "3f0b7712e3a655f13944ff8f75504f647a2a603e8a077495dc2ac83b716453a9", "submission_sha256" : "c6814561486dbdbf2c5eb0a6b3f337cfa8a8ffb1df222632020d2ba5e4e56cc8", "table" : "public.payments"}
72	2027-01-02 11:18:15.224339+00	clerk	admin	job_abandoned	6	{"reason" : "sent by mistake"}
73	2027-01-02 11:18:15.26147+00	admin	lazaretd	table_created	\N	{"statement" : "create table \\"public\\".\\"bank\\" (\\"day\\" date, \\"amount\\" numeric(18,2), \\"note\\" text, lazaret_manifest bigint, lazaret_line bigint)"}
74	2027-01-02 11:18:15.26626+00	admin	lazaretd	defined	\N	{"definition" : "bank", "sha256" : "89a09bdc0b6b5c40f8dc3ebeacc1fafea7cc2f6058c05fcccf3426068396163e", "table" : "public.bank", "version" : "1"}
75	2027-01-02 11:18:15.297919+00	clerk	admin	job_launched	7	{"job" : "import"}
65	2027-01-02 11:18:15.115812+00	clerk	admin	chunk_committed	5	{"checkpoint" : "85:3", "filtered" : "0", "first_line" : "2", "last_line" : "2", "read" : "1", "receipt" : "1", "receipt_sha256" : "34d4a03bc747b1bd74de5c9536ccda5993a295af4f5bdea9c6d672bed43c8565", "skipped" : "0", "written" : "1"}
66	2027-01-02 11:18:15.124926+00	clerk	admin	job_failed	5	{"failure" : "SkipLimitExceeded: 1 of the first 2 records are bad, which is more than the limit of 0. The latest:\\nline 3, Currency: \\"XXX\\" is not one of EUR, GBP, USD, CHF. [RULE_BROKEN, key P-5002]"}
69	2027-01-02 11:18:15.173427+00	clerk	admin	job_started	6	{"execution" : "1", "worker" : "vm:15924:c3f4d800"}
70	2027-01-02 11:18:15.189567+00	clerk	admin	chunk_committed	6	{"checkpoint" : "85:3", "filtered" : "0", "first_line" : "2", "last_line" : "2", "read" : "1", "receipt" : "1", "receipt_sha256" : "ccdb9bba7cd67f8f136f598644a3c08ea91f4a3a92957284b79a444703dd5d5b", "skipped" : "0", "written" : "1"}
71	2027-01-02 11:18:15.193408+00	clerk	admin	job_failed	6	{"failure" : "SkipLimitExceeded: 1 of the first 2 records are bad, which is more than the limit of 0. The latest:\\nline 3, Currency: \\"XXX\\" is not one of EUR, GBP, USD, CHF. [RULE_BROKEN, key P-6002]"}
77	2027-01-02 11:18:15.302086+00	clerk	admin	job_started	7	{"execution" : "1", "worker" : "vm:15924:c3f4d800"}
78	2027-01-02 11:18:15.314566+00	clerk	admin	chunk_committed	7	{"checkpoint" : "52:4", "filtered" : "0", "first_line" : "2", "last_line" : "3", "read" : "2", "receipt" : "1", "receipt_sha256" : "16ffe4221f6027197ddc5bd6886dd02e0bafbca8dd58df8c7533275257ae3146", "skipped" : "0", "written" : "2"}
79	2027-01-02 11:18:15.317859+00	clerk	admin	reconciled	7	{"accepted" : "2", "accepted_total" : "3.30", "filtered" : "0", "outcome" : "FULLY_ACCEPTED", "records" : "2", "rejected" : "0"}
80	2027-01-02 11:18:15.319582+00	clerk	admin	job_completed	7	{}
83	2027-01-02 11:18:15.361275+00	clerk	admin	job_started	8	{"execution" : "1", "worker" : "vm:15924:c3f4d800"}
84	2027-01-02 11:18:15.373442+00	clerk	admin	chunk_committed	8	{"checkpoint" : "43:4", "filtered" : "0", "first_line" : "2", "first_rejected_line" : "2", "last_line" : "3", "last_rejected_line" : "2", "read" : "2", "receipt" : "1", "receipt_sha256" : "7dcd0da9076c40ada1aa5e2a548aef7ce24dee4adeeccafe1c34b4bc401801a9", "rejections_sha256" : "a3992a4e6ebf3c25015ff56ad3b896a8dd4db7df8469af0cb441280f109656fb", "skipped" : "1", "written" : "1"}
85	2027-01-02 11:18:15.37969+00	clerk	admin	reconciled	8	{"accepted" : "1", "accepted_total" : "3.30", "filtered" : "0", "outcome" : "EXCEPTIONS_OPEN", "records" : "2", "rejected" : "1"}
86	2027-01-02 11:18:15.381549+00	clerk	admin	job_completed	8	{}
76	2027-01-02 11:18:15.298554+00	clerk	admin	manifest_admitted	7	{"definition_sha256" : "89a09bdc0b6b5c40f8dc3ebeacc1fafea7cc2f6058c05fcccf3426068396163e", "file_name" : "week1.csv", "input_sha256" : "1ab57745cb9f49f83ea0476ead6817dc8196509269852c15a23f4d28d1cb605e", "submission_sha256" : "8a2ea8c1f69369c236dec74e2e12df811e31d6477038f4dcb8654a9e4cf0d4c7", "table" : "public.bank"}
81	2027-01-02 11:18:15.357391+00	clerk	admin	job_launched	8	{"job" : "import"}
82	2027-01-02 11:18:15.35834+00	clerk	admin	manifest_admitted	8	{"definition_sha256" : "89a09bdc0b6b5c40f8dc3ebeacc1fafea7cc2f6058c05fcccf3426068396163e", "file_name" : "week2.csv.gz", "input_sha256" : "cc8ba0731c9503cb19e75cbf3c33e5faaf5f461ab2aade5bed497c312b6d534f", "submission_sha256" : "4469d774e75787dd7375d1e4f9987491765006296df248ed8cd35f1677bf90a3", "table" : "public.bank"}
\.

COPY lazaret.audit_key (only_row, verifier_key) FROM stdin;
t	lazaret/099afd40d2a5060a+f3ade35c+AeIiV1PpJdOV6rLfKB0u7VeJc2Kswq25nR7+/95IMLFS
\.

COPY lazaret.audit_leaf (leaf, event_id, hashes) FROM stdin;
0	1	\\xa94928049debfd09a2962725baa7e268cbd8ba306bae0cd432a31e07a135da6b
1	2	\\xfa11490dccf925213db5c4ab9a929de97efd27f6203894410080bd37dc013fcbc963b269c624fa48e400d234eabacf952d7cae03fc8e2fa6b5218d1528350e0b
2	3	\\x6e2e88040601f118d57e8281ee5f2a430be2b405fd3e4ad4e5a40d2e160f6a20
3	4	\\xfdd279594a0c7e3de97193efc9f240451fb5584ed37ed1c2d3d4a3755ed876b391198ff4fb8ee31557ae3369c273b6dc97f8539c09888ac89cf4983f9530f4e609c44c6f3d266115abfb06b719d806613e26b3b0b8df715c37ef3be04e1273b6
4	5	\\xcd6644b3d968344eab3dfc9db80dc7a75bfdfed6e37d552ee12f02a6dc927431
5	6	\\x1ffb51188141993e121069d19c7b898518aa41193b7a3d9648b00c27219f23b014efa80df35f7cffb9aff6002f49916e6148f1644175364d88bd7f91c83dde51
6	7	\\x2d25f641a5d9f9a262e7df3acd682fe999702383808922f8fb168a5f6736b153
7	8	\\x11d44b35f4c52414a78ba435e0f972ee4fcfc0750ecf0df12a99388fd28c53ef54f4d7ebd51d8b6fad7e3df93cf6707a65ea6f5d1977551885f47acda8f708d8807b2ab2301982d2dd2b2d48f6f1bd69e8e7a61bca990805c4c9c9bd1e7100c8a5538ae0e53c80b0b1a326586ad3199df2cb5898694a354236d844ce1b4f8bd4
8	9	\\x1db90058648d9670bd46dd043b3450ee903c9ae502a3ae539baf2b601bc26a6b
9	10	\\xa146ed45717774f67bb909f9a33cfa30eaff6d51911b50a736915b87ab5672291e4e8371b9b9cb133b78b3f16a4f7331795808a31065ce99237c23e51928dc2c
10	11	\\x794f6383a994f0a3701386c9f7d8870c4c89a61ef2e6992017dbe96931085fd3
11	12	\\xa8512de3372ead65413faca2e9fa7ff03db46bd7a03e4d4b76104ab7a0ccd552b756f82101c3dc1b1c0248c7937e7ff6f6a3813fef536d88002e9f36b51e0166328a61be131da08961d8a577273586f7d66145dfad8253b0215158f08e6ad600
12	13	\\x0f28f3d26f7c409799fe2c495a1953ff8b81a3bd53359b5a079691b3ba4fb6f5
13	14	\\x7d6e70778a372f5f08fb12d8c012014d2f10a33307f6b014d22634d529b568b68cdde90e6aed08dada998404e6506417c20ca6b42d59da21a7823d6af256fdba
14	15	\\x4b833846511e3dc6b0944975f6839bcc350753862d07c3d32df8083fa2437b55
15	16	\\xf33a11401c691082bac5ae9cdcff00b3ba8d25d8322d1c55bbe664f0c7bd74cfc7e9cafc724dc0f77aa97c603c06c8e4236e22996ac9718fff3fee7a7f6037eb7e99754f785a05a55640403e3ee891aa9ed6dd0d11737c12ea40957c1ebf80d48b588516c08d4a3fe6bf706b04efc85cd1030f2264fa10ad85c3723c82f37e08583df7b801b4f170907ae2ab7f0cac9b4204d56f3caa3b33f583c70b3be37063
16	17	\\x24069b20085e93dbe4aec74474ff443c318aa761e70749f51ad4d5fedd5f3c17
17	18	\\xb7c2ecfdbee7be4361d32b6ce13c32c645fd04fb376a34810f30fa28edb0f0e2c62be62169818baabbcebd54c848538e4cc25e1b24b0953a8542251de3dee1b1
18	19	\\x0cae1c605b2810b7829be09f5f779033a50c1f85170d4931915fe5a9b226b98e
19	20	\\xb19aa1b49014b19b56979234e477f8c8945adea7857f26dcb5532d0434ce8851c3f04c2bb8b3465ec3c6580dafc2049d3c46137b34669404225a2736875c9e35c7df15e067f5fde1cfefde4d681995061db07d0a6f53a871beea7f3fc675d716
20	21	\\x2c1e9b1bc518abd3e5215474d39f80db9183a99a371f6a3dc453cc1c470921b8
21	22	\\x5e550c20481227668ec49eb521f8a0f5128f5e2f3f7d3217d2f0771d5a38601cba49059581e820a3669c7fa2adea4884278d1d7d2e413f6e707a30bd223ba110
22	23	\\x6abe48baced4ba983c7acb52010d781b41a69fd0cb28ca1f2b366b47ded3f405
23	24	\\x700ea22747d3c7a7e83ccb5608b3efc3e1a8638fd04bd136666045b9708bd42c4776a2a1e12fef56c7493d77fcd96f9db9feed053e7158f8049432f4f4ee614c471e16a4105d8432c63873cea2e9770b621e6cad57e817cd8e9cf220829f0aed03947e35adcc97fee11a2028157a69633b4e7ae9fd68a771670a7e80af27b61a
24	25	\\xd08e616bda5f1d2230944a6818ef37f7a4b3ab9d484f7a2de140694ae5cb2432
25	26	\\x2a6b42972f058833d5ff216b4f95f2019aef30fa4739ba2e5fd9ef307db7240cdcc154c9fa6aebce4a3318144dda493698b0c520be25ac85281c3b845b073436
26	27	\\xe02226fd92e5d3c34911f5916fb5f10581e47ad4585e24ee8af57cab6d532c1b
27	28	\\xf96391175aa36743b6a050dc639b75e158e85e487441bccc3a153954572f5128a87230ab7e5dec2720ded88b8bfccbb407aebf710a58127ce7ee4b2bcd1aebff398957e66f78f7cb2b4440a508b96516c0ef0dff014bf64e9422a64fb5f09b79
28	29	\\xfcb29815cac3ff51f8f957090f9014445a3732c83694503b49fd21a88b0f67d3
29	30	\\x4df1699a0cc4ae5791e41a19e688facb39ea839eba77c7e05d5b7f62a9bd6aa841bdb1b0fb45f0a05fafbae22f4b73a3840358be85d34b66752b5e2e97fb778d
30	31	\\xf94d518fd378e3f33a6555d79a33a63451482d5ab568385c3027de087fe77e55
31	32	\\x353dc861a8361a4cb048bb26ba55cb2859edb155e6fb87d8c379aa7e4c7039e9768983f70b2200c22361e48951ba4c7e5575cd2b1c0f0082871f9fbf6d30cd93d21dc91045f54336fc7f787dd9d295527522e9860cf60983fcba2644b3b86a853deb310523d0295272c49fd4f47876f123441ec00b70308a430c04110b27f5837ecd8b5d8d8b16bc633ed38d198994469a4f288e8aea4bc43152cec2d74331eac16258cfa2d839d573b477edfc689b4ab6a6a985027fba38811ecc3e821e473b
32	33	\\xced19e0b3c4882195063dd96ecc0e87fcb1b96fa1045216e24b191bc3a46291d
33	34	\\x70794807e5f7bc9d0d72db0d7b2c51b14da08ec50c0480db9832f0f9a405ddfda892b3d4c4575e685f6143ac4bf1dc24f997b68b2cfebabbfd6e6d3e2d4c4dc3
34	35	\\x322e8f668b3de863ce0aa5d682fad7a6a9652447c006c1f9951dbae38db7c4e9
35	36	\\xf5d8625b92ab530998e79afcc6f83056f2a84891b622caf35d41710719995349bf4f4da585e09d17bab17ce2541db4f045b70ac04b23314f452056f597b1eec0008ce2bb20a3f74c3c78b712d570dcfa726f0a5ecd36f89e0cca81a07e44ac5c
36	37	\\xf50b0cfcd88fd593e5ffbf4ad36bcd642e92f826c2953a8aaa54b0dcc9fe66f0
37	38	\\x1e2546e71eda76aec8b9ef7b3ce2d08f5a4e6e2fdd69804a7383f8cc1ecaacce9e93eddefd70272830510db637702d283c3b76f56586056f70ec3373e7d27d2f
38	39	\\x5f271860010d2e245805cbd09e8c461c08bad4547410f0e5c0cd6bf22874e667
39	40	\\xe2fd8ac7b41c4654bc98ef6b8a0bcf595b7b0c6b88912508cdbd2345cb5f388f56333a07faf06885071b4b115de2d9f56a0dd9168ef35ba8f94a5d3d35a37f6d78bd2373d2dd23534768a5babca2240623225f28665f18d1b70690c0b04bd559f7a259f08076cda935565beab20474c609d45d1c644690990ce016c59b1a46a4
40	41	\\x01bafe12caa3334f7ec1bc486570e5958164c2e70f749cfe31463441360adb52
41	42	\\xbbc8a20080c926b4c6218ef9e2c23b2d17f1ed35d0b958386254b034ec5574719ac476688324b95b5ecccd432e62dfb4c33a43b389bcbd2b6eec3e3abc61291c
42	43	\\xf54db80cca8a55753994d7f71d7e703bfa5b4fa1e09c6f537c09764de4561ce1
43	44	\\x57f32416938eb91c79f541691824085748e87c3b9dacc11f437b484662ece583fdc5f9b3f2fcbfea1a022b3a8f8cda605bba21ec631e68bc678601f9d1fe8fb0eaa2c8260b9f11c4f477911c80370f167535f6a81d2e9342de5e27828915b0bb
44	45	\\x3e47014287aaa78cca4ac7c2b87b306e63f99a9edfc7ae0083be28ab5550cfed
45	46	\\xc48d6a34a825b8efe673064474a0725434504fa489a55a3d7250463fd9702e4f8faaeca056a1a17abbfd5098816a64ccbe34c9c14d67ca49cdc04e0385d17105
46	47	\\x7cb4851eafe9ba995ebd3e127057882a847affa2583b808443338c0d6b3e8ee0
47	48	\\x496f7faf209ccdc98bfd2368f9976df61422d98846fae4fc0b8135c6a41767a267975c73cdabced27e887bcbbde49435a7b2fd78b894b7a0d94fa1d2dc730c06bfe23905ecdf98e5d97bc7f4defeddfba3f20eb132c35121024dfe0ba23d3c828d7cec62a297f3826dd8f05f177d9c819b51aff22b96d0b995b137d8ab815b1775d5328fff1d9b7a4999f85cc0c960401d1fe594641df0ba1bb090807de3d5e3
48	49	\\x6e4cceed4675110e58ad9daf3b426a98d1e31e92b934a64bc0b53fa28e91e8eb
49	50	\\x130a8b38c8d324e5d967b562d7f15c4d5761cec2cdf2fc1e98296795d14ff6a380802ec2cd9d041c8419d497496238f48b87dea4e133975b547723a74d7f33e2
50	51	\\x2bd59a304d59c3874be1a77d02e26eb8d71683d459a1e2fb1959be28a0e6a928
51	52	\\x68b857974bd8669b1997669ee60ef13df54ae8d9a54f0975be409025f432531812277e8c70a41af461d96b30b1868f26e39609ba529eafea3a04953865f48c6b520659d3bea10c454b09e1c6c452980f18c28e0f928a4013d8e59e0f77f58d59
52	53	\\xdc23967ceb4580ef5b19efad578617530c5dd474549e2b7a117add23b1efe437
53	54	\\xafe606aa36cb8ce094f9f5d5ab6372350ec7fc315e942256a4c686d424c2beb78cacb046d4b2c28b5dd3bec75c485861c6fd937df9d934daec7939eaacc7e2a4
54	55	\\x030eced6ee23d0b962423b7c0651cb7160cfca636b15d482eb8e898df09193e8
55	56	\\x3246ff809cf16a373dd3d0f2906332e32ef24ab444b35e8db32511d0fd810519bf18ccebfd5a66ca5c367fb895d66b726224be5e95f5d24483ba7c026e0fdf86260f6b4d8492ff8d3614475d42a98aa7dd562a5bc1a8a623482458b852d3e3eff32fc08d9bae22ffce6fda2b68d5dba628ed37cdaa3881e424f875ad318d7606
56	57	\\x8ae35bc0dac65f26c40346e8bf98624299e6d7ea2d3aa4f0df0cd16d7ac1fe72
57	58	\\xd461c509edfa2f23468f3d46a8c208619ce1e7da558217c652f83415cb9bf37eee8f0d902e87bec701c5051513b81fd4832dc5069ec113707760052ee4c870d4
58	59	\\x57cede35ba94a8bf5b5c6f371b992750ba93007daac244d8476e20bdf8a20b8a
59	60	\\x4cdefbe1289f67e357819b996111f1d366b845ba03a6787a48f2bfca854aef4ac92714d136bfad4140f5c71ffce1ec665194a5e36f08ec6066f50a12c26c889efa2255235a31495083ea0ae3c920c2ca81bd9e79e70f27ffbb690910c6f1df8d
60	61	\\x1ca8d0533b77ff185a03dc8b763592a42b499ee05bce237e49e93c796e77d59a
61	62	\\x122a79fa4adc05f75c45830a36b723f0d5917ccebfff01daf0984fc5a4478a394f1e3313619c5c72fa508c774c127e1d7c3ddf61819f29b1a5501ec4ee6998cb
62	63	\\x0657d2cba7cba23218b4510d9e279bbff70109a413e060c8c5a05e17dc16e330
63	64	\\xbf9e3c5222357a9d9aa7ac126f8ef6d8c80d02840c03a2ebb121ceae5ba188b60ba5eb885de835215aeed9f03552c31a72928db705bbc865bdbe16807a8a7e5183c203067a4019b2cb705ce4ba6058e4cb7f6762571244e765d45f6bf6095c1f4656044fb132ebca8706b87e8e014e5abab469a53deb47db8d9c2211738b56462b842f42060a7c3578adfd0a66c2491fbcb6944f89f96d173de8a485e35f51fbc14f00058d03e72c7208cd43358fd389dcc56093b625487eedc1acebbd43baf1220f81693890e682a0a0db345d00f5d1a2244f50daea82ec628eadb685273960
64	65	\\x1d442d89caa5b8fe44430e7229e037620fea4849343b0814f434fe2ec8b1b968
65	66	\\x6e06059beb5a4262fd3788cfbb08a95af58b8c94d51a136cefb39497be47bbdf269dc2b61be4448ac62e3581b80865ffaee343476ecaa64312c13586a6ed34f3
66	67	\\xfad3ee58dcf5c94bfb6c432f8abcfc74f2baa711530283d6b03bb059633813ae
67	68	\\x1fa1f2d879c3784930354ca66a8b3c6696ba2cb13a999d20d7f353d28be3ddec1cddc2d431fa9fd95b8ea40c3076858a62e8a98f297ef584579e4be22c4989bee5670f7a88d81f4a00e9e66604719c1efd05deb52ca97a3303632f535d6e8a96
68	69	\\x618b85a9337ed82e06116eeb7e4a3bcc915e2fdf5bf2e485acf955a70a1fbb87
69	70	\\xe5e07ca54e9f137713f57beb630487ffda1d693f836b78397c76280014beabc6784b9374bcebe9355cd0520bb7ebca36a9e27dec70419402ab44088d303cca6a
70	71	\\x323a9bbc9c75f76a75cabf8341edc91d9407c6e1e558923cdc9ff63a4675f84e
71	72	\\x239a032bc626da262377d05ab3c413178f4b6eb00d9a873c2c80596b501fc039628a97f0f73a71016efd2968ebe0ce27fb39f962f2fda05557e349bdb1e5ed6b7e45064fc0f2fa8f6a82433fd813ed11d9e928645273eda2d532ab0d526a6630e2f950f07865d3ba7068d0d43bce92f496b4d45073f7415fa544c639b841b4a2
72	73	\\x3d05a56fbc01a9542c7328c2a460e4a0fd22b824cafad21f79264c18118c2cf3
73	74	\\x6e773bd095da2b63f0ba2c5634316372f40c254807c4ee4e4afbea346b9ae05d04779b67dc056ef2f7d60f4466ff90cf63bf10d4fadc3b4d5865418d0767cc62
74	75	\\xa8a5ff8ccddfd3e98ad9bdc9b58b27f201d5dded90c32dac09f740e57e502aea
75	76	\\xbb594456f797e75b9b33a28e8313e2d293cf521251265039863d2f466044dd8b46f1b901a1c1c2bab0bac072419cc89d434f5e82dd20c974385dd6e194faf399eca508a68a6097a5e3cc9d5b89acc9238f35fd533a60c3287517e0c89d83839d
76	77	\\x45b8b5c813a29e7d169f70a445fb54111723c331e57e6a4ffadcccd0446fa55a
77	78	\\x9d6767f1cfdb233fa09c4292a76ba7cca0f6c788272dd41d9d462ea995df37885e550f63cfb3b8959a5a7a92a457eb76dd75d3226f329f411e34bed333477566
78	79	\\xbfa1c615cb683ad9ab5dd0bac1e82c72cc8ea9bb9ef6c9ad7a780c2da3f1843f
79	80	\\x124ca4a3cfac2a03e4ded0ffe0bd0d06db78465871bce4f8570ca3022407da04ddb96d9def935f05957a0c1dc1cfbc59a2b3c6241c15357e0d08e33c953d1394eade8b8a9f7d020bcf58087ff911f9d232e54f5601608d46370642273cf5db7bc6e8768c8f48017f6b70ca3de3852675d4ff5fd25fb86b9629e6278121c8bcd3f13dbd9b048f3e27770e091263fb82861370ba25d320ebab753e7638247ad0dc
80	81	\\x1e2a3f1fc927a21320b52da3fa2f1ff72833b93dec10e36a26cd426664acced2
81	82	\\x1c46ab73e950b962a33c02fb800f6e0ca922dbb2fffbbd9f1faacb0d35cbf79cc14d3a6e067e6fb3b0a2462882d8cce93542177bc1b9e04836d862fb318048e4
82	83	\\x7367d365706edc51ec50be11e493442fe51628abc3c44004b99995c08d0a55fb
83	84	\\x942f9b22468452f464089777e056f8fef13e720922785e03df772883cd894efba7cfc580c9b15bd1b3c73c7d6fe28ef90b81f8a2ca800bc3ef7f4206ac9fd49cee4dff1a133589cfc83c34f75f8c576699f2210651c3dc2a4a386cd04095c101
84	85	\\xe84962e07750699e95d9daefe0d99cab68aa592d9a5bea18fe30b9a0ffa28d46
85	86	\\x56602c2f95e0b256ad0444bb901245253401884de2f0a0ac130407450cce87a8eac94f58f974b3044b0238a027cf22075fd8b1185162bb798e76be9fd3377052
\.

COPY lazaret.audit_pending (event_id) FROM stdin;
\.

COPY lazaret.decision (manifest_id, event_id, action, body, report) FROM stdin;
1	25	signed_off	\\x0a0a636f6e74726f6c6c6572120561646d696e1a0b08f6b9e3d90610f8bcd747324033613038366236623263333637363465646531396438306562373832303130653639613865616138623938303133363635316664393166303964633563653732	\\x0a01311240633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631371a013120062805320c080c100b18013002380240013a3d0a03455552120831353039302e37351a04302e30302204302e30302a04302e30303a0831353039302e37354204302e30304a04302e30305204302e30303a3f0a03474250120831353239372e34321a0539362e34302204302e30302a04302e30303a0831353339332e38324204302e30304a0539362e34305204302e30304a8f01080110061a2e0a06696d706f727410061a0c08f5b9e3d9061090fef3f801220c08f5b9e3d90610c8d5a0ff01280c3009400348011a280a067265706f727410061a0c08f5b9e3d90610d0ced9ff01220c08f5b9e3d90610d8bce9800248012205636c65726b2a0c08f5b9e3d906108882e3eb01320c08f5b9e3d90610f8f98ff1013a0c08f5b9e3d90610a8d3ba81025ae0070a0c7061796d656e74732e63737610d0061a40633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631372240633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631372a406331646336336466313534666237643464353438313161396239306637616364356134626664666436663361303635373432613834663238663763386366313732087061796d656e7473380142f1032320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a520f7075626c69632e7061796d656e74735ae0010a057574662d3812012c2803320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006486150045a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30312f323032365a0c0a08737570706c69657210035a170a06616d6f756e7410042a012e5208312c3235302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0c08f5b9e3d90610b8f6b7eb01aa01146464356535326331643130343565373630383131
3	51	reversal_proposed	\\x0a05636c65726b120561646d696e1a0c08f6b9e3d90610c8c9e88f03220a77726f6e672066696c65	\N
4	58	reversal_proposed	\\x0a05636c65726b120561646d696e1a0c08f6b9e3d9061088a0a7cc03220a77726f6e672066696c65	\N
3	59	reversed	\\x0a0a636f6e74726f6c6c6572120561646d696e1a0b08f7b9e3d90610a8fb8f03220a77726f6e672066696c65	\N
4	60	reversal_declined	\\x0a0a636f6e74726f6c6c6572120561646d696e1a0b08f7b9e3d9061080c0910f220a6c6f6f6b20616761696e	\N
4	61	reversal_proposed	\\x0a05636c65726b120561646d696e1a0b08f7b9e3d90610c89ab91f22147374696c6c207468652077726f6e672066696c65	\N
\.

COPY lazaret.definition (name, version, table_name, toml, created_by, created_at) FROM stdin;
payments	1	public.payments	# Supplier payments, as the bank's portal exports them.\nname = "payments"\ntable = "public.payments"\nkey = ["payment_id"]\namount = "amount"\ncurrency = "currency"\n\n[fields.payment_id]\nfrom = "Payment ID"\ntype = "text"\n\n[fields.paid_on]\nfrom = "Date"\ntype = "date"\nrequired = true\n\n[fields.supplier]\ntype = "text"\nrequired = true\n\n[fields.amount]\ntype = "numeric(18,2)"\nrequired = true\n\n[fields.currency]\ntype = "text"\none_of = ["EUR", "GBP", "USD"]\nrequired = true\n\n[fields.reference]\ntype = "text"\n	admin	2027-01-02 11:18:13.446693+00
payments	2	public.payments	# Supplier payments, as the bank's portal exports them.\nname = "payments"\ntable = "public.payments"\nkey = ["payment_id"]\namount = "amount"\ncurrency = "currency"\n\n[fields.payment_id]\nfrom = "Payment ID"\ntype = "text"\n\n[fields.paid_on]\nfrom = "Date"\ntype = "date"\nrequired = true\n\n[fields.supplier]\ntype = "text"\nrequired = true\n\n[fields.amount]\ntype = "numeric(18,2)"\nrequired = true\n\n[fields.currency]\ntype = "text"\none_of = ["EUR", "GBP", "USD"]\nrequired = true\n\n[fields.reference]\ntype = "text"\n\n[[filters]]\nfield = "reference"\nequals = "VOID"\n	admin	2027-01-02 11:18:14.224386+00
payments	3	public.payments	# Supplier payments, as the bank's portal exports them.\nname = "payments"\ntable = "public.payments"\nkey = ["payment_id"]\namount = "amount"\ncurrency = "currency"\n\n[fields.payment_id]\nfrom = "Payment ID"\ntype = "text"\n\n[fields.paid_on]\nfrom = "Date"\ntype = "date"\nrequired = true\n\n[fields.supplier]\ntype = "text"\nrequired = true\n\n[fields.amount]\ntype = "numeric(18,2)"\nrequired = true\n\n[fields.currency]\ntype = "text"\none_of = ["EUR", "GBP", "USD", "CHF"]\nrequired = true\n\n[fields.reference]\ntype = "text"\n\n[[filters]]\nfield = "reference"\nequals = "VOID"\n	admin	2027-01-02 11:18:14.358782+00
bank	1	public.bank	name = "bank"\ntable = "public.bank"\nfields.day.type = "date"\nfields.amount.type = "numeric(18,2)"\nfields.note = { type = "text", optional = true }\n	admin	2027-01-02 11:18:15.266061+00
\.

COPY lazaret.delivery (id, webhook_id, message_id, event, manifest_id, event_at, payload, state, attempts, error, due_at, claimed_until) FROM stdin;
1	1	msg_6cfa53d22ae44f3ca37bb5cfafe9e792	manifest.signed_off	1	2027-01-02 11:18:14.150608+00	{"data": {"actor": "controller", "table": "public.payments", "outcome": "RECONCILED_WITH_EXCEPTIONS", "file_name": "payments.csv", "definition": "payments", "manifest_id": "1"}, "type": "manifest.signed_off", "timestamp": "2027-01-02T11:18:14.150608Z"}	DELIVERED	1		\N	\N
2	2	msg_6cfa53d22ae44f3ca37bb5cfafe9e792	manifest.signed_off	1	2027-01-02 11:18:14.150608+00	{"data": {"actor": "controller", "table": "public.payments", "outcome": "RECONCILED_WITH_EXCEPTIONS", "file_name": "payments.csv", "definition": "payments", "manifest_id": "1"}, "type": "manifest.signed_off", "timestamp": "2027-01-02T11:18:14.150608Z"}	FAILED	1	HTTP 410	\N	\N
3	3	msg_6cfa53d22ae44f3ca37bb5cfafe9e792	manifest.signed_off	1	2027-01-02 11:18:14.150608+00	{"data": {"actor": "controller", "table": "public.payments", "outcome": "RECONCILED_WITH_EXCEPTIONS", "file_name": "payments.csv", "definition": "payments", "manifest_id": "1"}, "type": "manifest.signed_off", "timestamp": "2027-01-02T11:18:14.150608Z"}	PENDING	1	HTTP 503	2999-01-01 00:00:00+00	\N
\.

COPY lazaret.field_digests (manifest_id, number, data) FROM stdin;
7	1	\\x28b52ffd204001020002000000000000000300000000000000d74dae49e7b929b2c2b8d5a74bb7f7ff772e735d49b5b6b716ccb35037b9d5cb1f4e961eb632c6e63f84d8441c0b5a57
8	2	\\x28b52ffd2018c1000003000000000000002a3df789bf862f0a5cf9f07df106f45c
\.

COPY lazaret.fingerprint (hash, rest, manifest_id, line) FROM stdin;
1790905206055724038	484981780739695512	7	3
8967836466702766915	-206740782285461096	7	2
478983610842675550	-775614886309375186	7	3
8173760863432398137	-6237134408800229598	7	2
-8718112021758909322	8676762990533418683	8	3
\.

COPY lazaret.fingerprint_basis (manifest_id, fields) FROM stdin;
7	{amount,day}
\.

COPY lazaret.fingerprint_turn (target_id, manifest_id, number) FROM stdin;
2	8	2
\.

COPY lazaret.input (id, owner, file_name, bytes, sha256, kept, touched_at) FROM stdin;
1	clerk	payments.csv	848	c1dc63df154fb7d4d54811a9b90f7acd5a4bfdfd6f3a065742a84f28f7c8cf17	t	2027-01-02 11:18:13.479938+00
2	clerk	february.csv	424	1d54ab8503a35ed211dccca1ccc4c7092a38ed44de82c54729d4a894eb1d5899	t	2027-01-02 11:18:14.268006+00
3	clerk	march.csv	105	a22df4bfdd5c9ebac92bb10f56d8430f9b460bb72867ddb98416222f3f95a966	t	2027-01-02 11:18:14.738751+00
4	clerk	march.csv	105	a635c12f88904bfadebe4fdd1d4466c36e2e8084f7782437f66e06620301f031	t	2027-01-02 11:18:14.876817+00
5	clerk	april.csv	153	64d2cd79204b6cae2e26ed5e55509a4c8a2646cae7e5b27055d8f9984f1f7b7d	t	2027-01-02 11:18:15.093557+00
6	clerk	april.csv	153	3f0b7712e3a655f13944ff8f75504f647a2a603e8a077495dc2ac83b716453a9	t	2027-01-02 11:18:15.161474+00
7	clerk	week1.csv	52	1ab57745cb9f49f83ea0476ead6817dc8196509269852c15a23f4d28d1cb605e	t	2027-01-02 11:18:15.290484+00
8	clerk	week2.csv.gz	54	cc8ba0731c9503cb19e75cbf3c33e5faaf5f461ab2aade5bed497c312b6d534f	t	2027-01-02 11:18:15.347705+00
9	clerk	week2.csv.gz	43	6194cf5edf39a270901003f9966c30e5553414315b1e09b210b32c8e47008272	t	2027-01-02 11:18:15.354433+00
\.

COPY lazaret.input_block (input_id, number, sha256, data) FROM stdin;
1	0	cd0906634ecfdd6cdb074d572bf77d60315fd18b24e31bd551c623f157fdf802	\\x28b52ffd605002ed0e0056dc5b3070b5d501047be7adaaaaf8235016fc160ba2409f48f236902a79a588acaa3d05be0d674b56089119db94c56a40ff3e984c0051004e00dd4ec3c7ceb0a66502967e255a4b1fd31409ef046cf66e6f2cc4cbf9f4271f618b9c4f69c7e03abb8da260fe1a1bdc78ac85600447afdf5a68ec660cb0749b2c57e7532cb1b2f433ad52e9ae58c6d16e93d0e8a09aa1a7bb9be8f56b0c221c2960d0103f6798714828d5f24f0603976b09f61be4810b5d3052f3435f4279f98d5849ee3c68e21adfb104cbc56ab55837024f72a85fa380f0606b5131130e949a1fc3dc572811b2dc63fb70a90f974c6e97b3e4cf7edde6d60c7bca00d0edc0e7058f73344dddedb43f6ca1d8ec22647f46c832481a2189c719fa23498d02c2a32127a298a39fd16e63ec0708cae173a047fdb0fbfe42ac175b8b6aa2586278616698b64d26515edb203387f9078fdb9b8293f340de8fa9e8f57b395f6610b6165542c2c410c34fa3439d6c9725760328e7e939848de200062c2090628e990f2f5a8023dba2d10215add740c533c67d5bbace13c6b8b309c8aed2f98317823c8861e3d5f8aa9c96a549e030e9cb4eef7be8918adbb24e33f034e120f4f7f028af6fa28d2fa6644bc6fad0702e4470706007df5e1dbff99f82c9ab8310899e56b405810c
2	0	633aca3448676ad3ba419fcc83b85e07396b99d0ab07033d77fd26b923af8374	\\x28b52ffd60a8009d0600124c28234089a80d00332261939d794c36fc3c063856c1e2e2d6595fe8a7152035c0716c58e3028626a9822e48d7f18102c611114b407e8922b7dabe27758202900bae9975f125bf883876cd4db948c92bdab25b914adf23c9e449d33840608a3c83f6f13e0f734780e08808c4fc344906ab97d559bdd0c45c61c8120c13493e11d9c131ecd3b6375ac7aba76d37c5f86b948330ef952666eaf17ddabc69acd71652a9131300416b02d0c40cc3bd2218584958729d5ea50c12832627430a3008b0442b8c541117585215a6ac8a0b2ca51a5366
3	0	57484223474e4f522e2e76161967f12cbcbf95a6b99a3b2971ff6affda967831	\\x28b52ffd2069ed0200d205151b706b73e02429db329a9f1b7fa37bc82a8e7a29d6341dc455d7430d365bdb289015c1e03bc1a1f50b9678801c92f0121e3eee30a0d097bc9e71849f25afda0ade6c0d9358df608ed312fe2ec5ca01b079e6592a01009d71330a
4	0	029ef1c730d3fcbd162e4b467e1fdef09f47e0a5987450778e3890b28055b6ec	\\x28b52ffd2069f50200d245151b706b73e02429db329a9f1b7fa37bc82a8ec20759127500513d3a35b66bdb289019c160c4002eeb172ef10041242d4c4b59210a000c7dc9eb1947f859f2aaafe0cdd73089f50de7382fe16f53ac1c8ecd334f630101009d71330a
5	0	9e7f8da36042b3fc0ad65e75b48eb7f7621d8ebc2d20848f297ad8cbcf7073ad	\\x28b52ffd20995d03008206171c708973e084b483e109c40ff78a3b245fe72402976c9610902adc2104479bc2d44e8c39e76aa7b5da14a67652cd279ea484e585088c3055650f02edb8f39e57fcd086f39e190b852f32a0a4f9c5134511d1c366e96200c077a8d1b40400c00b9031f08c2a838a02
6	0	eddec476e3a8da1e287cc57bf32f4e4319b29d2975159e825ce00ff57dc23b03	\\x28b52ffd209955030082c6161b708973e084b483e109c40ff78a3b245fe7d82311a6910001807842469bc2d44e8c39e76aa7b5da14a67652cd1f9ea4c8f23a043e98aab2914033eebce7112f74e1bc67c641e18b0a28693ef1445134f4b059ba1000f01d5a342d0400c00b9031f08c2a838a02
7	0	31fc78f12e1cbe7c6de7d9f0d2901554addd5a08b8a7d3a4a54c01861e5fb1e6	\\x28b52ffd2034a101006461792c616d6f756e742c6e6f74650a323032362d30352d30312c312e31302c610a323032362d30352d30322c322e32302c620a
8	0	1f58191081033145036212a0c2bd038d5f209d1454d7ac5b87b4eed79623c302	\\x28b52ffd2036b101001f8b0800f7dc386b02ff4b49acd449cccd2fcd2be132323032d33530d53530d231d2333240f08d758cf58c0db800cbd898fa2b000000
9	0	e19ee513889b35ad89d49513ab3852d1ffe5e4ad43dea8a922323e08acba3862	\\x28b52ffd202b45010014026461792c616d6f756e740a323032362d30352d30322c322e3230332c332e33300a0100ce36c7
\.

COPY lazaret.job_execution (job_id, number, status, requested_by, token_issuer, worker, created_at, started_at, ended_at, failure) FROM stdin;
1	1	COMPLETED	clerk	admin	vm:15924:c3f4d800	2027-01-02 11:18:13.494453+00	2027-01-02 11:18:13.505675+00	2027-01-02 11:18:13.539929+00	
2	1	COMPLETED	clerk	admin	vm:15924:c3f4d800	2027-01-02 11:18:14.28472+00	2027-01-02 11:18:14.289919+00	2027-01-02 11:18:14.309028+00	
3	1	COMPLETED	clerk	admin	vm:15924:c3f4d800	2027-01-02 11:18:14.750127+00	2027-01-02 11:18:14.755184+00	2027-01-02 11:18:14.789349+00	
4	1	COMPLETED	clerk	admin	vm:15924:c3f4d800	2027-01-02 11:18:14.891171+00	2027-01-02 11:18:14.900521+00	2027-01-02 11:18:14.927542+00	
5	1	FAILED	clerk	admin	vm:15924:c3f4d800	2027-01-02 11:18:15.100767+00	2027-01-02 11:18:15.10429+00	2027-01-02 11:18:15.124449+00	SkipLimitExceeded: 1 of the first 2 records are bad, which is more than the limit of 0. The latest:\nline 3, Currency: "XXX" is not one of EUR, GBP, USD, CHF. [RULE_BROKEN, key P-5002]
6	1	FAILED	clerk	admin	vm:15924:c3f4d800	2027-01-02 11:18:15.168529+00	2027-01-02 11:18:15.173097+00	2027-01-02 11:18:15.193078+00	SkipLimitExceeded: 1 of the first 2 records are bad, which is more than the limit of 0. The latest:\nline 3, Currency: "XXX" is not one of EUR, GBP, USD, CHF. [RULE_BROKEN, key P-6002]
7	1	COMPLETED	clerk	admin	vm:15924:c3f4d800	2027-01-02 11:18:15.297676+00	2027-01-02 11:18:15.30186+00	2027-01-02 11:18:15.319392+00	
8	1	COMPLETED	clerk	admin	vm:15924:c3f4d800	2027-01-02 11:18:15.357137+00	2027-01-02 11:18:15.361067+00	2027-01-02 11:18:15.381348+00	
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
1	\\x0a0c7061796d656e74732e63737610d0061a40633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631372240633164633633646631353466623764346435343831316139623930663761636435613462666466643666336130363537343261383466323866376338636631372a406331646336336466313534666237643464353438313161396239306637616364356134626664666436663361303635373432613834663238663763386366313732087061796d656e7473380142f1032320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a520f7075626c69632e7061796d656e74735ae0010a057574662d3812012c2803320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006486150045a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30312f323032365a0c0a08737570706c69657210035a170a06616d6f756e7410042a012e5208312c3235302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0c08f5b9e3d90610b8f6b7eb01	1	1	1	payments	c1dc63df154fb7d4d54811a9b90f7acd5a4bfdfd6f3a065742a84f28f7c8cf17	2027-01-02 11:18:13.493747+00	\N	signed_off	f
2	\\x0a0c66656272756172792e63737610a8031a40316435346162383530336133356564323131646363636131636363346337303932613338656434346465383263353437323964346138393465623164353839392240316435346162383530336133356564323131646363636131636363346337303932613338656434346465383263353437323964346138393465623164353839392a403164353461623835303361333565643231316463636361316363633463373039326133386564343464653832633534373239643461383934656231643538393932087061796d656e7473380242a2042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a520f7075626c69632e7061796d656e74735ae1010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30322f323032365a0c0a08737570706c69657210035a150a06616d6f756e7410042a012e52063130302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e6379900101620508011a01377205636c65726b7a0c08f6b9e3d90610f8bbbe8701	2	2	1	payments	1d54ab8503a35ed211dccca1ccc4c7092a38ed44de82c54729d4a894eb1d5899	2027-01-02 11:18:14.284139+00	\N	open	f
3	\\x0a096d617263682e63737610691a40613232646634626664643563396562616339326262313066353664383433306639623436306262373238363764646239383431363232326633663935613936362240613232646634626664643563396562616339326262313066353664383433306639623436306262373238363764646239383431363232326633663935613936362a406132326466346266646435633965626163393262623130663536643834333066396234363062623732383637646462393834313632323266336639356139363632087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a520f7075626c69632e7061796d656e74735ae0010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30332f323032365a0c0a08737570706c69657210035a140a06616d6f756e7410042a012e520533302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0c08f6b9e3d90610e8fbb9e502	3	3	1	payments	a22df4bfdd5c9ebac92bb10f56d8430f9b460bb72867ddb98416222f3f95a966	2027-01-02 11:18:14.749633+00	\N	reversed	f
4	\\x0a096d617263682e63737610691a40613633356331326638383930346266616465626534666464316434343636633336653265383038346637373832343337663636653036363230333031663033312240613633356331326638383930346266616465626534666464316434343636633336653265383038346637373832343337663636653036363230333031663033312a406136333563313266383839303462666164656265346664643164343436366333366532653830383466373738323433376636366530363632303330316630333132087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a520f7075626c69632e7061796d656e74735ae0010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30332f323032365a0c0a08737570706c69657210035a140a06616d6f756e7410042a012e520533302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0c08f6b9e3d90610b0bafba703	4	4	1	payments	a635c12f88904bfadebe4fdd1d4466c36e2e8084f7782437f66e06620301f031	2027-01-02 11:18:14.889118+00	\N	reversal_proposed	f
5	\\x0a09617072696c2e6373761099011a40363464326364373932303462366361653265323665643565353535303961346338613236343663616537653562323730353564386639393834663166376237642240363464326364373932303462366361653265323665643565353535303961346338613236343663616537653562323730353564386639393834663166376237642a403634643263643739323034623663616532653236656435653535353039613463386132363436636165376535623237303535643866393938346631663762376432087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a4a0c6368756e6b5f73697a653d314a0c736b69705f6c696d69743d30520f7075626c69632e7061796d656e74735adf010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30342f323032365a0c0a08737570706c69657210035a130a06616d6f756e7410042a012e5204312e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0b08f7b9e3d90610a099ef2f	5	5	1	payments	64d2cd79204b6cae2e26ed5e55509a4c8a2646cae7e5b27055d8f9984f1f7b7d	2027-01-02 11:18:15.100388+00	\N	open	f
6	\\x0a09617072696c2e6373761099011a40336630623737313265336136353566313339343466663866373535303466363437613261363033653861303737343935646332616338336237313634353361392240336630623737313265336136353566313339343466663866373535303466363437613261363033653861303737343935646332616338336237313634353361392a403366306237373132653361363535663133393434666638663735353034663634376132613630336538613037373439356463326163383362373136343533613932087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a4a0c6368756e6b5f73697a653d314a0c736b69705f6c696d69743d30520f7075626c69632e7061796d656e74735adf010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30342f323032365a0c0a08737570706c69657210035a130a06616d6f756e7410042a012e5204312e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e63799001017205636c65726b7a0b08f7b9e3d9061088fa9850	6	6	1	payments	3f0b7712e3a655f13944ff8f75504f647a2a603e8a077495dc2ac83b716453a9	2027-01-02 11:18:15.168181+00	\N	open	f
7	\\x0a097765656b312e63737610341a40316162353737343563623966343966383365613034373665616436383137646338313936353039323639383532633135613233663464323864316362363035652240316162353737343563623966343966383365613034373665616436383137646338313936353039323639383532633135613233663464323864316362363035652a4031616235373734356362396634396638336561303437366561643638313764633831393635303932363938353263313561323366346432386431636236303565320462616e6b38014293016e616d65203d202262616e6b220a7461626c65203d20227075626c69632e62616e6b220a6669656c64732e6461792e74797065203d202264617465220a6669656c64732e616d6f756e742e74797065203d20226e756d657269632831382c3229220a6669656c64732e6e6f7465203d207b2074797065203d202274657874222c206f7074696f6e616c203d2074727565207d0a520b7075626c69632e62616e6b5a680a057574662d3812012c280132036461793206616d6f756e7432046e6f746538034003481050025a130a036461791001520a323032362d30352d30315a130a06616d6f756e7410022a012e5204312e31305a080a046e6f746510037206616d6f756e7478029001017205636c65726b7a0c08f7b9e3d90610b0c3db8d01	7	7	2	bank	1ab57745cb9f49f83ea0476ead6817dc8196509269852c15a23f4d28d1cb605e	2027-01-02 11:18:15.297198+00	{amount,day,note}	open	f
8	\\x0a0c7765656b322e6373762e677a10361a40636338626130373331633935303363623139653735636266336333336535666161663566343631616232616164653562656434393763333132623664353334662240363139346366356564663339613237303930313030336639393636633330653535353334313433313562316530396232313062333263386534373030383237322a4036313934636635656466333961323730393031303033663939363663333065353535333431343331356231653039623231306233326338653437303038323732320462616e6b38014293016e616d65203d202262616e6b220a7461626c65203d20227075626c69632e62616e6b220a6669656c64732e6461792e74797065203d202264617465220a6669656c64732e616d6f756e742e74797065203d20226e756d657269632831382c3229220a6669656c64732e6e6f7465203d207b2074797065203d202274657874222c206f7074696f6e616c203d2074727565207d0a520b7075626c69632e62616e6b5a580a057574662d3812012c280132036461793206616d6f756e7438024002480b50025a130a036461791001520a323032362d30352d30325a130a06616d6f756e7410022a012e5204322e32307206616d6f756e7478029001017205636c65726b7a0c08f7b9e3d90610a0ec86aa01	8	9	2	bank	6194cf5edf39a270901003f9966c30e5553414315b1e09b210b32c8e47008272	2027-01-02 11:18:15.356628+00	{amount,day}	open	f
\.

COPY lazaret.migration (version, name, applied_at) FROM stdin;
1	001_audit.sql	2027-01-02 11:18:13.119193+00
2	002_jobs.sql	2027-01-02 11:18:13.119193+00
3	003_imports.sql	2027-01-02 11:18:13.119193+00
4	004_ledger.sql	2027-01-02 11:18:13.119193+00
5	005_quarantine.sql	2027-01-02 11:18:13.119193+00
6	006_access.sql	2027-01-02 11:18:13.119193+00
7	007_webhooks.sql	2027-01-02 11:18:13.119193+00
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
1	13	\N	P-1004	96.4	GBP	\\x502d313030342c30392f30312f323032362c486172626f75727369646520436f7572696572732c39362e34302c4742502c494e562d37373331	\\x7d0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303034224d6c696e652031332c205061796d656e742049443a2022502d313030342220697320696e20746865207461626c6520616c72656164792e205468617420726f77206973206964656e746963616c2e2a096964656e746963616c	2027-01-02 11:18:13.524522+00	2	WRITTEN_OFF	DUPLICATE_KEY:payment_id:identical	{DUPLICATE_KEY}	{payment_id}	
1	11	\N	P-1008	\N	GBP	\\x502d313030382c31392f30312f323032362c517561797369646520536f6674776172652c22342c384f4f2e3030222c4742502c4c6963656e63657320666f722032303236	\\x7c0a0e494e56414c49445f414d4f554e541206616d6f756e741a08342c384f4f2e303022506c696e652031312c20416d6f756e743a2022342c384f4f2e303022206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d20617320312c3235302e30302e2a06392c39612e39	2027-01-02 11:18:13.524522+00	3	REPROCESSED	INVALID_AMOUNT:amount:9,9a.9	{INVALID_AMOUNT}	{amount}	
1	8	\N	P-1005	310	GBP	\\x502d313030352c31332f2f30312f323032362c4c61726368204c616e65204c61756e6472792c3331302e30302c4742502c494e562d30303838	\\x7e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f39	2027-01-02 11:18:13.524522+00	5	REPROCESSED	INVALID_DATE:paid_on:9//9/9	{INVALID_DATE}	{paid_on}	
2	7	\N	P-1001	6	GBP	\\x502d313030312c31382f30322f323032362c416c646572205061706572204d696c6c2c362e30302c4742502c5772697474656e206f6666	\\x7a0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303031224c6c696e6520372c205061796d656e742049443a2022502d313030312220697320696e20746865207461626c6520616c72656164792e205468617420726f7720697320646966666572656e742e2a0764696666657273	2027-01-02 11:18:14.301008+00	2	WRITTEN_OFF	DUPLICATE_KEY:payment_id:differs	{DUPLICATE_KEY}	{payment_id}	
2	8	\N	P-2007	7	\N	\\x502d323030372c31392f30322f323032362c416c646572205061706572204d696c6c2c372e30302c4348462c5265616420616761696e	\\x520a0b52554c455f42524f4b454e120863757272656e63791a0343484622346c696e6520382c2043757272656e63793a202243484622206973206e6f74206f6e65206f66204555522c204742502c205553442e	2027-01-02 11:18:14.301008+00	3	REPROCESSED	RULE_BROKEN:currency	{RULE_BROKEN}	{currency}	
2	6	\N	P-2005	5	GBP	\\x502d323030352c31372f30322f323032362c2c352e30302c4742502c537461797320617070726f766564	\\x4b0a0852455155495245441208737570706c69657222356c696e6520362c20537570706c6965723a20697420697320656d7074792c20616e64206d757374206861766520612076616c75652e	2027-01-02 11:18:14.301008+00	2	APPROVED	REQUIRED:supplier	{REQUIRED}	{supplier}	
2	5	\N	P-2004	\N	GBP	\\x502d323030342c31362f30322f323032362c416c646572205061706572204d696c6c2c666f75722c4742502c53746179732070726f706f736564	\\x6c0a0e494e56414c49445f414d4f554e541206616d6f756e741a04666f757222496c696e6520352c20416d6f756e743a2022666f757222206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d206173203130302e30302e2a0161	2027-01-02 11:18:14.301008+00	1	PROPOSED	INVALID_AMOUNT:amount:a	{INVALID_AMOUNT}	{amount}	
2	4	\N	P-2003	3	GBP	\\x502d323030332c33312f30322f323032362c416c646572205061706572204d696c6c2c332e30302c4742502c5374617973206f70656e	\\x7b0a0c494e56414c49445f444154451207706169645f6f6e1a0a33312f30322f32303236224f6c696e6520342c20446174653a202233312f30322f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30322f323032362e2a05392f392f39	2027-01-02 11:18:14.301008+00	2	OPEN	INVALID_DATE:paid_on:9/9/9	{INVALID_DATE}	{paid_on}	clerk
8	2	\N	line:2	2.2		\\x323032362d30352d30322c322e3230	\\x4f0a0f504f535349424c455f52455045415422376c696e6520323a20697420686173207468652073616d652076616c756573206173206c696e652033206f66206d616e696665737420372e3a01374003	2027-01-02 11:18:15.369609+00	0	OPEN	POSSIBLE_REPEAT	{POSSIBLE_REPEAT}	{""}	
\.

COPY lazaret.repeat (manifest_id, line, of_manifest, of_line, key) FROM stdin;
8	2	7	3	\N
\.

COPY lazaret.request (actor, id, sha256, response, created_at) FROM stdin;
admin	b278ce130038270390071c8d10c580ff	9e6e05a3012b33268c846a93773409318c248a09c9407cbaa631cebb0c6cfe1d	\\x28b52ffd20252901000a05636c65726b1208696d706f7274657212087265766965776572320561646d696e420131	2027-01-02 11:18:13.300249+00
\.

COPY lazaret.rereading (manifest_id, version, event_id, submission) FROM stdin;
2	3	35	\\x0a0c66656272756172792e63737610a8031a40316435346162383530336133356564323131646363636131636363346337303932613338656434346465383263353437323964346138393465623164353839392240316435346162383530336133356564323131646363636131636363346337303932613338656434346465383263353437323964346138393465623164353839392a403164353461623835303361333565643231316463636361316363633463373039326133386564343464653832633534373239643461383934656231643538393932087061796d656e7473380342a9042320537570706c696572207061796d656e74732c206173207468652062616e6b277320706f7274616c206578706f727473207468656d2e0a6e616d65203d20227061796d656e7473220a7461626c65203d20227075626c69632e7061796d656e7473220a6b6579203d205b227061796d656e745f6964225d0a616d6f756e74203d2022616d6f756e74220a63757272656e6379203d202263757272656e6379220a0a5b6669656c64732e7061796d656e745f69645d0a66726f6d203d20225061796d656e74204944220a74797065203d202274657874220a0a5b6669656c64732e706169645f6f6e5d0a66726f6d203d202244617465220a74797065203d202264617465220a7265717569726564203d20747275650a0a5b6669656c64732e737570706c6965725d0a74797065203d202274657874220a7265717569726564203d20747275650a0a5b6669656c64732e616d6f756e745d0a74797065203d20226e756d657269632831382c3229220a7265717569726564203d20747275650a0a5b6669656c64732e63757272656e63795d0a74797065203d202274657874220a6f6e655f6f66203d205b22455552222c2022474250222c2022555344222c2022434846225d0a7265717569726564203d20747275650a0a5b6669656c64732e7265666572656e63655d0a74797065203d202274657874220a0a5b5b66696c746572735d5d0a6669656c64203d20227265666572656e6365220a657175616c73203d2022564f4944220a520f7075626c69632e7061796d656e74735ae1010a057574662d3812012c2801320a5061796d656e742049443204446174653208537570706c6965723206416d6f756e74320843757272656e637932095265666572656e636538064006483350025a0e0a0a7061796d656e745f696410015a190a07706169645f6f6e10024801520a31332f30322f323032365a0c0a08737570706c69657210035a150a06616d6f756e7410042a012e52063130302e30305a0c0a0863757272656e637910055a0d0a097265666572656e636510066201006a0a7061796d656e745f69647206616d6f756e74780282010863757272656e6379900101620508011a01377205636c65726b7a0c08f6b9e3d90610f8bbbe8701
\.

COPY lazaret.revision (manifest_id, line, version, event_id, body) FROM stdin;
1	8	1	18	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c08f5b9e3d90610e8e9b5950232047479706f3802427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f394a1e08011207706169645f6f6e1a0a323032362d30312d33312205636c65726b52047479706f5a05636c65726b6206502d313030356a063331302e30307203474250
1	8	2	19	\\x080212086465636c696e65641a0a636f6e74726f6c6c6572220561646d696e2a0c08f5b9e3d90610b8a4bfa902320874686520313374683801427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f396206502d313030356a033331307203474250
1	8	3	20	\\x0803120870726f706f7365641a05636c65726b220561646d696e2a0c08f5b9e3d90610c89ffeb90232047479706f3802427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f394a1e08011207706169645f6f6e1a0a323032362d30312d31332205636c65726b52047479706f5a05636c65726b6206502d313030356a063331302e30307203474250
1	11	1	21	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c08f5b9e3d90610e8dcb2cf0232047479706f3802427c0a0e494e56414c49445f414d4f554e541206616d6f756e741a08342c384f4f2e303022506c696e652031312c20416d6f756e743a2022342c384f4f2e303022206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d20617320312c3235302e30302e2a06392c39612e394a1a08011206616d6f756e741a07343830302e30302205636c65726b52047479706f5a05636c65726b6206502d313030386a07343830302e30307203474250
1	13	1	22	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c08f5b9e3d90610a093c3e20232096475706c69636174653802427d0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303034224d6c696e652031332c205061796d656e742049443a2022502d313030342220697320696e20746865207461626c6520616c72656164792e205468617420726f77206973206964656e746963616c2e2a096964656e746963616c4a0908062205636c65726b52096475706c69636174655a05636c65726b6206502d313030346a0439362e347203474250
1	8	4	23	\\x08041208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c08f5b9e3d90610888087f9023803427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f394a1e08011207706169645f6f6e1a0a323032362d30312d31332205636c65726b52047479706f5a05636c65726b6206502d313030356a063331302e303072034742507801
1	11	2	23	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c08f5b9e3d90610888087f9023803427c0a0e494e56414c49445f414d4f554e541206616d6f756e741a08342c384f4f2e303022506c696e652031312c20416d6f756e743a2022342c384f4f2e303022206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d20617320312c3235302e30302e2a06392c39612e394a1a08011206616d6f756e741a07343830302e30302205636c65726b52047479706f5a05636c65726b6206502d313030386a07343830302e303072034742507801
1	13	2	23	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c08f5b9e3d90610888087f9023805427d0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303034224d6c696e652031332c205061796d656e742049443a2022502d313030342220697320696e20746865207461626c6520616c72656164792e205468617420726f77206973206964656e746963616c2e2a096964656e746963616c4a0908062205636c65726b52096475706c69636174655a05636c65726b6206502d313030346a0439362e3472034742507801
1	8	5	24	\\x0805120b726570726f6365737365641a05636c65726b220561646d696e2a0c08f5b9e3d906109899b68b033804427e0a0c494e56414c49445f444154451207706169645f6f6e1a0b31332f2f30312f3230323622506c696e6520382c20446174653a202231332f2f30312f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30312f323032362e2a06392f2f392f394a1e08011207706169645f6f6e1a0a323032362d30312d31332205636c65726b52047479706f5a05636c65726b6206502d313030356a063331302e303072034742507801
1	11	3	24	\\x0803120b726570726f6365737365641a05636c65726b220561646d696e2a0c08f5b9e3d906109899b68b033804427c0a0e494e56414c49445f414d4f554e541206616d6f756e741a08342c384f4f2e303022506c696e652031312c20416d6f756e743a2022342c384f4f2e303022206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d20617320312c3235302e30302e2a06392c39612e394a1a08011206616d6f756e741a07343830302e30302205636c65726b52047479706f5a05636c65726b6206502d313030386a07343830302e303072034742507801
2	8	1	36	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c08f6b9e3d9061088c988bc0132166672616e63732061726520616c6c6f776564206e6f77380242520a0b52554c455f42524f4b454e120863757272656e63791a0343484622346c696e6520382c2043757272656e63793a202243484622206973206e6f74206f6e65206f66204555522c204742502c205553442e4a0c08031a01332205636c65726b52166672616e63732061726520616c6c6f776564206e6f775a05636c65726b6206502d323030376a04372e30307203434846
2	7	1	37	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c08f6b9e3d9061090f8ead201320f7061696420696e204a616e756172793802427a0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303031224c6c696e6520372c205061796d656e742049443a2022502d313030312220697320696e20746865207461626c6520616c72656164792e205468617420726f7720697320646966666572656e742e2a07646966666572734a0908062205636c65726b520f7061696420696e204a616e756172795a05636c65726b6206502d313030316a01367203474250
2	7	2	38	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c08f6b9e3d90610f8dadbe9013805427a0a0d4455504c49434154455f4b4559120a7061796d656e745f69641a06502d31303031224c6c696e6520372c205061796d656e742049443a2022502d313030312220697320696e20746865207461626c6520616c72656164792e205468617420726f7720697320646966666572656e742e2a07646966666572734a0908062205636c65726b520f7061696420696e204a616e756172795a05636c65726b6206502d313030316a013672034742507801
2	8	2	38	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c08f6b9e3d90610f8dadbe901380342520a0b52554c455f42524f4b454e120863757272656e63791a0343484622346c696e6520382c2043757272656e63793a202243484622206973206e6f74206f6e65206f66204555522c204742502c205553442e4a0c08031a01332205636c65726b52166672616e63732061726520616c6c6f776564206e6f775a05636c65726b6206502d323030376a04372e303072034348467801
2	8	3	39	\\x0803120b726570726f6365737365641a05636c65726b220561646d696e2a0c08f6b9e3d9061098e087fa01380442520a0b52554c455f42524f4b454e120863757272656e63791a0343484622346c696e6520382c2043757272656e63793a202243484622206973206e6f74206f6e65206f66204555522c204742502c205553442e4a0c08031a01332205636c65726b52166672616e63732061726520616c6c6f776564206e6f775a05636c65726b6206502d323030376a04372e303072034348467801
2	6	1	40	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c08f6b9e3d90610e0efb590023207696e766f6963653802424b0a0852455155495245441208737570706c69657222356c696e6520362c20537570706c6965723a20697420697320656d7074792c20616e64206d757374206861766520612076616c75652e4a1a08011208737570706c6965721a05416c6465722205636c65726b5207696e766f6963655a05636c65726b6206502d323030356a04352e30307203474250
2	6	2	41	\\x08021208617070726f7665641a0a636f6e74726f6c6c6572220561646d696e2a0c08f6b9e3d90610a888f0a1023803424b0a0852455155495245441208737570706c69657222356c696e6520362c20537570706c6965723a20697420697320656d7074792c20616e64206d757374206861766520612076616c75652e4a1a08011208737570706c6965721a05416c6465722205636c65726b5207696e766f6963655a05636c65726b6206502d323030356a04352e303072034742507801
2	5	1	42	\\x0801120870726f706f7365641a05636c65726b220561646d696e2a0c08f6b9e3d90610a8cccdb3023207696e766f6963653802426c0a0e494e56414c49445f414d4f554e541206616d6f756e741a04666f757222496c696e6520352c20416d6f756e743a2022666f757222206973206e6f7420616e20616d6f756e742e20546869732066696c6520777269746573207468656d206173203130302e30302e2a01614a1708011206616d6f756e741a04342e30302205636c65726b5207696e766f6963655a05636c65726b6206502d323030346a04342e30307203474250
2	4	1	43	\\x08011209636f6d6d656e7465641a05636c65726b220561646d696e2a0c08f6b9e3d90610a8b3d5c102320e61736b6564207468652062616e6b3801427b0a0c494e56414c49445f444154451207706169645f6f6e1a0a33312f30322f32303236224f6c696e6520342c20446174653a202233312f30322f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30322f323032362e2a05392f392f396206502d323030336a01337203474250
2	4	2	44	\\x0802120861737369676e65641a05636c65726b220561646d696e2a0c08f6b9e3d90610e0cbfecf023801427b0a0c494e56414c49445f444154451207706169645f6f6e1a0a33312f30322f32303236224f6c696e6520342c20446174653a202233312f30322f3230323622206973206e6f74206120646174652e20546869732066696c65207772697465732064617465732061732031332f30322f323032362e2a05392f392f396206502d323030336a013372034742508a0105636c65726b
\.

COPY lazaret.session (sha256, token_sha256, expires_at) FROM stdin;
66cd87f17b5833cd665983f07ab1a40409b781e1a8570517dc33284343b6ec81	c1f55e2bbbe567f84324f34c4ba8f8b504a1e95e57db23bc64ca503c0e41a6b1	2027-01-02 19:18:13.391438+00
\.

COPY lazaret.stated_total (manifest_id, line, currency, amount) FROM stdin;
3	3	GBP	30
4	3	GBP	30
\.

COPY lazaret.step_execution (job_id, execution, step, name, status, started_at, ended_at, read_count, write_count, filter_count, skip_count, commit_count, rollback_count) FROM stdin;
1	1	0	import	COMPLETED	2027-01-02 11:18:13.521994+00	2027-01-02 11:18:13.535309+00	12	9	0	3	1	0
1	1	1	report	COMPLETED	2027-01-02 11:18:13.536242+00	2027-01-02 11:18:13.538599+00	0	0	0	0	1	0
2	1	0	import	COMPLETED	2027-01-02 11:18:14.299433+00	2027-01-02 11:18:14.30526+00	7	1	1	5	1	0
2	1	1	report	COMPLETED	2027-01-02 11:18:14.30591+00	2027-01-02 11:18:14.307778+00	0	0	0	0	1	0
3	1	0	import	COMPLETED	2027-01-02 11:18:14.773768+00	2027-01-02 11:18:14.782476+00	1	1	0	0	1	0
3	1	1	report	COMPLETED	2027-01-02 11:18:14.783559+00	2027-01-02 11:18:14.786343+00	0	0	0	0	1	0
4	1	0	import	COMPLETED	2027-01-02 11:18:14.914129+00	2027-01-02 11:18:14.921342+00	1	1	0	0	1	0
4	1	1	report	COMPLETED	2027-01-02 11:18:14.922166+00	2027-01-02 11:18:14.925911+00	0	0	0	0	1	0
5	1	0	import	FAILED	2027-01-02 11:18:15.1123+00	2027-01-02 11:18:15.12452+00	1	1	0	0	1	1
6	1	0	import	FAILED	2027-01-02 11:18:15.185788+00	2027-01-02 11:18:15.193121+00	1	1	0	0	1	1
7	1	0	import	COMPLETED	2027-01-02 11:18:15.309563+00	2027-01-02 11:18:15.315744+00	2	2	0	0	1	0
7	1	1	report	COMPLETED	2027-01-02 11:18:15.316437+00	2027-01-02 11:18:15.318263+00	0	0	0	0	1	0
8	1	0	import	COMPLETED	2027-01-02 11:18:15.367848+00	2027-01-02 11:18:15.374972+00	2	1	0	1	1	0
8	1	1	report	COMPLETED	2027-01-02 11:18:15.378008+00	2027-01-02 11:18:15.380044+00	0	0	0	0	1	0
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
1	http://127.0.0.1:39233/200	{manifest.signed_off}	\\x6c9b86ad396375f5ad7d6f58b69249c1d7e172c6aa69082ffef282559e824236	f	admin	2027-01-02 11:18:13.395418+00
3	http://127.0.0.1:39233/503	{manifest.signed_off}	\\xa530569a74368f9c24f8e405b206c4da237ff99134f99eb847a23a60884d6ac5	f	admin	2027-01-02 11:18:13.40188+00
2	http://127.0.0.1:39233/410	{manifest.signed_off}	\\x536f0738596482f3102f2034a7d7267220cad4dec69e3685c6e594812229ff42	t	admin	2027-01-02 11:18:13.399149+00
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
