# shellcheck shell=bash
# The scripts of input_test.c.

check_seeds_in_names() {
  gpunoise -s 8 --seeds 1..3 -o 'in{seed:02}.png'
  gpunoise --seeds 1..3 -i 'in{seed:02}.png' -o 'out{seed}.png' --depfile d
  for seed in 1 2 3; do
    cmp "in0$seed.png" "out$seed.png"
    grep -qx "in0$seed.png:" d
  done
}

# Braces are no placeholder in the name of a file that exists, in a recipe's folder, or when doubled.
check_literal_braces() {
  cp in01.png 'in{seed:02}.png'
  gpunoise --seed 2 -i 'in{seed:02}.png' -o - | cmp - in01.png
  mkdir '{seed}'
  cp in02.png '{seed}'
  echo '-i in{seed:02}.png' >'{seed}/r'
  gpunoise --seed 2 --recipe '{seed}/r' -o - | cmp - in02.png
  gpunoise --seed 2 -i '{{seed}}/in{seed:02}.png' -o - | cmp - in02.png
}
