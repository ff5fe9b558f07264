-- Definitions, files and manifests. Tables that grow with the rows of a file have no foreign keys, which
-- PostgreSQL checks a row at a time.

create table lazaret.definition (
  name       text not null,
  version    int not null check (version > 0),
  table_name text not null,
  toml       text not null,
  created_by text not null,
  created_at timestamptz not null default clock_timestamp(),
  primary key (name, version)
);
call lazaret.make_append_only('lazaret.definition');

-- A table that files load into. It keeps its id when it is renamed, or rebuilt with its rows.
create table lazaret.target (
  id       bigint generated always as identity primary key,
  name     text not null,
  relation regclass not null
);

-- An uploaded file, or the text that was unpacked from one.
create table lazaret.input (
  id         bigint generated always as identity primary key,
  owner      text not null,
  file_name  text not null,
  bytes      bigint,
  sha256     text,
  kept       boolean not null default false,  -- a manifest has it
  touched_at timestamptz not null default clock_timestamp(),
  check ((bytes is null) = (sha256 is null)),
  check (sha256 is not null or not kept)
);
create index on lazaret.input (touched_at) where not kept;

create table lazaret.input_block (
  input_id bigint not null references lazaret.input on delete cascade,
  number   int not null,   -- of the MiB that it holds, from 0
  sha256   text not null,  -- of `data`
  data     bytea not null, -- zstd
  primary key (input_id, number)
);
alter table lazaret.input_block alter data set storage external;

create table lazaret.manifest (
  id           bigint primary key references lazaret.job_instance,
  submission   bytea not null,  -- a lazaret.v1.Submission
  input_id     bigint not null references lazaret.input,
  text_id      bigint not null references lazaret.input,
  target_id    bigint not null references lazaret.target,
  -- Parts of the submission, to search by.
  definition   text not null,
  content      text not null,  -- content_sha256, then a workbook's sheet
  submitted_at timestamptz not null,
  -- The fields that its fingerprints cover, or null if it keeps none.
  fingerprinted text[],
  -- Follows the decisions about it.
  standing     text not null default 'open'
               check (standing in ('open', 'signed_off', 'reversal_proposed', 'reversed')),
  self_approved boolean not null default false
);
create index on lazaret.manifest (target_id, content);
create index on lazaret.manifest (input_id);
create index on lazaret.manifest (text_id);
call lazaret.make_append_only('lazaret.manifest',
  'id, submission, input_id, text_id, target_id, definition, content, submitted_at, fingerprinted');
