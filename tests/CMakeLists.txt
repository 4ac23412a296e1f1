pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET cmocka)
find_package(OpenEXR 3.1 CONFIG REQUIRED) # Many tests read EXR files.

# Each NAME_test.c is a group of one program, and a test of CTest.
file(GLOB test_sources CONFIGURE_DEPENDS */*_test.c support/*.c)
if(WIN32)
  # These are about Linux's own devices, limits, tools and packages.
  list(FILTER test_sources EXCLUDE REGEX
       "/(depfile|device_choice|drivers|fault_injection|hosts|install|limits|python|show|structure|system_errors)_test.c$")
  set(host hosts/wine.c ${program_sources})
  set(program_folder ${CMAKE_CURRENT_SOURCE_DIR}/hosts) # Its gpunoise is a script that starts Wine.
  add_executable(processor-groups hosts/processor_groups.c)
  add_test(NAME processor_groups COMMAND processor-groups)
else()
  list(FILTER test_sources EXCLUDE REGEX "/windows_test.c$")
  set(host hosts/posix.c)
  set(program_folder ${PROJECT_BINARY_DIR})
  add_subdirectory(api)
  add_subdirectory(faults)
endif()

add_executable(gpunoise-tests ${test_sources} ${host})
target_link_libraries(gpunoise-tests PRIVATE core PkgConfig::TEST_LIBRARIES PkgConfig::LCMS)
foreach(program gpunoise gpunoise-faulty gpunoise-faulty-host gpunoise-without-openexr archive library classic descriptions)
  if(TARGET ${program})
    add_dependencies(gpunoise-tests ${program})
  endif()
endforeach()

foreach(source IN LISTS test_sources)
  if(source MATCHES "([a-z0-9_]+)_test\\.c$")
    add_test(NAME ${CMAKE_MATCH_1} COMMAND gpunoise-tests ${CMAKE_MATCH_1})
    # LeakSanitizer can misjudge the size of a driver's thread-local storage, and crash in it.
    set_tests_properties(${CMAKE_MATCH_1} PROPERTIES TIMEOUT 1800
                         ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
  endif()
endforeach()
if(NOT WIN32) # pip configures this build again, so no other test may be installing it meanwhile.
  foreach(group depfile hosts install)
    set_property(TEST ${group} python APPEND PROPERTY RESOURCE_LOCK ${group})
  endforeach()
endif()
target_include_directories(gpunoise-tests PRIVATE . support)
target_compile_definitions(gpunoise-tests PRIVATE PROGRAM_FOLDER="${program_folder}"
                                                  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
