-- What became of each record, and the guard against repeats.

create table lazaret.receipt (
  manifest_id bigint not null,
  number      int not null,    -- from 1
  reprocess   boolean not null,
  data        bytea not null,  -- a lazaret.v1.Receipt, in zstd
  primary key (manifest_id, number)
);
alter table lazaret.receipt alter data set storage external;
call lazaret.make_append_only('lazaret.receipt');

-- Running sums of the receipts and rejections, so that a report need not read them.
create table lazaret.tally (
  manifest_id bigint not null,
  bucket      text not null check (bucket in ('accepted', 'filtered', 'not_data', 'open', 'proposed', 'approved',
                                              'written_off', 'reprocessed', 'corrected')),
  currency    text not null,
  cause       text not null,
  records     bigint not null,
  unknown     bigint not null,   -- records with no readable amount
  positive    numeric not null,
  negative    numeric not null,
  primary key (manifest_id, bucket, currency, cause)
);

-- The totals rows of a file.
create table lazaret.stated_total (
  manifest_id bigint not null,
  line        bigint not null,
  currency    text not null,
  amount      numeric not null,
  primary key (manifest_id, line)
);
call lazaret.make_append_only('lazaret.stated_total');

-- For a manifest with no key, a digest of each field of each loaded record. Fingerprints over any subset of
-- the fields can be made from these.
create table lazaret.field_digests (
  manifest_id bigint not null,
  number      bigint generated always as identity,
  data        bytea not null,
  primary key (manifest_id, number)
);
alter table lazaret.field_digests alter data set storage external;

-- The subsets for which a manifest's fingerprints have been made.
create table lazaret.fingerprint_basis (
  manifest_id bigint not null,
  fields      text[] not null,
  primary key (manifest_id, fields)
);

create table lazaret.fingerprint (
  hash        bigint not null,  -- of the target, the basis and the record's values
  rest        bigint not null,  -- more bits of that hash
  manifest_id bigint not null,
  line        bigint not null
);
create index on lazaret.fingerprint (hash) with (deduplicate_items = off);

-- The manifest that last checked or added a table's fingerprints.
create table lazaret.fingerprint_turn (
  target_id   bigint primary key,
  manifest_id bigint not null,
  number      bigint not null  -- rises when another manifest takes the turn
);

-- A record that repeats a loaded one: either the record that its fingerprint matched, or the key that it
-- was skipped for. A loaded record answers for one repeat in each later manifest.
create table lazaret.repeat (
  manifest_id bigint not null,
  line        bigint not null,
  of_manifest bigint,
  of_line     bigint,
  key         text,
  primary key (manifest_id, line),
  unique (of_manifest, of_line, manifest_id),
  check ((of_manifest is null) = (key is not null))
);
