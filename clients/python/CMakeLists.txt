# Puts the package together in build/python: the sources here, and the messages generated from protos/.
set(package ${PROJECT_BINARY_DIR}/python)
file(GLOB sources CONFIGURE_DEPENDS lazaret/*.py lazaret/py.typed)
file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/protos/lazaret/v1/*.proto)

# protoc's own type stubs serve an editor. A strict type check needs those of mypy-protobuf.
find_program(PROTOC_GEN_MYPY protoc-gen-mypy)
if(PROTOC_GEN_MYPY)
  set(stubs --mypy_out=quiet:${package})
else()
  set(stubs --pyi_out=${package})
endif()

add_custom_command(
  OUTPUT ${package}/lazaret/v1/lazaret_pb2.py
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package}/lazaret
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package}/lazaret
  COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/protos --python_out=${package} ${stubs} ${protos}
  DEPENDS ${sources} ${protos})
add_custom_target(lazaret_python ALL DEPENDS ${package}/lazaret/v1/lazaret_pb2.py)
