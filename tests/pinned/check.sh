#!/usr/bin/env bash
# check.sh COMMAND... runs each line of hashes.txt with that command, which is gpunoise and any
# settings, and prints the lines whose floats have another hash.
set -euo pipefail
cd "$(dirname "$0")"
set -f

status=0
while read -r hash words; do
  [[ $hash != '#'* && $hash ]] || continue
  output='-o - format=r32'
  [[ $words != *' -o - '* ]] || output= # It has keys of its own.
  # shellcheck disable=SC2086 # The words are meant to split.
  found=$("$@" --size 67x45 --seed 7 $words $output </dev/null | sha256sum)
  if [ "${found::16}" != "$hash" ]; then
    echo "${found::16} $words"
    status=1
  fi
done <hashes.txt
exit "$status"
