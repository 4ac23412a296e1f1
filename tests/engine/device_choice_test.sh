# shellcheck shell=bash
# The scripts of device_choice_test.c.

# The name has a placeholder, so only the running job finds that the output is a pipe.
check_output_to_named_pipe() {
  mkfifo 0.r8
  cat 0.r8 >piped &
  GPUNOISE_PRETEND_GPU=2 gpunoise-faulty --threads 1 -s 64x256 --work-tile 64 -o '{seed}.r8'
  wait
  gpunoise -s 64x256 -o - format=r8 | cmp - piped
}
