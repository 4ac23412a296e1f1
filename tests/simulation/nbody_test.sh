# shellcheck shell=bash
# The scripts of nbody_test.c.

check_saved_bodies() {
  gpunoise -s 8 --seeds 1,2 --nbody 5 'save=in/b{seed}.npy' --json >report
  test "$(grep -c in/b report)" = 2
  if cmp -s in/b1.npy in/b2.npy; then false; fi
  echo '--nbody start=b1.npy steps=0 save=again.npy' >in/run.recipe
  gpunoise -s 8 --recipe in/run.recipe --depfile d
  cmp in/b1.npy again.npy
  grep -q 'again.npy:' d
  grep -q in/b1.npy d
}
