#include "gate.h"

#include <fmt/format.h>

#include "tests/harness/process.h"

namespace lazaret::harness {
namespace {

std::string next_name() {
  static int gates = 0;
  return fmt::format("gate_{}", ++gates);
}

Gate::Place trigger(const std::string& event, const std::string& condition) {
  return {fmt::format("create trigger {{0}} {} for each row when ({}) execute function {{0}}_trigger()",
                      event, condition)};
}

}  // namespace

Gate::Place Gate::in_copy(int id) { return trigger("before insert on t", fmt::format("new.id = {}", id)); }

Gate::Place Gate::in_copy_of_any_lane(int id) {
  return {fmt::format("alter table t add check (case id when {} then {{0}}_pass() else true end)", id)};
}

Gate::Place Gate::before_progress_of(int chunk) {
  return trigger("before update on lazaret.job_instance",
                 fmt::format("old.commits <> new.commits and new.commits = {}", chunk));
}

Gate::Place Gate::after(const std::string& change, const std::string& condition) {
  return trigger("after " + change, condition);
}

Gate::Gate(store::Sql& sql, const Place& place) : sql_(sql), name_(next_name()) {
  sql_.exec(fmt::format(R"(
      create table {0} as select true as is_shut;
      create function {0}_pass() returns boolean language plpgsql as $$
      begin
        perform set_config('application_name', '{0}', true);
        while exists (select from public.{0}) loop perform pg_sleep(0.01); end loop;
        return true;
      end $$;
      create function {0}_trigger() returns trigger language plpgsql as $$
      begin
        perform public.{0}_pass();
        return new;
      end $$)",
                        name_));
  sql_.exec(fmt::format(fmt::runtime(place.statement), name_));
}

Gate::~Gate() {
  try {
    open();
  } catch (const store::DatabaseError&) {  // NOLINT(bugprone-empty-catch): with no database, nobody is held
  }
}

int Gate::wait_for_arrival() {
  int session = 0;
  wait_until("a session is held at the gate", [&] {
    session = sql_.exec(R"(
                      select min(pid) from pg_stat_activity
                      where application_name = $1 and wait_event = 'PgSleep' and pid <> all ($2))",
                        name_, arrived_)
                  .value<int>();
    return session != 0;
  });
  arrived_.insert(session);
  return session;
}

void Gate::open() { sql_.exec("delete from " + name_); }

}  // namespace lazaret::harness
