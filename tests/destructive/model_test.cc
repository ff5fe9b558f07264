// Random tables, files, chunk sizes and failures. An import must end as the model does, which inserts each
// record or journal alone, in order, into a twin of the table.
//
// LAZARET_MODEL_SEEDS is how many seeds to try, and LAZARET_MODEL_FIRST_SEED is where they begin.
#include <fmt/format.h>

#include <random>

#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

constexpr int kParts = 3;
constexpr int kMaxChunks = 25;
constexpr int kMaxFailures = 3;

// stumble() fails on the calls that `failure` lists. It is called for each chunk's event, and from a check on
// some targets, where the model's twin has none.
constexpr const char* kSchema = R"(
    create extension citext;
    create table account (id int primary key);
    insert into account select generate_series(1, 50);
    create function refuse() returns trigger language plpgsql as $$ begin raise exception 'refused'; end $$;
    create function drop_row() returns trigger language plpgsql as $$ begin return null; end $$;
    create function mend() returns trigger language plpgsql as $$ begin new.account = 1; return new; end $$;

    create sequence calls;
    create table failure (call bigint, kind text);
    create function stumble() returns boolean language plpgsql as $$
    declare
      this_call bigint = nextval('calls');
      kind text = (select min(f.kind) from failure f where call = this_call);
    begin
      if kind = 'disconnect' then perform pg_terminate_backend(pg_backend_pid()); end if;
      if kind is not null then raise exception 'stumbled' using errcode = kind; end if;
      return true;
    end $$;
    alter table lazaret.audit_event add check (case action when 'chunk_committed' then stumble() else true end);

    create table source (line int, id text, journal text, account text, ref text, batch text, amount text);
    create procedure model(twin regclass, by_journal boolean, balanced boolean) language plpgsql as $$
    declare
      lines int[];
      one int;
      inserted int;
    begin
      for lines in select array_agg(line order by line) from source
                   group by case when by_journal then journal else line::text end order by min(line) loop
        begin
          foreach one in array lines loop
            execute format('insert into %s (lazaret_line, id, journal, account, ref, batch, amount)
                            select line, id::int, journal, account::int, ref, batch::int, amount::numeric
                            from source where line = $1', twin) using one;
            get diagnostics inserted = row_count;
            if inserted = 0 then raise exception 'dropped'; end if;
          end loop;
          if balanced and (select sum(amount::numeric) from source where line = any (lines)) <> 0 then
            raise exception 'unbalanced';
          end if;
        exception when data_exception or integrity_constraint_violation or raise_exception then null;
        end;
      end loop;
    end $$)";

// In each, {0} is the table.
const Strings kIndexes = {
    "alter table {0} add unique (ref)",
    "alter table {0} add unique (ref) deferrable initially deferred",
    "alter table {0} add unique (account, batch)",
    "alter table {0} add unique nulls not distinct (batch, ref)",
    "alter table {0} add exclude (batch with =)",
    "create unique index on {0} (batch) where amount > 0",
    "create unique index on {0} (lower(ref))",
};
const Strings kRules = {
    "alter table {0} add foreign key (account) references account",
    "alter table {0} add foreign key (account) references account deferrable initially deferred",
    "alter table {0} add check (batch % 19 <> 3)",
    "alter table {0} add check (100 / (account - 7) <> 1000)",
    "alter table {0} add check (account <> 9 or amount > 0)",
    "alter table {0} alter ref set not null",
};
const Strings kTriggers = {
    "create trigger a before insert on {0} for each row when (new.id % 23 = 5) execute function refuse()",
    "create trigger b before insert on {0} for each row when (new.id % 29 = 7) execute function drop_row()",
    "create trigger c before insert on {0} for each row when (new.account > 50) execute function mend()",
    "create trigger d after insert on {0} for each row when (new.batch % 17 = 2) execute function refuse()",
    R"(create constraint trigger e after insert on {0} initially deferred
       for each row when (new.account = 11) execute function refuse())",
};

// Not the standard distributions, which differ from library to library.
class Dice {
 public:
  explicit Dice(int seed) : engine_(seed) {}

  int below(int limit) { return static_cast<int>(engine_() % limit); }
  bool chance(int percent) { return below(100) < percent; }
  int pick(std::initializer_list<int> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }

 private:
  std::mt19937 engine_;
};

// The statements that make a table, with some rows in it already.
std::string random_table(Dice& dice) {
  const bool is_partitioned = dice.chance(10);
  Strings statements = {
      fmt::format("create table {{0}} (id int not null, journal text, account int, ref {}, batch int, amount "
                  "numeric(12,2) not null,"
                  " lazaret_manifest bigint, lazaret_line bigint) {}",
                  dice.chance(25) ? "citext" : "text", is_partitioned ? "partition by range (id)" : "")};
  if (is_partitioned) {
    statements.emplace_back("create table {0}_low partition of {0} for values from (0) to (20)");
    statements.emplace_back("create table {0}_high partition of {0} for values from (22) to (maxvalue)");
  }
  statements.emplace_back(
      "insert into {0} (id, account, ref, batch, amount) values (4, 4, 'r5', 6, 1), (30, 1, 'R2', 1, -1)");
  if (dice.chance(80)) statements.emplace_back("alter table {0} add primary key (id)");
  if (dice.chance(10)) statements.emplace_back("alter table {0} add arrival serial");
  const auto add_some = [&](const Strings& choices, int percent) {
    for (const auto& choice : choices) {
      if (dice.chance(percent)) statements.push_back(choice);
    }
  };
  // The first three are such as leave all lanes writing.
  add_some(dice.chance(50) ? kIndexes : Strings(kIndexes.begin(), kIndexes.begin() + 3),
           is_partitioned ? 0 : 30);
  add_some(kRules, 30);
  add_some(kTriggers, dice.pick({0, 0, 0, 30, 60}));
  return fmt::to_string(fmt::join(statements, ";\n"));
}

// Each record as its fields: id, journal, account, ref, batch and amount.
std::vector<Strings> random_records(Dice& dice) {
  const int count = 1 + dice.below(dice.pick({10, 100, 300, 700}));
  const int trouble = dice.pick({1, 5, 10, 25});
  // Mostly of a value close by, which is in the same chunk or the one before.
  const auto perhaps_repeated = [&](int fresh) {
    return dice.chance(trouble) ? fresh - dice.below(std::min(fresh, dice.pick({5, 5, 20, 700}))) : fresh;
  };
  const auto perhaps_spoiled = [&](const std::string& text) -> std::string {
    if (!dice.chance(trouble) || dice.chance(60)) return text;
    return dice.chance(50) ? "" : "abc";
  };
  std::vector<Strings> records;
  for (int number = 1, journal = 1, net = 0; number <= count; ++number) {
    const bool ends_journal = dice.chance(40);
    const int cents = ends_journal && !dice.chance(trouble) ? -net : dice.below(20'000) - 10'000;
    const char letter = dice.chance(50) ? 'r' : 'R';
    records.push_back({perhaps_spoiled(std::to_string(perhaps_repeated(number))), fmt::format("j{}", journal),
                       perhaps_spoiled(std::to_string(1 + dice.below(dice.chance(trouble) ? 100 : 50))),
                       perhaps_spoiled(letter + std::to_string(perhaps_repeated(number))),
                       perhaps_spoiled(std::to_string(perhaps_repeated(number))),
                       perhaps_spoiled(fmt::format("{}{}.{:02}", cents < 0 ? "-" : "", std::abs(cents) / 100,
                                                   std::abs(cents) % 100))});
    net = ends_journal ? 0 : net + cents;
    journal += ends_journal;
  }
  return records;
}

int setting(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : otherwise;
}

class Model : public Lazaret, public testing::WithParamInterface<int> {
 protected:
  void try_seed(int seed) {
    Dice dice(seed);
    const auto target = fmt::format("target_{}", seed);
    const auto twin = fmt::format("twin_{}", seed);
    const auto table = random_table(dice);
    const auto records = random_records(dice);
    const int count = static_cast<int>(records.size());
    const int chunk_size = std::max(dice.pick({1, 2, 3, 7, 50, 300, 10'000}), count / kMaxChunks);
    const bool by_journal = dice.chance(50);
    const bool balanced = by_journal && dice.chance(50);
    const auto content = store_source(records);
    Strings command = {"import", file(content), "--table", target};
    for (const auto& one : {fmt::format("chunk_size={}", chunk_size), fmt::format("balanced={}", balanced),
                            std::string("skip_limit=none"), std::string("amount=amount")}) {
      command.insert(command.end(), {"--set", one});
    }
    if (by_journal) command.insert(command.end(), {"--set", "group_by=journal"});
    SCOPED_TRACE(fmt::format("seed {}: {}\n{}", seed, fmt::join(command, " "), table));

    for (const auto& name : {target, twin}) sql(fmt::format(fmt::runtime(table), name));
    database().exec("call model($1, $2, $3)", twin, by_journal, balanced);
    plan_failures(dice, target, count, chunk_size);
    const auto manifest = import_to_the_end(command);

    EXPECT_EQ(rows_in(target), rows_in(twin));
    EXPECT_EQ(ids(manifest, "accepted", "line"),
              sql(fmt::format("select lazaret_line from {} where lazaret_line > 0 order by 1", twin)));
    EXPECT_EQ(
        ids(manifest, "rejected", "line"),
        sql(fmt::format("select line from source except select lazaret_line from {} order by 1", twin)));
  }

 private:
  // Gives the records to the model, and returns them as a file.
  std::string store_source(const std::vector<Strings>& records) {
    std::string content = "id,journal,account,ref,batch,amount\n";
    store::CopyData rows;
    int line = 1;
    for (const Strings& fields : records) {
      content += fmt::format("{}\n", fmt::join(fields, ","));
      const auto field = [&](int index) { return store::unless_empty(fields[index]); };
      rows.add_row({++line, field(0), field(1), field(2), field(3), field(4), field(5)});
    }
    store::Transaction transaction = database().begin();
    transaction.exec("truncate source");
    transaction.copy("source", {"line", "id", "journal", "account", "ref", "batch", "amount"}, rows);
    transaction.commit();
    return content;
  }

  void plan_failures(Dice& dice, const std::string& target, int records, int chunk_size) {
    static const Strings kKinds = {"40001", "40P01", "XX000", "disconnect"};
    sql("truncate failure");
    const bool strikes_in_copy = dice.chance(50);
    if (strikes_in_copy) sql(fmt::format("alter table {} add check (stumble() or id is null)", target));
    sql("alter sequence calls restart");
    for (int left = dice.below(kMaxFailures + 1); left > 0; --left) {
      const int call = 1 + dice.below(1 + (strikes_in_copy ? 2 * records : records / chunk_size));
      database().exec("insert into failure values ($1, $2)", call, kKinds[dice.below(4)]);
    }
  }

  // Restarts it after each failure that was planned. Returns its manifest.
  std::string import_to_the_end(const Strings& command) {
    Output output = cli(command);
    if (output.out.empty()) throw std::runtime_error("the import was refused: " + output.err);
    auto manifest = output.json()["manifest_id"].text;
    for (int restarts = 0; output.status == 1 && restarts < kMaxFailures; ++restarts) {
      EXPECT_THAT(output.json()["failure"].text, HasSubstr("stumbled"));
      output = cli({"restart", manifest});
    }
    EXPECT_EQ(output.json()["status"].text, "COMPLETED") << output;
    return manifest;
  }

  Strings rows_in(const std::string& table) {
    return sql("select lazaret_line, id, journal, account, ref, batch, amount from " + table +
               " order by 1, 2");
  }
};

TEST_P(Model, AnImportEndsAsIfEachRecordOrJournalWereInsertedAloneInOrder) {
  server();
  sql(kSchema);
  const int first = setting("LAZARET_MODEL_FIRST_SEED", 1);
  const int end = first + setting("LAZARET_MODEL_SEEDS", 30);
  for (int seed = first + GetParam(); seed < end && !HasFailure(); seed += kParts) try_seed(seed);
}

// In parts, which can run side by side.
INSTANTIATE_TEST_SUITE_P(Seeds, Model, testing::Range(0, kParts));

}  // namespace
}  // namespace lazaret::harness
