// Whatever is read as a moment exists, and survives being written and read again. An input with a line end
// is a date format and then a text.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

#include "batch/formats/date.h"
#include "batch/formats/format_error.h"
#include "batch/formats/text.h"
#include "batch/formats/zone.h"

namespace lazaret::formats {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

std::chrono::local_time<std::chrono::microseconds> instant(const Moment& moment) {
  return moment.date() + std::chrono::microseconds(moment.microseconds) -
         std::chrono::seconds(moment.offset_seconds.value_or(0));
}

void check_moment(std::optional<Moment> moment) {
  if (!moment) return;
  if (moment->offset_seconds) require(instant(to_utc(*moment)) == instant(*moment));
  moment->offset_seconds.reset();
  require(Moment::at(instant(*moment)) == moment);
  std::string written;
  moment->append_timestamp(written);
  require(read_moment(written, DateOrder::kNone) == moment);
}

void check_orders(std::string_view text) {
  const auto without_order = read_moment(text, DateOrder::kNone);
  for (const DateOrder order : {DateOrder::kDayFirst, DateOrder::kMonthFirst, DateOrder::kYearFirst}) {
    const auto moment = read_moment(text, order);
    require(!without_order || moment == without_order);
    check_moment(moment);
  }
}

void check_format(std::string_view pattern, std::string_view text) {
  try {
    check_moment(DateFormat(std::string(pattern)).read(text));
  } catch (const FormatError& error) {
    const std::string_view message = error.what();
    require(excerpt(message, message.size()) == message);
  }
}

}  // namespace
}  // namespace lazaret::formats

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lazaret::formats;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  if (const std::size_t end = input.find('\n'); end != std::string_view::npos) {
    check_format(input.substr(0, end), trim(input.substr(end + 1)));
  } else {
    check_orders(trim(input));
    check_format("excel", trim(input));
  }
  if (double days = 0; size == sizeof days) {
    std::memcpy(&days, data, sizeof days);
    check_moment(from_day_number(days, false));
    check_moment(from_day_number(days, true));
  }
  return 0;
}
