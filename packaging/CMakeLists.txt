# What `cmake --install` installs. No file names its prefix, so an installed tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR}/lazaret)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/lazaret)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/lazaret)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Lazaret)

# The programs. The console and the migrations are compiled into lazaretd.
foreach(program lazaret lazaretd)
  set(described ${CMAKE_CURRENT_BINARY_DIR}/${program})
  add_custom_command(
    OUTPUT ${described}/man/man1/${program}.1.gz
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${described}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/describe.py $<TARGET_FILE:${program}> ${described}
    DEPENDS ${program} describe.py
    COMMENT "Writing the man pages and completions of ${program}"
    VERBATIM)
  list(APPEND manuals ${described}/man/man1/${program}.1.gz)
  install(TARGETS ${program})
  install(DIRECTORY ${described}/ DESTINATION ${CMAKE_INSTALL_DATADIR})
endforeach()

install(FILES lazaretd.service DESTINATION lib/systemd/system)
install(FILES lazaretd.toml DESTINATION ${data})
install(DIRECTORY ../protos/lazaret DESTINATION ${data}/protos)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md DESTINATION ${docs})
install(DIRECTORY ../docs ../examples DESTINATION ${docs} PATTERN __pycache__ EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/python/lazaret DESTINATION lib/python3/dist-packages
        PATTERN __pycache__ EXCLUDE)

# Lazaret::engine and Lazaret::client, with the modules below them.
set(libraries lazaret_client lazaret_engine lazaret_audit lazaret_proof lazaret_store lazaret_wire)
foreach(library ${libraries})
  get_target_property(folder ${library} LAZARET_FOLDER)
  file(GLOB own_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  install(FILES ${own_headers} DESTINATION ${headers}/${folder})
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/protos/lazaret DESTINATION ${headers} FILES_MATCHING PATTERN *.pb.h)
install(TARGETS ${libraries} lazaret_protos EXPORT LazaretTargets INCLUDES DESTINATION ${headers})
install(EXPORT LazaretTargets NAMESPACE Lazaret:: DESTINATION ${config})
write_basic_package_version_file(LazaretConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES LazaretConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/LazaretConfigVersion.cmake
              ../cmake/library_dependencies.cmake
        DESTINATION ${config})

add_custom_target(product ALL DEPENDS ${manuals})
add_dependencies(product ${libraries} lazaret_python)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(debian)
endif()
