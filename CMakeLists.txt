cmake_minimum_required(VERSION 3.25)
project(Lazaret VERSION 0.1.0 LANGUAGES C CXX)

option(LAZARET_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

# From the bottom up: a module may include only the modules that it links.
add_subdirectory(protos)
add_subdirectory(store)
add_subdirectory(audit)
add_subdirectory(batch)
add_subdirectory(quarantine)
add_subdirectory(service)
add_subdirectory(clients)

if(LAZARET_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
