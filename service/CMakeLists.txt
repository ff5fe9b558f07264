lazaret_module(api service/api lazaret_quarantine lazaret_wire spdlog::spdlog)
target_link_libraries(lazaret_api PRIVATE PkgConfig::libcurl)

lazaret_module(http service/http lazaret_api)
target_link_libraries(lazaret_http PRIVATE Boost::headers OpenSSL::SSL)
lazaret_embed(lazaret_http console_files ${PROJECT_BINARY_DIR}/console *)

lazaret_module(service service lazaret_api lazaret_http)
target_link_libraries(lazaret_service PRIVATE CLI11::CLI11 ${GRPC_REFLECTION_LIBRARY} PkgConfig::grpc__
                                              PkgConfig::prometheus_cpp_core PkgConfig::tomlplusplus)
target_compile_definitions(lazaret_service PUBLIC LAZARET_VERSION="${PROJECT_VERSION}")

lazaret_program(lazaretd main.cc lazaret_service CLI11::CLI11)
