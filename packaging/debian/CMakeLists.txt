# The package that cpack makes: an install to /usr, and the component `debian`, which a plain install leaves out.
install(FILES ../lazaretd.toml DESTINATION /etc/lazaret COMPONENT debian EXCLUDE_FROM_ALL)
if(NOT EXISTS ${PROJECT_BINARY_DIR}/console/index.html)
  install(CODE [[message(FATAL_ERROR "This lazaretd has no console. Run scripts/build, and mend what it says.")]]
          COMPONENT debian EXCLUDE_FROM_ALL)
endif()
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Lazaret ALL / ${PROJECT_BINARY_DIR} Lazaret debian /)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lazaret)
set(CPACK_PACKAGE_CONTACT "The Lazaret project")
set(CPACK_PACKAGE_DESCRIPTION
    "Lazaret loads CSV, xlsx and fixed-width files, and accounts for every row and
penny. Bad rows wait in quarantine until one person corrects them and another
approves. This package has the server with its browser console, the command
line, and libraries for C++ and Python.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, passwd, postgresql (>= 15), tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-grpcio, python3-protobuf")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libfmt-dev, libgrpc++-dev, libpqxx-dev, libprotobuf-dev, libsodium-dev, libspdlog-dev, libssl-dev, libzstd-dev")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
