# shellcheck shell=bash
# The scripts of drivers_test.c.

# write_sysfs_card PCI_ADDRESS VENDOR IS_DEFAULT MEGABYTES. With 0 megabytes, the card reports no memory.
write_sysfs_card() {
  local device=$PWD/sys/devices/$1
  rm -rf sys
  mkdir -p "$device" sys/class/drm/card1
  ln -s "$device" sys/class/drm/card1/device
  echo "$2" >"$device/vendor"
  echo 0x73bf >"$device/device"
  echo "$3" >"$device/boot_vga"
  [ "$4" = 0 ] || echo $(($4 << 20)) >"$device/mem_info_vram_total"
}

check_some_files_are_missing_and_the_rest_correct() {
  shopt -s dotglob nullglob
  for file in out/*; do
    cmp "$file" "sound/${file#*/}"
  done
  ! diff -r out sound
}
