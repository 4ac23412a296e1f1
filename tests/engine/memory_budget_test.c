// The memory that jobs plan and use, with and without --memory.
#include "support.h"

#undef fail
#include "os/memory.h"
#include "schedule/schedule.h"

#define ROUND "--blur 8 --normalize "
#define SIX_ROUNDS ROUND ROUND ROUND ROUND ROUND ROUND

// Each of the six blurs has two stages. The last blur runs twice, which costs less than caching it.
TEST(a_measured_picture_is_cached_at_any_size) {
  const char *const pictures[] = {"-s 4096", "-s 4097", "-s 9000", "-s 4097 --no-seamless",
                                  "-s 999 --slices 7"};
  for (int i = 0; i < LENGTH(pictures); i++)
    assert_string_equal(succeed("gpunoise --explain --backend cpu %s " SIX_ROUNDS
                                "-o a.png | grep -c convolve",
                                pictures[i]),
                        "14\n");
}

TEST(the_budget_changes_no_pixel) {
  const char *const modes[] = {"--seamless", "--no-seamless",
                               "--no-seamless --slices 2 --region -9,5,300x1500"};
  for (int i = 0; i < LENGTH(modes); i++) {
    const char *job = text(
        "-s %s %s --octaves 1 --noise value --blur 3 --normalize --as a --sharpen 9 --normalize "
        "--blend max with=a",
        i < 2 ? "1500" : "300x1500", modes[i]);
    const Pixels wanted = render("%s", job);
    expect_same(wanted, render("%s --memory 16M", job), job);
    expect_same(wanted, render("%s --work-tile 100", job), job);
  }
}

static long peak_megabytes(const char *words) {
  return strtol(run_python("print_peak_megabytes '%s'", words), NULL, 10);
}

// Python's own memory, about 35 MB, is the least that this can measure.
TEST(memory_stays_within_the_budget) {
  skip_on_windows();
  skip_if_sanitized();
  assert_in_range(peak_megabytes("-s 1x100003 --blur 1024 -o /dev/null"), 1, 64);
  assert_in_range(peak_megabytes("-s 1x4000000 --equalize --format r8 -o /dev/null"), 1, 100);
  assert_in_range(peak_megabytes("-s 100003x1 --blur 1024 -o /dev/null"), 1, 64);
  assert_in_range(
      peak_megabytes("-s 2048x140000 --octaves 1 --blur 0.3 --normalize --format r8 -o /dev/null"),
      1, 64);
  assert_in_range(peak_megabytes("-s 4000 --memory 160M " SIX_ROUNDS "-o /dev/null"), 120, 170);
  assert_in_range(peak_megabytes("-s 4000 --no-seamless --memory 128M --blur 250 -o /dev/null"), 1,
                  138);
}

static double planned_megabytes(const char *words) {
  return strtod(succeed("gpunoise --explain --json %s -o a.r8 | grep -oP 'sweep_bytes\":\\K\\d+' | "
                        "sort -n | tail -1",
                        words),
                NULL) /
         (1 << 20);
}

TEST(a_gather_takes_no_memory_for_a_large_region) {
  assert_true(planned_megabytes("--backend gpu -s 16 --slices 2 --region "
                                "0,0,16384x16384 --preview --memory 16M") <= 17);
}

#define GATHERED_VOLUME "--backend cpu -s 1000 --slices 2 --no-seamless --transform rotate=20 "

// The gather and its input take 8 MB beside the budget.
TEST(the_budget_covers_filters_after_a_volumes_gather) {
  assert_true(planned_megabytes(GATHERED_VOLUME "--blur 250 --memory 64M") <= 64 + 8);
}

TEST(filters_after_a_volumes_gather_are_refused_if_no_tile_fits) {
  expect_error(2, GATHERED_VOLUME "--blur 600 --memory 64M -o a.r8", "--blur 600: the filters");
}

TEST(only_the_default_budget_grows_for_a_wide_blur) {
  assert_true(planned_megabytes("--backend cpu -s 4096 --no-seamless --blur 1024 --memory 1G") <=
              1024);
  if (memory_allowed("") < 8192 * MEGABYTE)
    return;
  assert_true(planned_megabytes("--backend cpu -s 4096 --no-seamless --blur 1024") > 1024);
  assert_true(planned_megabytes("--backend cpu -s 64 --no-seamless --blur 1024 --blur 400") > 1024);
}

// Each image takes 37 MB or more, and twelve threads could decode twelve of them at once.
TEST(images_that_are_decoded_ahead_stay_within_the_budget) {
  skip_if_sanitized();
  skip_on_windows();
  const char *const files[] = {"--pack 1,1,0 -o 1.png", "--pack 1,1,0 -o 1.tif",
                               "--pack 1,1,0 -o 1.bmp", "--math 1 -o 1.npy"};
  for (int i = 0; i < LENGTH(files); i++) {
    const char *format = strrchr(files[i], '.');
    succeed("gpunoise -s 3500 %s && for i in $(seq 2 12); do ln 1%s $i%s; done", files[i], format,
            format);
    const char *job =
        text("--memory 128M --seeds 1..12 -i {seed}%s --region 0,0,8x8 -o {seed}.r8", format);
    const long alone = peak_megabytes(text("--threads 1 %s", job));
    expect(peak_megabytes(text("--threads 12 %s", job)) <= alone + 64, "%s", job);
  }
}

// The variants have twelve costly pictures of 16 MB in common.
TEST(remembered_results_stay_within_the_budget) {
  skip_if_sanitized();
  skip_on_windows();
  const char *job = "-s 2048";
  for (int i = 0; i < 12; i++)
    job = text("%s --math pow(v,1.1)*pow(v,0.1)", job);
  job = text("%s --sweep n 1 2 --math v+{n} -o {n}.r8", job);
  assert_in_range(peak_megabytes(job), 150, 512);
  assert_in_range(peak_megabytes(text("--memory 128M %s", job)), 48, 128);
}

// Each small result takes over a spare block of 16 MB.
TEST(a_remembered_result_counts_as_the_memory_that_it_holds) {
  skip_if_sanitized();
  skip_on_windows();
  succeed("for i in $(seq 12); do echo \"-s 768 --seed $i --noise cellular --math v*{k} --sweep k "
          "1 2 -o $i-{k}.r8\"; "
          "echo \"-q -s 2048 --seed $i --octaves 1 --transform rotate=3 -o $i.r8\"; done >jobs");
  assert_in_range(peak_megabytes("--memory 128M --batch jobs"), 1, 128);
}
