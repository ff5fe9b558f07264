#include "clients/cpp/input_file.h"

#include <fmt/format.h>

#include <cstring>
#include <tuple>

#include "audit/proof/digest.h"
#include "clients/cpp/errors.h"

namespace lazaret::client {
namespace {

std::tuple<off_t, time_t, long> stamp(const struct stat& status) {
  return {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

}  // namespace

InputFile::InputFile(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rbe"), &std::fclose) {
  if (!file_ || fstat(fileno(file_.get()), &at_first_) != 0) fail(errno);
  if (S_ISDIR(at_first_.st_mode)) fail(EISDIR);
}

void InputFile::read(std::string& part) {
  part.resize(kPartBytes);
  part.resize(std::fread(part.data(), 1, part.size(), file_.get()));
  struct stat now = {};
  if (std::ferror(file_.get()) != 0 || fstat(fileno(file_.get()), &now) != 0) fail(errno);
  if (S_ISREG(now.st_mode) && stamp(now) != stamp(at_first_)) {
    throw Refused("INPUT_CHANGED",
                  fmt::format("{} changed while it was being read, so nothing was loaded. Wait until it is "
                              "complete, and try again.",
                              path_));
  }
}

void InputFile::fail(int error) const {
  throw Refused("CANNOT_READ", fmt::format("Cannot read {}: {}.", path_, std::strerror(error)));
}

std::string digest_file(const std::string& path) {
  InputFile file(path);
  proof::Sha256 digest;
  for (std::string part; file.read(part), !part.empty();) digest.add(part);
  return digest.finish_hex();
}

}  // namespace lazaret::client
