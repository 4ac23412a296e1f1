# shellcheck shell=bash
# Sourced before each GROUP_test.sh. When a command ends the script, this prints the command and the
# calls that led to it.

report_failure() {
  local depth=0
  echo "failed: $BASH_COMMAND"
  while caller $depth; do
    depth=$((depth + 1))
  done
} >&2

if [[ $- == *e* ]]; then
  set -E
  trap report_failure ERR
fi
