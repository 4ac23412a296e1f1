# shellcheck shell=bash
# The scripts of limits_test.c.

check_advised_budget_is_enough() {
  local job=(--explain --backend cpu -s 512 --no-seamless --blur 200 -o a.png)
  budget=$(gpunoise "${job[@]}" --memory 16M 2>&1 | grep -oP -- '--memory \K\d\dM' || true)
  test -n "$budget"
  gpunoise "${job[@]}" --memory "$budget"
}

write_oversized_recipes() {
  truncate -s $((2 ** 20 + 1)) large
  truncate -s $((2 ** 27 + 1)) huge
  touch empty deep34
  for i in {1..33}; do
    echo "--recipe deep$((i + 1))" >"deep$i"
  done
  printf -- '--recipe empty %.0s' {1..1024} >many
  printf -- '--invert %.0s' {1..4096} >steps
  printf -- '-q %.0s' {1..65537} >words
  printf -- '--seeds 1..999 --stats\n%.0s' {1..1000} >./jobs
  echo '--seeds 0..1000 --stats' >>./jobs
}

write_oversized_shaders() {
  echo 'vec4 kernel(ivec2 p) { return vec4(0); }' | tee s.glsl >many.glsl
  touch {1..256}
  printf '#include "%d"\n' {1..256} >>many.glsl
  head -c $((2 ** 22 + 1)) /dev/zero | tr '\0' ' ' >large.glsl
}
