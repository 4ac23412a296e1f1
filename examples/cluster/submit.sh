#!/bin/sh
# Submits the measuring job and the array that depends on it, and prints the array's job id.
set -eu

fail() {
  echo "submit.sh: $1" >&2
  exit 2
}

[ $# -ge 2 ] || fail "usage: submit.sh FOLDER SHARDS [SBATCH-OPTION ...]"
folder=$1
shards=$2
shift 2
case $shards in
  '' | 0* | *[!0-9]*) fail "SHARDS is a whole number from 1, not \"$shards\"" ;;
esac

# The jobs run in another folder, so they need the program's full path.
GPUNOISE=$(command -v "${GPUNOISE:-gpunoise}") ||
  fail "cannot find gpunoise; set GPUNOISE to its path"
GPUNOISE=$(realpath "$GPUNOISE")
export GPUNOISE

# The jobs read copies, so that editing a recipe cannot change a world that is still in the queue.
[ ! -e "$folder/world.recipe" ] || fail "$folder already holds a world; name another folder"
example=$(dirname "$0")
mkdir -p "$folder/logs"
cp "$example"/*.recipe "$example"/*.sbatch "$folder"
cd "$folder"

# --parsable prints ID, or ID;CLUSTER.
measure=$(sbatch --parsable "$@" measure.sbatch)
render=$(sbatch --parsable "$@" --array="1-$shards" \
  --dependency="afterok:${measure%%;*}" --kill-on-invalid-dep=yes render.sbatch "$shards")
echo "${render%%;*}"
