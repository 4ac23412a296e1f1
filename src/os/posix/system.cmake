# How gpunoise is built for Linux and macOS.
find_package(Threads REQUIRED)
file(GLOB system_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set(system_libraries Threads::Threads m ${CMAKE_DL_LIBS})
add_compile_definitions(_GNU_SOURCE PRINTF_DIALECT=printf)

# The name to load is that of the file, less its minor versions.
get_filename_component(tiff_file "${TIFF_LINK_LIBRARIES}" REALPATH)
string(REGEX MATCH "libtiff(\\.so\\.[0-9]+|[.0-9]*\\.dylib)" TIFF_LIBRARY "${tiff_file}")
string(REGEX MATCH "^[0-9]+\\.[0-9]+" glew_version ${GLEW_VERSION})
if(APPLE)
  set(GL_LIBRARY /System/Library/Frameworks/OpenGL.framework/OpenGL)
  set(GLEW_LIBRARY ${GLEW_LIBDIR}/libGLEW.${glew_version}.dylib)
  set(GLFW_LIBRARY ${GLFW_LIBDIR}/libglfw.3.dylib)
else()
  set(GL_LIBRARY libGL.so.1)
  set(GLEW_LIBRARY libGLEW.so.${glew_version})
  set(GLFW_LIBRARY libglfw.so.3)
endif()
