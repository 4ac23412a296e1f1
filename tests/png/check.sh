#!/usr/bin/env bash
# check.sh COMMAND... writes each PNG of files.txt with that command, which is gpunoise and any
# settings, and prints the lines whose bytes differ or are too many.
set -euo pipefail
file=$(mktemp)
trap 'rm -f "$file"' EXIT
set -f

status=0
while read -r hash first_size words; do
  [[ $hash != '#'* && $hash ]] || continue
  # shellcheck disable=SC2086 # The words are meant to split.
  "$@" -q $words -o - format=png </dev/null >"$file"
  found=$(sha256sum <"$file")
  size=$(wc -c <"$file")
  if [ "${found::16}" != "$hash" ] || ((size * 10 > first_size * 11)); then
    echo "${found::16} $first_size $words # $size bytes"
    status=1
  fi
done <"$(dirname "$0")/files.txt"
exit "$status"
