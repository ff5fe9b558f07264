-- Rejections, their history, and decisions about whole manifests.

create table lazaret.rejection (
  -- As it was rejected. Never changed.
  manifest_id bigint not null,
  line        bigint not null,
  journal     bigint,          -- the first line of its journal
  key         text not null,
  amount      numeric,         -- null if unreadable
  currency    text,            -- null if unreadable
  raw         bytea not null,
  problems    bytea not null,  -- length-delimited lazaret.v1.Problem messages
  created_at  timestamptz not null default now(),

  -- Parts of its latest revision, to search by.
  version     int not null default 0,
  state       text not null default 'OPEN'
              check (state in ('OPEN', 'PROPOSED', 'APPROVED', 'REPROCESSED', 'WRITTEN_OFF')),
  cause       text not null,
  codes       text[] not null,
  fields      text[] not null,
  assignee    text not null default '',
  -- Stands for the five above. A manifest has few kinds, so any filter on those can be met from one index.
  kind        bigint not null generated always as (
                hash_array_extended(codes, hash_array_extended(fields, hashtextextended(state || cause || ' ' || assignee, 0)))
              ) stored,
  primary key (manifest_id, line),
  check (version > 0 or state = 'OPEN')
);
create index on lazaret.rejection (manifest_id, kind, line);
create index on lazaret.rejection (manifest_id, left(key, 100), line);
call lazaret.make_append_only('lazaret.rejection',
  'manifest_id, line, journal, key, amount, currency, raw, problems, created_at');

create table lazaret.revision (
  manifest_id bigint not null,
  line        bigint not null,
  version     int not null check (version > 0),
  event_id    bigint not null,
  body        bytea not null,  -- a lazaret.v1.Revision
  primary key (manifest_id, line, version)
);
call lazaret.make_append_only('lazaret.revision');

-- A later version of a manifest's definition, with the layout that it settled, for records that are reread.
create table lazaret.rereading (
  manifest_id bigint not null references lazaret.manifest,
  version     int not null,
  event_id    bigint not null,
  submission  bytea not null,  -- a lazaret.v1.Submission
  primary key (manifest_id, version)
);
call lazaret.make_append_only('lazaret.rereading');

create table lazaret.decision (
  manifest_id bigint not null references lazaret.manifest,
  event_id    bigint not null,
  action      text not null check (action in ('signed_off', 'reversal_proposed', 'reversal_declined', 'reversed')),
  body        bytea not null,  -- a lazaret.v1.Decision
  report      bytea,           -- the lazaret.v1.Report that was signed off
  primary key (manifest_id, event_id),
  check ((report is not null) = (action = 'signed_off'))
);
create unique index decided_once on lazaret.decision (manifest_id, action) where action in ('signed_off', 'reversed');
call lazaret.make_append_only('lazaret.decision');
