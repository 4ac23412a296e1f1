# shellcheck shell=bash
# The scripts of structure_test.c.

# list_families TEST_PROGRAM
list_families() {
  "$1" --list | cut -d' ' -f1 | uniq
}

# compare_families TEST_PROGRAM fails, and prints the family, if one has no QUICK_TEST.
compare_families() {
  unset GPUNOISE_QUICK
  list_families "$1" >all
  GPUNOISE_QUICK=1 list_families "$1" >quick
  diff all quick
}
