// A managed PostgreSQL gives nobody a superuser. Even ending a frozen worker's session must work without one.
#include <fmt/format.h>

#include <csignal>

#include "matrix.h"

namespace lazaret::harness {
namespace {

class OrdinaryRole : public Matrix {
 protected:
  void expect_the_whole_path_to_work_as(const std::string& role) {
    const std::string url = database_url(role);
    store::Database as_role(url, 1);
    ASSERT_THAT(rows_of(as_role, R"(
        select rolsuper or rolcreatedb or rolcreaterole or rolreplication or rolbypassrls
               or pg_has_role('pg_signal_backend', 'member') or pg_has_role('pg_read_all_stats', 'member')
        from pg_roles where rolname = current_user)"),
                ElementsAre("f"));
    start_server({"--workers", "0"}, url);
    Server& victim = start_victim(url);
    store::Database onlooker(database_url("postgres"), 1);  // the gate must see another role's sessions
    onlooker.exec("alter default privileges grant select on tables to public");
    Gate gate(onlooker, Gate::in_copy(8));
    start_import(records(15, {2}));
    const int held = gate.wait_for_arrival();
    freeze(victim);

    start_server({}, url);
    gate.wait_for_arrival();
    wait_until_true(fmt::format("select count(*) = 0 from pg_stat_activity where pid = {}", held));
    gate.open();
    victim.process().signal(SIGCONT);
    EXPECT_THAT(cli({"wait", "1"}), Exits(3));
    EXPECT_THAT(executions(), ElementsAre("FAILED", "COMPLETED"));

    propose("correct", "1", {"--line", "3", "--set", "amount=2.25"});
    approve("1");
    EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));
    expect_state({"COMPLETED", from_to(1, 15)});
    EXPECT_THAT(as("approver", {"sign-off", "1"}), Exits(0));
    EXPECT_THAT(cli({"audit", "verify"}), Exits(0));
  }
};

TEST_F(OrdinaryRole, TheDatabasesOwnerImportsTakesOverCorrectsAndVerifies) {
  expect_the_whole_path_to_work_as("tester");
}

TEST_F(OrdinaryRole, SoDoesAServiceRoleThatOwnsNothing) {
  const auto role = value("select 'service_' || current_database()");
  store::Database(database_url("postgres"), 1).exec(fmt::format("create role {} login", role));
  ASSERT_THAT(run({program("lazaretd"), "setup", "--database", database_url(), "--service-role", role}),
              Exits(0));
  sql("grant select, insert, delete on t to " + role);
  expect_the_whole_path_to_work_as(role);
}

}  // namespace
}  // namespace lazaret::harness
