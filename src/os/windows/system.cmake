# How gpunoise is built for Windows, with MinGW-w64.
enable_language(RC)
file(GLOB system_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set(program_sources ${CMAKE_CURRENT_LIST_DIR}/gpunoise.rc ${CMAKE_CURRENT_LIST_DIR}/discrete_gpu.c)
set(link_locale -Wl,--undefined=localeconv) # Only MinGW's runtime calls locale.c, and it is linked last.
set(system_libraries -static ${link_locale} -Wl,--stack,8388608) # As USUAL_STACK_BYTES.
set(export_attribute "__declspec(dllexport)")
# Windows has no packages of the dependencies, so libgpunoise.a includes them. It also includes
# MinGW's printf and strtod, which are bound to locale.c.
set(archive_includes -L$ENV{WINDOWS_LIBRARIES}/lib ${dependencies} $<TARGET_LINKER_FILE:Imath::Imath>
                     ${link_locale} -lmingwex)
# The archive must not export its functions from a host. GCC reaches data through .refptr sections, which
# the linker would merge by name with those of a host; without their COMDAT flag, they stay private.
set(hide_options --remove-section=.drectve --set-section-flags=.rdata$.refptr.*=alloc,load,readonly,data)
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
set(FREETYPE_LIBRARY libfreetype.dll)
set(WEBP_LIBRARY libwebp.dll)
set(ZSTD_LIBRARY libzstd.dll)
set(ASTC_LIBRARY astcenc.dll)
