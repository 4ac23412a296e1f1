# The Python module. It needs no building, and finds the library through a link in its own folder.
# With PYTHONPATH=BUILD/python it runs without being installed.
file(GLOB python_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/gpunoise/*.py ${CMAKE_CURRENT_LIST_DIR}/gpunoise/py.typed)
set(python_folder ${PROJECT_BINARY_DIR}/python/gpunoise)
foreach(file IN LISTS python_files)
  get_filename_component(name ${file} NAME)
  configure_file(${file} ${python_folder}/${name} COPYONLY)
endforeach()
add_custom_command(TARGET library POST_BUILD VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE:library> ${python_folder}/libgpunoise.so)

install(CODE "set(python_files \"${python_files}\")
              set(library \"${CMAKE_INSTALL_LIBDIR}/$<TARGET_SONAME_FILE_NAME:library>\")
              include(\"${CMAKE_CURRENT_LIST_DIR}/install.cmake\")")
