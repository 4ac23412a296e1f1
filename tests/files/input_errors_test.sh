# shellcheck shell=bash
# The scripts of input_errors_test.c.

write_unsupported_files() {
  for file in a.psd a.gif a.pbm; do
    convert -size 8x8 plasma: "$file"
  done
  gzip -k a.pbm
  printf 'qoif1234' >a.qoi
  convert -size 8x8 plasma: -colorspace CMYK cmyk.tif
  convert -size 8x8 plasma: -depth 12 12.tif
  printf 'P5 99999 99999 255 ' >vast.pgm
  printf 'P5 1 1 9 \xFF' >over.pgm
  echo P2 2.9 1 255 1 3 >wide.pgm
  echo P2 2 1 255 1.7 3 >fraction.pgm
}
