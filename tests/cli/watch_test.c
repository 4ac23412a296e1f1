// --watch, with the functions of watching.sh.
#include "support.h"

// A picture of one pixel, whose value is a file's text.
#define PIXEL "gpunoise -s 1 --watch "

QUICK_TEST(a_recipe_is_rerun_however_it_is_saved) {
  run_watching("put a '--math 1'; start " PIXEL "--recipe a -o o.csv; holds o.csv 1\n"
               "save a '--math 2'; holds o.csv 2\n"
               "echo '--math 3' >a; await holds o.csv 3\n"
               "mv a a~; echo '--math 4' >a; await holds o.csv 4\n"
               "echo '--math 6' >b; ln -sf b a; await holds o.csv 6\n"
               "put b '--math 7'; await holds o.csv 7; interrupt");
}

TEST(a_save_with_the_same_size_and_date_is_noticed) {
  skip_on_windows();
  run_watching("put a '--math 1'; start " PIXEL "--recipe a -o o.csv\n"
               "touch -r a stamp; printf '%s' '--math 5' 1<>a; touch -r stamp a\n"
               "await holds o.csv 5; interrupt");
}

TEST(every_file_that_is_read_is_watched) {
  run_watching("image() { gpunoise -s 1 --math $2 -o $1; }; image in.npy 1; image sampled.npy 10\n"
               "shader() { put s.glsl \"#include \\\"k.glsl\\\"\nuniform sampler2D t;\n"
               "vec4 kernel(ivec2 p) { return source(p) + texelFetch(t, p, 0) + K + $1; }\"; }\n"
               "shader 100.0; put k.glsl 'const float K = 1000.0;'; put inner '--math v+10000'\n"
               "put outer '-i in.npy --shader s.glsl t=sampled.npy channels=1 --recipe inner'\n"
               "put jobs '--recipe outer -o o.csv'; start " PIXEL
               "--batch jobs; holds o.csv 11111\n"
               "grep -q 'watching 7 files' log\n"
               "image in.npy 2; await holds o.csv 11112\n"
               "image sampled.npy 20; await holds o.csv 11122\n"
               "shader 200.0; await holds o.csv 11222\n"
               "put k.glsl 'const float K = 2000.0;'; await holds o.csv 12222\n"
               "put inner '--math v+20000'; await holds o.csv 22222\n"
               "put jobs '--recipe outer --math -v -o o.csv'; await holds o.csv -22222\n"
               "put outer '--math 3'; await holds o.csv -3; await grep -q 'watching 2 files' log");
}

TEST(an_error_is_printed_and_the_last_outputs_stay) {
  run_watching("put a '--math 1 -o o.csv'; start " PIXEL "--recipe a\n"
               "save a '--math 2 -o o.csv --blurr'; grep -q 'a:1: unknown step --blurr' log\n"
               "save a '--math 2 -o o.csv -o . format=r8'; grep -q 'Is a directory' log\n"
               "put s.glsl 'vec4 kernel(ivec2 p) { return oops; }'\n"
               "save a '--shader s.glsl channels=1 -o o.csv'; grep -q 's.glsl:1:.*oops' log\n"
               "holds o.csv 1\n"
               "save s.glsl 'vec4 kernel(ivec2 p) { return vec4(3); }'; holds o.csv 3\n"
               "save a '--math 2 -o - format=csv'; grep -q 'none can be stdout' log\n"
               "rm a; await_run; grep -q 'a: No such file' log; holds o.csv 3\n"
               "save a '--math 4 -o o.csv'; holds o.csv 4");
}

TEST(watching_continues_after_a_failed_first_run) {
  run_watching("start " PIXEL "--recipe new/a -o o.csv; grep -q 'new/a: No such file' log\n"
               "mkdir new; save new/a '--math 1'; holds o.csv 1; interrupt\n"
               "put a '--math 2 --blurr'; start " PIXEL "--recipe a -o o.csv\n"
               "save a '--math 2'; holds o.csv 2; interrupt\n"
               "start " PIXEL "-i in.npy -o o.csv; save in.npy 'no image'; holds o.csv 2\n"
               "gpunoise -s 1 --math 3 -o in.npy; await holds o.csv 3");
}

// A loop would show during the pauses. No load on the machine can make them fail the test.
TEST(writing_an_output_starts_no_rerun) {
  run_watching("gpunoise -s 1 --math 0 -o a.npy; ln -s a.npy link.npy; put a '--math v+1'\n"
               "start " PIXEL "-i link.npy --recipe a -o ./a.npy -o o.csv; sleep 0.3\n"
               "save a '--math v+10'; sleep 0.3; holds o.csv 11; test $(runs) = 2; interrupt\n"
               "put jobs '--seeds 1..40 -o {seed}.png\n--seeds 40 -i {seed}.png -o last.png\n"
               "--seeds 41..42 -o {seed}.png\n--seeds 39..42 -i {seed}.png -o b{seed}.png'\n"
               "start gpunoise -s 200 --watch --json --batch jobs >reports; sleep 0.3\n"
               "test $(runs) = 1; test $(wc -l <reports) = 47");
}

// Neither job would end within the test's patience.
TEST(a_save_abandons_the_run_under_way) {
  run_watching("put s.glsl 'vec4 kernel(ivec2 p) { return source(p) + 1.0; }'\n"
               "for job in '-s 256x16000000 --noise cellular warp=1 --backend cpu --threads 1' "
               "'-s 2048 --shader s.glsl steps=1000000' '-s 2048 --preview plane samples=64'; do\n"
               "  put a \"$job -o /dev/null format=r8\"; rm -f o.csv\n"
               "  launch gpunoise -v --watch --recipe a\n"
               "  await grep -q 'ready in' log; save a '-s 1 --math 1 -o o.csv'\n"
               "  holds o.csv 1; test $(runs) = 1; interrupt\n"
               "done");
}

TEST(ctrl_c_leaves_no_unfinished_file) {
  run_watching("put a '-s 1 --math 1 -o out/o.csv'; start gpunoise -v --watch --recipe a\n"
               "put a '-s 100000 --tiles 100 --backend cpu --noise cellular -o out/{x}-{y}.png'\n"
               "has_temporary() { test $(ls -A out | wc -l) -gt 1; }\n"
               "await has_temporary; interrupt; test $(ls -A out) = o.csv");
}

TEST(the_context_is_replaced_after_a_reset) {
  skip_on_windows();
  run_watching("put a '--math x'; start env GPUNOISE_DRIVER='reset 1' gpunoise-faulty -s 1 --watch "
               "--backend gpu --recipe a -o o.csv\n"
               "grep -q 'was reset' log; test ! -e o.csv\n"
               "save a '--math x*2'; holds o.csv 1");
}

// Half of the runs fail. The watch ends when it cannot report, and LeakSanitizer then has its say.
TEST(a_hundred_reruns_leak_nothing) {
  skip_on_windows();
  run_watching(
      "put s.glsl 'uniform float k; vec4 kernel(ivec2 p) { return source(p) * k; }'\n"
      "steps=('--shader s.glsl k=2 --blur 2 --normalize' '--equalize --backend cpu' --blurr\n"
      "  '--backend gpu -o /dev/full format=r8')\n"
      "turn() { (($1 % 4 != 1)) || { touch in.png; await_run; }\n"
      "  save a \"${steps[$1 % 4]} --math v+0.$1\"; }\n"
      "gpunoise -s 256 -o in.png; put a --invert\n"
      "start env GPUNOISE_DRIVER='count 1' gpunoise-faulty --watch -i in.png --recipe a -o o.png "
      ">/dev/full\n"
      "leaks_nothing turn; test $(grep -c 'done in' log) = 91\n"
      "put a --stats; ends_with 1; tail -n 1 log | grep -q 'cannot write to stdout'");
}

TEST(invalid_watch_commands_are_refused) {
  write_text("a", "--blur 1");
  expect_error(2, "--watch --recipe a --blurr -o o.png", "unknown step --blurr");
  expect_error(2, "--watch -i in.png --use no -o o.png", "no image is named no");
  expect_error(2, "--watch --recipe a -o -", "none can be stdout");
  expect_error(2, "--watch -i - -o o.png", "stdin is not a plain file");
  if (!host_is_windows)
    expect_error(2, "--watch --recipe <(echo --blur 1) -o o.png", "is not a plain file");
  expect_error(2, "--watch --recipe a --bench", "cannot go with --watch");
  write_text("jobs", "--watch -o o.png");
  expect_error(2, "--batch jobs", "--watch cannot be used in a line of a batch");
  expect_contains(succeed("gpunoise -s 8 --watch -o o.png 2>&1 && test -s o.png"),
                  "there is nothing to watch");
}
