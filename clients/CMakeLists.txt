lazaret_module(client clients/cpp lazaret_protos)
target_link_libraries(lazaret_client PRIVATE lazaret_proof lazaret_wire PkgConfig::grpc__)

if(NOT LAZARET_PROGRAMS)
  return()
endif()

lazaret_module(cli clients/cli lazaret_client lazaret_evidence lazaret_wire)
target_link_libraries(lazaret_cli PRIVATE PkgConfig::grpc__)

lazaret_program(lazaret cli/main.cc lazaret_cli CLI11::CLI11)
target_compile_definitions(lazaret PRIVATE LAZARET_VERSION="${PROJECT_VERSION}")
