#include "audit/event.h"

namespace lazaret::audit {

std::int64_t append(store::Sql& sql, const Actor& actor, const Event& event) {
  store::Array detail;
  for (const auto& [name, value] : event.detail) {
    detail.add(name);
    detail.add(value);
  }
  return sql
      .exec(R"(
          with event as (
            insert into lazaret.audit_event (actor, token_issuer, action, manifest_id, detail)
            values ($1, $2, $3, $4, json_object($5::text[])) returning id)
          insert into lazaret.audit_pending select id from event returning event_id)",
            actor.name, actor.token_issuer, event.action, event.subject, detail)
      .value<std::int64_t>();
}

}  // namespace lazaret::audit
