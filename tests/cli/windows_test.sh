# shellcheck shell=bash
# The scripts of windows_test.c.
# shellcheck source=tests/cli/watching.sh
source "$(dirname "${BASH_SOURCE[0]}")/watching.sh"

check_long_and_foreign_names() {
  gpunoise -i 'GRÖßE\雲 😀.png' -o b.png
  cmp b.png 'Größe/雲 😀.png'
  long=$(printf '%0100d/%0100d/%0100d.png' 1 2 3)
  gpunoise -s 8 -o "$long"
  gpunoise -i "$long" -o c.png
  cmp b.png c.png
  cmp b.png "$long"
}

the_window_shows_each_save() {
  put a '--ramp fire'
  start gpunoise --show -s 256 --recipe a
  export DISPLAY=$WINDOWS_DISPLAY
  await title_has 'final image 256x256'
  save a '-s 128'
  await title_has 'final image 128x128'
  interrupt
}
