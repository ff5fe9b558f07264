#include "protos/wire.h"

#include <arpa/inet.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>
#include <google/protobuf/wrappers.pb.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "lazaret/v1/lazaret.pb.h"

namespace lazaret::wire {

std::filesystem::path default_data_folder() {
  if (const char* data = std::getenv("LAZARET_DATA"); data != nullptr && *data != '\0') return data;
  if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data != '\0') {
    return std::filesystem::path(data) / "lazaret";
  }
  const char* home = std::getenv("HOME");
  if (const passwd* account = home == nullptr ? getpwuid(geteuid()) : nullptr) home = account->pw_dir;
  return std::filesystem::path(home != nullptr ? home : ".") / ".local/share/lazaret";
}

const google::protobuf::ServiceDescriptor& service() {
  return *v1::Identity::descriptor()->file()->service(0);
}

std::string path_of(std::string_view call) { return '/' + service().full_name() + '/' + std::string(call); }

std::string host_of(std::string_view address) {
  if (address.starts_with('[')) return std::string(address.substr(1, address.find(']') - 1));
  return std::string(address.substr(0, address.rfind(':')));
}

bool is_loopback(std::string_view address) {
  const std::string host = host_of(address);
  in_addr ipv4{};
  return host == "localhost" || host == "::1" ||
         (inet_pton(AF_INET, host.c_str(), &ipv4) == 1 && ntohl(ipv4.s_addr) >> 24 == 127);
}

std::string to_json(const google::protobuf::Message& message) {
  constexpr const char* kTypePrefix = "type.googleapis.com";
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  options.preserve_proto_field_names = true;
  // By way of its deterministic bytes, so that a map's entries are always in the same order.
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream sink(&bytes);
    google::protobuf::io::CodedOutputStream stream(&sink);
    stream.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&stream);
  }
  static auto* const resolver = google::protobuf::util::NewTypeResolverForDescriptorPool(
      kTypePrefix, google::protobuf::DescriptorPool::generated_pool());
  std::string json;
  const auto status = google::protobuf::util::BinaryToJsonString(
      resolver, kTypePrefix + ('/' + message.GetTypeName()), bytes, &json, options);
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return json;
}

std::string json_string(std::string text) {
  google::protobuf::StringValue value;
  value.set_value(std::move(text));
  return to_json(value);
}

}  // namespace lazaret::wire
