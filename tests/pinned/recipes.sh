#!/usr/bin/env bash
# recipes.sh COMMAND... runs each line of recipes.txt with that command, which is gpunoise and any
# settings, and prints the lines whose files' pixels have another hash.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
cp "$here/daylight.png" photo.png
export LC_ALL=C

# A later encoder may give a PNG other bytes, so it is read back.
pixels() {
  for file in */*; do
    echo "$file"
    if [[ $file == *.png ]]; then "$@" -i "$file" -o - format=r32; else cat "$file"; fi
  done
}

status=0
while read -r hash recipe words; do
  [[ $hash != '#'* && $hash ]] || continue
  # shellcheck disable=SC2086 # The words are meant to split.
  "$@" -q --recipe "$here/../../examples/$recipe" $words --size 96 </dev/null
  found=$(pixels "$@" </dev/null | sha256sum)
  rm -r -- */
  if [ "${found::16}" != "$hash" ]; then
    echo "${found::16} $recipe${words:+ $words}"
    status=1
  fi
done <"$here/recipes.txt"
exit "$status"
