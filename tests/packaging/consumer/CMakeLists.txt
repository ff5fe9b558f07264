# Another project that uses Lazaret. It finds an installed one, or with -DLAZARET_URL=GIT_URL fetches the source.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)

if(LAZARET_URL)
  include(FetchContent)
  FetchContent_Declare(Lazaret GIT_REPOSITORY ${LAZARET_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Lazaret)
else()
  find_package(Lazaret 0.1 REQUIRED)
endif()

add_executable(own_job ../../../examples/own_job.cc)
target_link_libraries(own_job PRIVATE Lazaret::engine)

add_executable(correct_from_lookup ../../../examples/correct_from_lookup.cc)
target_link_libraries(correct_from_lookup PRIVATE Lazaret::client)
