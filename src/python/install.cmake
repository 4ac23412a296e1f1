# Runs while installing, when the prefix is known. The module goes where python3 searches beneath that
# prefix, or else to where Debian has such modules.
execute_process(COMMAND python3 -c "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep=';')"
                OUTPUT_VARIABLE searched OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
foreach(folder IN LISTS searched ITEMS "${prefix}/lib/python3/dist-packages")
  string(FIND "${folder}" "${prefix}/lib" place)
  if(place EQUAL 0)
    set(module "${folder}/gpunoise")
    break()
  endif()
endforeach()

file(INSTALL ${python_files} DESTINATION "${module}")
get_filename_component(library "${library}" ABSOLUTE BASE_DIR "${prefix}")
file(RELATIVE_PATH link "${module}" "${library}")
file(CREATE_LINK "${link}" "$ENV{DESTDIR}${module}/libgpunoise.so" SYMBOLIC)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${module}/libgpunoise.so")
