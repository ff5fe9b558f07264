// The README and the pages that walk a reader through something, followed to the letter.
#include <iterator>
#include <sstream>

#include "tests/harness/fixture.h"
#include "transcript.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;

const std::string kReadme = "README.md";
const std::string kTutorial = "docs/tutorial.md";

// A reader at the project's root, with no data folder yet.
class Walkthrough : public testing::Test {
 protected:
  Walkthrough() {
    fs::create_directory(root() / "build");
    fs::create_directory_symlink(program(""), root() / "build/bin");
    fs::create_directory_symlink(LAZARET_SOURCE "/examples", root() / "examples");
    write_file(root() / "may.csv", blocks_in(kTutorial, {"Your own file"}, "csv"));
  }

  // Only a lazaretd that is asked to stop takes its database down.
  void TearDown() override {
    if (server_) server_->stop();
  }

  // With the flags of `command`, on the default data folder, but on a free port.
  void start_server(const std::string& command) {
    std::istringstream words(command);
    std::string name;
    words >> name;
    EXPECT_EQ(name, "build/bin/lazaretd");
    server_.emplace(root() / "lazaret", Strings(std::istream_iterator<std::string>(words), {}));
  }

  void follow(const std::string& transcript) { expect_transcript(transcript, root(), environment()); }

  // For commands whose output the page does not show. It stops at the first that fails.
  Output run_script(const std::string& script) {
    return run({"bash", "-ec", "cd \"$0\"; PATH=$PWD/build/bin:$PATH\n" + script, root()}, environment());
  }

  std::string rows(const std::string& query) { return run_script("lazaretd sql -Atc \"" + query + '"').out; }

  const fs::path& root() const { return folder_.path(); }

 private:
  Environment environment() const { return {{"XDG_DATA_HOME", root()}, {"LAZARET_DATA", ""}}; }

  store::TemporaryFolder folder_;
  std::optional<Server> server_;
};

TEST_F(Walkthrough, TheReadmeTakesTheExampleToSignOffAndLoadsAFileOfOnesOwn) {
  const Strings example = {"A file, from import to sign-off"};
  start_server(blocks_in(kReadme, example, "sh"));
  follow(blocks_in(kReadme, example, "console"));
  EXPECT_EQ(
      rows("select payment_id, paid_on, amount from payments where lazaret_line in (8, 11, 13) order by 1"),
      "P-1005|2026-01-13|310.00\nP-1008|2026-01-19|4800.00\n");

  EXPECT_THAT(run_script(blocks_in(kReadme, {"Your own file"}, "sh")), Exits(0));
  EXPECT_EQ(rows("select amount from bank order by booking_date"), "-1450.00\n3200.50\n-86.40\n-12.00\n");
}

TEST_F(Walkthrough, TheTutorialPrintsWhatItShowsAndAnAuditorGoesOnFromIt) {
  start_server(blocks_in(kTutorial, {"Start the server"}, "sh"));
  follow(blocks_in(kTutorial,
                   {"Start the server", "Define and import", "Look at the quarantine",
                    "Correct, approve and reprocess", "Check and sign off"},
                   "console") +
         blocks_in("docs/auditors.md",
                   {"Keep the key and a checkpoint", "Verify the log", "The evidence pack"}, "console") +
         blocks_in(kTutorial, {"Your own file", "Mend a wrong definition"}, "console"));
  EXPECT_EQ(rows("select lazaret_manifest, count(*), sum(amount) from bank group by 1"), "3|4|1652.10\n");
}

TEST_F(Walkthrough, TheSpringBatchJobLoadsAsADefinition) {
  const std::string page = "docs/spring-batch.md";
  const Strings section = {"A job becomes a definition"};
  write_file(root() / "invoices.toml", blocks_in(page, section, "toml"));
  write_file(root() / "invoices.csv", blocks_in(page, section, "csv"));
  start_server("build/bin/lazaretd");
  follow(blocks_in(page, section, "console"));
  EXPECT_EQ(rows("select number, issued, amount from invoices"), "A-1|2026-01-30|120.00\n");
}

}  // namespace
}  // namespace lazaret::harness
