# lazaret_module(NAME FOLDER [libraries...]) makes the library lazaret_NAME of the sources in FOLDER.
# Other projects know it as Lazaret::NAME.
#
# Includes are written from the project's root, but the root is on nobody's include path. A module exports a
# view that holds links to its own headers only, so including a module that is not linked does not compile.
function(lazaret_module name folder)
  set(source_dir ${PROJECT_SOURCE_DIR}/${folder})
  set(view ${PROJECT_BINARY_DIR}/views/${name})
  file(GLOB sources CONFIGURE_DEPENDS ${source_dir}/*.cc)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${source_dir} ${source_dir}/*.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  file(MAKE_DIRECTORY ${view}/${folder})
  foreach(header ${headers})
    file(CREATE_LINK ${source_dir}/${header} ${view}/${folder}/${header} SYMBOLIC)
  endforeach()

  add_library(lazaret_${name} STATIC ${sources})
  add_library(Lazaret::${name} ALIAS lazaret_${name})
  set_target_properties(lazaret_${name} PROPERTIES EXPORT_NAME ${name} LAZARET_FOLDER ${folder})
  target_compile_features(lazaret_${name} INTERFACE cxx_std_20)
  target_include_directories(lazaret_${name} PUBLIC $<BUILD_INTERFACE:${view}>)
  target_link_libraries(lazaret_${name} PUBLIC fmt::fmt Threads::Threads ${ARGN})
  lazaret_warnings(lazaret_${name})
endfunction()

function(lazaret_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--as-needed)
  lazaret_warnings(${name})
endfunction()

# g++ 12 reports overlaps that cannot happen in std::string's operator+, hence -Wno-restrict.
function(lazaret_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow $<$<BOOL:${LAZARET_WERROR}>:-Werror>
                                           -Wno-missing-field-initializers
                                           $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

# lazaret_embed(TARGET SYMBOL FOLDER PATTERN) compiles files into TARGET, as
# `std::map<std::string_view, std::string_view> lazaret::SYMBOL()`, from each one's path in FOLDER to its bytes.
function(lazaret_embed target symbol folder pattern)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
  list(TRANSFORM files PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cc)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DFOLDER=${folder} "-DFILES=${files}" -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
