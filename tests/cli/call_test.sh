# shellcheck shell=bash
# The scripts of call_test.c.

write_endless_recipes() {
  echo '--call pong' >ping
  echo '--call ./ping' >pong
  for i in {0..39}; do
    echo "--call deep$((i + 1))" >"deep$i"
  done
  for i in {0..19}; do
    echo "--call double$((i + 1)) --call double$((i + 1))" >"double$i"
  done
  echo --invert | tee double20 >deep40
  echo '--call double20 times=4096' >often
  echo '--transform rotate=90' >turn
  echo '--call turn times=4096' >turn-often
  echo '--seed 1' >nothing
  echo '--call nothing times=4096' >nothing-often
  echo "a = $(printf 'v+%.0s' {1..100})1" >long
  printf '%s\n' '--param k=1' 'sum = v + {k}' >add
  printf -- '--call add k=1\n%.0s' {1..1000} >thousand
}
