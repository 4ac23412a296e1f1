# shellcheck shell=bash
# The scripts of bench_and_info_test.c.

print_start_of_slow_bench() {
  gpunoise --bench --backend cpu --threads 1 --size 2048x65536 --work-tile 16 \
    --noise cellular warp=1 octaves=16 2>said &
  until grep -q 'CPU tuned' said; do
    sleep 0.1
    kill -0 $! || return
  done
  kill $!
  cat said
}

job=(gpunoise -s 700x900 --octaves 2 --blur 1 --normalize --format r32 -o -)

# Prints --info. The job must give the CPU's pixels.
run_without_egl() {
  "${job[@]}" --backend cpu >wanted
  export LIBGL_ALWAYS_SOFTWARE=1 __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent
  export ASAN_OPTIONS=detect_leaks=0 # Mesa leaks when GLFW unloads it.
  xvfb-run -a sh -c 'gpunoise --info && "$@" >got' sh "${job[@]}" --backend gpu
  cmp wanted got
}

run_on_opengl_4_1() {
  MESA_GL_VERSION_OVERRIDE=4.1 MESA_GLSL_VERSION_OVERRIDE=410 \
    MESA_EXTENSION_OVERRIDE='-GL_ARB_buffer_storage -GL_ARB_compute_shader' \
    __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json \
    "${job[@]}" --backend gpu "$@"
}

check_fragment_pass_on_opengl_4_1() {
  run_on_opengl_4_1 --work-tile 100 | cmp - <("${job[@]}" --backend cpu)
}

await_verdict() {
  gpunoise -s 1000000x16000 --noise cellular -v -o /dev/null format=r8 2>said &
  local process=$!
  until grep -q "$1" said; do
    kill -0 $process
    sleep 0.02
  done
  kill $process
}
