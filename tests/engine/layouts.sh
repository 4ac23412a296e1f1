#!/usr/bin/env bash
# Checks that C lays out each struct of kernel parameters as GLSL's std140 does. glslangValidator gives
# the offset of every member, and the C compiler is asked whether it agrees.
#
#   layouts.sh [SHADERS [COMPILER]]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
shaders=${1:-$root/shaders}
compiler=${2:-cc}

# std140_offsets FILE TYPE prints each member, its offset, and for an array its stride.
std140_offsets() {
  printf '%s\n' '#version 430 core' '#extension GL_GOOGLE_include_directive : require' \
    '#define TARGET TARGET_FLOAT' '#include "lib/prelude.glsl"' "$(sed '/^KERNEL(/,/^}$/d' "$shaders/$1")" \
    "layout(std140) uniform Checked { $2 checked; };" \
    'layout(location = 7) out vec4 unused;' 'void main() { if (checked == checked) unused = vec4(0); }' |
    glslangValidator --stdin -S frag -I"$shaders" -E | grep -Ev '^ *#(line|extension GL_GOOGLE)' |
    glslangValidator --stdin -S frag -l -q --reflect-all-block-variables |
    sed -En 's/^checked\.([^:]*): offset ([0-9]+),(.* arrayStride ([0-9]+))?.*/\1 \2 \4/p'
}

types=$(grep -rhoP '^(PARAMS\(|(KERNEL|POINTWISE)\(\w+, )\K\w+' "$shaders" | sort -u)
for type in $types; do
  file=$(cd "$shaders" && grep -rl "^STRUCT($type)" .)
  offsets=$(std140_offsets "$file" "$type")
  [ -n "$offsets" ] || { echo "glslangValidator finds no member of $type" >&2 && exit 1; }
  {
    printf '#include "device/cpu/glsl.h"\n#include "%s"\n' "$file"
    while read -r member offset stride; do
      echo "_Static_assert(offsetof($type, $member) == $offset, \"std140 has $type.$member at $offset\");"
      [ -z "$stride" ] ||
        echo "_Static_assert(sizeof((($type *)0)->${member}[0]) == $stride, \"std140 pads $type.$member\");"
    done <<<"$offsets"
  } | "$compiler" -std=c11 -fsyntax-only -DLEVEL=scalar -I"$root/src" -I"$shaders" -x c -
  echo "$type"
done
