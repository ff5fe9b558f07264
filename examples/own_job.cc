// A job of one's own on the batch engine. It loads meter readings, one "METER VALUE" a line, and has its own
// SkipPolicy and ExceptionHandler. The engine supplies chunks, checkpoints, retries, leases and the audit
// log.
//
//   own_job DATABASE_URL FILE           loads FILE as a new job
//   own_job DATABASE_URL --restart JOB  goes on with a job that failed
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <semaphore>
#include <sstream>

#include "batch/engine/chunk_step.h"
#include "batch/engine/job_repository.h"
#include "batch/engine/workers.h"
#include "store/migrations.h"

namespace {

using namespace lazaret;

constexpr const char* kJobName = "meter_readings";

struct Reading {
  std::string line;
  std::string meter;
  std::int64_t value = 0;
};

// Its checkpoint is the offset of the next line.
class LineReader final : public batch::ItemReader<std::string> {
 public:
  explicit LineReader(std::string path) : path_(std::move(path)) {}

  void open(const std::string& checkpoint) override {
    offset_ = checkpoint.empty() ? 0 : std::stoll(checkpoint);
    file_ = std::ifstream(path_, std::ios::binary);
    if (!file_.seekg(offset_)) throw std::runtime_error("cannot read " + path_);
    file_.exceptions(std::ios::badbit);
  }

  bool read(std::string& line) override {
    if (!std::getline(file_, line)) return false;
    offset_ += std::ssize(line) + 1;
    return true;
  }

  std::string checkpoint() const override { return std::to_string(offset_); }

 private:
  const std::string path_;
  std::ifstream file_;
  std::int64_t offset_ = 0;
};

// Bad data is a verdict on its item, not an exception.
class Parser final : public batch::ItemProcessor<std::string, Reading> {
 public:
  void process(const std::string& line, batch::Item<Reading>& item) override {
    Reading& reading = item.value = {line};
    std::istringstream words(line);
    if (!(words >> reading.meter >> reading.value) || !words.eof())
      item.skip(fmt::format(R"("{}" is not a meter and a whole number)", line));
  }
};

class ReadingWriter final : public batch::ItemWriter<Reading> {
 public:
  void write(batch::Commit& commit, batch::Chunk<Reading> chunk) override {
    store::CopyData rows;
    for (const auto& item : chunk) {
      if (item.fate == batch::Fate::kWrite) rows.add_row({item.value.meter, item.value.value});
    }
    commit.transaction.copy("reading", {"meter", "value"}, rows);
  }
};

// It writes in the chunk's transaction, so each bad line is kept exactly once.
class UnreadableLines final : public batch::SkipListener<Reading> {
 public:
  void on_skip(batch::Commit& commit, std::span<const batch::Item<Reading>* const> skipped) override {
    for (const auto* item : skipped)
      commit.transaction.exec("insert into unreadable values ($1)", item->value.line);
  }
};

// The counts run on across retries and restarts, so a policy needs no state of its own.
class FewerThanHalf final : public batch::SkipPolicy {
 public:
  bool should_skip(const batch::Skip& skip) const override {
    return skip.skip_count == 1 || 2 * skip.skip_count < skip.read_count;
  }
  std::string limit() const override { return "a sound export would have"; }
};

// Tells of each failure, and puts one of them in plainer words. Returning does not swallow a failure.
class Announcer final : public batch::ExceptionHandler {
 public:
  void handle(const std::exception& failure) override {
    fmt::print(stderr, "A chunk was rolled back: {}\n", store::loggable(failure));
    const auto* refusal = dynamic_cast<const store::RowError*>(&failure);
    if (refusal != nullptr && refusal->diagnosis().constraint == "reading_pkey")
      throw std::runtime_error("a meter was read twice. " + refusal->diagnosis().detail);
  }
};

// Called for each execution. The job's parameters are the file's path.
batch::Job make_job(store::Sql& /*sql*/, const batch::Claim& claim) {
  using Step = batch::ChunkStep<std::string, Reading>;
  Step::Parts parts{std::make_unique<LineReader>(claim.parameters), std::make_unique<Parser>(),
                    std::make_unique<ReadingWriter>(), std::make_unique<UnreadableLines>()};
  batch::ChunkOptions options{.size = 3,  // small, so that a short file shows a restart
                              .skip_policy = std::make_unique<FewerThanHalf>(),
                              .exception_handler = std::make_unique<Announcer>()};
  batch::Job job;
  job.steps.push_back(std::make_unique<Step>("load", std::move(parts), std::move(options)));
  return job;
}

batch::JobId queue(store::Database& database, const std::vector<std::string>& arguments) {
  const audit::Actor actor{"own_job", ""};
  store::Transaction transaction = database.begin();
  batch::JobRepository jobs(transaction);
  batch::JobId job{};
  if (arguments[1] == "--restart") {
    job = batch::JobId{std::stoll(arguments[2])};
    jobs.restart(job, std::nullopt, actor);
  } else {
    job = jobs.launch(kJobName, std::filesystem::absolute(arguments[1]), actor);
  }
  transaction.commit();
  return job;
}

// Any process with workers for this kind of job may be the one to run it.
batch::JobExecution work_until_ended(store::Database& database, const std::string& url, batch::JobId job) {
  std::counting_semaphore<> ended(0);
  const batch::Workers workers(url, {{kJobName, make_job}}, {.count = 1, .on_end = [&] { ended.release(); }});
  for (;;) {
    std::ignore = ended.try_acquire_for(std::chrono::seconds(1));
    store::Transaction transaction = database.begin();
    auto latest = batch::JobRepository(transaction).executions(job).back();
    if (!is_running(latest.status)) return latest;
  }
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 2 || arguments.size() != (arguments[1] == "--restart" ? 3U : 2U))
    throw std::invalid_argument("give DATABASE_URL, and then FILE or --restart JOB");
  store::Database database(arguments[0], 1);
  store::migrate(database);
  database.exec(R"(
      set local client_min_messages = warning;
      create table if not exists reading (meter text primary key, value bigint not null);
      create table if not exists unreadable (line text not null))");

  const batch::JobId job = queue(database, arguments);
  const batch::JobExecution execution = work_until_ended(database, arguments[0], job);
  fmt::print("job {} is {}\n", batch::number_of(job), name_of(execution.status));
  if (!execution.failure.empty()) fmt::print("{}\n", execution.failure);
  return execution.status == batch::Status::kCompleted ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "own_job: %s\n", error.what());
    return 2;
  }
}
