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

# list_doubles PATH prints each line of GLSL that uses a double, apart from comments and what only C reads.
list_doubles() {
  find "$1" -type f -exec awk '
    /^#ifdef __STDC__/ { is_c = 1 }
    /^#(else|endif)/ { is_c = 0 }
    { sub("//.*", "") }
    !is_c && /(^|[^a-z])(double([^a-z]|$)|dvec|dmat)|Double2x32|[0-9.](lf|LF)|fp64/ { print FILENAME ": " $0 }
  ' {} +
}
