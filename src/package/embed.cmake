# Writes a C file with a table of the names and texts of files:
#
#   cmake -DOUTPUT=FILE -DHEADER=FILE -DTABLE="TYPE NAME" -DFOLDER=FOLDER -DEXTENSIONS=A,B -P embed.cmake
string(REPLACE "," ";" patterns "${EXTENSIONS}")
list(TRANSFORM patterns PREPEND "${FOLDER}/*.")
file(GLOB_RECURSE names RELATIVE "${FOLDER}" ${patterns})
set(source "#include \"${HEADER}\"\n\nconst ${TABLE}[] = {\n")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND source "  {\"${name}\", (const unsigned char[]){${bytes} 0}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}  {0},\n};\n")
