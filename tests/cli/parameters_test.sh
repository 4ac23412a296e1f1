# shellcheck shell=bash
# The scripts of parameters_test.c.

# Runs gpunoise with the arguments, prints NAME=VALUE for each CSV file, and removes those files.
run_and_list_values() {
  gpunoise "$@" 2>&1
  find . -name '*.csv' | sort | while read -r file; do
    echo "${file#./}=$(<"$file")"
    rm "$file"
  done | paste -sd' '
}
