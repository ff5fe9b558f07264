-- Webhooks, and the outbox of what is to be sent to them.

create table lazaret.webhook (
  id         bigint generated always as identity primary key,
  url        text not null,
  events     text[] not null check (events <> '{}'),
  key        bytea not null,  -- signing needs the key itself, so a digest would not do
  disabled   boolean not null default false,
  created_by text not null,
  created_at timestamptz not null default clock_timestamp()
);

create table lazaret.delivery (
  id            bigint generated always as identity primary key,
  webhook_id    bigint not null,  -- no foreign key, or removing a webhook could hold up or fail an import's commit
  message_id    text not null,
  event         text not null,
  manifest_id   bigint not null,
  event_at      timestamptz not null,
  payload       text not null,    -- the bytes that are signed
  state         text not null check (state in ('PENDING', 'DELIVERED', 'FAILED')),
  attempts      int not null default 0,
  error         text not null default '',
  due_at        timestamptz,
  claimed_until timestamptz,      -- by the replica that is sending it
  check ((due_at is not null) = (state = 'PENDING'))
);
create index on lazaret.delivery (webhook_id, due_at, id) where state = 'PENDING';
create index on lazaret.delivery (webhook_id, state, id);

-- The detail of a manifest's latest audit event of one kind.
create function lazaret.latest_detail(manifest bigint, kind text) returns json language sql stable as $$
  select detail from lazaret.audit_event where manifest_id = manifest and action = kind order by id desc limit 1
$$;

-- A payload takes only what is named here. Reasons and the text of a failure can quote rows, and stay out.
create function lazaret.queue_deliveries() returns trigger language plpgsql as $$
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

-- Every change of state appends its audit event in its own transaction, so a delivery exists exactly if its change
-- does. Any other event, such as a chunk's, costs only the test of this condition.
create trigger queue_deliveries after insert on lazaret.audit_event for each row
  when (new.action in ('job_completed', 'job_failed', 'proposed', 'reversal_proposed', 'signed_off'))
  execute function lazaret.queue_deliveries();
