// Just past each stated limit, a command is refused in little time and memory. The last case counts
// how often jobs open an input.
#include <sys/inotify.h>
#include <unistd.h>

#include "support.h"

#undef fail
#include "lang/settings.h"
#include "steps/steps.h"

// The sanitizers reserve terabytes of address space.
static void expect_limit(int status, const char *words, const char *message) {
  const Outcome outcome =
      shell("%s ulimit -t 10; gpunoise %s; status=$?; test ! -e out || exit 9; exit $status",
            IS_SANITIZED ? "" : "ulimit -v 500000;", words);
  expect(outcome.status == status, "gpunoise %.200s exited with %d: %s", words, outcome.status,
         outcome.err);
  expect_contains(outcome.err, message);
}

static int try_range(const char *before, const Param *param) {
  if (param->type != &param_integer &&
      !(param->type && param->type->has_decimals && param->max > 0))
    return 0;
  for (int side = -1; side <= 1; side += 2) {
    const double edge = side < 0 ? param->min : param->max;
    const double past =
        edge + side * (param->type == &param_integer ? 1 : fmax(fabs(edge) * 1e-6, 1e-30));
    expect_limit(2, text("%s%.17g -o out/a.png", before, past), "from ");
  }
  return 1;
}

QUICK_TEST(values_just_outside_each_range_are_refused) {
  int ranges = 0;
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    ranges += try_range(text("--%s=", setting->param.name), &setting->param);
  for (const Step *const *step = steps; *step; step++) {
    const Param *main = &(*step)->main;
    ranges += try_range(text("--%s=", (*step)->name), main);
    const char *value = !main->name || main->fallback ? ""
                        : main->choices               ? main->choices[0]
                        : *step == &step_levels       ? "0,1"
                        : *step == &step_call         ? "bricks"
                                                      : "1";
    for (const Param *key = (*step)->keys; key && key->name; key++) {
      const Param param = describe_key(key);
      ranges += try_range(text("--%s %s %s=", (*step)->name, value, key->name), &param);
    }
  }
  assert_true(ranges > 40);
}

TEST(oversized_pictures_files_and_commands_are_refused) {
  const char *const cases[][2] = {
      {"--size 16777217x1 -o out/a.raw", "from 1 to 16777216"},
      {"--region 0,0,1x16777217 -o out/a.raw", "from 1 to 16777216"},
      {"--region 0,-1099511627777,1 -o out/a.raw", "within 2^40"},
      {"--size 131072x131073 -o out/a.png", "at most 17179869184 pixels"},
      {"--size 131072x65537 --slices 2 -o out/a.npy", "at most 17179869184 pixels"},
      {"--size 16384x16385 -o out/a.hdr", "at most 268435456 pixels"},
      {"--size 65536x1 -o out/a.tga", "at most 65535 a side"},
      {"--size 65501x1 -o out/a.jpg", "at most 65500 a side"},
      {"--size 32768x32769 --equalize -o out/a.png", "at most 2^30 pixels"},
      {"--frequency 2147483649 --octaves 1 -o out/a.png", "at most 2^31"},
      {"--frequency 1073741825 --octaves 2 -o out/a.png", "the limit is 2^31"},
      {"--seed 4294967296 -o out/a.png", "from 0 to 4294967295"},
      {"--seeds 0..1000000 -o 'out/{seed}.png'", "at most 1000000 seeds"},
      {"--size 4097 --tiles 4097x1 -o 'out/{x}.png'", "from 1 to 4096"},
      {"--size 2113x1985 --tiles 2113x1985 -o 'out/{x}_{y}.png'", "at most 4194304 files"},
      {"--seeds 1..99999 --tiles 8 -o 'out/{seed}_{x}_{y}.png'", "at most 4194304 files"},
      {"--shape box --scatter 4097x1 -o out/a.png", "from 1 to 4096"},
      {"--shape box --scatter 4096x1 rotate=0..360 size=16 -o out/a.png",
       "within reach of each pixel"},
      {"--size 32768x32769 --scatter 2 -o out/a.png", "at most 2^30 pixels"},
      {"--size 32768x32769 --transform -o out/a.png", "at most 2^30 pixels"},
      {"--pattern hex count=2x65538 -o out/a.png", "from 1 to 65536"},
      {"--size 16384x16385 --erode -o out/a.png", "2^28"},
      {"--size 65537x1 --erode -o out/a.png", "65536"},
      {"--size 16384x16385 --lightmap -o out/a.png", "2^28"},
      {"--size 1x65537 --lightmap -o out/a.png", "65536"},
      {"--size 32769x4 -o out/a.dds", "32768"},
      {"--size 4x32769 -o out/a.ktx2", "32768"},
      {"--size 65536x1 --distance 46% -o out/a.png", "the limit is 30000"},
      {"--size 1025x1 --noise blue -o out/a.png", "at most 1024 pixels a side"},
      {"--slices 65 --noise blue -o out/a.npy", "at most 2^26 pixels"},
      {"--size 4096 --blur 0x26% -o out/a.png", "26% of a width of 4096 is 1064.96 pixels"},
      {"--math $(printf 'v+%.0s' $(seq 4096))1 -o out/a.png", "up to 8192 bytes"},
      {"--math $(printf '(%.0s' $(seq 65))v -o out/a.png", "nests at most 64 deep"},
      {"$(printf -- \"--math $(seq -s+v+ 1000) %.0s\" $(seq 9)) -o out/a.png",
       "at most 16384 operations"},
      {"--sweep a {1..1000} --sweep b {1..1001} -o 'out/{a}-{b}.png'", "at most 1000000 jobs"},
      {"--sweep a {1..1000} --seeds 0..1000 -o 'out/{a}-{seed}.png'", "at most 1000000 jobs"},
      {"$(seq -f '--sweep p%g 1' 17) -o out/a.png", "at most 16 sweeps"},
      {"$(seq -f '--param p%g=1' 257) -o out/a.png", "at most 256 parameters"},
      {"--param p0=12 $(for i in {0..40}; do echo --param p$((i + 1))={p$i}{p$i}; done) -o "
       "out/a.png",
       "at most 16 MiB"},
      {"--shard 1/1000001 -o out/a.png", "N at most 1000000"},
      {"--ramp $(seq -s, -f '%g:#000' 257) -o out/a.png", "is past the limit of 256"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_limit(2, cases[i][0], cases[i][1]);
  run_python("write_oversized_npy_headers");
  expect_limit(1, "-i large.npy -o out/a.png", "the limit is 2^30 pixels");
  expect_limit(1, "-i wide.npy -o out/a.png", "2^24 a side");
}

TEST(work_past_the_memory_budget_is_refused) {
  const char *const cases[][2] = {
      {"-s 16384 --no-seamless --region 0,0,8x8 --ao radius=1", "--ao: the filters together read"},
      {"-s 8 --no-seamless --blur 1024 --blur 1024 --blur 1024",
       "GB, and the budget is 1.0 GB; make the filters narrower, or allow it with --memory"},
      {"-s 8 --no-seamless --blur 2 --displace 2000 by=a --memory 32M",
       "--displace 2000: the filters"},
      {"--memory 15M", "--memory 15M: must be auto, or a size"},
      {"--memory 4", "--memory 4: must be auto, or a size"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_limit(2, text("--backend cpu --as a %s -o out/a.png", cases[i][0]), cases[i][1]);
  succeed("gpunoise --explain --backend cpu %s --memory 5GB -o a.png", cases[0][0]);
  run_script("check_advised_budget_is_enough");
}

TEST(oversized_recipes_and_batches_are_refused) {
  run_script("write_oversized_recipes");
  const char *const cases[][2] = {
      {"--recipe large", "the limit is 1 MiB"},
      {"--recipe /dev/zero", "the limit is 1 MiB"},
      {"--batch /dev/zero", "the limit is 128 MiB"},
      {"--batch huge", "the limit is 128 MiB"},
      {"--recipe deep1 -o out/a.png", "nested 32 deep"},
      {"--recipe many -o out/a.png", "at most 1024 recipes"},
      {"--recipe steps -o out/a.png", "at most 4096 steps"},
      {"--recipe words -o out/a.png", "at most 65536 words"},
      {"--batch jobs", "at most 1000000 jobs"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_limit(2, cases[i][0], cases[i][1]);
}

TEST(oversized_shaders_are_refused) {
  run_script("write_oversized_shaders");
  run_python("write_oversized_isf");
  expect_limit(2, "--shader large.glsl -o out/a.png", "4 MiB");
  expect_limit(1, "--shader many.glsl -o out/a.png", "at most 256 files");
  expect_limit(1, "--shader INPUTS.fs -o out/a.png", "256");
  expect_limit(1, "--shader PASSES.fs -o out/a.png", "64");
  expect_limit(2, "--shader s.glsl u{1..257}=1 -o out/a.png", "at most 256 uniforms");
  expect_limit(2, "--as a --shader s.glsl u{1..13}=a -o out/a.png", "at most 12 images");
  expect_limit(2, "--shader s.glsl u=$(seq -s, 1025) -o out/a.png", "u must be numbers");
}

static int count_opens(const char *path, const char *command) {
  // inotify merges equal events in a row, so the closes are watched too.
  const int watcher = inotify_init1(IN_NONBLOCK);
  assert_true(inotify_add_watch(watcher, path, IN_OPEN | IN_CLOSE) >= 0);
  succeed("%s", command);
  int opens = 0;
  for (struct inotify_event event; read(watcher, &event, sizeof event) > 0;)
    opens += (event.mask & IN_OPEN) != 0;
  close(watcher);
  return opens;
}

TEST(jobs_share_an_input_until_it_changes) {
  run_words("-s 8 -o in.png");
  assert_int_equal(count_opens("in.png", "gpunoise --seeds 1..20 -i in.png -o {seed}.png"), 1);
  write_text("jobs", "-i in.png -o a.png\n-i in.png --invert -o b.png");
  assert_int_equal(count_opens("in.png", "gpunoise --batch jobs"), 1);
  write_text("jobs", "-i in.png --invert -o in.png\n-i in.png -o after.png");
  succeed("gpunoise --batch jobs && cmp after.png b.png");
}
