# How gpunoise is built as WebAssembly, with Emscripten. That has most of POSIX, so the files here
# replace only those of the same name.
file(GLOB system_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
file(GLOB posix_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/../posix/*.c)
list(FILTER posix_sources EXCLUDE REGEX "/(library|processor).c$")
list(APPEND system_sources ${posix_sources})
set(unused_sources os/worker)
set(system_libraries PkgConfig::LCMS ${FREETYPE_LINK_LIBRARIES} ${WEBP_LINK_LIBRARIES} ${TIFF_LINK_LIBRARIES})
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(shader_extensions none) # They are only for OpenGL.
add_compile_definitions(_GNU_SOURCE PRINTF_DIALECT=printf)
add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext -pthread)

# These names appear only in messages.
set(GL_LIBRARY OpenGL)
set(GLFW_LIBRARY OpenGL)
set(ZSTD_LIBRARY zstd)
set(ASTC_LIBRARY libastcenc)
