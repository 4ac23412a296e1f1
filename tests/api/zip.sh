#!/usr/bin/env bash
# Builds examples/embed against the unpacked zip for Windows, in every way, and runs it under Wine. Each
# build must give the command's bytes. scripts/windows sets WINDOWS_PROGRAM and WINELOADER.
set -euo pipefail
tests=$(dirname "$0")
prefix=$(dirname "$WINDOWS_PROGRAM")
example=$prefix/examples/embed
tool=x86_64-w64-mingw32
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig

sed -n 's/^    "\(--.*\)\\n";\?$/\1/p' "$example/embed.c" >wall.recipe
gpunoise --size 512 --seed 3 --recipe wall.recipe clay=#a5603f --out-dir wanted

check() {
  rm -f albedo.png
  DISPLAY=$WINDOWS_DISPLAY "$WINELOADER" "$1" | tr -d '\r' |
    grep -x "normal.ktx2: 512 wide, normal, $(wc -c <wanted/normal.ktx2) bytes"
  cmp albedo.png wanted/albedo.png
}

# check_both FLAG... also builds the example for a host whose locale has a decimal comma.
check_both() {
  $tool-gcc -std=c99 -Wall -Wextra -Wpedantic -Werror "$example/embed.c" "$@" -o plain.exe
  check plain.exe
  $tool-gcc "$example/embed.c" "$tests/../hosts/german.c" "$@" -o german.exe
  check german.exe
}

check_cmake() {
  rm -rf build
  cmake -S "$1" -B build -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$tool-gcc \
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$PWD" >/dev/null
  cmake --build build >/dev/null
  check embed.exe
}

# The static library is tried before the DLL is within reach.
read -ra flags <<<"$(pkg-config --cflags --libs --static gpunoise)"
check_both -static "${flags[@]}"
cp -r "$example" static-project
sed -i 's/gpunoise::library)/gpunoise::static)/' static-project/CMakeLists.txt
check_cmake static-project

cp "$prefix/libgpunoise.dll" .
read -ra flags <<<"$(pkg-config --cflags --libs gpunoise)"
check_both "${flags[@]}"
check_cmake "$example"
$tool-objdump -p plain.exe embed.exe | grep -c 'DLL Name: libgpunoise.dll' | grep -x 2

# Both libraries export the functions of the header, and no other name.
grep -oP '\bgpunoise_\w+(?=\(.*[;,]$)' "$prefix/include/gpunoise.h" | sort -u >declared
$tool-objdump -p libgpunoise.dll | sed -n '/Name Pointer\] Table/,/^$/s/^\t\[.*\] //p' | sort | diff declared -
$tool-nm -gP --defined-only "$prefix/lib/libgpunoise.a" | awk 'NF > 1 { print $1 }' | sort | diff declared -
