# shellcheck shell=bash
# The scripts of colour_test.c.

write_textures() {
  gpunoise -s 8 --as h --ramp terrain -o a.ktx2 -o a.dds -o b.dds codec=bc1 -o c.dds codec=none \
    --pack h,h,0 -o data.dds
  gpunoise -i checker.png -o checker.dds
  gpunoise -i linear.png -o linear.dds
  gpunoise -i grey18.exr -o grey18.ktx2 codec=bc7
}

# loads_lcms2 INPUT [KEY ...] prints yes or no.
loads_lcms2() {
  LD_DEBUG=files gpunoise -i "$@" -o a.png 2>log || return
  grep -q liblcms2 log && echo yes || echo no
}

print_whether_lcms2_loads() {
  {
    loads_lcms2 checker.png
    loads_lcms2 linear.png
    loads_lcms2 p3.png usage=data
    loads_lcms2 p3.png
  } | xargs
}
