#!/usr/bin/env bash
# installed.sh BUILD_FOLDER installs that build here, moves it, and builds examples/embed against it in
# every way. Each must give the command's bytes.
set -euo pipefail
cmake --install "$1" --prefix "$PWD/first" >/dev/null
mv first prefix
example=$PWD/prefix/share/doc/gpunoise/examples/embed
libraries=$(dirname "$(find "$PWD/prefix" -name libgpunoise.a)")
export PKG_CONFIG_PATH=$libraries/pkgconfig

sed -n 's/^    "\(--.*\)\\n";\?$/\1/p' "$example/embed.c" >wall.recipe
prefix/bin/gpunoise --size 512 --seed 3 --recipe wall.recipe clay=#a5603f --out-dir wanted

check() {
  rm -f albedo.png
  "$@" | grep -qx "normal.ktx2: 512 wide, normal, $(wc -c <wanted/normal.ktx2) bytes"
  cmp albedo.png wanted/albedo.png
}

read -ra shared <<<"$(pkg-config --cflags --libs gpunoise)"
read -ra static <<<"$(pkg-config --cflags --libs --static gpunoise | sed 's/-lgpunoise/-l:libgpunoise.a/')"
strict=(-Wall -Wextra -Wpedantic -Werror)
cc -std=c99 "${strict[@]}" "$example/embed.c" "${shared[@]}" -o from-c
c++ -x c++ "${strict[@]}" "$example/embed.c" "${shared[@]}" -o from-c++
cc "$example/embed.c" "${static[@]}" -o static
check env LD_LIBRARY_PATH="$libraries" ./from-c
check env LD_LIBRARY_PATH="$libraries" ./from-c++
check ./static

cp -r "$example" static-project
sed -i 's/gpunoise::library)/gpunoise::static)/' static-project/CMakeLists.txt
for project in "$example" static-project; do
  rm -rf build
  cmake -S "$project" -B build -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
  cmake --build build >/dev/null
  check build/embed
done

# Both show the functions of the header, and no other name.
grep -oP '\bgpunoise_\w+(?=\(.*[;,]$)' prefix/include/gpunoise.h | sort -u >declared
nm -DP --defined-only "$libraries/libgpunoise.so" | cut -d' ' -f1 | sort | diff declared -
nm -gP --defined-only "$libraries/libgpunoise.a" | awk 'NF > 1 { print $1 }' | sort | diff declared -

if nm -DP --undefined-only "$libraries/libgpunoise.so" |
  grep -E '^(f?puts|v?[fd]?printf|perror|stderr|_?_?[eE]xit|setenv|putenv|signal|sigaction|setlocale|cJSON_InitHooks)[@ ]'; then
  echo "the library calls what belongs to its host" >&2
  exit 1
fi
