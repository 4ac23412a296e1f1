# The shared and static libgpunoise. Each contains the parts of `core` that gpunoise.c needs, and
# exports only the names that start with gpunoise_.
set(installed_headers $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(library SHARED ${CMAKE_CURRENT_LIST_DIR}/gpunoise.c)
set_target_properties(library PROPERTIES OUTPUT_NAME gpunoise SOVERSION 1 VERSION ${PROJECT_VERSION})
# On Windows the command has an import library too, which must not overwrite that of the DLL.
set_target_properties(gpunoise PROPERTIES ARCHIVE_OUTPUT_NAME gpunoise-command)
target_compile_definitions(library PRIVATE "GPUNOISE_API=${export_attribute}")
target_include_directories(library INTERFACE ${installed_headers})
target_link_libraries(library PRIVATE core)
target_link_options(library PRIVATE ${shared_library_options})

# The static library is a single partially linked object, so that its private names can be local.
set(object ${PROJECT_BINARY_DIR}/gpunoise-library.o)
set(archive ${PROJECT_BINARY_DIR}/libgpunoise.a)
set(join ${CMAKE_C_COMPILER} -r -nostdlib -o ${object} $<TARGET_OBJECTS:library> $<TARGET_FILE:core> ${archive_includes})
if(APPLE) # Its linker makes hidden names local.
  set(hide ${CMAKE_COMMAND} -E true)
else()
  set(hide ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=gpunoise_* ${hide_options} ${object})
endif()
add_custom_command(OUTPUT ${archive} DEPENDS library core VERBATIM
                   COMMAND ${join} COMMAND ${hide} COMMAND ${CMAKE_AR} rcs ${archive} ${object})
add_custom_target(archive ALL DEPENDS ${archive})

add_library(static INTERFACE)
target_include_directories(static INTERFACE ${installed_headers})
target_link_libraries(static INTERFACE
                      $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/libgpunoise.a> ${archive_needs})

list(JOIN archive_needs " " needed_flags)
file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(${CMAKE_CURRENT_LIST_DIR}/gpunoise.pc.in gpunoise.pc @ONLY)

install(TARGETS library static EXPORT gpunoise-targets)
install(FILES ${archive} DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(FILES ${PROJECT_BINARY_DIR}/gpunoise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/src/gpunoise.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
