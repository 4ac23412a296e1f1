# How gpunoise is built for Windows, with MinGW-w64.
enable_language(RC)
file(GLOB system_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set(system_resources ${CMAKE_CURRENT_LIST_DIR}/gpunoise.rc)
set(system_libraries -static -Wl,--stack,8388608) # As USUAL_STACK_BYTES.
set(export_attribute "__declspec(dllexport)")
# The larger model reaches data through stubs that the linker merges by name, even with a host's.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-mcmodel=small>)
# MinGW's own printf and strtod follow C11, and the system's do not.
add_compile_definitions(_USE_MATH_DEFINES __USE_MINGW_ANSI_STDIO=1 PRINTF_DIALECT=gnu_printf)
# GCC stores wide vectors on the stack as if that were aligned for them, which here it is not.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move>)

# The program, its libraries and its manual are installed side by side.
set(CMAKE_INSTALL_BINDIR .)
set(CMAKE_INSTALL_DOCDIR .)

set(GL_LIBRARY opengl32.dll)
set(GLEW_LIBRARY glew32.dll)
set(GLFW_LIBRARY glfw3.dll)
set(TIFF_LIBRARY libtiff.dll)
set(LCMS_LIBRARY lcms2.dll)
