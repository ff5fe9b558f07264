// What the service and its clients agree on, besides the messages.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace google::protobuf {
class Message;
class ServiceDescriptor;
}  // namespace google::protobuf

namespace lazaret::wire {

constexpr const char* kDefaultAddress = "127.0.0.1:7470";
constexpr const char* kReasonKey = "lazaret-reason";
constexpr const char* kQuestionKey = "lazaret-question-bin";

// The most that the service takes in one message, which is also what gRPC's clients take by default.
constexpr int kMaxMessageBytes = 4 << 20;

// A server writes these in its data folder, so that a client on the same machine needs no settings.
constexpr const char* kAddressFile = "address";
constexpr const char* kAdminTokenFile = "admin.token";

// $LAZARET_DATA, or $XDG_DATA_HOME/lazaret, or ~/.local/share/lazaret.
std::filesystem::path default_data_folder();

const google::protobuf::ServiceDescriptor& service();

// "/lazaret.v1.Lazaret/Import"
std::string path_of(std::string_view call);

// HOST from HOST:PORT, without the brackets of an IPv6 address.
std::string host_of(std::string_view address);

// Going by its spelling alone: a name other than localhost may resolve to anything.
bool is_loopback(std::string_view address);

// Protobuf's JSON form on one line, with the proto's own field names and defaults included.
std::string to_json(const google::protobuf::Message& message);

// In quotes and with its escapes. `text` must be UTF-8.
std::string json_string(std::string text);

}  // namespace lazaret::wire
