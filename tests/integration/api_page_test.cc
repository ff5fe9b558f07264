// docs/api.md, followed to the letter.
#include "tests/harness/fixture.h"
#include "transcript.h"

namespace lazaret::harness {
namespace {

class ApiPage : public Lazaret {
 protected:
  // In a home whose default data folder is this test's server's.
  void follow(const Strings& headings) {
    const auto share = folder() / ".local/share";
    std::filesystem::create_directories(share);
    std::filesystem::create_directory_symlink(start_server({"--http", "127.0.0.1:0"}).data(),
                                              share / "lazaret");
    expect_transcript(blocks_in("docs/api.md", headings, "console"), LAZARET_SOURCE,
                      {{"HOME", folder()}, {"XDG_DATA_HOME", share}});
  }

  Strings load_corrections() {
    approve("1");
    cli({"reprocess", "1"});
    return sql(
        "select payment_id, paid_on, amount from payments where payment_id in ('P-1005', 'P-1008') order by "
        "1");
  }
};

TEST_F(ApiPage, CurlListsRejectionsAndSubmitsACorrection) {
  follow({"With curl"});
  EXPECT_THAT(load_corrections(), ElementsAre("P-1005|2026-01-13|310.00"));
}

TEST_F(ApiPage, GrpcurlListsRejectionsAndSubmitsACorrectionThroughReflection) {
  if (run({"bash", "-c", "command -v grpcurl"}).status != 0) GTEST_SKIP() << "grpcurl is not on the PATH";
  follow({"With curl", "With grpcurl"});
  EXPECT_THAT(load_corrections(), ElementsAre("P-1005|2026-01-13|310.00", "P-1008|2026-01-19|4800.00"));
}

}  // namespace
}  // namespace lazaret::harness
