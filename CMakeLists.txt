cmake_minimum_required(VERSION 3.16)
project(gpunoise VERSION 2.0.0 LANGUAGES C DESCRIPTION "Command-line texture generator")
include(GNUInstallDirs)

option(GPUNOISE_TESTS "Build the tests" OFF)
option(GPUNOISE_FUZZ "Build the fuzzer, with Clang" OFF)
option(GPUNOISE_WERROR "Treat compiler warnings as errors" OFF)
set(GPUNOISE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}") # No assert is costly.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # The command and the libraries share their objects.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET libisal libcjson libpng)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED) # src/io/stb.c compiles the headers.
list(TRANSFORM LIBRARIES_STATIC_LIBRARIES PREPEND -l OUTPUT_VARIABLE dependencies) # For libgpunoise.a.
find_package(OpenEXR 3.1 CONFIG QUIET) # Earlier versions have no C library.
if(OpenEXR_FOUND)
  set(exr_library OpenEXR::OpenEXRCore)
  get_target_property(exr_file ${exr_library} LOCATION)
  string(REGEX MATCH "OpenEXRCore[-_0-9]*" exr_name ${exr_file})
  list(PREPEND dependencies -l${exr_name})
  set(unused_exr_sources exr_unsupported)
else()
  message(STATUS "OpenEXR 3.1 or later was not found: gpunoise will write EXR files, but not read them")
  set(unused_exr_sources exr_read|exr_channels)
endif()

# gpunoise uses only the headers of these, and loads them by name when a job needs OpenGL.
pkg_check_modules(GLEW REQUIRED IMPORTED_TARGET glew)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET glfw3>=3.3)
pkg_check_modules(EGL egl)
# Likewise, when a job meets a TIFF, a WebP, a compressed KTX2, a colour profile or --text.
pkg_check_modules(TIFF REQUIRED libtiff-4)
pkg_check_modules(WEBP REQUIRED libwebp)
pkg_check_modules(ZSTD REQUIRED libzstd)
pkg_check_modules(LCMS REQUIRED IMPORTED_TARGET lcms2)
pkg_check_modules(FREETYPE REQUIRED freetype2)
include_directories(SYSTEM ${STB_INCLUDE_DIR} ${TIFF_INCLUDE_DIRS} ${LCMS_INCLUDE_DIRS} ${GLEW_INCLUDE_DIRS}
                           ${FREETYPE_INCLUDE_DIRS} ${GLFW_INCLUDE_DIRS} ${EGL_INCLUDE_DIRS} ${WEBP_INCLUDE_DIRS}
                           ${ZSTD_INCLUDE_DIRS})

# The system's file names the libraries that are loaded at run time, and sets:
#
#   system_sources, system_libraries   for all targets
#   program_sources                    for programs, but not for libgpunoise
#   unused_sources                     a pattern of the files that its own replace
#   export_attribute, shared_library_options
#   hide_options                       for objcopy, which makes the other names of libgpunoise.a local
#   archive_includes                   the libraries that are copied into libgpunoise.a
#   archive_needs                      the libraries that a user of libgpunoise.a links
set(unused_sources none)
set(shader_extensions glsl,comp,vert,frag)
if(WIN32)
  include(src/os/windows/system.cmake)
elseif(EMSCRIPTEN)
  include(src/os/web/system.cmake)
else()
  include(src/os/posix/system.cmake)
endif()

# Fused or reordered arithmetic would change the pixels. The last two flags change no value: they
# let loops with comparisons vectorise.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-trapping-math -fno-math-errno)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_compile_options(-fno-thread-jumps) # Or it turns selections back into branches.
else()
  add_compile_options(-Wno-pass-failed) # A loop that Clang cannot vectorise is only slower.
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla
                    -Wno-missing-field-initializers $<$<BOOL:${GPUNOISE_WERROR}>:-Werror>)
add_compile_definitions(VERSION="${PROJECT_VERSION}")
include_directories(src shaders ${PROJECT_BINARY_DIR}/generated)
if(GPUNOISE_SANITIZE)
  add_compile_options(-fsanitize=${GPUNOISE_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${GPUNOISE_SANITIZE})
  add_compile_definitions(SANITIZED)
endif()

# The shaders and the library of recipes are built into the program.
function(embed output header table folder extensions)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DHEADER=${header} -DTABLE=${table}
            -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DEXTENSIONS=${extensions}
            -P ${PROJECT_SOURCE_DIR}/src/package/embed.cmake
    DEPENDS ${files} VERBATIM)
endfunction()
embed(shaders.c device/gl/source.h "ShaderFile shader_files" shaders ${shader_extensions})
embed(recipes.c lang/library.h "LibraryRecipe library_recipes" examples/materials recipe)

include(src/steps/steps.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/(main.c|(describe|web)/[^/]*|.*/native/[^/]*|os/[^/]*/[^/]*)$")
list(FILTER sources EXCLUDE REGEX "/src/(io/(${unused_exr_sources})|${unused_sources}).c$")
# stb lets signed integers overflow and shifts negative ones.
set_source_files_properties(src/io/stb.c PROPERTIES COMPILE_OPTIONS "-w;-fwrapv;-fno-sanitize=undefined")
add_library(core STATIC ${sources} ${system_sources} shaders.c recipes.c)
target_link_libraries(core PUBLIC PkgConfig::LIBRARIES ${exr_library} ${system_libraries})
foreach(name GL GLEW GLFW TIFF WEBP ZSTD ASTC LCMS FREETYPE)
  target_compile_definitions(core PRIVATE ${name}_LIBRARY="${${name}_LIBRARY}")
endforeach()
if(EGL_FOUND)
  target_compile_definitions(core PRIVATE EGL_LIBRARY="libEGL.so.1" EGL_NO_X11)
endif()

include(src/device/kernels.cmake)

if(EMSCRIPTEN)
  include(src/web/module.cmake)
  return()
endif()

add_executable(gpunoise src/main.c ${program_sources})
target_link_libraries(gpunoise PRIVATE core)

include(src/api/library.cmake)
if(NOT WIN32)
  include(src/python/module.cmake)
endif()

# The example links what gpunoise itself loads by name.
add_executable(classic examples/classic/classic.c)
target_link_libraries(classic PRIVATE core PkgConfig::GLEW PkgConfig::GLFW
                                      $<$<PLATFORM_ID:Darwin>:-Wl,-framework,OpenGL>)

# The man page and the completions come from a program that has to run here.
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(src/describe)
endif()
include(src/package/install.cmake)

if(GPUNOISE_FUZZ)
  add_executable(gpunoise-fuzz tests/fuzz/fuzz.c)
  target_link_libraries(gpunoise-fuzz PRIVATE core -fsanitize=fuzzer -Wl,--wrap=fopen)
endif()

if(GPUNOISE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
