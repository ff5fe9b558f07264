find_package(GTest REQUIRED)

add_subdirectory(fuzz)
add_subdirectory(bench)

# Test code is not optimised, which halves the time that it takes to compile. What it tests is.
set(CMAKE_CXX_FLAGS_RELEASE "-O0")
set(CMAKE_CXX_FLAGS_SANITIZE "-O0")
add_compile_definitions(LAZARET_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" LAZARET_SOURCE="${PROJECT_SOURCE_DIR}")

lazaret_module(harness tests/harness lazaret_formats lazaret_store GTest::gmock)
target_link_libraries(lazaret_harness PRIVATE protobuf::libprotobuf ZLIB::ZLIB)

# A suite is one program of all the tests in a folder. ctest runs it in SHARDS parts, side by side.
function(lazaret_suite name shards)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cc)
  lazaret_program(${name}_tests "${sources}" lazaret_harness GTest::gtest_main ${ARGN})
  foreach(shard RANGE 1 ${shards})
    math(EXPR index "${shard} - 1")
    add_test(NAME ${name}_${shard} COMMAND ${name}_tests --gtest_brief=1)
    set_tests_properties(${name}_${shard} PROPERTIES
                         ENVIRONMENT "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${index}")
  endforeach()
endfunction()

lazaret_suite(unit 1 lazaret_evidence lazaret_import ICU::uc ZLIB::ZLIB)
lazaret_suite(integration 3 lazaret_cli lazaret_engine lazaret_http PkgConfig::grpc__)
lazaret_suite(destructive 3 lazaret_engine)

add_test(NAME browser COMMAND ${PROJECT_SOURCE_DIR}/scripts/console test)
set_tests_properties(browser PROPERTIES ENVIRONMENT LAZARET_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# Only Debian's own Python sees Debian's grpcio.
add_test(NAME python COMMAND /usr/bin/python3 -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/python)
set_tests_properties(python PROPERTIES ENVIRONMENT
  "LAZARET_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=${PROJECT_BINARY_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}/bench")

add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/install_test ${PROJECT_BINARY_DIR})
set_tests_properties(install PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
