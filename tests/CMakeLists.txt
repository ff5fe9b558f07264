find_package(GTest REQUIRED)

add_subdirectory(fuzz)
add_subdirectory(bench)

# Test code is not optimised, which halves the time that it takes to compile. What it tests is.
set(CMAKE_CXX_FLAGS_RELEASE "-O0")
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
    set_tests_properties(${name}_${shard} PROPERTIES TIMEOUT 900
                         ENVIRONMENT "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${index}")
  endforeach()
endfunction()

lazaret_suite(unit 1 lazaret_evidence lazaret_import ICU::uc ZLIB::ZLIB)
lazaret_suite(integration 3 lazaret_cli lazaret_engine PkgConfig::grpc__)
lazaret_suite(destructive 3 lazaret_engine)

add_test(NAME browser COMMAND ${PROJECT_SOURCE_DIR}/scripts/console test)
set_tests_properties(browser PROPERTIES TIMEOUT 900 ENVIRONMENT LAZARET_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
