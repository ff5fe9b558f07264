# find_package(Lazaret) gives Lazaret::engine and Lazaret::client.
include(${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/LazaretTargets.cmake)
