# lazaret_protos holds the messages, which are also the core's value types. It does not link gRPC.
set(out ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lazaret/v1/*.proto)

set(messages "")
foreach(proto ${protos})
  string(REPLACE ".proto" "" stem ${proto})
  add_custom_command(
    OUTPUT ${out}/${stem}.pb.cc ${out}/${stem}.pb.h
    COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${out} ${proto}
    DEPENDS ${proto})
  list(APPEND messages ${out}/${stem}.pb.cc)
endforeach()
add_library(lazaret_protos STATIC ${messages})
target_include_directories(lazaret_protos SYSTEM PUBLIC $<BUILD_INTERFACE:${out}>)
set_target_properties(lazaret_protos PROPERTIES EXPORT_NAME protos)
target_link_libraries(lazaret_protos PUBLIC protobuf::libprotobuf)

lazaret_module(wire protos lazaret_protos)
