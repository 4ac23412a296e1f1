# shellcheck shell=bash
# The scripts of depfile_test.c. The odd names come in $INPUT and $OUTPUT, where they need no quoting.

# shellcheck disable=SC2016 # The build tool's shell expands it.
rule='gpunoise -s 2 --recipe r -o "$$OUTPUT" format=r8 --depfile d 2>>warnings'

write_makefile() {
  printf '%s\n' "first.r8: ; $rule" '-include d' >Makefile
}

# write_ninja_file [LINE OF THE RULE]
write_ninja_file() {
  printf '%s\n' 'rule g' " command = $rule" ' depfile = d' "${1-}" \
    "build first.r8 | $(printf %s "$OUTPUT" | sed 's/[$ :]/$&/g'): g" >build.ninja
}

# configure_cmake BUILD_FOLDER GENERATOR
configure_cmake() {
  touch r
  cmake --install "$1" --prefix prefix
  cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(p NONE)
find_package(gpunoise REQUIRED)
gpunoise_add_texture(t ALL RECIPE r OUTPUTS first.r8 ARGS -s 2)
END
  cmake -DCMAKE_PREFIX_PATH="$PWD/prefix" -G "$2" .
}

start_afresh() {
  gpunoise -s 2 -o - >"./$INPUT"
  touch -a a b aa ab ba bb # A tool that split the name would take one of these for the input.
  rm -f first.r8 warnings d
  # CMake's Makefiles never forget an input.
  for file in CMakeFiles/t.dir/compiler_depend.{make,internal}; do
    [ ! -f "$file" ] || : >"$file"
  done
}

# count_rebuilds CHANGE BUILD runs both commands. It prints 1 if the build wrote first.r8, 0 if it
# did not, and nothing if it failed.
count_rebuilds() {
  unset MAKEFLAGS
  sleep 0.01 # Lets the file system's clock tick.
  eval "$1"
  before=$(stat -c %y first.r8)
  eval "$2 >&2" && stat -c %y first.r8 | grep -cvxF "$before"
}

# check_make_finds_rule OUTPUT
check_make_finds_rule() {
  echo -s 2 >r
  touch -d yesterday r
  gpunoise --recipe r -o "$1" --depfile d
  # A goal with = in it would be an assignment, so that output is left to be the default goal.
  [[ $1 != *=* ]] || shift
  make -q "$@"
  touch -d tomorrow r
  ! make -q "$@"
}
