# shellcheck shell=bash
# The scripts of update_test.c.

# The inputs change back and forth, and each run is killed after another number of its jobs. A
# record of the earlier version must not vouch for a file of the later one.
no_kill_leaves_a_stale_file() {
  local job=(--each 'art/*' -i '{file}' --blur 2 -o '{name}.png' -o '{name}.npy') round version
  for version in 0 1; do
    gpunoise -s 64 --seeds 1..40 --noise layer=$version -o "art$version/{seed}.png"
    rm -rf art && cp -r art$version art
    gpunoise "${job[@]}" --out-dir wanted$version
  done
  gpunoise --update "${job[@]}" --out-dir out
  for round in 1 2 3 4 5 6; do
    cp art$((1 - round % 2))/* art
    gpunoise --update --json "${job[@]}" --out-dir out >"report$round" &
    until [ "$(wc -l <"report$round")" -ge $((round * 7)) ]; do :; done 2>/dev/null
    kill -KILL $! 2>/dev/null || true
    wait $! || true
    version=$((round / 2 % 2))
    cp art$version/* art
    gpunoise --update "${job[@]}" --out-dir out
    diff -r -x '.gpunoise-*' wanted$version out
    cp art$((1 - version))/* art
  done
}
