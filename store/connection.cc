#include "store/connection.h"

#include <pqxx/binarystring>
#include <pqxx/connection>
#include <pqxx/nontransaction>
#include <pqxx/result>
#include <pqxx/tablewriter>
#include <stdexcept>

#include "store/errors.h"

// In libpqxx 6.4, only deprecated calls take a list of parameters built at run time, or encoded COPY data.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace lazaret::store {
namespace {

// Small enough that the server starts on a chunk while the rest is still being sent.
constexpr std::size_t kCopyMessageBytes = 64 << 10;

pqxx::result execute(pqxx::nontransaction& session, const std::string& sql, std::span<const Param> params) {
  if (params.empty()) return session.exec(sql);
  auto statement = session.parameterized(sql);
  for (const Param& param : params) {
    if (!param.value) {
      statement();
    } else if (param.binary) {
      statement(pqxx::binarystring(*param.value));
    } else {
      statement(*param.value);
    }
  }
  return statement.exec();
}

[[noreturn]] void raise_lost(const std::string& message) {
  Diagnosis diagnosis = diagnose(message);
  diagnosis.sqlstate = "08006";
  raise(std::move(diagnosis));
}

}  // namespace

struct Connection::Link {
  explicit Link(const std::string& url) : connection(url) {}
  pqxx::connection connection;
};

struct Result::Rows {
  pqxx::result rows;

  pqxx::field at(std::size_t row, int column) const { return rows[row][column]; }
};

template <class Work>
auto Connection::translating_errors(Work work) {
  if (!is_open()) raise_lost("the connection to the database was lost");
  try {
    return work();
  } catch (const pqxx::failure& failure) {
    failed_ = true;
    // Several of libpqxx's types carry no SQLSTATE, but the verbose message always does.
    Diagnosis diagnosis = diagnose(failure.what());
    if (is_open() && !diagnosis.sqlstate.empty()) raise(std::move(diagnosis));
    close();
    raise_lost(failure.what());
  }
}

Connection::Connection(const std::string& url) {
  try {
    link_ = std::make_unique<Link>(url);
  } catch (const pqxx::failure& failure) {
    raise_lost(failure.what());
  }
  link_->connection.inhibit_reactivation(true);
  link_->connection.set_verbosity(pqxx::connection_base::verbose);
  run("set client_encoding = 'UTF8'");
}

Connection::~Connection() = default;

bool Connection::is_open() const { return link_ && link_->connection.is_open(); }

void Connection::close() { link_.reset(); }

Result Connection::run(const std::string& sql, std::span<const Param> params) {
  return translating_errors([&] {
    pqxx::nontransaction session(link_->connection);
    return Result(std::make_shared<Result::Rows>(Result::Rows{execute(session, sql, params)}));
  });
}

void Connection::copy(const std::string& table, const std::vector<std::string>& columns,
                      std::span<const std::string_view> pieces) {
  // The stream's destructor would complete a partial COPY, so any failure at all must fail the transaction.
  const bool had_failed = std::exchange(failed_, true);
  translating_errors([&] {
    pqxx::nontransaction session(link_->connection);
    pqxx::tablewriter stream(session, table, columns.begin(), columns.end());
    std::string message;
    for (const auto piece : pieces) {
      message += piece;
      if (message.size() < kCopyMessageBytes) continue;
      stream.write_raw_line(message);
      message.clear();
    }
    if (!message.empty()) stream.write_raw_line(message);
    stream.complete();
  });
  failed_ = had_failed;
}

std::size_t Result::size() const { return rows_->rows.size(); }

int Result::columns() const { return static_cast<int>(rows_->rows.columns()); }

std::size_t Result::affected() const { return rows_->rows.affected_rows(); }

Row Result::operator[](std::size_t index) const {
  if (index >= size()) throw std::logic_error("a query returned fewer rows than it must");
  return {*this, index};
}

bool Row::is_null(int column) const { return result_->rows_->at(index_, column).is_null(); }

std::string_view Row::text(int column) const {
  const auto field = result_->rows_->at(index_, column);
  return {field.c_str(), field.size()};
}

std::string Row::bytes(int column) const {
  return pqxx::binarystring(result_->rows_->at(index_, column)).str();
}

}  // namespace lazaret::store
