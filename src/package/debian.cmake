# The .deb, and a .tar.gz of the same files.
# Some systems leave out or compress what lies among the docs, so the materials have their own place.
install(DIRECTORY examples/materials DESTINATION ${CMAKE_INSTALL_DATADIR}/gpunoise)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS) # Without it the package would not name the libraries that it needs.
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # This also runs ldconfig.
string(REGEX REPLACE "\\.so\\." "" CPACK_DEBIAN_PACKAGE_DEPENDS "${TIFF_LIBRARY}")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", liblcms2-2, libfreetype6, libwebp7, libzstd1")
if(ASTC_LIBRARY MATCHES "^libastcenc\\.so\\.(.+)")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libastcenc${CMAKE_MATCH_1}")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS python3-numpy)
# The CPU backend needs none of these, and a GPU's own driver serves as well as Mesa.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libgl1, libegl1, libglew${glew_version}, libglfw3, libegl-mesa0, libgl1-mesa-dri")
