# What Lazaret::engine and Lazaret::client link. find_package(Lazaret) runs this file too.
#
# Every library comes from the system. scripts/packages lists the Debian packages.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Protobuf REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)

# Makes the target PkgConfig::NAME for each name, with underscores for its punctuation.
function(lazaret_find_by_pkg_config)
  foreach(library ${ARGN})
    string(MAKE_C_IDENTIFIER ${library} name)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${library})
  endforeach()
endfunction()

lazaret_find_by_pkg_config(grpc++ libpq libpqxx libsodium libzstd)
