// Any text is either a definition or a Refusal, and a definition's strings survive being written out again.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "batch/import/definition.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lazaret::imports;
  const std::string text(reinterpret_cast<const char*>(data), size);
  // What follows a form feed is a setting, as --set gives one.
  const auto cut = text.find('\f');
  const std::vector<std::string> settings(cut == std::string::npos ? 0 : 1, text.substr(cut + 1));
  Definition definition;
  try {
    definition = parse_definition(text.substr(0, cut), settings);
  } catch (const lazaret::Refusal&) {
    return 0;
  }
  if (definition.name.empty() || definition.chunk_size == 0) std::abort();
  if (settings.empty() && definition.table.size() < 900 &&
      parse_definition(bare_definition(definition.table)).table != definition.table) {
    std::abort();
  }
  return 0;
}
