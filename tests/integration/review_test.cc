// Triage, bulk corrections, four eyes, journals and the spreadsheet round trip.
#include <fmt/format.h>

#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

class Review : public Lazaret {
 protected:
  void SetUp() override {
    sql("create table t (id text primary key, day date not null, note text, amount numeric(12,2) not null)");
  }

  Output statement(const std::string& records, const Strings& more = {}) {
    return import("id,day,note,amount\n" + records, more);
  }
  Strings lines(Strings filters) {
    filters.insert(filters.begin(), "rejections");
    return Json{.items = cli(filters).json_lines()}.each("line");
  }
  Strings load() {
    approve("1");
    cli({"reprocess", "1"});
    return sql("select * from t order by id");
  }

  // Opens a file in LibreOffice and saves it in another format, with a profile of the test's own.
  std::string convert(const std::string& path, const std::string& extension, const std::string& filter = "",
                      const Environment& locale = {}) {
    const auto into = folder() / fmt::format("saved{}", ++conversions_);
    EXPECT_THAT(run({"soffice", "-env:UserInstallation=file://" + (into / "profile").string(), "--headless",
                     "--convert-to", extension + filter, "--outdir", into, path},
                    locale),
                Exits(0));
    return into / std::filesystem::path(path).filename().replace_extension(extension);
  }

  int conversions_ = 0;
};

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST_F(Review, RejectionsAreGroupedByCauseWithAFixOnlyWhereOneIsEvident) {
  statement(
      "a,31/01/2026,,1.50\nb,46053,,2.00\nc,46054,,3.00\nd,31/01/2026,,\"4,5\"\ne,31/01/2026,,10.00\nf,01//"
      "02/2026,,6.00\n");
  const Json causes{.items = cli({"causes", "1"}).json_lines()};
  ASSERT_THAT(causes.each("id"),
              ElementsAre("INVALID_DATE:day:9", "INVALID_AMOUNT:amount:9,9", "INVALID_DATE:day:9//9/9"));
  EXPECT_EQ(causes.at(0)["amounts"].at(0)["amount"].text, "5.00");
  EXPECT_THAT(causes.each("suggestion_mends"), ElementsAre("2", "1", "0"));
  EXPECT_EQ(causes.at(1)["suggestion"]["value"].text, ",");
  EXPECT_THAT(lines({"1", "--state", "open"}), ElementsAre("3", "4", "5", "7"));

  propose("correct", "1", {"--all", "--cause", "INVALID_DATE:day:9", "--format", "day=excel"});
  propose("correct", "1", {"--all", "--field", "amount", "--format", "amount=,"});
  EXPECT_THAT(load(), ElementsAre("a|2026-01-31||1.50", "b|2026-01-31||2.00", "c|2026-02-01||3.00",
                                  "d|2026-01-31||4.50", "e|2026-01-31||10.00"));
}

TEST_F(Review, AnAmountThatWouldBeRoundedIsNeverOfferedAsThousands) {
  statement("a,2026-01-31,,1.50\nb,2026-01-31,,10.005\n");
  EXPECT_FALSE(cli({"causes", "1"}).json().has("suggestion"));
}

TEST_F(Review, FiltersWorkAcrossManifestsAndCommentsAndAssigneesAreKept) {
  statement("a,x,rent,1\nb,x,gas,y\n");
  statement("c,2026-01-31,rent,z\n");
  as("reviewer", {"assign", "1", "--line", "3", "--to", "reviewer"});
  as("approver", {"comment", "1", "--line", "3", "--text", "asked the bank"});
  EXPECT_THAT(lines({"--code", "INVALID_AMOUNT"}), ElementsAre("3", "2"));
  EXPECT_THAT(lines({"--where", "Note=rent"}), ElementsAre("2", "2"));
  EXPECT_THAT(lines({"--key", "b"}), ElementsAre("3"));
  EXPECT_THAT(lines({"--assignee", "reviewer"}), ElementsAre("3"));
  EXPECT_THAT(lines({"--older-than", "1"}), IsEmpty());
  EXPECT_THAT(cli({"show", "1", "--line", "3"}).json()["history"].each("note"),
              ElementsAre("", "asked the bank"));
  EXPECT_THAT(cli({"assign", "1", "--all", "--to", "nobody"}), IsRefused({"no user"}));

  sql("alter table lazaret.manifest disable trigger append_only; alter table lazaret.rejection disable "
      "trigger append_only;"
      "update lazaret.manifest set submitted_at = submitted_at - interval '40 days' where id = 1;"
      "update lazaret.rejection set created_at = created_at - interval '40 days' where manifest_id = 1");
  EXPECT_THAT(lines({"--older-than", "39"}), ElementsAre("2", "3"));
  EXPECT_THAT(cli({"ageing"}).json()["bands"].each("records"), ElementsAre("1", "0", "2", "0", "0"));
  expect_damage();
}

TEST_F(Review, ABulkWriteOffTakesADifferentDuplicateOnlyByName) {
  statement("a,2026-01-31,,1.00\na,31 Jan 2026,,1\na,2026-01-31,,99.00\n");
  const Json different = cli({"rejections", "1", "--line", "4"}).json();
  EXPECT_THAT(different["problems"].at(0)["collides_with"].each("value"),
              ElementsAre("a", "2026-01-31", "", "1.00"));
  EXPECT_EQ(cli({"write-off", "1", "--all", "--code", "DUPLICATE_KEY", "--reason", "sent twice"})
                .json()["left_out"]
                .text,
            "1");
  EXPECT_THAT(rejections("1"), ElementsAre("3 PROPOSED DUPLICATE_KEY", "4 OPEN DUPLICATE_KEY"));
  EXPECT_THAT(cli({"write-off", "1", "--all", "--reason", "sent twice"}), IsRefused({"--cause"}));
  propose("write-off", "1", {"--all", "--cause", different["cause"].text});
  EXPECT_THAT(lines({"1", "--state", "PROPOSED"}), ElementsAre("3", "4"));
}

TEST_F(Review, ABulkCorrectionIsAtomicAndAPreviewChangesNothing) {
  define("[[filters]]\nfield = 'note'\nequals = 'void'");
  statement("a,x,,1.00\nb,x,,y\n");
  const Json preview = cli({"correct", "1", "--all", "--where", "id=a", "--set", "day=2026-01-31", "--set",
                            "amount=1.25", "--preview"})
                           .json();
  EXPECT_EQ(preview["change"].at(0)["amount"].text, "0.25");
  EXPECT_THAT(cli({"correct", "1", "--all", "--set", "day=2026-01-31", "--reason", "x"}),
              IsRefused({"line 3, amount"}));
  EXPECT_THAT(
      cli({"correct", "1", "--line", "2", "--set", "day=2026-01-31", "--set", "note=void", "--reason", "x"}),
      IsRefused({"filters"}));
  EXPECT_THAT(lines({"1", "--state", "OPEN"}), ElementsAre("2", "3"));
}

TEST_F(Review, EveryoneWhoseChangeSurvivesIsAProposer) {
  statement("a,x,,1.00\n");
  const auto correct = [&](const char* user, const char* change) {
    ASSERT_THAT(as(user, {"correct", "1", "--line", "2", "--set", change, "--reason", "x"}), Exits(0));
  };
  const auto try_approving = [&](const char* user) {
    return as(user, {"approve", "1", "--all", "--preview"}).status;
  };
  correct("admin2", "day=2026-01-31");
  correct("admin3", "note=n");
  EXPECT_EQ(std::tuple(try_approving("admin"), try_approving("admin2"), try_approving("admin3")),
            std::tuple(0, 2, 2));
  correct("admin3", "day=2026-01-31");
  EXPECT_EQ(try_approving("admin2"), 2);
  correct("admin3", "day=2026-01-30");
  EXPECT_EQ(try_approving("admin2"), 0);
}

TEST_F(Review, ASingleOperatorApprovesTheirOwnWorkAndTheLogAndTheReportSaySo) {
  start_server({"--single-operator"});
  statement("a,x,,1.00\n");
  cli({"correct", "1", "--all", "--set", "day=2026-01-31", "--reason", "x"});
  EXPECT_EQ(report("1")["self_approved"].text, "false");
  ASSERT_THAT(cli({"approve", "1", "--all", "--yes"}), Exits(0));
  EXPECT_EQ(cli({"audit", "list", "--action", "approved"}).json()["detail"]["self_approved"].text, "true");
  EXPECT_THAT(text_as("admin", {"reprocess", "1"}).out, HasSubstr("self-approved"));
  EXPECT_EQ(cli({"sign-off", "1"}).json()["sign_off"]["self_approved"].text, "true");
}

TEST_F(Review, AJournalStandsOrFallsTogetherAtAnyChunkSize) {
  const std::string records =
      "a,2026-01-31,J1,5\nb,2026-01-31,J1,-5\n"                     // lines 2 and 3 are good
      "c,2026-01-31,J2,7\n\na,2026-01-31,J2,-7\n"                   // the database refuses line 6
      "c,2026-01-31,J3,1\nd,2026-01-31,,-1\n"                       // its key is free, as line 4 did not land
      "e,2026-01-31,J4,2\nf,2026,01,31,J4,0\ng,2026-01-31,J4,-2\n"  // line 10 is damaged
      "h,2026-01-31,J5,3\ni,2026-01-31,J5,-2\n";                    // does not balance
  for (const char* size : {"1", "2", "3", "100"}) {
    const auto table = std::string("t") + size;
    sql(fmt::format("create table {} (like t including all)", table));
    const Output imported =
        cli({"import", file("id,day,note,amount\n" + records), "--table", table, "--set", "group_by=note",
             "--set", "balanced=true", "--set", std::string("chunk_size=") + size});
    EXPECT_THAT(rejections(imported.json()["manifest_id"].text),
                ElementsAre("4 OPEN GROUP_HELD", "6 OPEN DUPLICATE_KEY", "9 OPEN GROUP_HELD",
                            "10 OPEN MALFORMED_RECORD", "11 OPEN GROUP_HELD", "12 OPEN GROUP_HELD",
                            "13 OPEN GROUP_HELD"))
        << size;
    EXPECT_THAT(sql(fmt::format("select id, amount from {} order by 1", table)),
                ElementsAre("a|5.00", "b|-5.00", "c|1.00", "d|-1.00"));
  }
}

TEST_F(Review, AJournalIsReprocessedWholeOrNotAtAll) {
  define("group_by = 'note'\nbalanced = true");
  statement("a,x,J,5\nb,2026-01-31,J,y\nc,2026-01-31,J,-8\n");
  propose("correct", "1", {"--line", "2", "--set", "day=2026-01-31"});
  EXPECT_THAT(load(), IsEmpty());
  EXPECT_THAT(rejections("1"),
              ElementsAre("2 APPROVED INVALID_DATE", "3 OPEN INVALID_AMOUNT", "4 OPEN GROUP_HELD"));
  propose("correct", "1", {"--line", "3", "--set", "amount=4"});
  EXPECT_THAT(load(), IsEmpty());
  EXPECT_THAT(cli({"causes", "1"}).json()["examples"].at(0).text, HasSubstr("nets to 1.00"));
  propose("correct", "1", {"--line", "3", "--set", "amount=3"});
  EXPECT_THAT(load(), ElementsAre("a|2026-01-31|J|5.00", "b|2026-01-31|J|3.00", "c|2026-01-31|J|-8.00"));
}

TEST_F(Review, WritingOffOneRecordDoesNotLetTheRestOfItsJournalLoadUnseen) {
  define("group_by = 'note'");
  statement("a,2026-01-31,J,5\nb,2026-01-31,J,y\n");
  propose("write-off", "1", {"--line", "3"});
  EXPECT_THAT(load(), IsEmpty());
  propose("correct", "1", {"--line", "2"});
  EXPECT_THAT(load(), ElementsAre("a|2026-01-31|J|5.00"));
}

constexpr const char* kForSpreadsheets =
    "0139,bad1,=1+1,1234.50\n0140,2026-03-04,_x0041_ "
    "@x,bad2\n0141,2026-03-04,\"two\nlines\",bad3\n0142,2026-03-04,Sep-20,bad4\nok,2026-03-04,,0.50\n";

TEST_F(Review, AWorkbookEditedAndSavedByLibreOfficeComesBackWithExactlyItsEdits) {
  statement(kForSpreadsheets);
  const std::string exported = folder() / "out.xlsx";
  ASSERT_THAT(as("reviewer", {"export", "1", "--out", exported}), Exits(0));
  // In LibreOffice's flat format, cells can be edited as text.
  std::string sheet = file_content(convert(exported, "fods"));
  EXPECT_THAT(sheet, Not(HasSubstr("table:formula")));
  sheet =
      replaced(replaced(sheet, "<text:p>bad1<", "<text:p>31.01.2026<"), "<text:p>bad2<", "<text:p>1.200,5<");
  const Json results =
      as("reviewer",
         {"submit", "1", convert(file(sheet, "edited.fods"), "xlsx", "", {{"LC_ALL", "de_DE.UTF-8"}}),
          "--reason", "x"})
          .json()["results"];
  EXPECT_THAT(results.each("line"), ElementsAre("2", "3"));
  for (const auto& one : cli({"rejections", "1", "--state", "PROPOSED"}).json_lines()) {
    EXPECT_THAT(one["latest"]["changes"].items, testing::SizeIs(1));
  }
  EXPECT_THAT(load(), ElementsAre("0139|2026-01-31|=1+1|1234.50", "0140|2026-03-04|_x0041_ @x|1200.50",
                                  "ok|2026-03-04||0.50"));
}

TEST_F(Review, ACsvSurvivesSortingDeletingAndAnotherLocaleAndReportsWhatChangedMeanwhile) {
  statement(kForSpreadsheets);
  const std::string exported = folder() / "out.csv";
  as("reviewer", {"export", "1", "--out", exported});
  EXPECT_THAT(file_content(exported), HasSubstr("2,'0139,bad1,'=1+1,1234.50,"));
  std::map<std::string, std::string> checks;
  for (const auto& one : cli({"rejections", "1"}).json_lines()) {
    checks[one["line"].text] = fmt::format("m1-l{}-{}", one["line"].text, one["etag"].text);
  }
  propose("write-off", "1", {"--line", "6"});

  const auto saved = fmt::format(
      "lazaret_check;lazaret_line;id;day;note;amount\r\n{};6;'0142;04.03.2026;'Sep-20;4\r\n"
      "{};4;'0141;04.03.26;\"two\r\nlines\";1.000\r\n{};2;'0139;31.01.2026;'=1+1;1234,5\r\n",
      checks["6"], checks["4"], checks["2"]);
  const Output submitted = as("reviewer", {"submit", "1", file(saved), "--reason", "x"});
  EXPECT_THAT(submitted.json()["results"].each("error_reason"),
              ElementsAre("", "INVALID_CORRECTION", "STALE_ETAG"));
  EXPECT_THAT(submitted.err, HasSubstr("could be 1 or 1000"));
  EXPECT_THAT(cli({"rejections", "1", "--line", "2"}).json()["latest"]["changes"].each("field"),
              ElementsAre("day"));
  EXPECT_THAT(as("reviewer", {"submit", "1", file(replaced(saved, ";4;'0141", ";3;'0141")), "--reason", "x"}),
              IsRefused({"Row 3"}));
}

TEST_F(Review, CorrectingAJournalsIdMovesTheRecordToTheJournalBesideIt) {
  define("group_by = 'note'\nbalanced = true");
  statement(
      "a,2026-01-31,K1,10\nb,2026-01-31,KI,-4\nc,2026-01-31,K1,-6\nd,2026-01-31,J1,1\ne,2026-01-31,J1,-1\nf,"
      "2026-01-31,,2\ng,2026-01-31,J2,-2\n");
  EXPECT_THAT(sql("table t"), IsEmpty());
  propose("correct", "1", {"--line", "3", "--set", "note=K1"});
  propose("correct", "1", {"--line", "7", "--set", "note=J2"});
  load();
  EXPECT_EQ(value("select string_agg(id || note, ' ' order by id) from t"), "aK1 bK1 cK1 dJ1 eJ1 fJ2 gJ2");
}

TEST_F(Review, ABadRecordThatNamesNoJournalHoldsBothThatItCouldBeIn) {
  define("group_by = 'note'\nchunk_size = 1\n[fields.note]\nrequired = true");
  statement("a,2026-01-31,J1,1\nb,2026-01-31,,2\nc,2026-01-31,J2,-2\nd,2026-01-31,J3,3\n");
  EXPECT_THAT(rejections("1"), ElementsAre("2 OPEN GROUP_HELD", "3 OPEN REQUIRED", "4 OPEN GROUP_HELD"));
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(3));
  propose("correct", "1", {"--line", "3", "--set", "note=J2"});
  EXPECT_THAT(load(), testing::SizeIs(4));
}

}  // namespace
}  // namespace lazaret::harness
