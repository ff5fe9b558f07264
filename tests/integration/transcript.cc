#include "transcript.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

namespace lazaret::harness {
namespace {

constexpr std::string_view kEllipsis = "...";
constexpr char kEndOfOutput = '\x1e';

struct Step {
  std::string command;
  std::string output;
};

bool is_unfinished(const std::string& command) {
  return command.ends_with('\\') || std::ranges::count(command, '\'') % 2 == 1;
}

std::vector<Step> steps_of(const std::string& transcript) {
  std::vector<Step> steps;
  std::istringstream lines(transcript);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("$ ")) {
      steps.push_back({line.substr(2)});
    } else if (Step& last = steps.at(steps.size() - 1); is_unfinished(last.command)) {
      last.command += '\n' + line;
    } else {
      last.output += line + '\n';
    }
  }
  return steps;
}

bool matches(std::string_view text, std::string_view pattern) {
  const auto gap = pattern.find(kEllipsis);
  if (gap == std::string_view::npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, gap))) return false;
  for (auto resume = gap; resume <= text.size(); ++resume) {
    if (matches(text.substr(resume), pattern.substr(gap + kEllipsis.size()))) return true;
  }
  return false;
}

}  // namespace

std::string blocks_in(const std::string& page, const Strings& headings, const std::string& language) {
  const auto text = file_content(std::filesystem::path(LAZARET_SOURCE) / page);
  std::string blocks;
  for (const auto& heading : headings) {
    const auto size_before = blocks.size();
    std::istringstream lines(text);
    std::string section;
    std::string fence;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("```")) {
        fence = fence.empty() ? line : "";
      } else if (fence.empty() && line.starts_with("## ")) {
        section = line.substr(3);
      } else if (section == heading && fence == "```" + language) {
        blocks += line + '\n';
      }
    }
    if (blocks.size() == size_before) throw std::runtime_error("there is no such block under " + heading);
  }
  return blocks;
}

void expect_transcript(const std::string& transcript, const std::filesystem::path& folder,
                       Environment environment) {
  const auto steps = steps_of(transcript);
  std::string script = "exec 2>&1; cd \"$1\"; PATH=$2:$PATH\n";
  for (const Step& step : steps) script += step.command + "\nprintf " + kEndOfOutput + '\n';
  environment["no_proxy"] = "*";
  std::istringstream outputs(
      run({"timeout", "120", "bash", "-c", script, "bash", folder, program("")}, environment).out);
  for (const Step& step : steps) {
    std::string output;
    ASSERT_TRUE(std::getline(outputs, output, kEndOfOutput)) << "it never got past $ " << step.command;
    if (!output.empty() && !output.ends_with('\n')) output += '\n';
    EXPECT_TRUE(matches(output, step.output)) << "$ " << step.command << "\nprinted\n"
                                              << output << "where the page has\n"
                                              << step.output;
  }
}

}  // namespace lazaret::harness
