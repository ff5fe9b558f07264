// Whichever way a page of rejections is found, it holds what the filter matches, in order.
#include <fmt/format.h>

#include <functional>

#include "rpc.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

constexpr int kLastLine = 301;

// Each is a cause of its own, so there are more kinds of rejection than a search will merge.
std::string odd_amount(int line) {
  constexpr std::string_view kMarks = "!#%&*/:<=>?@";
  return fmt::format("x{}{}", kMarks[line % 12], kMarks[line / 12 % 12]);
}

bool has_bad_amount(int line) { return line % 2 == 0; }
bool has_bad_day(int line) { return line % 3 == 0; }
bool is_rejected(int line) { return has_bad_amount(line) || has_bad_day(line); }
bool is_proposed(int line) { return line == 9 || line == 150 || line == 298; }

class Search : public Lazaret {
 protected:
  void SetUp() override {
    sql("create table t (id int primary key, amount numeric(12,2), day date)");
    std::string content = "id,amount,day\n";
    for (int line = 2; line <= kLastLine; ++line) {
      content += fmt::format("{},{},{}\n", line, has_bad_amount(line) ? odd_amount(line) : "1.25",
                             has_bad_day(line) ? "soon" : "2026-01-31");
    }
    ASSERT_THAT(import(content, {"--set", "chunk_size=2"}), Exits(3));
    propose("write-off", "1", {"--line", "9", "--line", "150", "--line", "298"});
  }

  // Through all the pages, of which the first skips some.
  Strings found(const std::string& filter, int skip) {
    Strings lines;
    std::string token;
    do {
      const Json page =
          rpc(environment_of("auditor"), "ListRejections",
              {fmt::format(
                  R"({{"manifest_id": "1", "filter": {{{}}}, "page_size": 70, "skip": {}, "page_token": "{}"}})",
                  filter, token.empty() ? skip : 0, token)})
              .response();
      std::ranges::copy(page["rejections"].each("line"), std::back_inserter(lines));
      token = page["next_page_token"].text;
    } while (!token.empty());
    return lines;
  }

  void expect_to_find(const std::string& filter, const std::function<bool(int)>& matches) {
    Strings lines;
    for (int line = 2; line <= kLastLine; ++line) {
      if (is_rejected(line) && matches(line)) lines.push_back(std::to_string(line));
    }
    EXPECT_EQ(found(filter, 0), lines) << filter;
    lines.erase(lines.begin(), lines.begin() + std::min<std::ptrdiff_t>(2, std::ssize(lines)));
    EXPECT_EQ(found(filter, 2), lines) << filter << ", skipping two";
  }
};

TEST_F(Search, APageByAFieldsValueEndsAtItsLastMatch) {
  Strings lines;
  for (int line = 3; line <= kLastLine; line += 3) lines.push_back(std::to_string(line));
  EXPECT_EQ(found(R"("where": [{"field": "day", "value": "soon"}])", 0), lines);
}

TEST_F(Search, FindsTheSameWhetherAllKindsMatchOrManyOrFewOrNone) {
  expect_to_find("", is_rejected);
  expect_to_find(R"("states": ["OPEN", "PROPOSED"])", is_rejected);
  expect_to_find(R"("states": ["OPEN"])", std::not_fn(is_proposed));
  expect_to_find(R"("code": "INVALID_AMOUNT")", has_bad_amount);
  expect_to_find(R"("field": "day")", has_bad_day);
  expect_to_find(R"("cause": "INVALID_DATE:day:a")", std::not_fn(has_bad_amount));
  expect_to_find(R"("states": ["PROPOSED"])", is_proposed);
  expect_to_find(R"("states": ["PROPOSED"], "code": "INVALID_DATE")",
                 [](int line) { return line == 9 || line == 150; });
  expect_to_find(R"("states": ["OPEN"], "key": "12")", [](int line) { return line == 12; });
  expect_to_find(R"("states": ["APPROVED"])", [](int /*line*/) { return false; });
  expect_to_find(R"("min_age_days": 1)", [](int /*line*/) { return false; });
}

using StaleStatistics = Lazaret;

TEST_F(StaleStatistics, OneCorrectionDoesNotReadItsWholeManifest) {
  constexpr int kRecords = 5000;
  sql("create table t (id text primary key, amount numeric(12,2))");
  define("skip_limit = 'none'");
  sql("alter table lazaret.rejection set (autovacuum_enabled = off)");
  for (const char* prefix : {"a", "b"}) {
    sql("analyze lazaret.rejection");
    std::string content = "id,amount\n";
    for (int record = 0; record < kRecords; ++record) content += fmt::format("{}{},x\n", prefix, record);
    ASSERT_THAT(import(content), Exits(3));
  }
  // A session has reported what it read once it has ended.
  const auto rows_read = [&] {
    sql(R"(select pg_terminate_backend(pid, 60000) from pg_stat_activity
           where datname = current_database() and usename = current_user and pid <> pg_backend_pid())");
    return std::stoi(
        value("select idx_tup_fetch + seq_tup_read from pg_stat_user_tables where relname = 'rejection'"));
  };
  const int before = rows_read();
  propose("correct", "2", {"--line", "2500", "--set", "amount=1.25"});
  EXPECT_THAT(rows_read() - before, testing::AllOf(testing::Gt(0), testing::Lt(kRecords / 50)));
  EXPECT_EQ(cli({"rejections", "2", "--state", "PROPOSED"}).json()["latest"]["key"].text, "b2498");
}

}  // namespace
}  // namespace lazaret::harness
