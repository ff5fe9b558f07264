-- Users, and the answers that make a repeated call harmless.

create table lazaret.account (
  name             text primary key,
  roles            text[] not null
                   check (roles <> '{}' and roles <@ '{admin,importer,reviewer,approver,auditor}'),
  definitions      text[] not null,  -- empty for all
  disabled         boolean not null default false,
  token_sha256     text not null unique,
  token_issuer     text not null,
  token_expires_at timestamptz,
  version          int not null default 1,
  check (definitions = '{}' or 'admin' <> all (roles))
);
-- Otherwise "Ana" could approve the work of "ana", and the log would look like one person's.
create unique index on lazaret.account (lower(name));

-- A browser's sign-in. It ends with the token that it was exchanged for.
create table lazaret.session (
  sha256       text primary key,
  token_sha256 text not null,
  expires_at   timestamptz not null
);

create table lazaret.request (
  actor      text not null,
  id         text not null,
  sha256     text not null,  -- of the call's name and content
  response   bytea not null,
  created_at timestamptz not null default now(),
  primary key (actor, id)
);
create index on lazaret.request (created_at);
