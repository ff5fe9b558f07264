// The engine by itself, on a real database, with policies, listeners and handlers that misbehave. The job
// writes the numbers 1 to 10 in chunks of five, and finds 2 and 7 bad.
#include <fmt/format.h>

#include "batch/engine/chunk_step.h"
#include "batch/engine/job_repository.h"
#include "store/migrations.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

using namespace batch;
using testing::AllOf;
using testing::StartsWith;

// What a test changes about the job.
struct Hooks {
  std::function<bool(const Skip&)> should_skip = [](const Skip&) { return true; };
  std::function<void(int)> after_write = [](int) {};
  std::function<void(int)> after_skip = [](int) {};
  std::function<void(const std::exception&)> handle = [](const std::exception&) {};
};

class Numbers final : public ItemReader<int> {
  void open(const std::string& checkpoint) override {
    last_ = checkpoint.empty() ? 0 : std::stoi(checkpoint);
  }
  bool read(int& number) override {
    if (last_ == 10) return false;
    number = ++last_;
    return true;
  }
  std::string checkpoint() const override { return std::to_string(last_); }

  int last_ = 0;
};

class Judge final : public ItemProcessor<int, int> {
  void process(const int& number, Item<int>& item) override {
    item.value = number;
    if (number % 5 == 2) item.skip(fmt::format("{} is bad", number));
  }
};

class Hooked final : public ItemWriter<int>,
                     public SkipListener<int>,
                     public SkipPolicy,
                     public ExceptionHandler {
 public:
  explicit Hooked(const Hooks& hooks) : hooks_(hooks) {}

 private:
  void write(Commit& commit, Chunk<int> chunk) override {
    for (const auto& item : chunk) {
      if (item.fate != Fate::kWrite) continue;
      commit.transaction.exec("insert into written values ($1)", item.value);
      hooks_.after_write(item.value);
    }
  }
  void on_skip(Commit& commit, std::span<const Item<int>* const> skipped) override {
    for (const auto* item : skipped) {
      commit.transaction.exec("insert into skipped values ($1)", item->value);
      hooks_.after_skip(item->value);
    }
  }
  bool should_skip(const Skip& skip) const override { return hooks_.should_skip(skip); }
  void handle(const std::exception& failure) override { hooks_.handle(failure); }

  const Hooks& hooks_;
};

template <class Error>
std::function<void(int)> throws_at(int number, const Error& error) {
  return [=](int reached) {
    if (reached == number) throw Error(error);
  };
}

class Engine : public Lazaret {
 protected:
  void SetUp() override {
    store::migrate(database());
    sql("create table written (n int); create table skipped (n int)");
    store::Transaction transaction = database().begin();
    job_ = JobRepository(transaction).launch("numbers", "", actor_);
    transaction.commit();
  }

  // Runs the queued execution to its end. With no `policy`, the hook decides.
  JobExecution run_job(const Hooks& hooks, std::unique_ptr<SkipPolicy> policy = nullptr) {
    const auto make_job = [&](store::Sql&, const Claim&) {
      ChunkStep<int, int>::Parts parts{std::make_unique<Numbers>(), std::make_unique<Judge>(),
                                       std::make_unique<Hooked>(hooks), std::make_unique<Hooked>(hooks)};
      ChunkOptions options{.size = 5,
                           .skip_policy = policy ? std::move(policy) : std::make_unique<Hooked>(hooks),
                           .retry = {.limit = 2, .first_delay = std::chrono::milliseconds(1)},
                           .exception_handler = std::make_unique<Hooked>(hooks)};
      Job job;
      job.steps.push_back(
          std::make_unique<ChunkStep<int, int>>("copy", std::move(parts), std::move(options)));
      return job;
    };
    store::Transaction starting = database().begin();
    const Claim claim = JobRepository(starting).start(job_, "test");
    starting.commit();
    execute(database(), claim, make_job);
    store::Transaction reading = database().begin();
    return JobRepository(reading).executions(job_).back();
  }

  // The status, the numbers that were written, those that were skipped, and the last that was read.
  std::string state() {
    return value(R"(
        select status, array(select n from written order by n), array(select n from skipped order by n), checkpoint
        from lazaret.job_instance)");
  }

  void expect_a_restart_to_finish(std::unique_ptr<SkipPolicy> policy = nullptr) {
    store::Transaction transaction = database().begin();
    JobRepository(transaction).restart(job_, std::nullopt, actor_);
    transaction.commit();
    EXPECT_EQ(run_job({}, std::move(policy)).number, 2);
    EXPECT_EQ(state(), kCompleted);
  }

  static constexpr const char* kFailedInSecondChunk = "FAILED|{1,3,4,5}|{2}|5";
  static constexpr const char* kCompleted = "COMPLETED|{1,3,4,5,6,8,9,10}|{2,7}|";

 private:
  const audit::Actor actor_{"tester", ""};
  JobId job_{};
};

TEST_F(Engine, ThePolicyIsAskedOnceForEachBadItemInOrder) {
  Strings asked;
  run_job({.should_skip = [&](const Skip& skip) {
    asked.push_back(fmt::format("{}: {} of {}", skip.fault, skip.skip_count, skip.read_count));
    return true;
  }});
  EXPECT_THAT(asked, ElementsAre("2 is bad: 1 of 2", "7 is bad: 2 of 7"));
  EXPECT_EQ(state(), kCompleted);
}

TEST_F(Engine, NeverSkipFailsAtTheFirstBadItemAndAlwaysSkipAtNone) {
  EXPECT_THAT(run_job({}, std::make_unique<NeverSkipPolicy>()).failure,
              AllOf(StartsWith("SkipLimitExceeded"), HasSubstr("2 is bad")));
  EXPECT_EQ(state(), "FAILED|{}|{}|");
  expect_a_restart_to_finish(std::make_unique<AlwaysSkipPolicy>());
}

TEST_F(Engine, AShareIsOfTheItemsReadSoFar) {
  EXPECT_THAT(run_job({}, std::make_unique<LimitSkipPolicy>(1, 28)).failure, HasSubstr("2 of the first 7"));
  EXPECT_EQ(state(), kFailedInSecondChunk);
  expect_a_restart_to_finish(std::make_unique<LimitSkipPolicy>(1, 29));
}

TEST_F(Engine, APolicyThatThrowsFailsTheStepWithItsOwnErrorAndTheItems) {
  const JobExecution execution = run_job({.should_skip = [](const Skip& skip) {
    return skip.skip_count == 1 ? true : throw std::runtime_error("the rule book is missing");
  }});
  EXPECT_THAT(execution.failure, AllOf(StartsWith("SkipPolicyFailed"), HasSubstr("the rule book is missing"),
                                       HasSubstr("7 is bad")));
  EXPECT_EQ(state(), kFailedInSecondChunk);
  expect_a_restart_to_finish();
}

TEST_F(Engine, AListenerThatThrowsFailsTheChunkAndUndoesItsOwnWork) {
  EXPECT_EQ(run_job({.after_skip = throws_at(7, std::runtime_error("the quarantine is full"))}).failure,
            "StepFailed: the quarantine is full");
  EXPECT_EQ(state(), kFailedInSecondChunk);
  expect_a_restart_to_finish();
}

TEST_F(Engine, AHandlerSeesEveryFailureAndCannotSwallowOne) {
  Strings seen;
  const JobExecution execution =
      run_job({.after_write = throws_at(8, store::TemporaryError({.sqlstate = "40001", .message = "busy"})),
               .handle = [&](const std::exception& failure) { seen.emplace_back(failure.what()); }});
  EXPECT_THAT(seen, ElementsAre("busy", "busy", "busy"));
  EXPECT_THAT(execution.failure, StartsWith("RetryLimitExceeded"));
  EXPECT_EQ(execution.steps.at(0).rollbacks, 3);
  EXPECT_EQ(state(), kFailedInSecondChunk);
  expect_a_restart_to_finish();
}

TEST_F(Engine, AHandlerMayThrowAnotherFailureInPlaceOfATemporaryOne) {
  const JobExecution execution =
      run_job({.after_write = throws_at(8, store::TemporaryError({.sqlstate = "40001", .message = "busy"})),
               .handle = [](const std::exception&) { throw std::runtime_error("call the operator"); }});
  EXPECT_EQ(execution.failure, "StepFailed: call the operator");
  EXPECT_EQ(execution.steps.at(0).rollbacks, 1);
  EXPECT_EQ(state(), kFailedInSecondChunk);
}

TEST_F(Engine, AHandlerThatRethrowsChangesNothing) {
  const JobExecution execution =
      run_job({.should_skip = [](const Skip& skip) { return skip.skip_count == 1; },
               .handle = [](const std::exception&) { throw; }});
  EXPECT_THAT(execution.failure, AllOf(StartsWith("SkipLimitExceeded"), HasSubstr("7 is bad")));
  EXPECT_EQ(state(), kFailedInSecondChunk);
}

TEST_F(Engine, WhateverIsThrownFailsTheExecutionAndNotTheProcess) {
  struct NoException {};
  int failures_seen = 0;
  const JobExecution execution = run_job({.after_write = throws_at(8, NoException()),
                                          .handle = [&](const std::exception&) { ++failures_seen; }});
  EXPECT_THAT(execution.failure, StartsWith("StepFailed"));
  EXPECT_EQ(failures_seen, 1);
  EXPECT_EQ(state(), kFailedInSecondChunk);
}

TEST_F(Engine, AFailureThatIsNotUtf8IsStillRecorded) {
  EXPECT_EQ(run_job({.after_write = throws_at(8, std::runtime_error("caf\xe9 is shut"))}).failure,
            R"(StepFailed: caf\xe9 is shut)");
  EXPECT_EQ(state(), kFailedInSecondChunk);
}

using OwnJob = Lazaret;

TEST_F(OwnJob, TheExampleSkipsByItsOwnPolicyAndResumesAfterAFailure) {
  const auto path = file("A 1\nB 2\nC ?\nD 4\nE ?\nF ?\nG 7\n");
  const Output failed = run({program("own_job"), database_url(), path});
  EXPECT_THAT(failed, Exits(1));
  EXPECT_THAT(failed.err, HasSubstr("A chunk was rolled back"));
  EXPECT_THAT(failed.out,
              AllOf(HasSubstr("job 1 is FAILED"), HasSubstr("SkipLimitExceeded"), HasSubstr("F ?")));
  EXPECT_THAT(sql("select * from reading order by 1"), ElementsAre("A|1", "B|2"));
  EXPECT_THAT(sql("select * from unreadable"), ElementsAre("C ?"));

  file("A 1\nB 2\nC ?\nD 4\nE ?\nF 6\nG 7\n", "file1.csv");
  const Output restarted = run({program("own_job"), database_url(), "--restart", "1"});
  EXPECT_THAT(restarted, Exits(0));
  EXPECT_THAT(restarted.out, HasSubstr("job 1 is COMPLETED"));
  EXPECT_THAT(sql("select * from reading order by 1"), ElementsAre("A|1", "B|2", "D|4", "F|6", "G|7"));
  EXPECT_THAT(sql("select * from unreadable order by 1"), ElementsAre("C ?", "E ?"));
}

}  // namespace
}  // namespace lazaret::harness
