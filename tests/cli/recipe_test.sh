# shellcheck shell=bash
# The scripts of recipe_test.c.

# Reads a recipe from stdin. It must write the same file as the typed command did.
check_saved_recipe() {
  cat >saved
  gpunoise --recipe saved
  cmp typed.png 'é #1/🌋 b.png'
  rm -r 'é #1'
}

recipes_load_in_any_encoding_and_line_ending() {
  gpunoise -s 24 --noise value gain=0.7 --ramp '0:#003,1:#fff' -o typed.png
  printf '%s\n' $'# A "comment", it\'s \xFF any bytes' '-s 24' '' '--noise value' '  gain=0.7 # more' \
    '--ramp 0:#003,1:#fff -o "é #1/🌋 b".png' >clean
  check_saved_recipe <clean
  printf '\xEF\xBB\xBF' | cat - clean | check_saved_recipe
  sed 's/$/\r/' clean | check_saved_recipe
  tr '\n' '\r' <clean | check_saved_recipe
  tail -n +2 clean | sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16 | check_saved_recipe
  tail -n +2 clean | iconv -f UTF-8 -t UTF-16BE | check_saved_recipe
  sed 's/-s /\t-s\t/; s/noise /noise\xC2\xA0/' clean | check_saved_recipe
  head -c -1 clean | check_saved_recipe
  tr '"' "'" <clean | check_saved_recipe
  printf '#\0\n' | cat - clean | check_saved_recipe
  # As pasted from a terminal, with its prompt and continued lines.
  {
    printf '$ build/gpunoise \\\n'
    sed 's/24$/24\\/; s/value$/value \\  /; s/ # more/ ^/' clean
  } | check_saved_recipe
  # Half a surrogate pair in a comment, and a line end that a shell has appended as one byte.
  {
    printf '\xFF\xFE#\0\0\xD8\n\0'
    tail -n +2 clean | iconv -f UTF-8 -t UTF-16LE
    echo
  } | check_saved_recipe
}

inputs_are_relative_to_the_recipe_and_outputs_to_the_working_folder() {
  mkdir -p lib/deep
  gpunoise -s 16 -o lib/deep/in.png
  echo '--recipe deep/b --blur 1 -o out.png' >lib/a
  echo '-i in.png' >lib/deep/b
  gpunoise --recipe=lib/a depth=16
  gpunoise -i lib/deep/in.png --blur 1 -o - depth=16 | cmp - out.png
  gpunoise -s 4 --format r8 -o --recipe
  test -f ./--recipe
}
