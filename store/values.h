// Values on their way into a statement and out of its result. Users' text travels only as a parameter or as
// COPY data, and their names only through quote_name().
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace lazaret::store {

// Marks a parameter or a column as bytea.
struct Bytes {
  std::string value;
};

// A one-dimensional array parameter, built an element at a time.
class Array {
 public:
  void add(std::string_view element);
  void add(std::int64_t element);
  void add_null();

  std::string literal() const { return '{' + elements_ + '}'; }

 private:
  void separate();

  std::string elements_;
};

struct Param {
  // NOLINTBEGIN(google-explicit-constructor): arguments convert by themselves
  Param(std::nullopt_t) {}
  Param(std::string_view text);  // refuses a NUL, which would cut it short
  Param(const std::string& text) : Param(std::string_view(text)) {}
  Param(const char* text) : Param(std::string_view(text)) {}
  Param(Bytes bytes) : value(std::move(bytes.value)), binary(true) {}
  Param(const Array& array) : Param(array.literal()) {}
  Param(std::integral auto number)
      : value(std::to_string(+number)) {}  // PostgreSQL reads 0 and 1 as booleans too
  template <class T>
    requires std::is_enum_v<T>
  Param(T id) : Param(static_cast<std::int64_t>(id)) {}
  template <class T>
  Param(const std::optional<T>& maybe) : Param(maybe ? Param(*maybe) : Param(std::nullopt)) {}
  template <std::ranges::range T>
    requires(!std::convertible_to<T, std::string_view>)
  Param(const T& elements) {
    Array array;
    for (const auto& element : elements) array.add(element);
    *this = Param(array);
  }
  // NOLINTEND(google-explicit-constructor)

  std::optional<std::string> value;
  bool binary = false;
};

// NULL for empty text.
inline std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::string quote_name(std::string_view name);

// Appends one value to a line of COPY's text format.
void append_copy_text(std::string& line, std::string_view text);
constexpr std::string_view kCopyNull = "\\N";

// The value that append_copy_text() wrote.
std::string read_copy_text(std::string_view escaped);

// Rows in COPY's text format, built a row at a time.
class CopyData {
 public:
  void add_row(std::initializer_list<Param> values);
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

class Result;

// Valid as long as its result.
class Row {
 public:
  Row(const Result& result, std::size_t index) : result_(&result), index_(index) {}

  // T is an integer, an id, bool, std::string, std::string_view, Bytes, std::vector<std::string>, or an
  // optional of one of them. NULL is otherwise empty or zero.
  template <class T>
  T get(int column) const {
    if constexpr (requires { T().has_value(); }) {
      return is_null(column) ? T() : T(get<typename T::value_type>(column));
    } else if constexpr (std::same_as<T, bool>) {
      return text(column) == "t";
    } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
      return static_cast<T>(number(column));
    } else if constexpr (std::same_as<T, Bytes>) {
      return {bytes(column)};
    } else if constexpr (std::same_as<T, std::vector<std::string>>) {
      return elements(column);
    } else {
      return T(text(column));
    }
  }

  // The first columns, for a structured binding.
  template <class... T>
  std::tuple<T...> as() const {
    return [&]<int... kColumn>(std::integer_sequence<int, kColumn...>) {
      return std::tuple<T...>{get<T>(kColumn)...};
    }(std::make_integer_sequence<int, sizeof...(T)>());
  }

  bool is_null(int column) const;
  std::string_view text(int column) const;
  std::string bytes(int column) const;

 private:
  std::int64_t number(int column) const;
  std::vector<std::string> elements(int column) const;

  const Result* result_;
  std::size_t index_;
};

class Result {
 public:
  struct Rows;  // libpqxx's result

  struct Iterator {
    const Result* result;
    std::size_t index;

    Row operator*() const { return {*result, index}; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  explicit Result(std::shared_ptr<const Rows> rows) : rows_(std::move(rows)) {}

  std::size_t size() const;
  bool empty() const { return size() == 0; }
  int columns() const;
  std::size_t affected() const;  // by an INSERT, UPDATE or DELETE

  Row operator[](std::size_t index) const;  // throws if there is no such row
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

  // The first column of the first row.
  template <class T>
  T value() const {
    return (*this)[0].get<T>(0);
  }

 private:
  friend class Row;
  std::shared_ptr<const Rows> rows_;
};

}  // namespace lazaret::store
