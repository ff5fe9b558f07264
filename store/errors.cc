#include "store/errors.h"

#include <cxxabi.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <string_view>
#include <system_error>
#include <typeinfo>

#include "store/refusal.h"

namespace lazaret::store {
namespace {

constexpr auto kAbsent = std::string_view::npos;

// In the order in which libpq prints them.
constexpr std::array<std::string_view, 10> kLabels = {
    "\nDETAIL:  ",     "\nHINT:  ",        "\nQUERY:  ",         "\nCONTEXT:  ",         "\nSCHEMA NAME:  ",
    "\nTABLE NAME:  ", "\nCOLUMN NAME:  ", "\nDATATYPE NAME:  ", "\nCONSTRAINT NAME:  ", "\nLOCATION:  "};

std::string_view up_to_next_label(std::string_view text) {
  std::size_t end = text.find_last_not_of('\n') + 1;
  for (const auto label : kLabels) end = std::min(end, text.find(label));
  return text.substr(0, end);
}

std::string_view labelled(std::string_view text, std::string_view label) {
  const auto start = text.rfind(label);
  return start == kAbsent ? std::string_view() : up_to_next_label(text.substr(start + label.size()));
}

// A quoted value may itself look like "COPY t, line 3". Then there are two, and neither is believed.
std::optional<std::size_t> find_copy_line(std::string_view text) {
  constexpr std::string_view kLine = ", line ";
  std::optional<std::size_t> found;
  for (auto at = text.find("COPY "); at != kAbsent; at = text.find("COPY ", at + 1)) {
    const auto before = text.substr(0, at);
    if (!before.ends_with('\n') && !before.ends_with("\nCONTEXT:  ")) continue;
    const auto number = text.find(kLine, at);
    std::size_t line = 0;
    if (number != kAbsent) {
      std::from_chars(text.data() + number + kLine.size(), text.data() + text.size(), line);
    }
    if (found || line == 0) return std::nullopt;
    found = line;
  }
  return found;
}

bool is_sqlstate(std::string_view text) {
  return text.size() == 5 && text.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") == kAbsent;
}

}  // namespace

Diagnosis diagnose(const std::string& verbose_message) {
  std::string_view text = verbose_message;
  Diagnosis diagnosis;
  // It begins with "ERROR:  23505: ", where the first word is translated.
  if (const auto gap = text.find(":  ");
      gap != kAbsent && is_sqlstate(text.substr(gap + 3, 5)) && text.substr(gap + 8).starts_with(": ")) {
    diagnosis.sqlstate = text.substr(gap + 3, 5);
    text.remove_prefix(gap + 10);
  }
  // A syntax error or a refused statement goes on to quote the SQL, which is ours and not the user's.
  diagnosis.message = up_to_next_label(text.substr(0, text.find("\nLINE ")));
  diagnosis.detail = labelled(text, "\nDETAIL:  ");
  diagnosis.constraint = labelled(text, "\nCONSTRAINT NAME:  ");
  diagnosis.column = labelled(text, "\nCOLUMN NAME:  ");
  if (diagnosis.sqlstate != "23503") diagnosis.copy_line = find_copy_line(text);
  return diagnosis;
}

void raise(Diagnosis diagnosis) {
  const auto is_any = [&](std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](auto prefix) { return diagnosis.sqlstate.starts_with(prefix); });
  };
  if (is_any({"53100"})) throw DiskFull(std::move(diagnosis));
  if (is_any({"22", "23", "54", "P0001"})) throw RowError(std::move(diagnosis));
  if (is_any({"08", "40", "53300", "55P03", "57014", "57P0"})) throw TemporaryError(std::move(diagnosis));
  throw DatabaseError(std::move(diagnosis));
}

std::string loggable(const std::exception& failure) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&failure)) return refusal->reason_name();
  if (dynamic_cast<const DiskFull*>(&failure) != nullptr) {
    return "SQLSTATE 53100: the database's disk is full";
  }
  if (const auto* error = dynamic_cast<const std::system_error*>(&failure)) return error->code().message();
  if (const auto* error = dynamic_cast<const DatabaseError*>(&failure)) {
    return "SQLSTATE " + error->diagnosis().sqlstate;
  }
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(typeid(failure).name(), nullptr, nullptr, nullptr), &std::free);
  return name ? name.get() : "an exception";
}

}  // namespace lazaret::store
