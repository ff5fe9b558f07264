#include "store/connection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pqxx/binarystring>
#include <pqxx/connection>
#include <pqxx/nontransaction>
#include <pqxx/result>
#include <pqxx/version>
#include <stdexcept>
#include <utility>

#if PQXX_VERSION_MAJOR >= 7
#include <libpq-fe.h>
#else
#include <pqxx/errorhandler>
#include <pqxx/tablewriter>
#endif

#include "store/errors.h"

// In libpqxx 6.4, only deprecated calls take a list of parameters built at run time, or encoded COPY data.
// Later versions deprecate calls that their predecessors have no other way to make.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace lazaret::store {
namespace {

// Small enough that the server starts on a chunk while the rest is still being sent.
constexpr std::size_t kCopyMessageBytes = 64 << 10;

void in_messages(std::span<const std::string_view> pieces, const auto& send) {
  std::string message;
  for (const auto piece : pieces) {
    message += piece;
    if (message.size() < kCopyMessageBytes) continue;
    send(message);
    message.clear();
  }
  if (!message.empty()) send(message);
}

[[noreturn]] void raise_lost(const std::string& message) {
  Diagnosis diagnosis = diagnose(message);
  diagnosis.sqlstate = "08006";
  raise(std::move(diagnosis));
}

}  // namespace

// All that differs between versions of libpqxx. Each Link has verbose errors and drops the server's notices,
// which may quote rows. It fails with a pqxx::failure.
#if PQXX_VERSION_MAJOR >= 7

// libpqxx 7 encodes COPY data itself, a row at a time. So ours goes through the libpq handle that it wraps.
struct Connection::Link {
  explicit Link(const std::string& url)
      : handle(pqxx::connection(url).release_raw_connection()),
        connection(pqxx::connection::seize_raw_connection(handle)) {
    connection.set_verbosity(pqxx::error_verbosity::verbose);
    PQsetNoticeProcessor(handle, [](void* /*context*/, const char* /*notice*/) {}, nullptr);
  }

  pqxx::result execute(const std::string& sql, std::span<const Param> params) {
    pqxx::params values;
    for (const Param& param : params) {
      if (!param.value) {
        values.append();
      } else if (param.binary) {
        values.append(pqxx::binary_cast(*param.value));
      } else {
        values.append(pqxx::zview(*param.value));
      }
    }
    return pqxx::nontransaction(connection).exec_params(sql, values);
  }

  void copy(const std::string& table, const std::vector<std::string>& columns,
            std::span<const std::string_view> pieces) {
    const auto names = columns.empty() ? "" : fmt::format("({})", fmt::join(columns, ","));
    pqxx::nontransaction(connection).exec(fmt::format("COPY {}{} FROM STDIN", table, names));
    in_messages(pieces, [&](const std::string& message) {
      check(PQputCopyData(handle, message.data(), static_cast<int>(message.size())));
    });
    check(PQputCopyEnd(handle, nullptr));
    using Outcome = std::unique_ptr<PGresult, decltype(&PQclear)>;
    const Outcome outcome(PQgetResult(handle), &PQclear);
    if (PQresultStatus(outcome.get()) != PGRES_COMMAND_OK) throw pqxx::failure(PQerrorMessage(handle));
  }

  void check(int status) const {
    if (status != 1) throw pqxx::failure(PQerrorMessage(handle));
  }

  PGconn* handle;
  pqxx::connection connection;  // owns the handle
};

#else

struct Connection::Link {
  explicit Link(const std::string& url) : connection(url), no_notices(connection) {
    connection.inhibit_reactivation(true);
    connection.set_verbosity(pqxx::connection_base::verbose);
  }

  pqxx::result execute(const std::string& sql, std::span<const Param> params) {
    pqxx::nontransaction session(connection);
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

  void copy(const std::string& table, const std::vector<std::string>& columns,
            std::span<const std::string_view> pieces) {
    pqxx::nontransaction session(connection);
    pqxx::tablewriter stream(session, table, columns.begin(), columns.end());
    in_messages(pieces, [&](const std::string& message) { stream.write_raw_line(message); });
    stream.complete();
  }

  pqxx::connection connection;
  pqxx::quiet_errorhandler no_notices;
};

#endif

struct Result::Rows {
  pqxx::result rows;

  pqxx::field at(std::size_t row, int column) const { return rows[static_cast<int>(row)][column]; }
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
  run("set client_encoding = 'UTF8'");
}

Connection::~Connection() = default;

bool Connection::is_open() const { return link_ && link_->connection.is_open(); }

void Connection::close() { link_.reset(); }

Result Connection::run(const std::string& sql, std::span<const Param> params) {
  return translating_errors([&] {
    const auto rows =
        params.empty() ? pqxx::nontransaction(link_->connection).exec(sql) : link_->execute(sql, params);
    return Result(std::make_shared<Result::Rows>(Result::Rows{rows}));
  });
}

void Connection::copy(const std::string& table, const std::vector<std::string>& columns,
                      std::span<const std::string_view> pieces) {
  // The stream's destructor would complete a partial COPY, so any failure at all must fail the transaction.
  const bool had_failed = std::exchange(failed_, true);
  translating_errors([&] { link_->copy(table, columns, pieces); });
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
