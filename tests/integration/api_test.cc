// What client tools rely on: page tokens, etags, request ids, stable reasons, and the same API over HTTP.
#include <fmt/format.h>

#include "rpc.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

using namespace std::string_literals;

class Api : public Lazaret {
 protected:
  void SetUp() override {
    start_server({"--http", "127.0.0.1:0"});
    sql("create table t (id int primary key, amount numeric(12,2))");
    import("id,amount\n1,x\n2,y\n3,z\n4,4.00\n");
  }

  Reply call(const std::string& user, const std::string& name, const std::string& request) {
    return rpc(environment_of(user), name, {request});
  }
  std::string etag(int line) {
    return call("admin", "GetRejection", fmt::format(R"({{"manifest_id": "1", "line": {}}})", line))
        .response()["etag"]
        .text;
  }

  static std::string setting(int line, const std::string& amount, const std::string& etag = "") {
    return fmt::format(
        R"({{"line": {}, "etag": "{}", "changes": [{{"kind": "SET", "field": "amount", "value": "{}"}}]}})",
        line, etag, amount);
  }
  Reply submit(const Strings& corrections, const std::string& request_id = "") {
    return call(
        "reviewer", "SubmitCorrections",
        fmt::format(R"({{"manifest_id": "1", "reason": "lookup", "request_id": "{}", "corrections": [{}]}})",
                    request_id, fmt::join(corrections, ",")));
  }

  // The response's headers, and then its body.
  std::string curl(const std::string& path, Strings arguments) {
    auto url = file_content(server().data() / "console");
    url.pop_back();
    arguments.insert(arguments.begin(), {"curl", "-si", "--noproxy", "*", url + path});
    return run(arguments).out;
  }
};

TEST_F(Api, HealthAndReflectionNeedNoToken) {
  EXPECT_EQ(raw_rpc(server().address(), "/grpc.health.v1.Health/Check", ""), "\x08\x01");
  const auto reflect = [&](const std::string& request) {
    return raw_rpc(server().address(), "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
                   request);
  };
  EXPECT_THAT(reflect("\x3a\x00"s), HasSubstr("lazaret.v1.Lazaret"));  // list_services
  EXPECT_THAT(reflect("\x22\x12lazaret.v1.Lazaret"),
              HasSubstr("SubmitCorrections"));  // file_containing_symbol
}

TEST_F(Api, PagesNeitherMissNorRepeatARejection) {
  Strings lines;
  std::string token;
  do {
    const Json page =
        call("auditor", "ListRejections", fmt::format(R"({{"page_size": 2, "page_token": "{}"}})", token))
            .response();
    std::ranges::copy(page["rejections"].each("line"), std::back_inserter(lines));
    token = page["next_page_token"].text;
  } while (!token.empty());
  EXPECT_THAT(lines, ElementsAre("2", "3", "4"));
  EXPECT_EQ(call("auditor", "ListRejections", R"({"page_token": "3"})").reason, "INVALID_REQUEST");
}

TEST_F(Api, PagesOfLongRecordsFitInAMessage) {
  std::string content = "id,amount\n";
  for (int id = 10; id < 22; ++id) content += fmt::format("{},{}\n", id, std::string(900'000, 'x'));
  import(content);
  EXPECT_EQ(call("admin", "ListRejections", R"({"manifest_id": "2", "with_fields": true})")
                .response()["rejections"]
                .each("line"),
            Strings{"2"});
  EXPECT_EQ(rejections("2").size(), 12);
}

TEST_F(Api, ManyCorrectionsInOneCallEachHaveTheirOwnResult) {
  const auto stale = etag(4);
  propose("correct", "1", {"--line", "4", "--set", "amount=30"});
  const Json results = submit({setting(4, "3", stale), setting(2, "1", etag(2)), setting(3, "two"),
                               setting(5, "4"), setting(2, "9")})
                           .response()["results"];
  EXPECT_THAT(results.each("error_reason"),
              ElementsAre("STALE_ETAG", "", "INVALID_CORRECTION", "NOT_FOUND", "INVALID_REQUEST"));
  EXPECT_EQ(results.at(1)["etag"].text, etag(2));
  approve("1");
  cli({"reprocess", "1"});
  EXPECT_THAT(sql("select * from t order by 1"), ElementsAre("1|1.00", "3|30.00", "4|4.00"));
}

TEST_F(Api, ARepeatedRequestGetsTheFirstAnswerAndOtherContentIsAnError) {
  const auto first = submit({setting(2, "1", etag(2))}, "r1");
  const auto sent = setting(3, "2", etag(3));
  const auto answer = submit({sent}, "r2").response()["results"].at(0);
  EXPECT_EQ(submit({sent}, "r2").response()["results"].at(0)["etag"].text, answer["etag"].text);
  EXPECT_EQ(submit({sent}, "r2").response()["results"].at(0)["proposed"].text, "true");
  EXPECT_EQ(submit({sent}, "r1").reason, "REQUEST_ID_REUSED");
  EXPECT_THAT(actions({"--action", "proposed"}), testing::SizeIs(2));
}

TEST_F(Api, ARepeatedImportGivesTheSameManifestAndARepeatedUserNoSecondToken) {
  const auto upload =
      rpc(environment_of("importer"), "Upload",
          {R"({"file_name": "a.csv"})", R"({"data": "aWQsYW1vdW50CjcsNwo="})", R"({"total_bytes": 14})"});
  const auto request = fmt::format(R"({{"request_id": "i", "definition": "t", "upload_id": "{}"}})",
                                   upload.response()["upload_id"].text);
  EXPECT_EQ(call("importer2", "Import", request).reason, "NOT_FOUND");  // it is not theirs
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(call("importer", "Import", request).response()["manifest_id"].text, "2");
  }
  EXPECT_EQ(call("importer", "WatchManifest", R"({"manifest_id": "2"})").responses.back()["status"].text,
            "COMPLETED");

  const auto add = [&] {
    return call("admin", "AddUser", R"({"request_id": "u", "name": "tool", "roles": ["auditor"]})")
        .response()["token"]
        .text;
  };
  EXPECT_THAT(add(), Not(IsEmpty()));
  EXPECT_THAT(add(), IsEmpty());
}

TEST_F(Api, AnApprovalBindsTheVersionsThatWereShown) {
  propose("correct", "1", {"--line", "2", "--set", "amount=1"});
  const auto decide = [&](const std::string& rest) {
    return call("approver", "Approve", R"({"manifest_id": "1", "selection": {"all": true})" + rest + "}");
  };
  EXPECT_EQ(decide("").reason, "INVALID_REQUEST");
  for (const char* line : {"2", "3"}) {  // one is changed, and then one is added
    const auto shown = decide(R"(, "validate_only": true)").response()["etag"].text;
    propose("correct", "1", {"--line", line, "--set", "amount=1000000"});
    const Reply refused = decide(fmt::format(R"(, "etag": "{}")", shown));
    EXPECT_EQ(std::pair(refused.code, refused.reason), std::pair(10, "STALE_ETAG"s));
  }
  EXPECT_THAT(rejections("1"),
              ElementsAre("2 PROPOSED INVALID_AMOUNT", "3 PROPOSED INVALID_AMOUNT", "4 OPEN INVALID_AMOUNT"));
}

TEST_F(Api, AnUploadThatIsCutShortLeavesNothing) {
  const Strings start = {R"({"file_name": "a.csv"})", R"({"data": "aWQsYW1vdW50CjcsNwo="})"};
  EXPECT_EQ(rpc(environment_of("importer"), "Upload", start).reason, "UPLOAD_INCOMPLETE");
  EXPECT_EQ(rpc(environment_of("importer"), "Upload", {start[0], start[1], R"({"total_bytes": 99})"}).reason,
            "UPLOAD_INCOMPLETE");
  curl("/upload?name=a.csv", {"-H", "Authorization: Bearer " + token_of("importer"), "-H",
                              "Content-Length: 99", "-d", "id,amount", "--max-time", "0.3"});
  wait_until("the partial upload is gone",
             [&] { return sql("select from lazaret.input where not kept").empty(); });
}

TEST_F(Api, CurlListsAndCorrectsUnderTheSameRules) {
  const auto post = [&](const std::string& user, const std::string& name, const std::string& body) {
    return curl("/lazaret.v1.Lazaret/" + name,
                {"-H", "Authorization: Bearer " + token_of(user), "--json", body});
  };
  EXPECT_THAT(post("auditor", "ListRejections", R"({"manifest_id": "1"})"),
              HasSubstr(R"("line":"3","key":"2")"));
  const auto correction =
      fmt::format(R"({{"manifest_id": "1", "reason": "lookup", "corrections": [{}]}})", setting(2, "1"));
  EXPECT_THAT(post("auditor", "SubmitCorrections", correction),
              testing::AllOf(HasSubstr("403"), HasSubstr("lazaret-reason: NOT_ALLOWED")));
  EXPECT_THAT(post("reviewer", "SubmitCorrections", correction), HasSubstr(R"("proposed":true)"));
  EXPECT_THAT(post("reviewer", "GetReport", "{"), HasSubstr("invalid_argument"));
  EXPECT_THAT(post("reviewer", "GetReport", "@" + file(std::string(5 << 20, ' '))), HasSubstr("4 MiB"));
}

TEST_F(Api, ACookieCountsOnlyFromTheConsolesOwnOriginAndEndsWithItsToken) {
  auto origin = file_content(server().data() / "console");
  origin.pop_back();
  const auto signed_in =
      curl("/session", {"-X", "POST", "-H", "Authorization: Bearer " + token_of("auditor")});
  EXPECT_THAT(signed_in, HasSubstr("HttpOnly; SameSite=Strict"));
  const auto start = signed_in.find("lazaret_session=");
  const auto cookie = signed_in.substr(start, signed_in.find(';', start) - start);
  const auto who = [&](const std::string& header) {
    return curl("/lazaret.v1.Lazaret/WhoAmI", {"--json", "{}", "-b", cookie, "-H", header});
  };
  EXPECT_THAT(who("Origin: " + origin), HasSubstr(R"("name":"auditor")"));
  EXPECT_THAT(who("Origin: http://elsewhere.example"), HasSubstr("403"));
  EXPECT_THAT(who("Host: elsewhere.example"), HasSubstr("403"));
  EXPECT_THAT(who("X-No-Origin: 1"), HasSubstr("401"));
  cli({"user", "rotate", "auditor"});
  EXPECT_THAT(who("Origin: " + origin), HasSubstr("401"));
}

}  // namespace
}  // namespace lazaret::harness
