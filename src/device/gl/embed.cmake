# Writes OUTPUT, a C file with the text of every shader:  cmake -DOUTPUT=FILE -DSHADERS=FOLDER -P embed.cmake
set(root "${SHADERS}")
file(GLOB_RECURSE names RELATIVE "${root}" "${root}/*.glsl" "${root}/*.comp" "${root}/*.vert"
     "${root}/*.frag")
set(source "#include \"device/gl/source.h\"\n\nconst ShaderFile shader_files[] = {\n")
foreach(name IN LISTS names)
  file(READ "${root}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND source "  {\"${name}\", (const unsigned char[]){${bytes} 0}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}  {0},\n};\n")
