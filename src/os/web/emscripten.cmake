# A CMake toolchain file, for Debian's Emscripten. scripts/web puts the libraries under the folder that
# WEB_LIBRARIES names.
set(CMAKE_FIND_ROOT_PATH $ENV{WEB_LIBRARIES})
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32)
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{WEB_LIBRARIES}/lib/pkgconfig)
