# shellcheck shell=bash
# The scripts of usage_test.c.

# Only the pixels of these files show their usage. The last two have misleading names.
write_files_without_hints() {
  cp bump-normal.png bump.png
  convert bump.png -quality 85 bump.jpg
  convert -size 32x32 xc:'#8080ff' png24:flat.png
  convert -size 32x32 gradient:'#5a96f0-#b4d2fa' png24:sky.png
  cp ramp.png ramp_diff.png
  gpunoise -s 8 --math 'linear(#888) - x' -o signed.exr
  mv signed.exr signed_normal.exr
}
