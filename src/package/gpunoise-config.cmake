# find_package(gpunoise) gives the executable gpunoise::gpunoise, the libraries gpunoise::library and
# gpunoise::static, and this function:
#
#   gpunoise_add_texture(TARGET [ALL] OUTPUTS FILE... [RECIPE FILE] [ARGS WORD...] [DEPENDS ITEM...])
#
# The target runs `gpunoise --recipe FILE WORD...` in the current binary folder, and again whenever
# a file that it read has changed. OUTPUTS are the files that it writes, from that folder. RECIPE is
# from the current source folder. DEPENDS is only for inputs that the build itself makes.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(gpunoise_FOUND FALSE)
  set(gpunoise_NOT_FOUND_MESSAGE "gpunoise needs CMake 3.20, the first to give depfiles to Make")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/gpunoise-targets.cmake")

# The function keeps these policies, whatever its caller's are. It needs CMP0116, for depfiles.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

function(gpunoise_add_texture target)
  cmake_parse_arguments(PARSE_ARGV 1 texture "ALL" "RECIPE" "OUTPUTS;ARGS;DEPENDS")
  if(DEFINED texture_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gpunoise_add_texture: unexpected \"${texture_UNPARSED_ARGUMENTS}\"")
  elseif(NOT DEFINED texture_OUTPUTS)
    message(FATAL_ERROR "gpunoise_add_texture: ${target} needs OUTPUTS, the files that it writes")
  endif()

  set(outputs "")
  foreach(output IN LISTS texture_OUTPUTS)
    cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    list(APPEND outputs "${output}")
  endforeach()
  if(DEFINED texture_RECIPE)
    cmake_path(ABSOLUTE_PATH texture_RECIPE NORMALIZE)
    list(PREPEND texture_ARGS --recipe "${texture_RECIPE}")
  endif()

  # The depfile is the first output, since its name is plain whatever the others' are.
  set(depfile "CMakeFiles/${target}.gpunoise.d")
  add_custom_command(
    OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${depfile}" ${outputs}
    COMMAND gpunoise::gpunoise ${texture_ARGS} --depfile "${depfile}"
    COMMAND "${CMAKE_COMMAND}" "-DDEPFILE=${depfile}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/retarget-depfile.cmake"
    DEPENDS "$<TARGET_FILE:gpunoise::gpunoise>" ${texture_RECIPE} ${texture_DEPENDS}
    DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/${depfile}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
    COMMENT "Making texture ${target}" VERBATIM)
  set(all "")
  if(texture_ALL)
    set(all ALL)
  endif()
  add_custom_target(${target} ${all} DEPENDS ${outputs})
endfunction()

cmake_policy(POP)
