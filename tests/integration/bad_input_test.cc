// Bad input gets a clear error, and loses nothing.
#include <sys/resource.h>

#include "tests/harness/fixture.h"
#include "tests/harness/workbook_fixture.h"

namespace lazaret::harness {
namespace {

using namespace std::string_literals;

class BadInput : public Lazaret {
 protected:
  void SetUp() override { sql("create table t (id text primary key, amount numeric(12,2) not null)"); }

  void expect_nothing_stored() {
    EXPECT_EQ(value("select (select count(*) from t) + (select count(*) from lazaret.job_instance) + (select "
                    "count(*) from lazaret.input)"),
              "0");
  }
  Output try_define(const std::string& toml) { return cli({"define", file(toml)}); }
};

TEST_F(BadInput, ATableThatLazaretCannotAnswerForIsRefused) {
  server();
  sql("create view v as table t; create unlogged table u (like t); create table s (like t); alter table s "
      "enable row level security;"
      "create table r (like t); create rule r as on insert to r do instead nothing; create table f (id text, "
      "amount float8);"
      "create table two (net numeric, vat numeric)");
  const std::map<std::string, std::string> reasons = {{"nowhere", "no table nowhere"},
                                                      {"v", "not an ordinary"},
                                                      {"u", "unlogged"},
                                                      {"s", "row-level security"},
                                                      {"r", "rule"},
                                                      {"lazaret.account", "belongs to Lazaret"},
                                                      {"pg_catalog.pg_class", "belongs to"},
                                                      {"f", "cannot hold money exactly"},
                                                      {"two", "Set `amount`"},
                                                      {"t; drop table t", "not a table's name"}};
  for (const auto& [table, reason] : reasons) {
    EXPECT_THAT(cli({"import", file("id,amount\n1,1\n"), "--table", table}), IsRefused({reason}));
  }
  expect_nothing_stored();
}

TEST_F(BadInput, AMistakeInADefinitionIsNamed) {
  const std::string head = "name = 't'\ntable = 't'\n";
  const std::map<std::string, Strings> mistakes = {
      {"chunk_sise = 5", {"`chunk_sise` is not a setting", "`chunk_size`"}},
      {"[file]\nencodng = 'x'", {"`file.encodng`", "`encoding`"}},
      {"[fields.amout]\nmin = 1", {"no column `amout`", "`amount`"}},
      {"[fields.amount]\nmin = 'one'", {"fields.amount.min", "not an amount"}},
      {"[fields.id]\npattern = '('", {"regular expression"}},
      {"key = ['amount']", {"no unique index"}},
      {"skip_limit = 'lots'", {"`skip_limit`"}},
      {"chunk_size = 0", {"`chunk_size`"}},
      {"[file]\ndate_formats = ['%Q']", {"%Q"}},
      {"[[filters]]\nfield = 'id'", {"exactly one of"}},
      {"oops", {"Line 3", "not TOML"}}};
  for (const auto& [toml, naming] : mistakes) EXPECT_THAT(try_define(head + toml), IsRefused(naming)) << toml;
  EXPECT_THAT(try_define("name = 't'"), IsRefused({"`table` is missing"}));
  EXPECT_THAT(cli({"definitions"}).out, IsEmpty());
}

TEST_F(BadInput, AnImporterCannotOverrideTheRulesOrPassOverADefinition) {
  EXPECT_THAT(import("id,amount\n1,1\n", {"--set", "file.encodng=x"}), IsRefused({"`encoding`"}));
  EXPECT_THAT(import("id,amount\n1,1\n", {"--set", "on_overlap=load"}),
              IsRefused({"cannot be changed for one file"}));
  EXPECT_THAT(import("id,amount\n1,1\n", {"--set", "fields.amount={max=5}"}),
              IsRefused({"cannot be changed for one file"}));
  EXPECT_THAT(cli({"import", file("id,amount\n1,1\n"), "--table", "t"}), IsRefused({"--as t"}));
  EXPECT_THAT(as("importer", {"import", file("id,amount\n1,1\n"), "--table", "t"}), IsRefused({"admin"}));
  EXPECT_THAT(cli({"import", file("id,amount\n1,1\n"), "--as", "other"}), IsRefused({"no definition"}));
  expect_nothing_stored();
}

TEST_F(BadInput, AFileThatCannotBeReadLeavesAnAuditEventAndNothingElse) {
  const std::map<std::string, Strings> files = {
      {"", {"empty"}},
      {"\n\n,,\n", {"empty"}},
      {"\x01\x02\0\xff\xfe\0\x03"s, {"not utf-8 text", "CSV or xlsx"}},
      {"%PDF-1.7\n%\xe2\xe3", {"PDF"}},
      {"id,value\n1,1\n", {"no column \"amount\"", "id, value"}},
      {make_gzip("id,amount\n1,1\n").substr(0, 20), {"gzip"}},
      {make_workbook({{text_cell("id"), text_cell("amount")}}).substr(0, 300), {"damaged"}}};
  for (const auto& [content, naming] : files) EXPECT_THAT(import(content), IsRefused(naming));
  EXPECT_EQ(actions({"--action", "refused"}).size(), files.size());
  EXPECT_THAT(cli({"import", folder() / "absent.csv", "--as", "t"}), IsRefused({"No such file"}));
  EXPECT_THAT(cli({"import", folder(), "--as", "t"}), IsRefused({"directory"}));
  expect_nothing_stored();
}

TEST_F(BadInput, WhatIsPastALimitIsRefusedUnderACapOnMemory) {
  define();
#ifndef LAZARET_SANITIZED  // a sanitizer's shadow memory alone is past any cap
  const rlimit cap{1024UL << 20, 1024UL << 20};
  ASSERT_EQ(prlimit(server().process().pid(), RLIMIT_DATA, &cap, nullptr), 0);
#endif
  std::string bomb = make_gzip("id,amount\n");
  const auto member = make_gzip(std::string(16 << 20, '\n'));
  for (int count = 0; count < 256; ++count) bomb += member;  // 4 GiB
  EXPECT_THAT(import(bomb), IsRefused({"unpack"}));
  EXPECT_THAT(import("id,amount\n1," + std::string(2 << 20, '9') + "\n"), IsRefused({"1 MiB"}));
  EXPECT_THAT(import("id,amount" + std::string(20'000, ',') + "\n"), IsRefused({"16384"}));
  EXPECT_THAT(import(WorkbookFixture{{{"Deep", std::string("<row>") +
                                                   [] {
                                                     std::string nested;
                                                     for (int depth = 0; depth < 100'000; ++depth) {
                                                       nested += "<x>";
                                                     }
                                                     return nested;
                                                   }()}}}
                         .bytes()),
              IsRefused({"64"}));
  const auto huge = file("");
  std::filesystem::resize_file(huge, std::uint64_t{17} << 30);
  EXPECT_THAT(cli({"import", huge, "--as", "t"}), IsRefused({"16 GiB"}));
  expect_nothing_stored();
  EXPECT_THAT(import("id,amount\n1,1\n"), Exits(0));
}

TEST_F(BadInput, MisuseAndUnknownIdsExitTwo) {
  for (const Strings& arguments : std::vector<Strings>{{"report", "9"},
                                                       {"report", "x"},
                                                       {"wait", "9"},
                                                       {"ids", "9", "accepted"},
                                                       {"ids", "1", "some"},
                                                       {"import"},
                                                       {"frobnicate"},
                                                       {"correct", "1", "--reason", "x"},
                                                       {"manifests", "--from", "yesterday"}}) {
    const Output output = cli(arguments);
    EXPECT_THAT(output, Exits(2)) << arguments[0];
    EXPECT_THAT(output.err, Not(IsEmpty()));
  }
}

TEST_F(BadInput, NoServerAndATimeoutSayToTryAgain) {
  start_server({"--workers", "0"});
  const Output waited = import("id,amount\n1,1.50\n", {"--timeout", "1"});
  EXPECT_THAT(waited, Exits(75));
  EXPECT_THAT(waited.err, HasSubstr("lazaret wait 1"));
  EXPECT_THAT(ids("1", "unprocessed"), ElementsAre("2 1 1.50"));
  EXPECT_THAT(server().stop(), Exits(0));
  const Output alone = cli({"manifests"});
  EXPECT_THAT(alone, Exits(75));
  EXPECT_THAT(alone.err, HasSubstr(server().address()));
}

}  // namespace
}  // namespace lazaret::harness
