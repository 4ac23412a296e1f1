# shellcheck shell=bash
# The scripts of output_formats_test.c.

stdout_gets_the_same_bytes() {
  gpunoise -s 70 -o a.png -o a.npy
  gpunoise -s 70 -o - | cmp - a.png
  gpunoise -s 70 --format npy -o - | cmp - a.npy
  gpunoise -s 70 --stats -o - 2>report | cmp - a.png
  grep -q stddev report
}
