# shellcheck shell=bash
# The scripts of library_test.c.

# The test allows `art` and `out`. Everything named `secret` lies outside both, and so does `art-2`.
write_folders() {
  mkdir art art-2 out
  gpunoise -s 4 -o art/a.png -o art-2/a.png -o secret.png
  gpunoise -s 4 --nbody 2 steps=0 save=secret.npy
  cp secret.png before
  echo '--invert' | tee art/a.recipe >secret.recipe
  echo 'vec4 kernel(ivec2 p) { return vec4(1); }' >secret.glsl
  echo '-o a.png' >secret.batch
  echo '#include "../secret.glsl"' >art/include.glsl
  ln -s ../secret.png art/link.png
  ln -s ../secret.png out/link.png
}
