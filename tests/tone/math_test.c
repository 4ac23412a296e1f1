// --math, against the C library and a plain evaluation.
#include "support.h"

#include "chains.h"
#include "formulas.h"

static Pixels any_values(Random *random, const char *path, int count, double from, double to) {
  const Pixels image = new_pixels(16, count / 16, 1);
  for (int i = 0; i < count; i++)
    image.values[i] = (float)(from + (to - from) * random_unit(random));
  save_npy(path, image);
  return image;
}

TEST(random_formulas_equal_a_plain_evaluation) {
  Random random = random_start(16, 0);
  float named[FORMULA_NAMES][FORMULA_SAMPLES];
  for (int i = 0; i < 3; i++)
    memcpy(named[i], any_values(&random, text("%c.npy", "vab"[i]), FORMULA_SAMPLES, -2, 3).values,
           sizeof named[i]);
  for (int i = 0; i < FORMULA_SAMPLES; i++) {
    const int row = i / 16;
    named[3][i] = ((float)(i % 16) + 0.5f) / 16;
    named[4][i] = ((float)row + 0.5f) / 16;
  }
  int exact = 0, inexact = 0, off = 0;
  for (uint32_t round = 0; round < 10 * chain_count(); round++) {
    const RandomFormula formula = any_formula(&random, 1 + below(&random, 4), (void *)named);
    const Pixels got = render("-i a.npy --as a -i b.npy --as b -i v.npy --as w --math %s %s",
                              formula.text, backends[round % 20 < 18 ? 0 : round % 20 - 17]);
    for (int i = 0; i < FORMULA_SAMPLES; i++) {
      const float wanted = formula.values[i];
      expect(!formula.is_exact || got.values[i] == wanted, "%s is %.9g at %d, not %.9g",
             formula.text, got.values[i], i, wanted);
      off += !(fabsf(got.values[i] - wanted) <= 1e-4f * fmaxf(fabsf(wanted), 1));
    }
    exact += formula.is_exact;
    inexact += !formula.is_exact;
  }
  // A difference in the last digit can flip a comparison, or be magnified by a division.
  expect(off <= inexact * FORMULA_SAMPLES / 500, "%d values of %d formulas are off", off, inexact);
  assert_true(exact > 30 && inexact > 30);
}

// A driver's compiler may go wrong only where several operations meet.
TEST(long_formulas_have_the_same_bits_everywhere) {
  Random random = random_start(first_chain(), 3);
  for (int i = 0; i < 3; i++)
    any_values(&random, text("%c.npy", "vab"[i]), 1024, -3, 3);
  for (uint32_t round = 0; round < chain_count() / 2; round++) {
    const char *formula = any_formula(&random, 3, NULL).text;
    const char *job =
        text("-i a.npy --as a -i b.npy --as b -i v.npy --math hsv(%s,0.7,v)+pow(a,floor(2*b)/2)",
             formula);
    expect_same(render("%s", job), render("%s %s", job, backends[1 + round % 2]), job);
  }
}

static double power_of_negative(double a, double b) {
  return pow(-a, floor(b));
}

TEST(functions_are_within_1e_5_of_the_c_library) {
  const struct {
    const char *formula;
    double (*one)(double), (*two)(double, double);
    double from, to, other_from, other_to;
    bool is_relative;
  } cases[] = {
      {"sin(v)", sin, NULL, -7, 7},
      {"cos(v)", cos, NULL, -7, 7},
      {"sin(v)", sin, NULL, -1e5, 1e5},
      {"cos(v)", cos, NULL, -1e5, 1e5},
      {"sin(v)", sin, NULL, 1e-9, 1e-3, .is_relative = true},
      {"exp(v)", exp, NULL, -80, 80, .is_relative = true},
      {"log(v)", log, NULL, 0.9, 1.1, .is_relative = true},
      {"log(v)", log, NULL, 1e-20, 1e-15, .is_relative = true},
      {"log(v)", log, NULL, 0.01, 1e6, .is_relative = true},
      {"sqrt(v)", sqrt, NULL, 1e-9, 1e9, .is_relative = true},
      {"pow(v,b)", NULL, pow, 0.01, 100, -8, 8, true},
      {"pow(v,b)", NULL, pow, 0.8, 1, 0, 200, true},
      {"pow(-v,floor(b))", NULL, power_of_negative, 0.1, 10, -6, 6, true},
      {"atan2(v,b)", NULL, atan2, -3, 3, -3, 3, true},
      {"hypot(v,b)", NULL, hypot, -1e-25, 1e-25, -1e-25, 1e-25, true},
      {"hypot(v,b)", NULL, hypot, -3, 3, -3, 3, true},
      {"hypot(v,b)", NULL, hypot, -1e30, 1e30, -1e30, 1e30, true},
  };
  Random random = random_start(1, 0);
  for (int k = 0; k < LENGTH(cases); k++) {
    const Pixels a = any_values(&random, "a.npy", 1 << 14, cases[k].from, cases[k].to);
    const Pixels b = any_values(&random, "b.npy", 1 << 14, cases[k].other_from, cases[k].other_to);
    const char *job = text("-i b.npy --as b -i a.npy --math %s", cases[k].formula);
    const Pixels got = render("%s", job);
    for (size_t i = 0; i < a.count; i++) {
      const double wanted =
          cases[k].one ? cases[k].one(a.values[i]) : cases[k].two(a.values[i], b.values[i]);
      expect(fabs(got.values[i] - wanted) <= 1e-5 * (cases[k].is_relative ? fabs(wanted) : 1),
             "%s of %.9g and %.9g is %.9g, not %.9g", cases[k].formula, a.values[i], b.values[i],
             got.values[i], wanted);
    }
    expect_same(got, render("%s %s", job, backends[1 + k % 2]), job);
  }
}

// Each formula is evaluated twice: by the planner from constants, and by the kernels from an image
// of zeros.
TEST(edge_cases_have_their_values) {
  const struct {
    const char *formula;
    float wanted;
  } cases[] = {
      {"1/@", 0},
      {"@/@", 0},
      {"sqrt(@-1)", 0},
      {"log(@)", 0},
      {"log(@-1)", 0},
      {"mod(3,@)", 0},
      {"pow(@-2,0.5)", 0},
      {"pow(@,-1)", 0},
      {"pow(@,@)", 1},
      {"pow(@-2,3)", -8},
      {"atan2(@,@)", 0},
      {"smoothstep(@,@,1)", 0},
      {"cos(@)", 1},
      {"exp(@)", 1},
      {"log(@+1)", 0},
      {"sqrt(@+49)", 7},
      {"(@+6)/3", 2},
      {"mod(@-1,3)", 2},
      {"fract(@-0.25)", 0.75f},
      {"exp(@+1000)", 1e35f},
      {"1/(1+exp(@+1000))<1e-30", 1},
      {"(@+1e30)*-1e30", -1e35f},
      {"exp(@-1000)", 0},
      {"floor(@+1e20)", 1e20f},
      {"@+pi", (float)M_PI},
      {"@-1-2", -3},
      {"@?1:@?2:3", 3},
      {"--+!@", 1},
      {"mod(@+1e10,1e-30)*1e10<1", 1},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    for (int way = 0; way <= LENGTH(backends); way++) {
      char *formula = (char *)text("%s", cases[i].formula);
      for (char *at; (at = strchr(formula, '@'));)
        *at = way ? 'v' : '0';
      const float got =
          render("-s 1 --threshold 2 --as zero --math %s %s", formula, backends[way ? way - 1 : 0])
              .values[0];
      expect(got == cases[i].wanted, "%s is %.9g, not %.9g", formula, got, cases[i].wanted);
    }
}

TEST(nan_passes_through_and_compares_as_in_c) {
  const Pixels row = new_pixels(2, 1, 1);
  row.values[0] = NAN;
  row.values[1] = -INFINITY;
  save_npy("odd.npy", row);
  for (int i = 0; i < LENGTH(backends); i++) {
    const Pixels got = render("%s -i odd.npy --math rgb(sin(v)+1,v==v?v+0:7,v<0)", backends[i]);
    assert_true(isnan(got.values[0]) && got.values[1] == 7 && got.values[2] == 0);
    assert_true(fabsf(got.values[3]) <= 2 && got.values[4] == -1e35f && got.values[5] == 1);
    expect_contains(try_words("%s -i odd.npy --math max(v,0) -o a.r8", backends[i]),
                    "1 pixel with NaN");
  }
}

QUICK_TEST(coordinates_are_pixel_centres) {
  const Pixels volume = render("-s 7x3 --slices 2 --math rgb(x,y,z)");
  for (int z = 0; z < 2; z++)
    for (int y = 0; y < 3; y++)
      for (int x = 0; x < 7; x++) {
        const float *got = pixel(slice_of(volume, z), x, y);
        assert_true(got[0] == (float)((x + 0.5) / 7) && got[1] == (float)((y + 0.5) / 3) &&
                    got[2] == (float)((z + 0.5) / 2));
      }
  assert_true(render("-s 7x3 --slices 2 --math size.x-size.y*size.z").values[0] == 1);
  assert_true(render("-s 8 --region -1,0,1 --math x").values[0] == 7.5f / 8);
  assert_true(render("-s 8 --no-seamless --region -1,0,1 --math x").values[0] == -0.5f / 8);
  assert_true(render("-s 8 --no-seamless --region 0,80000000000,1 --math y").values[0] == 1e10f);
}

static void expect_colour(const char *formula, int channels, const float *wanted) {
  const Pixels got =
      render("-s 1 --pack 0.1,0.2,0.4 --as c --pack 0.5,0.25,1,0.75 --as s --math %s", formula);
  assert_int_equal(got.channels, channels);
  for (int i = 0; i < channels; i++)
    expect(fabsf(got.values[i] - wanted[i]) < 1e-6f, "channel %d of %s is %g, not %g", i, formula,
           got.values[i], wanted[i]);
}

#define COLOUR(...) LENGTH(((const float[]){__VA_ARGS__})), ((const float[]){__VA_ARGS__})

TEST(colour_is_evaluated_for_each_channel) {
  expect_colour("c.b", COLOUR(0.4f));
  expect_colour("c*2+s.a", COLOUR(0.95f, 1.15f, 1.55f));
  expect_colour("1-v", COLOUR(0.5f, 0.75f, 0, 0.75f));
  expect_colour("#f03*#FF8033", COLOUR(1, 0, 0.04f));
  expect_colour("v.g", COLOUR(0.25f, 0.25f, 0.25f, 0.75f));
  expect_colour("rgb(1,c,c.r)", COLOUR(1, 0.2f, 0.1f));
  expect_colour("rgba(v,v,v,0.5)*2", COLOUR(1, 0.5f, 2, 0.5f));
  expect_colour("0?rgba(1,1,1,0):v", COLOUR(0.5f, 0.25f, 1, 0.75f));
  expect_colour("mix(rgba(0,0,0,0),c,0.5)", COLOUR(0.05f, 0.1f, 0.2f, 0.5f));
  run_words("-s 48x1 --math hsv(3*x-1,0.7,0.9) -o hues.npy");
  run_python("check_hues");
}

TEST(an_offset_keeps_the_units_of_an_image_with_alpha) {
  succeed("gpunoise --size 8 --math 'rgba(900 * x, 900 * y, 500, 1 - x)' -o large.npy");
  expect_contains(succeed("gpunoise -i large.npy --math v+1 -o a.png 2>&1"), "lies outside 0..1");
}

TEST(names_hide_built_ins_and_may_have_hyphens) {
  const char *named = "-s 1 --math 5 --as a --math 3 --as b --math 100 --as a-b --math 7 --as x "
                      "--math 2.5 --as floor --math 4 --as pi";
  assert_true(render("%s --math a-b+b-a+x+floor(floor)+pi", named).values[0] == 111);
  assert_string_equal(
      succeed("gpunoise -q %s --math $'a\\xC2\\xA0- b.r\\n\\t-\\xC2\\xA01' --format csv -o -",
              named),
      "1\n");
}

TEST(a_formula_may_span_lines) {
  write_text("r", "-s 1 --math '1 + \\\r\n    2 \\ \n\t* 3' -o - format=csv\n");
  assert_string_equal(succeed("gpunoise --recipe r"), "7\n");
  succeed("echo --blurr >>r");
  expect_error(2, "--recipe r", ":4: unknown step");
}

TEST(a_formula_without_v_is_a_source) {
  expect_same(render("-s 16 --math x --as ramp --noise --math v*ramp"),
              render("-s 16 --noise --math v*x"), "the noise's layer");
  expect_same(render("-s 16 --math x --stats --noise --stats --math y --stats --noise"),
              render("-s 16 --noise layer=1"), "a second source");
  expect_error(2, "--noise --math x -o a.png", "--noise: nothing takes its result");
}

TEST(hashes_are_uniform_and_seeded) {
  const Pixels first = render("-s 128 --math hash(floor(128*x),floor(128*y))");
  const Moments spread = moments(first, 0);
  assert_true(spread.min > 0 && spread.max < 1);
  expect_near(spread.mean, 0.5, 0.01);
  expect_near(spread.deviation, sqrt(1 / 12.0), 0.01);
  expect_near(correlation(first, window(first, 1, 0, 128, 128)), 0, 0.03);
  expect_near(correlation(first, window(first, 0, 1, 128, 128)), 0, 0.03);
  expect_near(correlation(first, render("-s 128 --math hash(floor(128*y),floor(128*x))")), 0, 0.03);
  expect_near(correlation(first, render("-s 128 --math hash(floor(128*x),floor(128*y)) layer=1")),
              0, 0.03);
  expect_near(correlation(first, render("-s 128 --seed 1 --math hash(floor(128*x),floor(128*y))")),
              0, 0.03);
}

TEST(a_formula_is_one_fused_stage) {
  assert_string_equal(succeed("gpunoise --backend cpu --explain --math 'clamp(3 * v * v - v / 2 + "
                              "sin(v), 0, 1)' --invert -o a.png | awk '{print $3}' | xargs"),
                      "grid fused\n");
}

QUICK_TEST(formula_errors_point_at_the_column) {
  const char *const cases[][2] = {
      {"v * wal",
       "r:2: --math v * wal: unknown name wal; did you mean wall?\n    v * wal\n        ^\n"},
      {"1 + smothstep(0, 1, v)", "did you mean smoothstep?"},
      {"lerp(0, 1, v)", "did you mean mix?"},
      {"qqq", "the names so far are wall, v, x, y, z, size.x"},
      {"wall.idd",
       "no field \"idd\"; its fields are r, g, b, a, id, uv\n    wall.idd\n        ^\n"},
      {"min(v)", "min takes 2 arguments\n    min(v)\n    ^\n"},
      {"sin(1, 2, 3)", "sin takes 1 argument"},
      {"sin + 1", "sin is a function"},
      {"(v + 1",
       "the formula ends where there should be an operator or a )\n    (v + 1\n          ^\n"},
      {"v +", "the formula ends where there should be a value"},
      {"2 v", "this should be an operator, or the formula's end\n    2 v\n      ^\n"},
      {"v ? 1", "the : of the ?"},
      {"v ^ 2", "pow(a, b)"},
      {"v ** 2", "pow(a, b)"},
      {"v % 2", "mod(a, b)"},
      {"v = 1", "write =="},
      {"v * 0,5", "write a decimal point"},
      {"v * {wear}", "no --param or --sweep"},
      {"1 \xE2\x88\x92 v", "write a plain hyphen"},
      {"v\xE2\x88\x92"
       "1",
       "write a plain hyphen\n    v\xE2\x88\x92"
       "1\n     ^\n"},
      {"v * #12", "a colour is #rgb or #rrggbb"},
      {"1e36", "a number is at most 1e+35"},
      {"", "must be a formula"},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    write_text("r", text("--pattern hex --as wall\n--math '%s' -o a.png\n", cases[i][0]));
    expect_error(2, "--recipe r", cases[i][1]);
  }
  expect_error(2, "--math v '*' 2 -o a.png", "put a formula with spaces in quotes");
  expect_error(2, "--math $(seq -s+ 500)+w+$(seq -s+ 500) -o a.png",
               "\n    ...492+493+494+495+496+497+498+499+500+w+1+2");
}

TEST(a_choice_by_a_number_keeps_the_chosen_materials_maps) {
  const char *const cases[][2] = {
      {"1?a:b", "0.25"}, {"0?a:b", "0.75"}, {"1?a:v", "0.25"}, {"0?v:a", "0.25"}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect_pixel(render("-s 8 --ramp fire --material roughness=0.25 --as a --noise --ramp ice "
                        "--material roughness=0.75 --as b --math %s --math v.roughness",
                        cases[i][0]),
                 0, 0, cases[i][1], 0);
}
