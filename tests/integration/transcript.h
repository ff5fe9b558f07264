// The manual's own commands, run as its reader would run them.
#pragma once

#include <string>

#include "tests/harness/process.h"

namespace lazaret::harness {

// What the fenced blocks of one language hold, in a page's sections with these `## ` headings. `page` is a
// path from the project's root. Throws if a section is missing or has no such block.
std::string blocks_in(const std::string& page, const Strings& headings, const std::string& language);

// Runs the commands of `console` blocks in one bash, in `folder`, with our programs on the PATH. A command
// follows "$ ", and goes on after a backslash or inside single quotes. All that it prints must be the lines
// below it, in which "..." stands for any text.
void expect_transcript(const std::string& transcript, const std::filesystem::path& folder,
                       Environment environment);

}  // namespace lazaret::harness
