# shellcheck shell=bash
# The scripts of fault_injection_test.c.

# Runs the arguments without a fault. sound/ gets the job's files, and earlier/ other files of those names.
prepare_folders() {
  rm -rf out sound earlier
  mkdir out earlier
  gpunoise-faulty "$@"
  mv out sound
  for file in sound/*; do
    echo earlier >"earlier/${file#*/}"
  done
}

# Prints the files of out/ that are neither complete nor unchanged.
list_damaged_files() {
  diff <(ls -A out) <(ls -A sound) || return
  for file in sound/*; do
    name=${file#*/}
    cmp -s "out/$name" "$file" || cmp -s "out/$name" "earlier/$name" || echo "$name"
  done
}
