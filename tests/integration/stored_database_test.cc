// Databases that earlier builds wrote, from tests/stored. Every later migration is tried on them here.
#include <fmt/format.h>

#include "rpc.h"
#include "store/postgres_programs.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> stored_databases() {
  std::vector<fs::path> folders;
  for (const auto& entry : fs::directory_iterator(LAZARET_SOURCE "/tests/stored")) {
    if (entry.path().filename().string().starts_with("schema-")) folders.push_back(entry);
  }
  return folders;
}

// A later build may add fields, but may not drop or change one.
void expect_kept(const Json& stored, const Json& now, const std::string& place) {
  EXPECT_EQ(now.text, stored.text) << place;
  ASSERT_EQ(now.items.size(), stored.items.size()) << place;
  for (std::size_t index = 0; index < stored.items.size(); ++index) {
    expect_kept(stored.at(index), now.at(index), fmt::format("{}[{}]", place, index));
  }
  for (const auto& [name, field] : stored.fields) {
    expect_kept(field, now[name], fmt::format("{}.{}", place, name));
  }
}

class StoredDatabase : public Lazaret, public testing::WithParamInterface<fs::path> {
 protected:
  void SetUp() override {
    ASSERT_THAT(run({store::installed_postgres(postgres_programs())[0].folder / "psql", "--no-psqlrc",
                     "--single-transaction", "--set=ON_ERROR_STOP=1", "--file", GetParam() / "database.sql",
                     database_url()}),
                Exits(0));
    start_server({"--signing-key", GetParam() / "signing.key"});
    ASSERT_THAT(
        run({program("lazaretd"), "reset-admin", "--data", server().data(), "--database", database_url()}),
        Exits(0));
  }
};

TEST_P(StoredDatabase, GivesTheSameAnswersVerifiesAndTakesMoreWork) {
  const auto answers = Output{.out = file_content(GetParam() / "answers.jsonl")}.json_lines();
  ASSERT_THAT(answers, Not(IsEmpty()));
  for (const Json& answer : answers) {
    Strings command;
    for (const Json& word : answer["command"].items) command.push_back(word.text);
    expect_kept(answer["printed"], {.items = cli(command).json_lines()},
                fmt::to_string(fmt::join(command, " ")));
  }
  ASSERT_THAT(cli({"audit", "verify", "--checkpoint", GetParam() / "checkpoint"}), Exits(0));

  // Their receiver is long gone.
  const Json webhooks = rpc(environment_of("admin"), "ListWebhooks", {"{}"}).response()["webhooks"];
  EXPECT_EQ(webhooks.items.size(), 3);
  for (const auto& id : webhooks.each("id")) {
    ASSERT_EQ(
        rpc(environment_of("admin"), "RemoveWebhook", {fmt::format(R"({{"webhook_id": "{}"}})", id)}).code,
        0);
  }

  approve("2");
  EXPECT_THAT(cli({"reprocess", "2"}), Exits(3));
  EXPECT_THAT(ids("2", "accepted"),
              ElementsAre("2 P-2001 100.00", "5 P-2004 4.00", "6 P-2005 5.00", "8 P-2007 7.00"));
  EXPECT_THAT(cli({"restart", "5", "--skip-limit", "1"}), Exits(3));
  EXPECT_THAT(ids("5", "accepted"), ElementsAre("2 P-5001 1.00", "4 P-5003 3.00"));
  EXPECT_THAT(as("approver", {"approve", "4", "--reversal", "--yes"}), Exits(0));
  EXPECT_THAT(sql("select from payments where payment_id = 'P-4001'"), IsEmpty());
  EXPECT_THAT(
      cli({"import", file("day,amount,note\n2026-05-01,1.10,a\n2026-05-02,2.20,b\n"), "--as", "bank"}),
      Exits(4));
  const Json overlapping =
      cli({"import", file("day,amount\n2026-05-03,3.30\n2026-05-04,4.40\n"), "--as", "bank"}).json();
  EXPECT_THAT(rejections(overlapping["manifest_id"].text), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(cli({"audit", "checkpoint"}), Exits(0));
}

INSTANTIATE_TEST_SUITE_P(EachSchema, StoredDatabase, testing::ValuesIn(stored_databases()));

}  // namespace
}  // namespace lazaret::harness
