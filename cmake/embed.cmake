# Writes the source file for lazaret_embed.
set(entries "")
foreach(name ${FILES})
  file(READ ${FOLDER}/${name} hex HEX)
  file(SIZE ${FOLDER}/${name} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <map>\n#include <string_view>\n\nnamespace lazaret {\n"
  "std::map<std::string_view, std::string_view> ${SYMBOL}() {\n  return {\n${entries}  };\n}\n}\n")
