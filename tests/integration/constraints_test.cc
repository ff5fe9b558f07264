// Rows that only the database can refuse.
#include <fmt/format.h>

#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

class Constraints : public Lazaret {
 protected:
  void SetUp() override {
    sql("create table accounts (account text primary key); insert into accounts values ('A')");
  }

  void create_with_trigger(const std::string& when, const std::string& body) {
    sql(
        fmt::format("create table t (id int primary key, amount numeric(12,2));"
                    "create function f() returns trigger language plpgsql as $$ begin {} return new; end $$;"
                    "create trigger f {} insert on t for each row execute function f()",
                    body, when));
  }
};

TEST_F(Constraints, TheFirstRowKeepsItsKeyAndEachBadRowHasItsOwnCode) {
  sql("create table t (id int primary key, amount numeric(12,2))");
  ASSERT_THAT(import("id,amount\n1,10.00\n2,abc\n1,99.00\n"), Exits(3));
  EXPECT_THAT(sql("select * from t"), ElementsAre("1|10.00"));
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN INVALID_AMOUNT", "4 OPEN DUPLICATE_KEY"));
  EXPECT_THAT(ids("1", "rejected"), ElementsAre("3 2 ", "4 1 99.00"));
}

TEST_F(Constraints, BrokenForeignKeysGiveTheSameSetsAtEveryChunkSize) {
  std::string content = "id,account,amount\n";
  Strings accepted;
  Strings rejected;
  for (int id = 1; id <= 1600; ++id) {
    content += fmt::format("{},{},{}.50\n", id, id % 4 == 0 ? "X" : "A", id);
    (id % 4 == 0 ? rejected : accepted).push_back(fmt::format("{} {} {}.50", id + 1, id, id));
  }
  for (const int size : {1, 2, 200, 10'000}) {
    const auto table = fmt::format("t{}", size);
    sql(fmt::format(
        "create table {} (id int primary key, account text references accounts, amount numeric(12,2))",
        table));
    const Json report = cli({"import", file(content), "--table", table, "--set",
                             fmt::format("chunk_size={}", size), "--set", "skip_limit=none"})
                            .json();
    EXPECT_EQ(ids(report["manifest_id"].text, "accepted"), accepted) << size;
    EXPECT_EQ(ids(report["manifest_id"].text, "rejected"), rejected) << size;
    EXPECT_THAT(report["causes"].each("id"), ElementsAre("FOREIGN_KEY:account"));
  }
}

TEST_F(Constraints, ADeferredForeignKeyQuarantinesItsRow) {
  sql("create table t (id int primary key, account text references accounts deferrable initially deferred, "
      "amount numeric(12,2))");
  const Output imported = import("id,account,amount\n1,A,1.00\n2,X,2.00\n3,A,3.00\n");
  EXPECT_EQ(imported.json()["executions"].at(0)["steps"].at(0)["write_count"].text, "2");
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN FOREIGN_KEY"));
  EXPECT_THAT(sql("select id from t order by 1"), ElementsAre("1", "3"));
}

TEST_F(Constraints, ADuplicateLosesOnlyToARowThatLanded) {
  sql("create table t (id int primary key, account text references accounts, amount numeric(12,2))");
  import("id,account,amount\n1,X,1.00\n1,A,2.00\n");
  EXPECT_THAT(sql("select * from t"), ElementsAre("1|A|2.00"));
  EXPECT_THAT(rejections("1"), ElementsAre("2 OPEN FOREIGN_KEY"));

  // Once its account exists it is a duplicate, and those never load by themselves.
  sql("insert into accounts values ('X')");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(3));
  EXPECT_THAT(rejections("1"), ElementsAre("2 OPEN DUPLICATE_KEY"));
  sql("update t set id = 7");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(3));
  EXPECT_THAT(sql("update t set id = 1 returning amount"), ElementsAre("2.00"));
}

TEST_F(Constraints, ARowThatLackedItsAccountLoadsOnceItExistsButADeclinedChangeDoesNot) {
  sql("create table t (id int primary key, account text references accounts, amount numeric(12,2))");
  import("id,account,amount\n1,X,1.00\n2,X,2.00\n3,Y,3.00\n");
  propose("correct", "1", {"--line", "3", "--set", "amount=2000"});
  as("approver", {"decline", "1", "--all", "--reason", "no"});
  propose("correct", "1", {"--line", "4", "--set", "account=Z"});
  approve("1");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(3));

  sql("insert into accounts values ('X'), ('Y'), ('Z')");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(3));
  EXPECT_THAT(sql("select * from t order by 1"), ElementsAre("1|X|1.00", "2|X|2.00"));
  EXPECT_THAT(rejections("1"),
              ElementsAre("2 REPROCESSED FOREIGN_KEY", "3 REPROCESSED FOREIGN_KEY", "4 OPEN FOREIGN_KEY"));
}

TEST_F(Constraints, ACorrectionThatTheDatabaseRefusesGoesBackToOpen) {
  sql("create table t (id int primary key, amount numeric(12,2) check (amount > 0))");
  import("id,amount\n1,1.00\n2,-2.00\n");
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN CHECK_FAILED"));
  propose("correct", "1", {"--all", "--set", "id=1", "amount=2"});
  approve("1");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(3));
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN DUPLICATE_KEY"));
  EXPECT_THAT(sql("select * from t"), ElementsAre("1|1.00"));
}

TEST_F(Constraints, TheDatabaseDecidesWhatIsEqual) {
  sql("create extension citext; create table t (id citext primary key, code numeric unique, amount "
      "numeric(12,2))");
  define("amount = 'amount'");
  import("id,code,amount\nab,1.0,1.00\nAB,2,2.00\ncd,1.00,3.00\nef,,4.00\ngh,,5.00\n");
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN DUPLICATE_KEY", "4 OPEN DUPLICATE_KEY"));
  EXPECT_THAT(sql("select id, code from t order by amount"), ElementsAre("ab|1.0", "ef|", "gh|"));
}

TEST_F(Constraints, PartialIndexesDomainsAndPartitionsRefuseTheirOwnRows) {
  sql("create domain positive as numeric(12,2) check (value > 0);"
      "create table t (id int, day date, amount positive, primary key (id, day)) partition by range (day);"
      "create table t2026 partition of t for values from ('2026-01-01') to ('2027-01-01');"
      "create unique index on t2026 (amount) where amount > 100");
  import(
      "id,day,amount\n1,2026-01-01,500\n2,2025-01-01,2\n3,2026-01-01,-3\n4,2026-01-02,500\n5,2026-01-01,5\n6,"
      "2026-01-01,5\n7,2026-01-01,0.001\n");
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN CHECK_FAILED", "4 OPEN CHECK_FAILED",
                                           "5 OPEN DUPLICATE_KEY", "8 OPEN INVALID_AMOUNT"));
  EXPECT_THAT(ids("1", "accepted"),
              ElementsAre("2 1|2026-01-01 500.00", "6 5|2026-01-01 5.00", "7 6|2026-01-01 5.00"));
}

TEST_F(Constraints, ATriggerThatMendsARowIsNotSecondGuessed) {
  create_with_trigger(
      "before",
      "if new.id < 0 then new.id := -new.id; end if; if new.id = 3 then raise 'closed period'; end if;");
  sql("alter table t add check (id > 0)");
  import("id,amount\n-1,1.00\n3,3.00\n4,4.00\n");
  EXPECT_THAT(sql("select * from t order by 1"), ElementsAre("1|1.00", "4|4.00"));
  EXPECT_THAT(cli({"rejections", "1"}).json()["problems"].at(0)["message"].text, HasSubstr("closed period"));
  EXPECT_THAT(cli({"report", "1", "--check-target"}), Exits(1));
  expect_damage();
}

TEST_F(Constraints, ManyRefusalsByATriggerStayUnderPostgresqlsLimitOfSubtransactions) {
  // Each row notes how many subtransactions have written rows that are still there.
  create_with_trigger("after", "if new.id % 7 = 0 then raise 'no'; end if;");
  std::string content = "id,amount\n";
  for (int id = 1; id <= 2000; ++id) content += fmt::format("{},1.00\n", id);
  import(content);
  EXPECT_EQ(
      value("select count(*), count(*) filter (where id % 7 = 0), count(distinct xmin::text) < 64 from t"),
      "1715|0|t");
}

TEST_F(Constraints, AValueThatLooksLikeCopysLineNumberBlamesNoOtherRow) {
  sql("create table t (id int primary key, place point, amount numeric(12,2))");
  import("id,place,amount\n1,\"(1,1)\",1.00\n2,\"x\nCOPY t, line 1\",2.00\n3,\"(3,3)\",3.00\n");
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN INVALID_VALUE"));
  EXPECT_THAT(sql("select id from t order by 1"), ElementsAre("1", "3"));
}

TEST_F(Constraints, GeneratedColumnsAndSequencesAreLeftToTheDatabaseInFileOrder) {
  sql("create table t (id bigint generated always as identity primary key, ref text unique, amount "
      "numeric(12,2),"
      " doubled numeric generated always as (amount * 2) stored, seen date default '2026-01-01')");
  import("ref,amount\nc,1.00\nb,2.00\na,3.00\n", {"--set", "chunk_size=1"});
  EXPECT_THAT(sql("select ref, doubled, seen from t order by id"),
              ElementsAre("c|2.00|2026-01-01", "b|4.00|2026-01-01", "a|6.00|2026-01-01"));
}

}  // namespace
}  // namespace lazaret::harness
