lazaret_module(store store)
target_link_libraries(lazaret_store PRIVATE PkgConfig::libpqxx PkgConfig::libzstd spdlog::spdlog)
lazaret_embed(lazaret_store migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations *.sql)

if(libpqxx_VERSION VERSION_GREATER_EQUAL 7)
  target_link_libraries(lazaret_store PRIVATE PkgConfig::libpq)
endif()
