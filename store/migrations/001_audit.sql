-- The audit log, and the guard that keeps history as it was written.

create function lazaret.refuse_change() returns trigger language plpgsql as $$
begin
  raise exception 'lazaret.% is append-only: % is not allowed', tg_table_name, tg_op
    using errcode = 'insufficient_privilege';
end $$;

-- Refuses DELETE and TRUNCATE, and UPDATE of the given columns or of all. ENABLE ALWAYS holds in replica mode too.
create procedure lazaret.make_append_only(history regclass, columns text default null) language plpgsql as $$
begin
  execute format('create trigger append_only before update %s or delete or truncate on %s'
                 ' for each statement execute function lazaret.refuse_change()', 'of ' || columns, history);
  execute format('alter table %s enable always trigger append_only', history);
end $$;

create table lazaret.audit_event (
  id           bigint generated always as identity primary key,
  time         timestamptz not null default clock_timestamp(),
  actor        text not null check (actor <> ''),
  token_issuer text not null,
  action       text not null check (action <> ''),
  manifest_id  bigint,
  detail       json not null  -- not jsonb: these are the bytes that are hashed
);
create index on lazaret.audit_event (manifest_id, id);
call lazaret.make_append_only('lazaret.audit_event');

-- Events that await their leaf. Commit order is not id order, so the sealer cannot go by id.
create table lazaret.audit_pending (
  event_id bigint primary key
);

create table lazaret.audit_leaf (
  leaf     bigint primary key check (leaf >= 0),
  event_id bigint not null unique,
  hashes   bytea not null  -- the leaf's hash, then the root of each perfect subtree that it completes
);
call lazaret.make_append_only('lazaret.audit_leaf');

-- The log's one key.
create table lazaret.audit_key (
  only_row     boolean primary key default true check (only_row),
  verifier_key text not null
);
call lazaret.make_append_only('lazaret.audit_key');

create table lazaret.audit_checkpoint (
  tree_size bigint primary key,
  note      text not null
);
call lazaret.make_append_only('lazaret.audit_checkpoint');
