-- The batch engine's repository.

create domain lazaret.status as text
  check (value in ('STARTING', 'STARTED', 'STOPPING', 'STOPPED', 'FAILED', 'COMPLETED', 'ABANDONED'));

create table lazaret.job_instance (
  id         bigint generated always as identity primary key,
  name       text not null,
  parameters text not null,
  status     lazaret.status not null default 'STARTING',
  execution  int not null default 0,     -- the number of the latest
  epoch      bigint not null default 0,  -- only a worker that holds this epoch can commit
  deaths     int not null default 0,     -- workers lost since a chunk last committed

  -- Where the job stands: the steps before `step` are complete, and the rest is about that step.
  step       int not null default 0,
  checkpoint text not null default '',
  commits    bigint not null default 0,
  reads      bigint not null default 0,
  skips      bigint not null default 0 check (skips <= reads)
);

create table lazaret.job_execution (
  job_id       bigint not null references lazaret.job_instance,
  number       int not null,
  status       lazaret.status not null default 'STARTING',
  requested_by text not null,
  token_issuer text not null,
  worker       text,
  created_at   timestamptz not null default clock_timestamp(),
  started_at   timestamptz,
  ended_at     timestamptz,
  failure      text not null default '',
  primary key (job_id, number),
  check ((ended_at is null) = (status in ('STARTING', 'STARTED', 'STOPPING'))),
  check ((failure <> '') = (status = 'FAILED'))
);
create unique index one_running_execution on lazaret.job_execution (job_id) where ended_at is null;

create table lazaret.step_execution (
  job_id         bigint not null,
  execution      int not null,
  step           int not null,
  name           text not null,
  status         lazaret.status not null default 'STARTED',
  started_at     timestamptz not null default clock_timestamp(),
  ended_at       timestamptz,
  read_count     bigint not null default 0,
  write_count    bigint not null default 0,
  filter_count   bigint not null default 0,
  skip_count     bigint not null default 0,
  commit_count   bigint not null default 0,
  rollback_count bigint not null default 0,
  primary key (job_id, execution, step),
  foreign key (job_id, execution) references lazaret.job_execution,
  check ((ended_at is null) = (status = 'STARTED')),
  constraint conservation check (read_count = write_count + filter_count + skip_count)
);

-- One row for each job that is queued or running. It is apart from job_instance so that a heartbeat never
-- waits for a chunk.
create table lazaret.lease (
  job_id     bigint primary key,
  job_name   text not null,
  holder     text,
  expires_at timestamptz,
  check ((holder is null) = (expires_at is null))
);
