pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET cmocka)

# gpunoise again, with calls that fail on request, and a pretended GPU and driver.
add_executable(gpunoise-faulty ${PROJECT_SOURCE_DIR}/src/main.c faults/faults.c faults/pretend_gpu.c
                               faults/pretend_driver.c)
target_link_libraries(gpunoise-faulty PRIVATE core)
set_target_properties(gpunoise-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
foreach(name malloc calloc realloc strdup posix_memalign write rename link linkat pthread_create dlsym
             processor_may_have_gpu egl_device_is_software gl_create gl_adopt gl_open
             schedule_estimate cpu_run_stage gl_load_library gl_submit clock_ms)
  target_link_options(gpunoise-faulty PRIVATE LINKER:--wrap=${name})
endforeach()

# Each NAME_test.c is a group of one program, and a test of CTest.
file(GLOB test_sources CONFIGURE_DEPENDS *.c)
add_executable(gpunoise-tests ${test_sources})
target_link_libraries(gpunoise-tests PRIVATE core PkgConfig::TEST_LIBRARIES)
target_compile_definitions(gpunoise-tests PRIVATE PROGRAM_FOLDER="${PROJECT_BINARY_DIR}"
                                                  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(gpunoise-tests gpunoise gpunoise-faulty classic)
if(TARGET descriptions)
  add_dependencies(gpunoise-tests descriptions)
endif()

foreach(source IN LISTS test_sources)
  if(source MATCHES "([a-z_]+)_test\\.c$")
    add_test(NAME ${CMAKE_MATCH_1} COMMAND gpunoise-tests ${CMAKE_MATCH_1})
    # LeakSanitizer can misjudge the size of a driver's thread-local storage, and crash in it.
    set_tests_properties(${CMAKE_MATCH_1} PROPERTIES TIMEOUT 900
                         ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
  endif()
endforeach()
