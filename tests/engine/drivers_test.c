// Resets, time limits and size limits of desktop GPU drivers, simulated by
// tests/faults/pretend_driver.c.
#include "support.h"

#undef fail
#include "os/gpu.h"

// Starts a command in which llvmpipe is treated as a hardware GPU with that driver behaviour.
#define ON(driver) "GPUNOISE_PRETEND_GPU=0 GPUNOISE_DRIVER='" driver "' gpunoise-faulty "

static const char *const stages[] = {"--stage fragment", "--stage compute"};

// Files that were finished before the reset must be correct, and no other file may exist.
static void reset_at_each_pass(const char *words) {
  succeed("rm -rf out sound; gpunoise %s >/dev/null && mv out sound", words);
  int pass = 1;
  for (;; pass += is_long_run() ? 1 : IS_SANITIZED ? 3 * pass : pass) {
    const Outcome outcome = shell("rm -rf out; mkdir out; " ON("reset %d") "%s", pass, words);
    if (!strstr(outcome.err, "struck"))
      break;
    expect(outcome.status == 1 && strstr(outcome.err, "the GPU was reset") && !outcome.out[0],
           "%s, reset at pass %d, exited with %d: %s%s", words, pass, outcome.status, outcome.out,
           outcome.err);
    run_script("check_some_files_are_missing_and_the_rest_correct");
  }
  assert_true(pass > 1);
}

TEST(a_reset_is_an_error_and_leaves_no_file) {
  reset_at_each_pass("--stage fragment -s 32 --seeds 1..4 --blur 1 -o out/{seed}.png");
  reset_at_each_pass("--stage compute -s 300 --seeds 1..3 -o out/{seed}.png");
  reset_at_each_pass("--stage compute -s 16 --equalize --normalize -o out/a.exr");
  reset_at_each_pass("--stage fragment --nbody 4 steps=2 save=out/bodies.npy");
}

// The job must be split into submissions of 5 to 100 ms, and give the same pixels as unsplit.
static void expect_short_submissions(int nanoseconds, const char *words) {
  for (int i = 0; i < LENGTH(stages); i++) {
    const char *longest =
        succeed(ON("slow %d") "%s %s -o cut.r32 2>log && gpunoise %s %s -o whole.r32 && "
                              "cmp cut.r32 whole.r32 && tail -n 1 log | cut -d ' ' -f 3",
                nanoseconds, stages[i], words, stages[i], words);
    const double ms = strtod(longest, NULL);
    expect(ms > 5 && ms < 100, "%s %s: the longest submission took %s", stages[i], words, longest);
  }
}

// As one submission, each would take the pretended GPU over 200 ms.
TEST(long_work_is_cut_into_short_submissions) {
  skip_if_sanitized();
  write_text("place.glsl", "vec4 kernel(ivec2 p) { return vec4(p, 0, 1); }");
  write_text("slide.glsl", "vec4 kernel(ivec2 p) { return source(p + ivec2(1, 2)); }");
  expect_short_submissions(450, "-s 700x650 --slices 2 --noise cellular octaves=16");
  expect_short_submissions(10, "-s 1201x1100 --shader place.glsl channels=3");
  expect_short_submissions(3, "-s 500x400 --octaves 1 --shader slide.glsl steps=70 channels=3");
}

TEST(splitting_a_pass_changes_no_pixel) {
  const char *const jobs[] = {"--blur 3 --normalize --equalize --normal-map",
                              "--noise simplex warp=1 --preview terrain samples=1",
                              "--octaves 2 --preview plane samples=1",
                              "--noise cellular --fluid 1",
                              "--reaction-diffusion steps=9",
                              "--nbody 1000 steps=1"};
  for (int i = 0; i < LENGTH(jobs); i++)
    for (int k = IS_SANITIZED; k < LENGTH(stages); k++)
      succeed(
          ON("cut 1") "-s 300x260 %s %s -o cut.png && gpunoise -s 300x260 %s %s -o whole.png && "
                      "cmp cut.png whole.png",
          stages[k], jobs[i], stages[k], jobs[i]);
}

TEST(splitting_a_pass_keeps_invocation_ids) {
  write_text("s.glsl", "vec4 kernel(ivec2 p) {\n"
                       "  return vec4(gl_GlobalInvocationID.xy == uvec2(p) &&\n"
                       "              gl_WorkGroupID.xy == uvec2(p / 16));\n}");
  assert_string_equal(
      succeed(ON("cut 1") "--stage compute -s 400 --shader s.glsl channels=1 --stats | head -n 1"),
      "min    1\n");
}

TEST(image_stores_wait_for_earlier_reads_and_clears) {
  write_text("copy.glsl", "vec4 kernel(ivec2 p) { return source(p); }");
  assert_string_equal(
      succeed(
          ON("strict 1") "--stage compute -s 40 --seeds 1..3 --blur 1 --normalize -o {seed}.r16 "
                         "--shader copy.glsl steps=2 -o {seed}.exr 2>&1 | sort -u"),
      "safe store\n");
}

TEST(small_limits_change_no_pixel) {
  const char *job = "-s 2500x300 --noise value --blur 9 --normalize --equalize --ramp fire";
  succeed("gpunoise --backend cpu %s -o cpu.png", job);
  for (int i = 0; i < LENGTH(stages); i++)
    succeed(ON("side 1024") "%s %s -o gl.png && cmp cpu.png gl.png", stages[i], job);
  job = "-s 1100x20 --reaction-diffusion steps=9";
  succeed("gpunoise --backend cpu %s -o cpu.png", job);
  succeed(ON("side 1024") "%s -o gl.png && cmp cpu.png gl.png", job);
  job = "-s 1100x20 --fluid 1";
  succeed("gpunoise --backend cpu %s -o cpu.png", job);
  succeed(ON("side 1024") "%s -o gl.png && cmp cpu.png gl.png", job);
  const Outcome refused = shell(ON("side 1024") "-s 1100 --nbody 9 steps=1 -o a.png");
  assert_int_equal(refused.status, 2);
  expect_contains(refused.err, "1024 a side");
}

// With the usual number of blocks, the texture of forces would need 1,024 rows.
TEST(nbody_works_under_a_small_texture_limit) {
  succeed(ON("side 512") "--nbody 8192 steps=1 save=small.npy && "
                         "gpunoise --nbody 8192 steps=1 save=large.npy");
  run_python("check_same_bodies");
}

TEST(a_kernel_that_cannot_compute_runs_as_a_fragment_pass) {
  write_text("fine.glsl", "#extension GL_ARB_derivative_control : enable\n"
                          "vec4 kernel(ivec2 p) { return vec4(dFdxFine(float(p.x))); }");
  write_text("bias.glsl",
             "uniform sampler2D t;\n"
             "vec4 kernel(ivec2 p) { return texture(t, (vec2(p) + 0.5) / 8.0, 1.0); }");
  const Moments slopes = moments(render("%s -s 8 --shader fine.glsl", backends[2]), 0);
  assert_true(slopes.min == 1 && slopes.max == 1);
  expect_same(render("%s -s 8 --as a --shader bias.glsl t=a channels=1", backends[2]),
              render("-s 8"), "a texture with a bias");
  write_text("wrong.glsl", "vec4 kernel(ivec2 p) {\n  return mistake;\n}");
  expect_error(1, "--stage compute -s 8 --shader wrong.glsl -o a.png", "wrong.glsl:2: ");
}

TEST(uninitialised_glsl_variables_start_at_zero) {
  write_text("s.glsl", sample("uninitialised.glsl"));
  assert_string_equal(succeed("MESA_DEBUG=1 gpunoise -s 8 --shader s.glsl --stats | head -n 2"),
                      "min    0.25 0.25 0.25\nmax    1.125 0.25 0.25\n");
}

// ---- Choosing among GPUs ----

// Creates the sysfs files that Linux has for such a card, and reads them back.
static Gpu pretend_card(const char *address, int vendor, int is_default, long megabytes) {
  run_script("write_sysfs_card %s 0x%04x %d %ld", address, vendor, is_default, megabytes);
  return gpu_describe(".", "/dev/dri/card1");
}

QUICK_TEST(the_discrete_gpu_is_preferred) {
  const Gpu intel = pretend_card("0000:00:02.0", 0x8086, 1, 0);
  const Gpu arc = pretend_card("0000:03:00.0", 0x8086, 0, 0);
  const Gpu apu = pretend_card("0000:06:00.0", 0x1002, 1, 512);
  const Gpu radeon = pretend_card("0000:03:00.0", 0x1002, 0, 8192);
  const Gpu nvidia = {.vendor = VENDOR_NVIDIA};
  const Gpu laptops[][2] = {
      {intel, nvidia}, {intel, radeon}, {intel, arc}, {apu, radeon}, {apu, nvidia}};
  for (int i = 0; i < LENGTH(laptops); i++) {
    assert_int_equal(gpu_choose(laptops[i], 2, NULL), 1);
    assert_int_equal(gpu_choose((const Gpu[]){laptops[i][1], laptops[i][0]}, 2, ""), 0);
  }
  assert_int_equal(gpu_choose((const Gpu[]){nvidia, nvidia}, 2, NULL), 0);

  const Gpu three[] = {nvidia, intel, radeon};
  const struct {
    const char *prime;
    int wanted;
  } cases[] = {{"0", 1},
               {"1", 0},
               {"2", 2},
               {"9", 2},
               {"pci-0000_00_02_0", 1},
               {"1002:73BF", 2},
               {"8086:73bf!", 1},
               {"1002:0000", 0},
               {"nonsense", 0}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect(gpu_choose(three, 3, cases[i].prime) == cases[i].wanted, "DRI_PRIME=%s", cases[i].prime);
}
