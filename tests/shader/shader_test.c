// --shader: the dialects, uniforms, feedback and errors, and the examples against references.
#include "support.h"

static const char *example(const char *name) {
  succeed("cp '%s/examples/shaders/%s' .", source_folder(), name);
  return name;
}

#define EACH_STAGE() for (const char *const *stage = backends + 1; stage < backends + 3; stage++)

static void expect_first(Pixels image, const float *wanted, int count) {
  for (int i = 0; i < count; i++)
    expect_near(image.values[i], wanted[i], 1e-6);
}

QUICK_TEST(each_dialect_comes_out_the_right_way_up) {
  const char *const shaders[] = {
      "vec4 kernel(ivec2 p) { return vec4(float(p.x) + 0.5, float(SIZE.y - p.y) - 0.5, 0, 1); }",
      sample("coordinates-shadertoy.glsl"),
      sample("coordinates-webgl1.frag"),
      sample("coordinates-webgl2.frag"),
      "/*{}*/ void main() { gl_FragColor = vec4(isf_FragNormCoord * RENDERSIZE, 0., 1.); }",
  };
  for (int i = 0; i < LENGTH(shaders); i++) {
    write_text("s.glsl", shaders[i]);
    EACH_STAGE () {
      const Pixels image = render(
          "%s --size 45x37 --region -3,5,101x50 --work-tile 17 --shader s.glsl channels=3", *stage);
      for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
          expect_near(pixel(image, x, y)[0], (x + 42) % 45 + 0.5, 1e-4);
          expect_near(pixel(image, x, y)[1], 36.5 - (y + 5) % 37, 1e-4);
          expect_near(pixel(image, x, y)[2], 0, 0);
        }
    }
  }
}

TEST(each_dialect_reads_the_current_image) {
  const char *const shaders[] = {
      "vec4 kernel(ivec2 p) { return source(p + ivec2(-40, 2)); }",
      sample("shift-shadertoy.glsl"),
      sample("shift-viewer.frag"),
      sample("shift-isf.fs"),
  };
  run_words("--size 32x16 --normal-map -o in.npy");
  for (int i = 0; i < LENGTH(shaders); i++)
    for (int endless = 0; endless < 2; endless++) {
      write_text("s.glsl", shaders[i]);
      const char *mode = endless ? "--no-seamless" : "";
      const Pixels wanted = render("%s -i in.npy --region -40,2,32x16", mode);
      EACH_STAGE () {
        expect_near(largest_difference(
                        wanted, render("%s %s -i in.npy --shader s.glsl channels=3", *stage, mode)),
                    0, 1e-6);
      }
    }
}

TEST(a_source_needs_no_noise_and_no_whole_picture) {
  write_text("s.glsl", "vec4 kernel(ivec2 p) { return vec4(p, SEED, TIME + float(10 * SLICE)); }");
  EACH_STAGE () {
    expect_first(render("%s --size 100000 --seed 7 --region 99999,-1,1x1 --shader s.glsl", *stage),
                 (float[]){99999, 99999, 7, 0}, 4);
    expect_first(render("%s --size 4 --no-seamless --region -9,70,1x1 --shader s.glsl", *stage),
                 (float[]){-9, 70}, 2);
    expect_first(render("%s --size 1 --slices 4 --shader s.glsl time=1..3 --channel a", *stage),
                 (float[]){1, 11.5f, 22, 32.5f}, 4);
  }
  expect_same(render("--size 8"),
              render("--backend gpu --size 8 --shader s.glsl -o a.r32 -o b.r32 --noise"),
              "the first noise");
  expect_error(2, "--noise --shader s.glsl -o a.png", "--noise: nothing takes its result");
  expect_error(2, "--backend cpu --shader s.glsl -o a.png", "--shader s.glsl: it needs OpenGL");
}

TEST(a_whole_result_wraps_or_clamps_for_later_steps) {
  write_text("s.glsl", "vec4 kernel(ivec2 p) { return source(p); }");
  run_words("--size 40x30 --slices 2 -o in.npy");
  for (int endless = 0; endless < 2; endless++) {
    const char *job = text("%s --region 1000000000,-20,90x70 --work-tile 32 -i in.npy --normalize",
                           endless ? "--no-seamless" : "");
    expect_same(render("%s --blur 1 --normalize", job),
                render("--backend gpu %s --shader s.glsl channels=1 --blur 1 --normalize", job),
                job);
  }
}

TEST(uniforms_of_each_type_are_set_and_reset_between_jobs) {
  write_text("s.glsl", sample("uniforms.glsl"));
  const char *start = "--backend gpu --size 1 --pack 0,0.25,0 --as n --shader s.glsl other=n";
  expect_first(render("%s pair=1,2 turn=0,0,0.5,0 whole=-3 big=4294967295 flag=true list=1,2,3 "
                      "uniform.steps=4 unused=1",
                      start),
               (float[]){2.5f, 2, 7, 0.25f}, 4);
  expect_first(render("%s", start), (float[]){0, 0, 9, 0.25f}, 4);
  const char *const cases[][2] = {{"pear=1", "there is no uniform or key pear; the uniforms are"},
                                  {"pear=1", "pair"},
                                  {"pair=1", "pair takes 2 numbers, not 1"},
                                  {"whole=1.5", "whole takes whole numbers"},
                                  {"other=2", "other takes the name of an image"},
                                  {"pair=n", "pair takes numbers"},
                                  {"other=m", "no image is named m"},
                                  {"pair=1,x", "pair must be numbers"}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(2, text("%s %s -o a.png", start, cases[i][0]), cases[i][1]);
  expect_contains(succeed("gpunoise --help s.glsl"), "int        unused\n");
}

TEST(built_in_noise_tiles_and_leaves_the_users_names_alone) {
  write_text("s.glsl", sample("built-in-noise.glsl"));
  const Pixels image = render("--backend gpu --size 128 --shader s.glsl");
  expect_same(
      image,
      render("--backend gpu --size 128 --no-seamless --region -128,256,128x128 --shader s.glsl"),
      "a period away");
  assert_true(
      largest_difference(image, render("--backend gpu --size 128 --seed 1 --shader s.glsl")) > 0.3);
  const char *const types[] = {"perlin", "simplex", "cellular", "value"};
  for (int i = 0; i < LENGTH(types); i++) {
    const Moments found = moments(image, i),
                  like =
                      moments(render("--size 128 --noise %s frequency=16 octaves=1", types[i]), 0);
    assert_true(found.min >= 0 && found.max <= 1);
    expect_near(found.mean, like.mean, 0.06);
    expect_near(found.deviation / like.deviation, 1, 0.2);
  }
}

QUICK_TEST(errors_give_the_users_file_line_and_text) {
  succeed("mkdir lib");
  write_text("s.glsl", "\xEF\xBB\xBF// caf\xC3\xA9\r\n#include \"lib/a.glsl\"\r\n#include "
                       "\"lib/b.glsl\"\r\nvec4 kernel(ivec2 p) { return vec4(f()); }");
  write_text("lib/a.glsl", "#include \"b.glsl\"\n");
  write_text("lib/b.glsl", "#pragma once\n/* \xE9\n */\nfloat f() { return 0.5; }\n");
  assert_string_equal(
      succeed("gpunoise -s 1 --shader s.glsl -o a.csv --depfile d && cat a.csv && "
              "tr -d '\\\\\\n' <d | tr -s ' '"),
      "0.5,0.5,0.5,0.5\na.csv: s.glsl lib/a.glsl lib/b.glsls.glsl:lib/a.glsl:lib/b.glsl:");
  const char *const cases[][2] = {
      {"#pragma once\n\nfloat f() {\n  return oops; // here\n}", "lib/b.glsl:4: error"},
      {"#pragma once\n\nfloat f() {\n  return oops; // here\n}", "\n    return oops; // here\n"},
      {"#include \"../s.glsl\"", "s.glsl includes itself"},
      {"\n#include \"gone.glsl\"", "lib/b.glsl:2: cannot read lib/gone.glsl"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    write_text("lib/b.glsl", cases[i][0]);
    expect_error(1, "-s 1 --shader s.glsl -o a.csv", cases[i][1]);
  }
  expect_error(1, "--shader lib/a.glsl -o a.png", "cannot read");
  expect_error(1, "--shader a.csv -o a.png", "defines none of");
}

TEST(a_long_loop_completes_or_reports_the_loop_budget) {
  const char *const shaders[] = {sample("loop-kernel.glsl"), sample("loop-shadertoy.glsl"),
                                 sample("loop-discard.frag")};
  for (int i = 0; i < LENGTH(shaders); i++) {
    write_text("s.glsl", shaders[i]);
    EACH_STAGE () {
      expect_near(moments(render("%s -s 8 --shader s.glsl steps=2 n=60000", *stage), 0).max, 60000,
                  0);
      const Outcome outcome =
          shell("gpunoise %s -s 8 --shader s.glsl steps=2 n=70000 --stats", *stage);
      expect_contains(outcome.status ? outcome.err : outcome.out,
                      outcome.status ? "loop budget" : "max    70000");
    }
  }
}

TEST(odd_but_valid_shaders_work) {
  const struct {
    const char *code, *keys;
    float red;
  } cases[] = {
      {"precision mediump float; void mainImage(out vec4 c, vec2 p) { float a = p.x * 1001.; c = "
       "vec4(a * a); }",
       "", 250500.25f},
      {"vec4 kernel(ivec2 p) { return vec4(dFdx(gl_FragCoord.x)); }", "", 1},
      {"vec4 kernel(ivec2 p) { if (STEP == 2) discard; return STEP == 0 ? vec4(1) : source(p) + "
       "1.; }",
       "steps=3", 2},
      {"#define T TIME\n#define N perlin\nvec4 kernel(ivec2 p) { float source = T; return "
       "vec4(source + N(vec2(0))); }",
       "time=2", 2.5f},
      {"#define A 1. /* one\n two */ + 2.\nvec4 kernel(ivec2 p) { return vec4(A); }", "", 3},
      {"uniform sampler2D t[2]; vec4 kernel(ivec2 p) { return source(p) * 0. + texelFetch(t[1], p, "
       "0).r; }",
       "", 0},
      {"void mainImage(out vec4 c, vec2 p) { c = vec4(iResolution.x); }\nvoid main() { "
       "mainImage(gl_FragColor, gl_FragCoord.xy); }",
       "", 2},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    write_text("s.glsl", cases[i].code);
    EACH_STAGE () {
      expect_first(render("%s -s 2 --shader s.glsl %s", *stage, cases[i].keys), &cases[i].red, 1);
    }
  }
  write_text("s.glsl", "vec4 kernel(ivec2 p) { float error; float a = error;\n  return oops; }");
  expect_error(1, "-s 2 --shader s.glsl -o a.png", "s.glsl:2: error");
}

TEST(settling_stops_at_the_first_pass_that_changes_nothing) {
  write_text("s.glsl", "vec4 kernel(ivec2 p) { return STEP == 0 ? vec4(0) : source(p) + float(STEP "
                       "!= 41 && p.x == 2); }");
  EACH_STAGE () {
    expect_near(moments(render("%s -s 5 --shader s.glsl until=settled", *stage), 0).max, 40, 0);
    expect_near(moments(render("%s -s 5 --shader s.glsl until=settled steps=42", *stage), 0).max,
                40, 0);
    expect_near(moments(render("%s -s 5 --shader s.glsl steps=200", *stage), 0).max, 198, 0);
    expect_error(1, text("%s -s 5 --shader s.glsl until=settled steps=41 -o a.png", *stage),
                 "has not settled after 41 steps");
  }
}

#define ISF(header, body) "/*{" header "}*/\nvoid main() { " body " }"

TEST(isf_has_defaults_buffers_imports_and_vertex_shaders) {
  save_npy("tall.npy", (Pixels){1, 2, 1, 1, 2, (float[]){5, 7}});
  write_text(
      "s.vs",
      "varying float left;\nvoid main() { isf_vertShaderInit(); left = isf_FragNormCoord.x; }");
  write_text("s.fs", sample("isf-passes.fs"));
  expect_first(render("--backend gpu -s 16 --shader s.fs steps=3"),
               (float[]){4.5f, 4, 1.2f, 5.03125f}, 4);
  expect_first(render("--backend gpu -s 16 --shader s.fs part=2"), (float[]){1.5f, 8}, 2);
  const char *const cases[][2] = {
      {ISF("\"INPUTS\": [{\"NAME\": \"wave\", \"TYPE\": \"audioFFT\"}]", ""),
       "the input wave is audioFFT"},
      {ISF("\"INPUTS\": [{\"NAME\": \"a b\", \"TYPE\": \"float\"}]", ""),
       "must be a GLSL identifier"},
      {ISF("\"INPUTS\": [oops]", ""), "bad ISF header: it is not JSON, near \"oops"},
      {ISF("\"PASSES\": [{\"TARGET\": \"t\", \"WIDTH\": \"$WIDTH * 1e9\"}]", ""),
       "the buffer t: it would be 1.6e+10x16"},
      {ISF("\"PASSES\": [{\"TARGET\": \"t\", \"HEIGHT\": \"2 * (3\"}]", ""), "is not arithmetic"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    write_text("bad.fs", cases[i][0]);
    expect_error(1, "-s 16 --shader bad.fs -o a.png", cases[i][1]);
  }
}

QUICK_TEST(the_adding_example_adds) {
  save_npy("a.npy", (Pixels){2, 2, 1, 1, 4, (float[]){1, -2.5f, 0.1f, 16777213}});
  assert_string_equal(succeed("gpunoise -i a.npy --shader %s amount=2 channels=1 --format csv -o -",
                              example("add.glsl")),
                      "3,-0.5\n2.1,16777215\n");
}

TEST(the_ballistics_example_matches_doubles) {
  const double table[][3] = {{0, 19361, 13.2176}, {50, 64466, 24.9034}, {99, 105048, 17.4791}};
  const Pixels shots =
      render("--backend gpu --size 1x100 --shader %s until=settled", example("ballistics.glsl"));
  for (int i = 0; i < LENGTH(table); i++) {
    const float *shot = pixel(shots, 0, (int)table[i][0]);
    expect_near(shot[0] / table[i][2], 1, 1e-3);
    expect_near(shot[1] * 1000 / table[i][1], 1, 1e-3);
    expect_near(shot[2] / table[i][1], 1, 1e-3);
  }
}

TEST(the_pit_example_matches_a_priority_flood) {
  run_words("--backend gpu --size 60x50 --no-seamless --as land -o land.npy --shader %s "
            "ground=land until=settled channels=1 -o got.npy",
            example("fill-pits.glsl"));
  run_python("check_filled_pits");
}

TEST(the_diffusion_and_glow_examples_match_numpy) {
  EACH_STAGE () {
    run_words("%s --size 64x32 --as m -o m.npy --noise white --as a -o a.npy --shader %s mask=m "
              "steps=25 channels=1 -o heat.npy "
              "--use a --shader %s -o glow.npy",
              *stage, example("diffuse.glsl"), example("glow.fs"));
    run_python("check_diffusion");
    run_python("check_glow");
  }
}

TEST(the_sunset_example_has_its_sun_and_loops) {
  const char *job = text("--backend gpu --size 100 --shader %s", example("sunset.glsl"));
  const Pixels image = render("%s", job);
  expect_first(window(image, 50, 46, 1, 1), (float[]){1.8f, 1.3f, 0.7f}, 3);
  expect_near(pixel(image, 0, 0)[0], 0.15 + 0.5 * exp(-7 * hypot(0.495, 0.455)), 1e-5);
  expect_near(largest_difference(image, render("%s time=6.2831853", job)), 0, 0.01);
  assert_true(largest_difference(image, render("%s time=3", job)) > 0.1);
}

// A compute shader with feedback keeps the pixels near its work group in shared memory.
TEST(feedback_reads_near_and_far_pixels_correctly) {
  write_text("s.glsl", "uniform ivec2 by;\nvec4 kernel(ivec2 p) { return source(p + by); }");
  const char *job = "--size 37x18 --as a --noise --as b --pack a,b,b,a";
  const int offsets[][2] = {{1, -1}, {-1, 1}, {2, 3}, {-40, 17}};
  for (int i = 0; i < LENGTH(offsets); i++) {
    const int x = offsets[i][0], y = offsets[i][1];
    const char *shader = text("--shader s.glsl steps=2 by=%d,%d", x, y);
    expect_same(window(render("%s", job), 2 * x, 2 * y, 37, 18),
                render("%s %s %s", backends[2], job, shader), shader);
    expect_same(render("%s --no-seamless %s %s", backends[1], job, shader),
                render("%s --no-seamless %s %s", backends[2], job, shader), shader);
  }
  write_text("s.glsl", "vec4 first = source(ivec2(3));\nvec4 kernel(ivec2 p) { return first; }");
  expect_near(render("%s %s --shader s.glsl steps=2", backends[2], job).values[0],
              *pixel(render("%s", job), 3, 3), 0);
}

// Adding so long a name makes the source's buffer grow. A read of the old buffer shows under the
// sanitizers, and crashes if glibc maps every allocation. A driver may refuse the name's length.
TEST(the_output_keeps_its_name_when_the_source_grows) {
  enum { DIGITS = 20000, BYTES = 3 * DIGITS };
  char *code = scratch(BYTES);
  snprintf(code, BYTES, "#version 330\nout vec4 c%0*d; void main() { c%0*d = vec4(1); }", DIGITS, 0,
           DIGITS, 0);
  write_text("s.frag", code);
  const Outcome run = shell("MALLOC_MMAP_THRESHOLD_=0 gpunoise --size 1 --shader s.frag -o a.npy");
  expect(run.status == 0 || strstr(run.err, "s.frag:2:"), "%s", run.err);
}
