# Finds the kernels, and compiles them for the CPU once at each vector level. It looks for these lines:
#
#   KERNEL(name, Type, outputs)     in shaders/FAMILY/*.glsl: code that is both GLSL and C.
#   POINTWISE(name, Type, inputs)   Likewise.
#   PARAMS(Type)                    in such a file: GLSL only. The kernel is named after the file.
#   NATIVE_KERNEL(name)             in native/*.c: tuned C, which replaces the C of the shader.
#
# It writes kernel_list.h, which KERNEL_OF reads, and a C file with the loops of each shader file.
# A file is rewritten only if its text changes, so editing one kernel recompiles only that file.
set(levels scalar baseline)
set(flags_scalar -DNO_VECTORS -fno-tree-vectorize -fno-tree-slp-vectorize)
set(flags_baseline "")
if(EMSCRIPTEN) # To keep the module small, one build serves for both.
  set(levels baseline baseline)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  list(APPEND levels avx2 avx512)
  set(flags_avx2 -mavx2 -mtune=haswell)
  set(flags_avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mtune=skylake-avx512 -mprefer-vector-width=512)
endif()

set(shader_root ${PROJECT_SOURCE_DIR}/shaders)
set(loops_root ${PROJECT_BINARY_DIR}/generated/kernels)
file(GLOB native_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/device/cpu/native/*.c
     ${PROJECT_SOURCE_DIR}/src/steps/*/native/*.c)
file(GLOB kernel_shaders CONFIGURE_DEPENDS ${shader_root}/*/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${native_sources} ${kernel_shaders})

set(native_kernels "")
foreach(file IN LISTS native_sources)
  file(STRINGS ${file} lines REGEX "^NATIVE_KERNEL\\(")
  list(TRANSFORM lines REPLACE "^NATIVE_KERNEL\\(([a-z0-9_]+)\\).*" "\\1")
  list(APPEND native_kernels ${lines})
endforeach()

set(shader_kernels "")
foreach(file IN LISTS kernel_shaders)
  file(RELATIVE_PATH shader ${shader_root} ${file})
  file(STRINGS ${file} lines REGEX "^(KERNEL|POINTWISE|PARAMS)\\(")
  set(loops "")
  foreach(line IN LISTS lines)
    set(outputs 1)
    if(line MATCHES "^PARAMS\\(([A-Za-z0-9]+)\\)")
      set(type ${CMAKE_MATCH_1})
      get_filename_component(name ${file} NAME_WE)
    elseif(line MATCHES "^([A-Z]+)(\\(([a-z0-9_]+), ([A-Za-z0-9]+), ([0-4])\\))")
      set(name ${CMAKE_MATCH_3})
      set(type ${CMAKE_MATCH_4})
      if(CMAKE_MATCH_1 STREQUAL "KERNEL")
        set(outputs ${CMAKE_MATCH_5})
      endif()
      if(NOT name IN_LIST native_kernels)
        string(APPEND loops "LOOP_OF_${CMAKE_MATCH_1}${CMAKE_MATCH_2}\n")
        list(APPEND native_kernels ${name})
      endif()
    else()
      message(FATAL_ERROR "${file}: expected (name, Type, count) in: ${line}")
    endif()
    if(name IN_LIST shader_kernels)
      message(FATAL_ERROR "${file}: there is already a kernel called ${name}")
    endif()
    list(APPEND shader_kernels ${name})
    set(fields_${name}
        ", .shader = \"${shader}\", .params_type = \"${type}\", .params_size = sizeof(${type}), .outputs = ${outputs}")
  endforeach()
  if(loops)
    file(GENERATE OUTPUT ${loops_root}/${shader}.c CONTENT
         "#include \"device/cpu/glsl.h\"\n#include \"${shader}\"\n#include \"device/cpu/loops.h\"\n${loops}")
    list(APPEND native_sources ${loops_root}/${shader}.c)
  endif()
endforeach()

set(kernel_list "#pragma once\n")
set(kernels ${shader_kernels} ${native_kernels})
list(REMOVE_DUPLICATES kernels)
foreach(name IN LISTS kernels)
  if(name IN_LIST native_kernels)
    list(TRANSFORM levels PREPEND ${name}_ OUTPUT_VARIABLE functions)
    list(JOIN functions ", " functions)
    string(APPEND kernel_list "NativeKernel ${functions};\n")
    string(APPEND fields_${name} ", .native = {${functions}}")
  endif()
  string(APPEND kernel_list "#define KERNEL_OF_${name} .name = \"${name}\"${fields_${name}}\n")
endforeach()
file(GENERATE OUTPUT generated/kernel_list.h CONTENT "${kernel_list}")

# The loops of these two are tiny.
set_source_files_properties(${loops_root}/tone/operators.glsl.c ${PROJECT_SOURCE_DIR}/src/device/cpu/native/pack.c
                            PROPERTIES COMPILE_OPTIONS -funroll-loops)
# The block encoders pass structs of vectors, which GCC would otherwise copy through memory in small pieces.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/steps/files/native/blocks.c
                              PROPERTIES COMPILE_OPTIONS --param=sra-max-scalarization-size-Ospeed=8192)
endif()
list(REMOVE_DUPLICATES levels)
foreach(level IN LISTS levels)
  add_library(kernels_${level} OBJECT ${native_sources})
  target_compile_definitions(kernels_${level} PRIVATE LEVEL=${level})
  target_compile_options(kernels_${level} PRIVATE ${flags_${level}})
  target_sources(core PRIVATE $<TARGET_OBJECTS:kernels_${level}>)
endforeach()
