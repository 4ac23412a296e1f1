# shellcheck shell=bash
# The scripts of command_test.c.

only_a_lone_leading_output_moves_to_the_end() {
  gpunoise -s 40 -o plain.r32 --blur 2 -o soft.r32
  gpunoise -s 40 -o a.r32
  gpunoise -o b.r32 -s 40 --blur 2
  cmp plain.r32 a.r32
  cmp soft.r32 b.r32
  ! cmp a.r32 b.r32
}
