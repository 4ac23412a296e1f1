# shellcheck shell=bash
# The scripts of threads_test.c.

compare_thread_counts() {
  for threads in 1 3 16; do
    mkdir "$threads"
    cp jobs "$threads"
    if ! (cd "$threads" && gpunoise --backend cpu --threads "$threads" --batch jobs >report 2>&1); then
      cat "$threads/report"
      return 1
    fi
  done
  diff -r 1 3
  diff -r 1 16
  test -s 16/f.png
}
