# What `cmake --install` installs, and how CPack packs it.
include(CMakePackageConfigHelpers)

# A project that enables no language would not search lib64 or lib/ARCHITECTURE.
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/gpunoise)
install(TARGETS gpunoise EXPORT gpunoise-targets RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
install(EXPORT gpunoise-targets NAMESPACE gpunoise:: DESTINATION ${package_folder})
write_basic_package_version_file(gpunoise-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT) # A cross build may want only the command.
install(FILES ${CMAKE_CURRENT_LIST_DIR}/gpunoise-config.cmake
              ${CMAKE_CURRENT_LIST_DIR}/retarget-depfile.cmake
              ${PROJECT_BINARY_DIR}/gpunoise-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS
        PATTERN build EXCLUDE)

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VENDOR "The gpunoise authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION
    "Makes noise textures, height maps, normal maps and volumes that tile. It runs
on OpenGL or on the CPU, needs no display, and gives the same pixels on each.")
set(CPACK_PACKAGE_FILE_NAME
    gpunoise-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
if(WIN32)
  include(${CMAKE_CURRENT_LIST_DIR}/zip.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
endif()
include(CPack)
