cmake_minimum_required(VERSION 3.25)
project(Lazaret VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Audited imports of finance files into PostgreSQL")

# Inside another project, all of these are off, and only Lazaret::engine and Lazaret::client are made.
option(LAZARET_PROGRAMS "Build and install lazaretd and lazaret" ${PROJECT_IS_TOP_LEVEL})
option(LAZARET_TESTS "Build the tests, benchmarks and examples, which need the programs" ${PROJECT_IS_TOP_LEVEL})
option(LAZARET_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/library_dependencies.cmake)
if(LAZARET_PROGRAMS)
  include(cmake/program_dependencies.cmake)
endif()
include(cmake/modules.cmake)

# From the bottom up: a module may include only the modules that it links.
add_subdirectory(protos)
add_subdirectory(store)
add_subdirectory(audit)
add_subdirectory(batch)
if(LAZARET_PROGRAMS)
  add_subdirectory(quarantine)
  add_subdirectory(service)
endif()
add_subdirectory(clients)

if(LAZARET_PROGRAMS)
  add_subdirectory(clients/python)
  add_subdirectory(packaging)
endif()

if(LAZARET_PROGRAMS AND LAZARET_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
