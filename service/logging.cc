#include "service/logging.h"

#include <google/protobuf/stubs/logging.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "batch/formats/text.h"
#include "protos/wire.h"
#include "store/log_scope.h"

namespace lazaret::service {
namespace {

constexpr std::size_t kMaxMessageCharacters = 4000;
constexpr std::size_t kMaxFieldCharacters = 128;

// %* is the message with its fields.
constexpr const char* kTextPattern = "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %*";
constexpr const char* kJsonPattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%*})";

bool logs_json = false;

// A JSON string of any bytes. In text too, it keeps a caller's id from forging a line or driving a terminal.
std::string quoted(std::string_view bytes, std::size_t max_characters) {
  return wire::json_string(formats::excerpt(bytes, max_characters));
}

class MessageWithFields final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    const std::string_view message(entry.payload.data(), entry.payload.size());
    std::string text =
        logs_json ? R"("message":)" + quoted(message, kMaxMessageCharacters) : std::string(message);
    const auto add = [&](const char* name, const std::string& value) {
      if (value.empty()) return;
      text += fmt::format(fmt::runtime(logs_json ? R"(,"{}":{})" : " {}={}"), name,
                          quoted(value, kMaxFieldCharacters));
    };
    const store::LogFields fields = store::LogScope::current();
    if (logs_json) {  // text has these in its messages
      add("call", fields.call);
      add("user", fields.user);
    }
    add("request_id", fields.request_id);
    add("manifest_id", fields.manifest_id ? std::to_string(*fields.manifest_id) : "");
    line.append(text.data(), text.data() + text.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<MessageWithFields>();
  }
};

}  // namespace

void start_logging(const Options& options) {
  logs_json = options.log_format == "json";
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<MessageWithFields>('*').set_pattern(logs_json ? kJsonPattern : kTextPattern);
  spdlog::set_default_logger(spdlog::stderr_color_mt("lazaretd"));
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(spdlog::level::from_str(options.log_level));
  // It would say which field of a bad request was not UTF-8, for each.
  google::protobuf::SetLogHandler(nullptr);
}

void log_last_words(std::string_view why) {
  if (logs_json) return spdlog::critical("{}", why);
  fmt::print(stderr, "lazaretd: {}\n", why);
}

}  // namespace lazaret::service
