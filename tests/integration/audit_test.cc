// The audit log against someone who owns the database.
#include <fmt/format.h>
#include <google/protobuf/io/zero_copy_stream.h>

#include "quarantine/evidence/pack.h"
#include "quarantine/evidence/zip_archive.h"
#include "tests/harness/fixture.h"
#include "tests/harness/workbook_fixture.h"

namespace lazaret::harness {
namespace {

class Audit : public Lazaret {
 protected:
  // A manifest with every kind of evidence, and then another.
  void SetUp() override {
    sql("create table t (id text primary key, amount numeric(12,2))");
    as("importer", {"whoami"});
    define("chunk_size = 2");
    as("importer", {"import", file("Title\nid,amount\na,1.00\nb,x\nc,y\nd,4.00\nTotal,7.00\n"), "--as", "t"});
    propose("correct", "1", {"--line", "4", "--set", "amount=2.00", "--reread"});
    propose("write-off", "1", {"--line", "5"});
    approve("1");
    cli({"reprocess", "1"});
    ASSERT_THAT(as("approver", {"sign-off", "1"}), Exits(0));
    import("id,amount\nunrelated,9.99\nq,z\n");
    checkpoint_ = file(text_as("auditor", {"audit", "checkpoint"}).out);
  }

  // As a superuser, with the triggers off.
  void tamper(const std::string& statement) {
    std::string script;
    for (const auto& table : sql("select tgrelid::regclass from pg_trigger where tgname = 'append_only'")) {
      script += fmt::format("alter table {} disable trigger append_only;", table);
    }
    store::Database(database_url("postgres"), 1)
        .exec(script + "set local session_replication_role = replica;" + statement);
  }

  // Copies the tables aside, and returns the SQL that puts them back.
  std::string back_up() {
    std::string restore;
    sql("create schema backup");
    for (const auto& table :
         sql("select relname from pg_class where relnamespace = 'lazaret'::regnamespace and relkind = 'r'")) {
      const auto columns =
          value(fmt::format("select string_agg(quote_ident(attname), ', ') from pg_attribute"
                            " where attrelid = 'lazaret.{}'::regclass and attnum > 0 and attgenerated = ''",
                            table));
      sql(fmt::format("create table backup.{0} as select {1} from lazaret.{0}", table, columns));
      restore += fmt::format(
          "delete from lazaret.{0}; insert into lazaret.{0} ({1}) overriding system value table backup.{0};",
          table, columns);
    }
    return restore;
  }

  Output verify() { return as("auditor", {"audit", "verify", "--checkpoint", checkpoint_}); }

  std::string checkpoint_;
};

std::string swap_bytes(const char* column, const char* from, const char* to) {
  return fmt::format(
      "{0} = decode(replace(encode({0}, 'hex'), encode('{1}', 'hex'), encode('{2}', 'hex')), 'hex')", column,
      from, to);
}

TEST_F(Audit, TheDatabaseRefusesToChangeHistory) {
  store::Database as_superuser(database_url("postgres"), 1);
  for (const char* statement :
       {"update lazaret.audit_event set actor = 'x'", "delete from lazaret.audit_event",
        "truncate lazaret.audit_event",
        "set local session_replication_role = replica; delete from lazaret.audit_leaf",
        "update lazaret.rejection set raw = ''", "delete from lazaret.rejection",
        "update lazaret.revision set body = ''", "delete from lazaret.receipt",
        "delete from lazaret.decision"}) {
    EXPECT_THAT([&] { as_superuser.exec(statement); },
                testing::ThrowsMessage<store::DatabaseError>(HasSubstr("append-only")))
        << statement;
  }
}

TEST_F(Audit, EveryKindOfTamperingIsCaughtAndNamed) {
  const auto restore = back_up();
  const std::vector<std::pair<std::string, std::string>> attempts = {
      {"update lazaret.audit_event set actor = 'admin' where action = 'approved'",
       "is not the event that was sealed"},
      {"update lazaret.audit_event set time = time + interval '1 microsecond' where id = 1", "Event 1 "},
      {"delete from lazaret.audit_event where action = 'signed_off'", "was deleted"},
      {"delete from lazaret.audit_leaf where leaf = 3", "Leaf 3 "},
      {"insert into lazaret.audit_event (actor, token_issuer, action, detail) values ('admin', '', "
       "'approved', '{}')",
       "slipped in"},
      {"update lazaret.audit_leaf set leaf = leaf + 1000 where leaf in (4, 5); update lazaret.audit_leaf set "
       "leaf = 1009 - leaf where leaf > 1000",
       "leaf 4"},
      {"delete from lazaret.audit_checkpoint; delete from lazaret.audit_event where id > 20; delete from "
       "lazaret.audit_leaf where event_id > 20",
       "a checkpoint covers"},
      {"delete from lazaret.audit_checkpoint; delete from lazaret.audit_leaf; update lazaret.audit_event set "
       "actor = 'x' where id = 2;"
       "insert into lazaret.audit_pending select id from lazaret.audit_event",
       "not those that a checkpoint covers"},
      {"update lazaret.input_block set data = (select data from lazaret.input_block order by input_id desc "
       "limit 1)",
       "Block 0"},
      {"update lazaret.receipt set data = (select data from lazaret.receipt where manifest_id = 2) where "
       "manifest_id = 1 and number = 2",
       "Receipt 2"},
      {"delete from lazaret.receipt where manifest_id = 2", "Receipt 1 is missing"},
      {"update lazaret.rejection set raw = 'b,2' where line = 4", "lines 4 to 4"},
      {"update lazaret.rejection set " + swap_bytes("problems", "not an", "now an"), "was changed"},
      {"update lazaret.revision set " + swap_bytes("body", "2.00", "9.00"), "What reviewer proposed"},
      {"update lazaret.revision set " + swap_bytes("body", "invoice", "manager"), "What reviewer proposed"},
      {"update lazaret.revision set " + swap_bytes("body", "approver", "reviewer"), "What approver approved"},
      {"delete from lazaret.rejection where manifest_id = 2", "Manifest 2: A rejection on lines 3 to 3"},
      {"update lazaret.rejection set state = 'APPROVED', version = 1 where manifest_id = 2",
       "Line 3 is marked APPROVED"},
      {"update lazaret.tally set positive = positive + 0.01 where bucket = 'accepted'", "counts or totals"},
      {"update lazaret.stated_total set amount = 8", "totals rows"},
      {"update lazaret.job_instance set status = 'FAILED' where id = 2", "marked FAILED"},
      {"update lazaret.manifest set standing = 'open'", "signed off"},
      {"update lazaret.manifest set " + swap_bytes("submission", "importer", "approver"),
       "not those that were admitted"},
      {"update lazaret.decision set " + swap_bytes("report", "7.00", "8.00"), "`signed_off`"},
      {"delete from lazaret.rereading", "`signed_off`"},
      {"update lazaret.definition set toml = toml || ' '", "definition t"},
      {"delete from lazaret.manifest where id = 2", "Manifest 2"}};
  for (const auto& [statement, naming] : attempts) {
    tamper(statement);
    const Output verified = verify();
    EXPECT_THAT(verified, Exits(1)) << statement;
    EXPECT_THAT(verified.json()["difference"].text, HasSubstr(naming)) << statement;
    tamper(restore);
  }
  EXPECT_THAT(verify(), Exits(0));
}

TEST_F(Audit, AfterAnOlderBackupIsRestoredNothingIsSignedAndTheServerSaysSo) {
  const auto restore = back_up();
  propose("write-off", "2", {"--all"});
  checkpoint_ = file(text_as("auditor", {"audit", "checkpoint"}).out);
  tamper(restore);
  EXPECT_THAT(verify(), Exits(1));
  propose("correct", "2", {"--all", "--set", "amount=1"});  // the tree is as large again, but not the same
  EXPECT_THAT(cli({"audit", "checkpoint"}), IsRefused({"older backup"}));
  EXPECT_THAT(server().process().err(), HasSubstr("THE AUDIT LOG IS NOT BEING SIGNED"));
  EXPECT_EQ(actions().back(), "proposed");

  // A replica that never saw the lost events signs, and only the checkpoint that was kept outside gives it
  // away.
  use(start_server());
  EXPECT_THAT(cli({"audit", "verify"}), Exits(0));
  EXPECT_THAT(verify(), Exits(1));
  expect_damage();
}

TEST_F(Audit, AReplicaWithTheWrongKeySignsNothing) {
  server().stop();
  const auto signed_before = sql("select * from lazaret.audit_checkpoint");
  const auto other_database = Cluster::shared().url(Cluster::shared().create_database());
  const std::string wrong_key = folder() / "other.key";
  start_server({"--signing-key", wrong_key}, other_database).stop();
  for (const std::string& key : {wrong_key, std::string(folder() / "absent.key")}) {
    use(start_server({"--signing-key", key}));
    propose("write-off", "2", {"--line", "3"});
    EXPECT_THAT(cli({"audit", "checkpoint"}), IsRefused({"--signing-key"}));
  }
  EXPECT_EQ(sql("select * from lazaret.audit_checkpoint"), signed_before);
  EXPECT_THAT(cli({"audit", "verify"}), IsRefused({"never signed"}));
  EXPECT_THAT(verify(), Exits(0));
  expect_damage();  // the fixture's own check gives no checkpoint
}

TEST_F(Audit, APackVerifiesWithNoServerAndFailsIfAnyByteChanges) {
  const std::string pack = folder() / "pack.zip";
  ASSERT_THAT(as("auditor", {"audit", "pack", "1", "--out", pack}), Exits(0));
  const auto key = cli({"audit", "key"}).json()["key"].text;
  server().stop();
  const auto check = [&](const std::string& path) {
    return run({program("lazaret"), "--json", "audit", "verify-pack", path, "--key", key});
  };
  const Output verified = check(pack);
  ASSERT_THAT(verified, Exits(0));
  EXPECT_EQ(verified.json()["totals"].at(0)["accepted"].text, "7.00");
  EXPECT_THAT(run({"python3", LAZARET_SOURCE "/examples/check_proof.py", pack, key}).out,
              HasSubstr("events are in the signed log"));

  ZipParts parts;
  const quarantine::ZipReader zip(pack);
  for (const auto& name : zip.names()) {
    const auto member = zip.open(name);
    const void* data = nullptr;
    for (int size = 0; member->Next(&data, &size);) parts[name].append(static_cast<const char*>(data), size);
    EXPECT_THAT(parts[name], Not(HasSubstr("unrelated"))) << name;
  }
  const auto verifier = proof::VerifierKey::parse(key).value();
  const auto expect_failure = [&](const ZipParts& changed, const std::string& what) {
    write_file(pack, make_zip(changed, Packing::kStored));
    EXPECT_THROW(quarantine::verify_pack(pack, verifier), proof::Discrepancy) << what;
  };
  for (auto& [name, content] : parts) {
    // What no digest covers is tried at every byte.
    const std::size_t step = name == "export" || name == "checkpoint" ? 1 : 1 + content.size() / 150;
    for (std::size_t at = 0; at < content.size(); at += step) {
      content[at] ^= 1;
      expect_failure(parts, fmt::format("{} at {}", name, at));
      content[at] ^= 1;
    }
    content += '\n';
    expect_failure(parts, name + " with a line end more");
    content.pop_back();
  }
  parts["extra"] = "";
  expect_failure(parts, "an extra file");
  parts.erase("extra");
  parts["events"].replace(parts["events"].find("approver"), 8, "reviewer");
  EXPECT_THAT(check(file(make_zip(parts), "forged.zip")), Exits(1));
  EXPECT_THAT(run({"python3", LAZARET_SOURCE "/examples/check_proof.py", folder() / "forged.zip", key}).err,
              HasSubstr("is not in the signed log"));
}

TEST_F(Audit, TheLogIsFilteredFollowedAndExported) {
  EXPECT_THAT(actions({"--manifest", "1", "--line", "5"}),
              ElementsAre("chunk_committed", "proposed", "approved"));
  EXPECT_THAT(actions({"--actor", "approver"}), ElementsAre("approved", "signed_off"));
  EXPECT_THAT(actions({"--to", "2001-01-01"}), IsEmpty());
  EXPECT_EQ(actions({"--from", "2001-01-01"}), actions());

  const auto follower = start_as("auditor", {"audit", "list", "--manifest", "2", "--follow"});
  wait_until("the past is printed",
             [&] { return follower->out().find("job_completed") != std::string::npos; });
  EXPECT_THAT(as("auditor", {"reprocess", "2"}), Exits(2));
  as("auditor", {"export", "2", "--out", folder() / "out.csv"});
  wait_until("the export is printed",
             [&] { return follower->out().find("rejections_exported") != std::string::npos; });
  EXPECT_EQ(follower->out(), cli({"audit", "list", "--manifest", "2"}).out);

  as("auditor", {"audit", "list", "--actor", "auditor", "--out", folder() / "log.jsonl"});
  EXPECT_THAT(Json{.items = Output{.out = file_content(folder() / "log.jsonl")}.json_lines()}.each("action"),
              ElementsAre("refused", "rejections_exported", "log_exported"));
}

}  // namespace
}  // namespace lazaret::harness
