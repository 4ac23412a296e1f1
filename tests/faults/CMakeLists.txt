# gpunoise again, with calls that fail on request, and a pretended GPU and driver.
add_executable(gpunoise-faulty ${PROJECT_SOURCE_DIR}/src/main.c faults.c pretend_gpu.c pretend_driver.c)
target_link_libraries(gpunoise-faulty PRIVATE core)
set_target_properties(gpunoise-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
foreach(name malloc calloc realloc strdup posix_memalign write rename link linkat pthread_create dlsym
             processor_may_have_gpu egl_device_is_software gl_create gl_adopt gl_open
             probe_gpu_speed cpu_run_stage gl_compile_programs gl_load_library gl_reduce gl_submit clock_ms)
  target_link_options(gpunoise-faulty PRIVATE LINKER:--wrap=${name})
endforeach()

# gpunoise as it is built without OpenEXR. Its own decode_exr takes the place of the one in core.
add_executable(gpunoise-without-openexr ${PROJECT_SOURCE_DIR}/src/main.c ${PROJECT_SOURCE_DIR}/src/io/exr_unsupported.c)
target_link_libraries(gpunoise-without-openexr PRIVATE core)
set_target_properties(gpunoise-without-openexr PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
