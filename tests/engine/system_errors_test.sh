# shellcheck shell=bash
# The scripts of system_errors_test.c.

# Limits of both versions of control groups, under the current folder.
write_control_groups() {
  mkdir -p proc/self sys/fs/cgroup/{job/{step,small},memory,cpu/unlimited}
  echo max 100000 >sys/fs/cgroup/job/step/cpu.max
  echo 1000 100000 >sys/fs/cgroup/job/small/cpu.max
  echo 150000 100000 >sys/fs/cgroup/job/cpu.max
  echo 150000 >sys/fs/cgroup/cpu/cpu.cfs_quota_us
  echo -1 >sys/fs/cgroup/cpu/unlimited/cpu.cfs_quota_us
  echo 50000 | tee sys/fs/cgroup/cpu/{,unlimited/}cpu.cfs_period_us
  echo max >sys/fs/cgroup/job/step/memory.max
  echo 5000000 >sys/fs/cgroup/job/memory.max
  echo 7000000 >sys/fs/cgroup/memory/memory.limit_in_bytes
}

check_links_pipes_and_devices() {
  gpunoise -s 32 -o plain.png

  mkdir real
  echo earlier >real/a.png
  chmod 640 real/a.png
  ln -s real/a.png link.png
  ln -s ../dangling.png real/chain.png
  ln -s real/new.png dangling.png
  gpunoise -s 32 -o link.png -o real/chain.png
  test -L link.png -a -L dangling.png -a -L real/chain.png
  cmp plain.png real/a.png
  cmp plain.png real/new.png
  test "$(stat -c %a real/a.png)" = 640

  mkfifo pipe.png
  cat pipe.png >got &
  gpunoise -s 32 -o pipe.png
  wait
  test -p pipe.png
  cmp plain.png got

  gpunoise -s 32 -o /dev/null
  test -c /dev/null
  gpunoise -s 32 -o /dev/stdout >redirected
  cmp plain.png redirected
  exec 5>held
  gpunoise -s 32 -o /dev/fd/5 format=png
  cmp plain.png /dev/fd/5
}
