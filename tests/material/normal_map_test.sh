# shellcheck shell=bash
# The scripts of normal_map_test.c.

# The last two files have green down and no tag. Only the name of the first says so.
write_both_conventions() {
  gpunoise -s 32 --depth 16 --as h --normal-map 0.1 -o up.png --use h --normal-map 0.1 y=down -o down.png
  convert down.png -strip -set colorspace sRGB wall_NormalDX.png
  cp wall_NormalDX.png bare.png
}
