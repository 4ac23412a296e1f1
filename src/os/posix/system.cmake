# How gpunoise is built for Linux and macOS.
find_package(Threads REQUIRED)
file(GLOB system_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set(system_libraries Threads::Threads m ${CMAKE_DL_LIBS})
set(archive_needs ${dependencies} -lm -lpthread)
set(export_attribute "__attribute__((visibility(\"default\")))")
add_compile_definitions(_GNU_SOURCE PRINTF_DIALECT=printf)

# Libraries are loaded by the names of their major versions, so that an update does not break gpunoise.
get_filename_component(tiff_file "${TIFF_LINK_LIBRARIES}" REALPATH)
string(REGEX MATCH "libtiff\\.(so\\.)?[0-9]+" tiff_name "${tiff_file}")
string(REGEX MATCH "^[0-9]+\\.[0-9]+" glew_version ${GLEW_VERSION})
if(APPLE) # dlopen does not search the folders of Homebrew or MacPorts.
  set(GL_LIBRARY /System/Library/Frameworks/OpenGL.framework/OpenGL)
  set(GLEW_LIBRARY ${GLEW_LIBDIR}/libGLEW.${glew_version}.dylib)
  set(GLFW_LIBRARY ${GLFW_LIBDIR}/libglfw.3.dylib)
  set(LCMS_LIBRARY ${LCMS_LIBDIR}/liblcms2.2.dylib)
  set(TIFF_LIBRARY ${TIFF_LIBDIR}/${tiff_name}.dylib)
else()
  set(GL_LIBRARY libGL.so.1)
  set(GLEW_LIBRARY libGLEW.so.${glew_version})
  set(GLFW_LIBRARY libglfw.so.3)
  set(LCMS_LIBRARY liblcms2.so.2)
  set(TIFF_LIBRARY ${tiff_name})
  list(APPEND archive_needs -ldl)
  # libtiff and the drivers keep pointers into libgpunoise, so it is never unloaded.
  set(shared_library_options LINKER:--gc-sections,-z,nodelete)
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/process.c PROPERTIES COMPILE_OPTIONS -ffunction-sections)
endif()
