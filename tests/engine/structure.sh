#!/usr/bin/env bash
# Checks the shape of the source, from the object files of a build: calls between folders go down
# their list, no files call each other in a circle, only src/os knows the platform, and the engine
# includes no header of OpenGL's device but the one that opens it.
#
#   structure.sh BUILD_FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
layers='cli window api lang steps plan run device schedule graph io codec os base'

# A line for each pair of files of which the first uses a name of the second.
calls=$(cd "$1" && (cd "$root" && find src -name '*.c') | while read -r source; do
  object=CMakeFiles/core.dir/$source.o
  [ ! -f "$object" ] || nm -P "$object" | sed "s|^|${source#src/} |"
done | awk '$3 == "U" { uses[$1 " " $2] } $3 ~ /^[TDRB]$/ { home[$2] = $1 }
  END { for (use in uses) { split(use, part); if (part[2] in home) print part[1], home[part[2]] } }' | sort -u)
[ -n "$calls" ] || { echo "$1 has no object files" >&2 && exit 1; }

tsort <<<"$calls" >/dev/null

awk -v layers="$layers" 'BEGIN { for (i = split(layers, name); i > 0; i--) depth[name[i]] = i }
  { split($1, from, "/"); split($2, to, "/") }
  depth[from[1]] > depth[to[1]] { print $1, "calls up to", $2; status = 1 }
  END { exit status }' <<<"$calls" >&2

platform='unistd|pthread|sys/\w+|fcntl|signal|poll|glob|sched|strings|dlfcn|iconv|dirent|windows|io|direct'
if grep -rnE --include='*.[ch]' --exclude-dir=os "#include <($platform)\.h>|_WIN32|__MINGW" "$root/src" >&2; then
  echo "only src/os may know the platform" >&2
  exit 1
fi

if grep -rnE '#include "device/gl/' "$root"/src/{run,schedule,graph,device/cpu} "$root"/src/device/*.[ch] |
  grep -v '"device/gl/open.h"' >&2; then
  echo "the engine may use OpenGL only through device/device.h and device/gl/open.h" >&2
  exit 1
fi
