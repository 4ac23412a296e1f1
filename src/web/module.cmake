# The WebAssembly modules: the library for one thread, and for several. A page can load the second
# only if its headers isolate it from other origins.
file(STRINGS ${PROJECT_SOURCE_DIR}/src/gpunoise.h exports REGEX "^GPUNOISE_API")
list(TRANSFORM exports REPLACE ".*[ *](gpunoise_[a-z_]+)\\(.*" "_\\1")
list(JOIN exports "," exports)

foreach(name gpunoise gpunoise-threads)
  add_executable(${name} ${CMAKE_CURRENT_LIST_DIR}/module.c)
  target_link_libraries(${name} PRIVATE core)
  target_link_options(${name} PRIVATE --no-entry -O2 -sMODULARIZE -sEXPORT_NAME=createModule
                      -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=8MB
                      -sEXPORTED_FUNCTIONS=${exports},_malloc,_free -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
endforeach()
target_link_options(gpunoise-threads PRIVATE -pthread -Wno-pthreads-mem-growth -sPTHREAD_POOL_SIZE=Module.helpers)

# Both modules link the same objects, but thread-local variables work only with shared memory. So the
# module without threads has its own copies of the files that have any.
target_sources(gpunoise PRIVATE src/io/stb.c src/io/tiff_library.c)
target_compile_definitions(gpunoise PRIVATE _Thread_local= STBI_NO_THREAD_LOCALS
                                            $<TARGET_PROPERTY:core,COMPILE_DEFINITIONS>)
