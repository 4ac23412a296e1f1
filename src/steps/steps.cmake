# Finds the steps, and lists them in step_list.h: by family, in the order of --help, and then by file.
# A step is a file of a family's folder that defines `const Step step_NAME`. CMake looks again
# whenever such a folder gains or loses a file.
set(families noise draw filter tone material terrain simulation shader preview files)
set(step_list "")
foreach(family IN LISTS families)
  file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${family}/*.c)
  foreach(file IN LISTS files)
    file(STRINGS ${file} definition REGEX "^const Step step_[^ ]+ =")
    string(REGEX REPLACE "const Step step_([^ ]+) =.*" " DO(\\1, ${family})" entry "${definition}")
    string(APPEND step_list "${entry}")
  endforeach()
endforeach()
file(GENERATE OUTPUT generated/step_list.h CONTENT "#define EACH_STEP(DO)${step_list}\n")
