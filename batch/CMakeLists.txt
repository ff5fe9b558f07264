lazaret_module(engine batch/engine lazaret_audit)
target_link_libraries(lazaret_engine PRIVATE spdlog::spdlog)

if(NOT LAZARET_PROGRAMS)
  return()
endif()

lazaret_module(formats batch/formats)
target_link_libraries(lazaret_formats PRIVATE ICU::uc ${CCTZ_LIBRARY} EXPAT::EXPAT PkgConfig::libzip ZLIB::ZLIB)

lazaret_module(ledger batch/ledger lazaret_formats lazaret_protos)

lazaret_module(import batch/import lazaret_engine lazaret_ledger)
target_link_libraries(lazaret_import PRIVATE PkgConfig::libxxhash PkgConfig::re2 PkgConfig::tomlplusplus)
