# shellcheck shell=bash
# The scripts of multipass_test.c.

write_invalid_json() {
  head -c 50 api.json >cut.json
  printf '[%.0s' {1..100000} >deep.json
  echo '[{}, {}]' >two.json
}

write_repeated_includes() {
  mkdir lib
  printf '#include "a.glsl"\n%.0s' {1..3000} >s.frag
  echo 'void main() { gl_FragColor = vec4(a(), b(), c(), 1); }' >>s.frag
}

# Each of 60 files includes the next one twice.
write_doubling_includes() {
  for i in {1..60}; do
    printf '#include "%d"\n' $((i + 1)) $((i + 1)) >"$i"
  done
  touch 61
}
