# The zip for Windows. It runs where it is unpacked, and CMake finds its package there.
foreach(name GLEW GLFW TIFF WEBP ZSTD ASTC LCMS FREETYPE)
  install(PROGRAMS $ENV{WINDOWS_LIBRARIES}/bin/${${name}_LIBRARY} DESTINATION ${CMAKE_INSTALL_BINDIR})
endforeach()
install(DIRECTORY $ENV{WINDOWS_LIBRARIES}/licences DESTINATION ${CMAKE_INSTALL_DOCDIR}
        PATTERN cmocka.txt EXCLUDE)
install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
        RENAME mingw-w64.txt OPTIONAL)
set(CPACK_GENERATOR ZIP)
