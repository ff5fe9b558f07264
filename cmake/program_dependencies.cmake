# What lazaretd and lazaret need besides library_dependencies.cmake.
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

lazaret_find_by_pkg_config(libcurl libxxhash libzip prometheus-cpp-core re2 tomlplusplus xlsxwriter)

find_library(CCTZ_LIBRARY cctz REQUIRED)
find_library(GRPC_REFLECTION_LIBRARY grpc++_reflection REQUIRED)
