# shellcheck shell=bash
# The scripts of definitions_test.c.

# Reads the bricks from stdin. They must give the library's files.
check_saved_bricks() {
  cat >saved
  gpunoise -s 24 --call saved -o 'got/{map}.png'
  diff -r got bricks
}

definitions_load_in_any_encoding_and_line_ending() {
  gpunoise -s 24 --recipe bricks
  gpunoise --list bricks >clean
  printf '\xEF\xBB\xBF' | cat - clean | check_saved_bricks
  sed 's/$/\r/' clean | check_saved_bricks
  tr '\n' '\r' <clean | check_saved_bricks
  sed 's/$/\r/' clean | iconv -f UTF-8 -t UTF-16 | check_saved_bricks
  sed -E 's/ +=  */\t=\t/; s/^/\t/; s/$/  /' clean | check_saved_bricks
  sed -E 's/ += +/=/' clean | check_saved_bricks
  sed -E 's/ *= */ = /g' clean | check_saved_bricks
  sed -E 's/ += +/\xC2\xA0=\xC2\xA0/' clean | check_saved_bricks
  head -c -1 clean | check_saved_bricks
}
