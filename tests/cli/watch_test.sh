# shellcheck shell=bash
# The scripts of watch_test.c.
# shellcheck source=tests/cli/watching.sh
source "$(dirname "${BASH_SOURCE[0]}")/watching.sh"

# Watches a picture of one pixel, whose value is the whole text of a CSV file.
watch_pixel() {
  start gpunoise -s 1 --watch "$@"
}

a_recipe_is_rerun_however_it_is_saved() {
  put a '--math 1'
  watch_pixel --recipe a -o o.csv
  holds o.csv 1
  save a '--math 2'
  holds o.csv 2
  echo '--math 3' >a
  await holds o.csv 3
  mv a a~
  echo '--math 4' >a
  await holds o.csv 4
  echo '--math 6' >b
  ln -sf b a
  await holds o.csv 6
  put b '--math 7'
  await holds o.csv 7
  interrupt
}

a_save_with_the_same_size_and_date_is_noticed() {
  put a '--math 1'
  watch_pixel --recipe a -o o.csv
  touch -r a stamp
  printf '%s' '--math 5' 1<>a
  touch -r stamp a
  await holds o.csv 5
  interrupt
}

# put_pixel FILE VALUE
put_pixel() {
  gpunoise -s 1 --math "$2" -o "$1"
}

# put_adding_shader NUMBER
put_adding_shader() {
  put s.glsl "#include \"k.glsl\"
uniform sampler2D t;
vec4 kernel(ivec2 p) { return source(p) + texelFetch(t, p, 0) + K + $1; }"
}

# Each file gives one digit of the result.
every_file_that_is_read_is_watched() {
  put_pixel in.npy 1
  put_pixel sampled.npy 10
  put_adding_shader 100.0
  put k.glsl 'const float K = 1000.0;'
  put inner '--math v+10000'
  put outer '-i in.npy --shader s.glsl t=sampled.npy channels=1 --recipe inner'
  put jobs '--recipe outer -o o.csv'
  watch_pixel --batch jobs
  holds o.csv 11111
  grep -q 'watching 7 files' log
  put_pixel in.npy 2
  await holds o.csv 11112
  put_pixel sampled.npy 20
  await holds o.csv 11122
  put_adding_shader 200.0
  await holds o.csv 11222
  put k.glsl 'const float K = 2000.0;'
  await holds o.csv 12222
  put inner '--math v+20000'
  await holds o.csv 22222
  put jobs '--recipe outer --math -v -o o.csv'
  await holds o.csv -22222
  put outer '--math 3'
  await holds o.csv -3
  await grep -q 'watching 2 files' log
}

an_error_is_printed_and_the_last_outputs_stay() {
  put a '--math 1 -o o.csv'
  watch_pixel --recipe a
  save a '--math 2 -o o.csv --blurr'
  grep -q 'a:1: unknown step --blurr' log
  save a '--math 2 -o o.csv -o . format=r8'
  grep -q 'Is a directory' log
  put s.glsl 'vec4 kernel(ivec2 p) { return oops; }'
  save a '--shader s.glsl channels=1 -o o.csv'
  grep -q 's.glsl:1:.*oops' log
  holds o.csv 1
  save s.glsl 'vec4 kernel(ivec2 p) { return vec4(3); }'
  holds o.csv 3
  save a '--math 2 -o - format=csv'
  grep -q 'none can be stdout' log
  rm a
  await_run
  grep -q 'a: No such file' log
  holds o.csv 3
  save a '--math 4 -o o.csv'
  holds o.csv 4
}

watching_continues_after_a_failed_first_run() {
  watch_pixel --recipe new/a -o o.csv
  grep -q 'new/a: No such file' log
  mkdir new
  save new/a '--math 1'
  holds o.csv 1
  interrupt

  put a '--math 2 --blurr'
  watch_pixel --recipe a -o o.csv
  save a '--math 2'
  holds o.csv 2
  interrupt

  watch_pixel -i in.npy -o o.csv
  save in.npy 'no image'
  holds o.csv 2
  put_pixel in.npy 3
  await holds o.csv 3
}

# An endless rerun would show during the pauses. A slow machine cannot make this case fail.
writing_an_output_starts_no_rerun() {
  put_pixel a.npy 0
  ln -s a.npy link.npy
  put a '--math v+1'
  watch_pixel -i link.npy --recipe a -o ./a.npy -o o.csv
  sleep 0.3
  save a '--math v+10'
  sleep 0.3
  holds o.csv 11
  test "$(runs)" = 2
  interrupt

  put jobs '--seeds 1..40 -o {seed}.png
--seeds 40 -i {seed}.png -o last.png
--seeds 41..42 -o {seed}.png
--seeds 39..42 -i {seed}.png -o b{seed}.png'
  start gpunoise -s 200 --watch --json --batch jobs >reports
  sleep 0.3
  test "$(runs)" = 1
  test "$(wc -l <reports)" = 47
}

# None of the jobs would end before `await` gives up.
a_save_abandons_the_run_under_way() {
  put s.glsl 'vec4 kernel(ivec2 p) { return source(p) + 1.0; }'
  for job in '-s 256x16000000 --noise cellular warp=1 --backend cpu --threads 1' \
    '-s 2048 --shader s.glsl steps=1000000' '-s 2048 --preview plane samples=64'; do
    put a "$job -o /dev/null format=r8"
    rm -f o.csv
    launch gpunoise -v --watch --recipe a
    await grep -q 'ready in' log
    save a '-s 1 --math 1 -o o.csv'
    holds o.csv 1
    test "$(runs)" = 1
    interrupt
  done
}

has_temporary_file() {
  test "$(find out -mindepth 1 | wc -l)" -gt 1
}

ctrl_c_leaves_no_unfinished_file() {
  put a '-s 1 --math 1 -o out/o.csv'
  start gpunoise -v --watch --recipe a
  put a '-s 100000 --tiles 100 --backend cpu --noise cellular -o out/{x}-{y}.png'
  await has_temporary_file
  interrupt
  test "$(ls -A out)" = o.csv
}

the_context_is_replaced_after_a_reset() {
  put a '--math x'
  start env GPUNOISE_DRIVER='reset 1' gpunoise-faulty -s 1 --watch --backend gpu --recipe a -o o.csv
  grep -q 'was reset' log
  test ! -e o.csv
  save a '--math x*2'
  holds o.csv 1
}

# save_variant N. Half of the variants fail.
save_variant() {
  local steps=('--shader s.glsl k=2 --blur 2 --normalize' '--equalize --backend cpu' --blurr
    '--backend gpu -o /dev/full format=r8')
  if (($1 % 4 == 1)); then
    touch in.png
    await_run
  fi
  save a "${steps[$1 % 4]} --math v+0.$1"
}

# The watch exits when it cannot write a report, which lets LeakSanitizer run.
a_hundred_reruns_leak_nothing() {
  put s.glsl 'uniform float k; vec4 kernel(ivec2 p) { return source(p) * k; }'
  gpunoise -s 256 -o in.png
  put a --invert
  start env GPUNOISE_DRIVER='count 1' gpunoise-faulty --watch -i in.png --recipe a -o o.png >/dev/full
  leaks_nothing save_variant
  test "$(grep -c 'done in' log)" = 91
  put a --stats
  ends_with 1
  tail -n 1 log | grep -q 'cannot write to stdout'
}
