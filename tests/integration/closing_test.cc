// Controls, reports, sign-off and reversal, and what happens when people act at once.
#include <fmt/format.h>

#include <random>
#include <set>

#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

using testing::AllOf;

class Closing : public Lazaret {
 protected:
  void SetUp() override {
    sql("create table t (id text primary key, amount numeric(12,2) not null, currency text default 'EUR')");
  }

  Output statement(const std::string& records, const Strings& more = {}) {
    return import("id,amount,currency\n" + records, more);
  }
  Output sign_off(const std::string& manifest) { return as("approver", {"sign-off", manifest}); }
  Output approve_reversal(const std::string& manifest) {
    return as("approver", {"approve", manifest, "--reversal", "--yes"});
  }
  Strings table() { return sql("select id, amount from t order by id"); }

  // A manifest of one good record and one approved correction.
  std::string prepare(int round) {
    auto id = statement(fmt::format("g{0},1.00,EUR\nb{0},x,EUR\n", round)).json()["manifest_id"].text;
    propose("correct", id, {"--all", "--set", "amount=2"});
    return id;
  }
  std::pair<int, int> race(const std::string& user, const Strings& command, const std::string& other_user,
                           const Strings& other_command) {
    token_of(user);
    token_of(other_user);
    const auto one = start_as(user, command);
    const auto other = start_as(other_user, other_command);
    return {one->wait().status, other->wait().status};
  }
};

TEST_F(Closing, AFileThatCannotTieToItsDeclaredControlsLoadsNothing) {
  const std::string records = "a,1000.00,EUR\nb,-4.00,EUR\nc,2.50,USD\n";
  EXPECT_THAT(statement(records, {"--expect-rows", "4"}), IsRefused({"number of records is 3, not 4"}));
  EXPECT_THAT(statement(records, {"--expect-total", "996.01:EUR"}),
              IsRefused({"total in EUR is 996.00", "-0.01"}));
  EXPECT_THAT(statement(records, {"--expect-debits", "5"}), IsRefused({"debits"}));
  EXPECT_THAT(statement(records, {"--expect-total", "1,000"}), IsRefused({"plain decimal"}));
  EXPECT_THAT(table(), IsEmpty());
  const Output tied = statement(records, {"--expect-rows", "3", "--expect-total", "2.5:USD",
                                          "--expect-debits", "4", "--expect-credits", "1,000.00:EUR"});
  EXPECT_THAT(tied.json()["controls"].each("result"), ElementsAre("TIED", "TIED", "TIED", "TIED"));
}

TEST_F(Closing, ControlsTieToAmountsAsReceivedAndCorrectionsFillInOnlyTheUnreadable) {
  EXPECT_EQ(statement("a,1.00,EUR\nb,x,EUR\na,4.00,EUR\n", {"--expect-total", "7"})
                .json()["controls"]
                .at(0)["result"]
                .text,
            "PENDING");
  propose("correct", "1", {"--line", "3", "--set", "amount=2"});
  propose("correct", "1", {"--line", "4", "--set", "id=c", "--set", "amount=40", "--set", "currency=USD"});
  approve("1");
  const Json report = cli({"reprocess", "1"}).json();
  EXPECT_EQ(report["outcome"].text, "RECONCILED_WITH_EXCEPTIONS");
  EXPECT_THAT(report["totals"].each("received"), ElementsAre("7.00", "0.00"));
  EXPECT_THAT(report["totals"].each("corrections"), ElementsAre("-4.00", "40.00"));
  EXPECT_THAT(report["totals"].each("accepted"), ElementsAre("3.00", "40.00"));
  EXPECT_THAT(cli({"trace", "c"}).json()["sightings"].at(0)["rejection"]["history"].each("action"),
              ElementsAre("proposed", "approved", "reprocessed"));
  EXPECT_THAT(cli({"trace", "a"}).json()["sightings"].items, testing::SizeIs(2));
}

TEST_F(Closing, ATotalsRowThatDiffersLoadsTheRowsAndNeedsAnExplanation) {
  const Output imported = statement("a,1.00,EUR\nb,2.00,USD\nTotal,1.00,EUR\nTotal USD,2.25,\n");
  EXPECT_THAT(imported, Exits(3));
  EXPECT_EQ(imported.json()["outcome"].text, "CONTROL_MISMATCH");
  EXPECT_THAT(imported.json()["controls"].each("difference"), ElementsAre("0.00", "-0.25"));
  EXPECT_THAT(table(), ElementsAre("a|1.00", "b|2.00"));
  EXPECT_THAT(sign_off("1"), IsRefused({"--explain"}));
  EXPECT_EQ(as("approver", {"sign-off", "1", "--explain", "bank fee"}).json()["sign_off"]["reason"].text,
            "bank fee");
  EXPECT_THAT(statement("c,1.00,EUR\nTotal,9,\n", {"--set", "file.totals_row=ignore"}), Exits(0));
  EXPECT_THAT(statement("d,1.00,EUR\nTotal,1,\ne,2,EUR\nTotal,2,\n"), Exits(0));
}

TEST_F(Closing, SignOffTakesASecondPersonAndFreezesTheManifest) {
  statement("a,1.00,EUR\nb,x,EUR\n");
  EXPECT_THAT(sign_off("1"), IsRefused({"neither reprocessed nor written off"}));
  propose("write-off", "1", {"--all"});
  approve("1");
  EXPECT_THAT(cli({"sign-off", "1"}), IsRefused({"second person"}));
  const auto digest = sign_off("1").json()["sign_off"]["report_sha256"].text;
  EXPECT_EQ(digest, value("select encode(sha256(report), 'hex') from lazaret.decision"));
  for (const Strings& command : std::vector<Strings>{
           {"correct", "1", "--line", "3", "--reason", "x"}, {"reprocess", "1"}, {"sign-off", "1"}}) {
    EXPECT_THAT(as("admin2", command), IsRefused({"signed off"}));
  }
}

TEST_F(Closing, AReversalRemovesExactlyItsRowsKeepsItsHistoryAndFreesItsFile) {
  statement("a,1.00,EUR\nb,2.00,EUR\n");
  statement("c,3.00,EUR\na,9.00,EUR\n");
  sign_off("1");
  EXPECT_THAT(approve_reversal("1"), IsRefused({"no reversal awaiting"}));
  cli({"reverse", "1", "--reason", "wrong month"});
  EXPECT_THAT(cli({"approve", "1", "--reversal", "--yes"}), IsRefused({"second person"}));
  as("approver", {"decline", "1", "--reversal", "--reason", "is it?"});
  EXPECT_THAT(cli({"reprocess", "1"}), IsRefused({"signed off"}));
  cli({"reverse", "1", "--reason", "it is"});
  EXPECT_EQ(approve_reversal("1").json()["outcome"].text, "REVERSED");
  EXPECT_THAT(table(), ElementsAre("c|3.00"));
  EXPECT_EQ(cli({"report", "1", "--signed-off"}).json()["outcome"].text, "FULLY_ACCEPTED");
  EXPECT_THAT(ids("1", "accepted"), ElementsAre("2 a 1.00", "3 b 2.00"));
  EXPECT_THAT(statement("a,1.00,EUR\nb,2.00,EUR\n"), Exits(0));
  EXPECT_THAT(cli({"report", "--from", "2001-01-01"}).json()["totals"].each("accepted"), ElementsAre("6.00"));
}

TEST_F(Closing, TheReportOfAReversedManifestClaimsNoRowsAndAsksForNoWork) {
  statement("a,1.00,EUR\nb,2.00\n");
  EXPECT_THAT(text_as("auditor", {"report", "1"}).out,
              AllOf(HasSubstr("= Accepted"), HasSubstr("MALFORMED_RECORD"), Not(HasSubstr("No currency"))));
  cli({"reverse", "1", "--reason", "wrong month"});
  EXPECT_THAT(approve_reversal("1").json()["causes"].items, IsEmpty());
  EXPECT_THAT(
      text_as("auditor", {"report", "1"}).out,
      AllOf(testing::ContainsRegex("= Loaded, then reversed +1 +1\\.00"), Not(HasSubstr("Accepted"))));
}

TEST_F(Closing, ATraceSaysWhenItLeavesRecordsOut) {
  std::string short_ones;
  std::string long_ones;
  for (int copy = 0; copy < 200; ++copy) {
    short_ones += "a,1.00,EUR\n";
    long_ones += "b," + std::string(30'000, 'x') + ",EUR\n";
  }
  statement(short_ones + long_ones);
  const Json whole = cli({"trace", "a"}).json();
  EXPECT_EQ(whole["sightings"].at(199)["record"]["line"].text, "201");
  EXPECT_EQ(whole["is_cut_short"].text, "false");
  statement("a,1.00,EUR\n");
  EXPECT_EQ(cli({"trace", "a"}).json()["is_cut_short"].text, "true");
  const Json heavy = cli({"trace", "b"}).json();
  EXPECT_EQ(heavy["sightings"].at(0)["record"]["line"].text, "202");
  EXPECT_EQ(heavy["is_cut_short"].text, "true");
}

TEST_F(Closing, AReversalIsRefusedIfARowHasChangedOrAnotherTableWouldChange) {
  statement("a,1.00,EUR\nb,2.00,EUR\n");
  cli({"reverse", "1", "--reason", "wrong month"});
  for (const auto& [change, undo] :
       std::map<std::string, std::string>{{"amount = 2.01", "amount = 2"},
                                          {"currency = 'USD'", "currency = 'EUR'"},
                                          {"id = 'z'", "id = 'b'"}}) {
    sql("update t set " + change + " where amount > 1");
    EXPECT_THAT(approve_reversal("1"), IsRefused({"line 3 (key b)"}));
    sql("update t set " + undo + " where amount > 1");
  }
  sql("create table matched (id text references t on delete cascade); insert into matched values ('a')");
  EXPECT_THAT(approve_reversal("1"), IsRefused({"another table"}));
  EXPECT_THAT(table(), ElementsAre("a|1.00", "b|2.00"));

  sql("create table bare (amount numeric(12,2))");
  EXPECT_THAT(cli({"define", file("name = 'bare'\ntable = 'bare'")}).err, HasSubstr("NOT_CHECKABLE"));
  cli({"import", file("amount\n1\n"), "--as", "bare"});
  EXPECT_EQ(cli({"report", "2", "--check-target"}).json()["target_check"]["result"].text, "NOT_CHECKABLE");
  EXPECT_THAT(cli({"reverse", "2", "--reason", "x"}), IsRefused({"lazaret_manifest"}));
}

TEST_F(Closing, ReportsAreExportedWithUsersTextAsText) {
  define();
  cli({"import", file("id,amount\na,1234.50\nb,<b>\n", "=<img src=x>.csv"), "--as", "t"});
  const auto save = [&](const std::string& name, const Strings& subject) {
    Strings command = {"report", "--out", folder() / name};
    command.insert(command.end(), subject.begin(), subject.end());
    EXPECT_THAT(cli(command), Exits(0));
    return file_content(folder() / name);
  };
  for (const Strings& subject : std::vector<Strings>{{"1"}, {"--from", "2001-01-01"}}) {
    EXPECT_THAT(save("r.html", subject), testing::AllOf(HasSubstr("=&lt;img src=x&gt;.csv"),
                                                        HasSubstr(">1,234.50<"), Not(HasSubstr("<b>"))));
    EXPECT_THAT(
        save("r.csv", subject),
        testing::AllOf(HasSubstr("'=<img"), HasSubstr(",1234.50,0.00,0.00,0.00,0.00,0.00,1234.50,1")));
  }
  save("r.xlsx", {"1"});
  sql("create table back (received numeric(12,2), lazaret_manifest bigint, lazaret_line bigint)");
  cli({"import", folder() / "r.xlsx", "--table", "back"});
  EXPECT_THAT(sql("select received from back"), ElementsAre("1234.50"));
}

TEST_F(Closing, ACorrectionThatRacesAnApprovalIsNeverApprovedUnseen) {
  for (int round = 0; round < 6; ++round) {
    const auto id = prepare(round);
    const auto shown = cli({"rejections", id}).json()["etag"].text;
    race("approver", {"approve", id, "--line", "3", "--etag", shown, "--yes"}, "reviewer",
         {"correct", id, "--line", "3", "--set", "amount=2000", "--reason", "x"});
    EXPECT_THAT(cli({"reprocess", id}), Exits(3));
    EXPECT_THAT(rejections(id), ElementsAre("3 PROPOSED INVALID_AMOUNT"));
  }
  EXPECT_EQ(value("select sum(amount) from t"), "6.00");
}

TEST_F(Closing, ASignOffThatRacesAReprocessCoversItOrIsRefused) {
  for (int round = 0; round < 6; ++round) {
    const auto id = prepare(round);
    approve(id);
    const auto [reprocessed, signed_off] = race("reviewer", {"reprocess", id}, "approver", {"sign-off", id});
    EXPECT_EQ(reprocessed, 0);
    if (signed_off != 0) {
      ASSERT_THAT(sign_off(id), Exits(0));
    }
    EXPECT_EQ(cli({"report", id, "--signed-off"}).json()["totals"].at(0)["accepted"].text, "3.00");
  }
}

TEST_F(Closing, AReversalThatRacesAReprocessLeavesNoRowBehind) {
  for (int round = 0; round < 6; ++round) {
    const auto id = prepare(round);
    approve(id);
    cli({"reverse", id, "--reason", "x"});
    // It is refused if the reprocess changed what its approver was shown.
    if (race("reviewer", {"reprocess", id}, "approver", {"approve", id, "--reversal", "--yes"}).second != 0) {
      ASSERT_THAT(approve_reversal(id), Exits(0));
    }
    EXPECT_THAT(table(), IsEmpty());
  }
}

TEST_F(Closing, ARandomWalkOverEveryActionKeepsConservationAndTheBridge) {
  std::mt19937 random(std::getenv("LAZARET_SEED") != nullptr ? std::stoi(std::getenv("LAZARET_SEED")) : 5);
  const auto pick = [&](const Strings& choices) { return choices[random() % choices.size()]; };
  const auto number = [&](unsigned from, unsigned to) {
    return std::to_string(from + random() % (to - from + 1));
  };
  unsigned manifests = 0;
  std::set<std::string> succeeded;
  for (int step = 0; step < 110; ++step) {
    if (manifests == 0 || random() % 12 == 0) {
      std::string records;
      for (int line = 0; line < 4; ++line) {
        records += fmt::format("k{},{},{}\n", number(1, 60), pick({"1.25", "-3", "10", "0.07", "x"}),
                               pick({"EUR", "USD"}));
      }
      manifests = std::stoul(statement(records).json()["manifest_id"].text);
    }
    const auto id = number(std::max(manifests, 2U) - 1, manifests);
    const std::vector<std::pair<std::string, Strings>> actions = {
        {"reviewer",
         {"correct", id, "--line", number(2, 5), "--set", "id=k" + number(1, 99), "amount=" + number(1, 9),
          "currency=" + pick({"EUR", "CHF"}), "--reason", "x"}},
        {"reviewer", {"correct", id, "--all", "--set", "amount=0.01", "--reason", "x"}},
        {"reviewer", {"write-off", id, "--line", number(2, 5), "--reason", "x"}},
        {"reviewer", {"write-off", id, "--all", "--reason", "x"}},
        {"reviewer", {"comment", id, "--all", "--text", "x"}},
        {"approver", {"approve", id, "--all", "--yes"}},
        {"approver", {"approve", id, "--all", "--yes"}},
        {"approver", {"decline", id, "--all", "--reason", "x"}},
        {"reviewer", {"reprocess", id}},
        {"approver", {"sign-off", number(1, manifests)}},
        {"approver", {"sign-off", id}},
        {"importer", {"reverse", id, "--reason", "x"}},
        {"approver", {pick({"approve", "decline"}), id, "--reversal", "--reason", "x"}}};
    auto [user, command] = actions[random() % actions.size()];
    if (command[0] == "approve") command.emplace_back("--yes");
    const Output output = as(user, command);
    ASSERT_THAT(output, testing::AnyOf(Exits(0), Exits(2), Exits(3))) << command[0];
    if (output.status == 2) continue;
    succeeded.insert(command[0]);
    expect_conserved(command[1]);
  }
  const Json period = cli({"report", "--from", "2001-01-01"}).json();
  EXPECT_EQ(period["counts"]["accepted"].text, value("select count(*) from t"));
  EXPECT_THAT(succeeded, testing::IsSupersetOf({"correct", "write-off", "approve", "decline", "reprocess",
                                                "sign-off", "reverse"}));
}

TEST_F(Closing, AFileCutOffInTheMiddleOfARecordCannotTie) {
  EXPECT_THAT(statement("a,1.00,EUR\nb", {"--expect-total", "5000"}), IsRefused({"Is the file whole"}));
  EXPECT_THAT(table(), IsEmpty());
}

TEST_F(Closing, ATotalsRowIsAControlThoughItHasNoSignMark) {
  define("[fields.amount]\nsign = { from = 'side', negative = ['CR'], positive = ['DR'] }");
  EXPECT_THAT(
      import("id,amount,side\na,100.00,DR\nb,30.00,CR\nTotal,99.00,\n").json()["controls"].each("difference"),
      ElementsAre("-29.00"));
}

TEST_F(Closing, AnImportCanBeReversedOnceAllOfItsRowsAreGoneButNotWhileSomeMayRemain) {
  statement("a,1.00,EUR\nb,2.00,EUR\n");
  sql("delete from t where id = 'a'");
  EXPECT_THAT(cli({"reverse", "1", "--reason", "x"}), IsRefused({"line 2 (key a)"}));
  sql("alter table t add lazaret_manifest bigint, add lazaret_line bigint");
  EXPECT_THAT(cli({"reverse", "1", "--reason", "x"}), IsRefused({"rows changed"}));

  sql("drop table t; create table t (ref text primary key, net numeric(12,2), lazaret_manifest int, "
      "lazaret_line int)");
  import("ref,net\nc,4.00\n");
  EXPECT_THAT(cli({"reverse", "1", "--reason", "made anew"}), Exits(0));
  EXPECT_EQ(approve_reversal("1").json()["outcome"].text, "REVERSED");
  EXPECT_THAT(sql("select ref, net from t"), ElementsAre("c|4.00"));
  EXPECT_THAT(cli({"report", "--from", "2001-01-01"}).json()["totals"].each("accepted"), ElementsAre("4.00"));
  expect_damage();  // the first table's columns are gone
}

TEST_F(Closing, ADeclaredCurrencyMatchesInAnyCase) {
  const Json report = statement("a,1.00,usd\nb,2.00,eur\n", {"--expect-total", "1:USD"}).json();
  EXPECT_EQ(report["controls"].at(0)["actual"].text, "1.00");
}

TEST_F(Closing, AReversalLeavesRowsThatALaterImportLoadedAgain) {
  statement("a,1.00,EUR\n");
  sql("truncate t");
  statement("a,1.00,EUR\n", {"--again", "--reason", "emptied"});
  EXPECT_THAT(cli({"reverse", "1", "--reason", "x"}), IsRefused({"key a", "manifest 2"}));
}

}  // namespace
}  // namespace lazaret::harness
