# The zip for Windows. It runs where it is unpacked, and CMake finds its package there.
install(PROGRAMS $ENV{WINDOWS_LIBRARIES}/bin/${GLEW_LIBRARY} $ENV{WINDOWS_LIBRARIES}/bin/${GLFW_LIBRARY}
                 $ENV{WINDOWS_LIBRARIES}/bin/${TIFF_LIBRARY} $ENV{WINDOWS_LIBRARIES}/bin/${LCMS_LIBRARY}
                 $ENV{WINDOWS_LIBRARIES}/bin/${FREETYPE_LIBRARY}
        DESTINATION ${CMAKE_INSTALL_BINDIR})
install(DIRECTORY $ENV{WINDOWS_LIBRARIES}/licences DESTINATION ${CMAKE_INSTALL_DOCDIR}
        PATTERN cmocka.txt EXCLUDE)
install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
        RENAME mingw-w64.txt OPTIONAL)
set(CPACK_GENERATOR ZIP)
