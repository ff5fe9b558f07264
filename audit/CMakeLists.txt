lazaret_module(proof audit/proof)
target_link_libraries(lazaret_proof PRIVATE OpenSSL::Crypto PkgConfig::libsodium)

lazaret_module(audit audit lazaret_proof lazaret_store)
target_link_libraries(lazaret_audit PRIVATE spdlog::spdlog)
