// Tokenizes a comma-separated file from memory on one core, and prints the best rate of several passes.
//
//   tokenizer_bench FILE [ENCODING]
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "batch/formats/record_reader.h"

namespace lazaret::formats {
namespace {

constexpr int kPasses = 7;

struct Pass {
  std::size_t records = 0;
  std::size_t cells = 0;
  double seconds = 0;
};

std::string load(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

Pass tokenize(ByteSource& source, const Dialect& dialect) {
  Pass pass;
  const auto start = std::chrono::steady_clock::now();
  const auto reader = open_reader(source, dialect);
  for (Record record; reader->next(record); ++pass.records) pass.cells += record.cells.size();
  pass.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return pass;
}

void run(const std::string& path, const std::string& encoding) {
  const std::string bytes = load(path);
  MemorySource source(bytes);
  Dialect dialect;
  dialect.encoding = resolve_encoding(encoding, source);
  if (Record header; open_reader(source, dialect)->next(header)) dialect.columns = header.cells.size();

  Pass best = tokenize(source, dialect);
  for (int pass = 1; pass < kPasses; ++pass) {
    best.seconds = std::min(best.seconds, tokenize(source, dialect).seconds);
  }
  fmt::print("{} bytes, {} records, {} cells: {:.0f} MB/s\n", bytes.size(), best.records, best.cells,
             static_cast<double>(bytes.size()) / 1e6 / best.seconds);
}

}  // namespace
}  // namespace lazaret::formats

int main(int argc, char** argv) try {
  if (argc < 2 || argc > 3) throw std::runtime_error("usage: tokenizer_bench FILE [ENCODING]");
  lazaret::formats::run(argv[1], argc == 3 ? argv[2] : "utf-8");
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputs("\n", stderr);
  return 1;
}
