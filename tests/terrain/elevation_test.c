// Elevation data: its units and its holes.
#include "support.h"

#undef fail
#include "steps/steps.h"

// A slope from 500 m to 620 m, with one hole.
static void save_hgt(void) {
  enum { SIDE = 121 };
  uint8_t *bytes = scratch((size_t)2 * SIDE * SIDE);
  for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
    const size_t metres = i == 60 * SIDE + 60 ? 0x8000 : 500 + i % SIDE;
    bytes[2 * i] = (uint8_t)(metres >> 8);
    bytes[2 * i + 1] = (uint8_t)metres;
  }
  write_file("void.hgt", bytes, (size_t)2 * SIDE * SIDE);
}

static const char *const files_with_holes[] = {"voids.tif", "void.hgt"};

QUICK_TEST(holes_do_not_count_in_the_range) {
  copy_inputs();
  save_hgt();
  for (int i = 0; i < LENGTH(files_with_holes); i++) {
    expect_contains(succeed("gpunoise --no-seamless -i %s --normalize -o a.png depth=16 2>&1",
                            files_with_holes[i]),
                    "NaN");
    const Pixels found = decode("a.png");
    assert_true(*pixel(found, 0, 0) < 1 && moments(found, 0).max == 255);
    expect_error(1, text("-i %s --erode height=0.0001 -o a.png", files_with_holes[i]), "holes");
  }
  expect_pixel(render("-i void.hgt as-stored=1"), 60, 60, "-32768", 0);
}

TEST(resampling_leaves_holes_out) {
  save_hgt();
  run_words("-i void.hgt -o small.npy size=11 -o large.npy size=363");
  const Pixels small = render("-i small.npy"), large = render("-i large.npy");
  for (int x = 0; x < 11; x++)
    expect_near(*pixel(small, x, 5), 505 + 11 * x, 1e-3);
  int holes = 0;
  for (size_t i = 0; i < large.count; i++) {
    holes += isnan(large.values[i]) != 0;
    assert_false(large.values[i] < 499.99 || large.values[i] > 620.01);
  }
  assert_int_equal(holes, 1);
  expect_same(window(render("-i void.hgt --transform repeat=11"), 0, 0, 11, 11), small,
              "--transform");
  expect_same(small, render("-s 11 -i void.hgt fit=stretch"), "fit=");
}

QUICK_TEST(a_geotiff_holds_its_measurements) {
  copy_inputs();
  expect_pixel(decode_output("-i metres-geo.tif --levels 0,3000 -o a.png"), 32, 32,
               text("%g", 1499 * 255 / 3000.0), 0.01);
  const Pixels scaled = render("-i scaled-geo.tif");
  expect_pixel(scaled, 0, 0, "154", 0);
  assert_true(isnan(*pixel(scaled, 32, 32)));
}

TEST(metres_are_refused_for_a_16_bit_file_without_a_unit) {
  copy_inputs();
  expect_error(2, "-i metres-u16.tif --levels 0,3000 -o a.png", "65535");
  expect_error(2, "-i metres-u16.tif --blur 1 --threshold 900 -o a.png", "65535");
  expect_near(largest_difference(render("-i metres-u16.tif --math v*65535 --levels 0,3000"),
                                 render("-i metres-geo.tif --levels 0,3000")),
              0, 1e-6);
}

TEST(measurements_are_stretched_to_fit_a_file_of_integers) {
  copy_inputs();
  expect_contains(succeed("gpunoise -i metres-geo.tif -o a.png -o a.exr 2>&1"),
                  "from 508 to 1499 are stretched");
  const Pixels metres = decode("metres-u16.tif"), found = decode("a.png");
  for (size_t i = 0; i < found.count; i += 4)
    expect_near(found.values[i], 255 * (metres.values[i] * 257 - 508) / (1499 - 508), 0.01);
  expect_pixel(render("-i a.exr"), 0, 0, "508", 0);
  expect_same(decode_output("-q -i a.exr -o a.png"), found, "by way of an EXR");
  expect_same(decode_output("-q -i metres-geo.tif --math 'v == v ? v : 0' -o a.png"), found,
              "after a formula");
  succeed("cp metres-geo.tif dem_albedo.tif; gpunoise -i dem_albedo.tif -o dem_albedo.tif");
  expect_pixel(render("-i dem_albedo.tif"), 0, 0, "508", 0);
  assert_string_equal(usage_of("dem_albedo.tif"), "data");
}

// The command of docs/steps.md.
TEST(holes_are_filled_from_around_them) {
  save_hgt();
  const Pixels found = render("-i void.hgt --fill");
  for (int x = 0; x < found.width; x++)
    expect_near(*pixel(found, x, 60), 500 + x, 0.01);
}

// Hills from 500 m to 800 m.
static void save_hills(void) {
  enum { SIDE = 121 };
  uint8_t *bytes = scratch((size_t)2 * SIDE * SIDE);
  for (int i = 0; i < SIDE * SIDE; i++) {
    const int x = i % SIDE, y = i / SIDE, metres = (int)(650 + 150 * sin(x / 9.0) * cos(y / 7.0));
    bytes[2 * i] = (uint8_t)(metres >> 8);
    bytes[2 * i + 1] = (uint8_t)metres;
  }
  write_file("hills.hgt", bytes, (size_t)2 * SIDE * SIDE);
}

#define HILLS "-i hills.hgt fit=stretch"

static bool has_flat_red(const char *file) {
  const Moments red = moments(render("-q -i %s as-stored=1", file), 0);
  return red.min == red.max;
}

// Whether the words give floats that vary, but an 8-bit file that is flat. A flat file alone is no
// fault: a threshold of 0.55 is rightly white for heights in metres.
static bool is_lost_in_8_bits(const char *words) {
  succeed("gpunoise -q %s -o a.png depth=8 -o a.npy --size 48", words);
  return has_flat_red("a.png") && !has_flat_red("a.npy");
}

// Returns the example up to the end of the step, with the hills as its first image and again as the
// step's current image. An image that nothing uses is allowed only if it has a name.
static const char *example_on_hills(const Step *step) {
  const char *start = strstr(step->example, text("--%s ", step->name));
  expect(start, "the example of --%s does not use it", step->name);
  const char *end = strstr(start, " -");
  return text(HILLS " --as first %.*s--as last " HILLS " --as hills %.*s",
              (int)(start - step->example), step->example,
              (int)(end ? (size_t)(end - start) : strlen(start)), start);
}

TEST(no_step_loses_measurements_in_8_bits) {
  save_hills();
  run_words("--size 48 -o height.png");
  const char *lost = "";
  for (const Step *const *step = steps; *step; step++)
    if (((*step)->role == STEP_FILTER || (*step)->role == STEP_BUILDER || *step == &step_scatter) &&
        *step != &step_integrate && // It takes normals, and no heights.
        is_lost_in_8_bits(example_on_hills(*step)))
      lost = text("%s --%s", lost, (*step)->name);
  expect(!*lost, "these steps drop Image.units:%s", lost);
}

static void expect_warning(const char *words, const char *warning) {
  const char *said = succeed("gpunoise " HILLS " --as h %s -o a.png --size 48 2>&1", words);
  expect(warning ? strstr(said, warning) != NULL : !strstr(said, "0..1"), "%s said \"%s\"", words,
         said);
}

TEST(units_follow_the_arithmetic) {
  save_hills();
  const char *const measured[] = {"--blend max with=h",
                                  "--blend min with=h",
                                  "--blend add with=h",
                                  "--blur 2 --blend subtract with=h",
                                  "--blur 2 --blend difference with=h",
                                  "--normalize --blend mix with=h",
                                  "--normalize --as n --use h --blend multiply with=n mask=n",
                                  "--pack h,h,h",
                                  "--pack h,h,0,1",
                                  "--math 0-v",
                                  "--math '(-v)'",
                                  "--math 'abs(v)'",
                                  "--math 'clamp(v, 0, 700)'",
                                  "--math 'rgb(v, v, 0)'"};
  for (int i = 0; i < LENGTH(measured); i++)
    expect_warning(measured[i], "are stretched");
  const char *const nominal[] = {"--equalize", "--math 'v / 800'", "--math 'clamp(v - 650, 0, 1)'",
                                 "--blend divide with=h",
                                 "--normalize --as n --use h --blend mix with=n"};
  for (int i = 0; i < LENGTH(nominal); i++)
    expect_warning(nominal[i], NULL);
  // One stretch for all the channels would turn the channel of 0..1 black.
  expect_warning("--normalize --as n --pack h,n,0", "is clamped");
  expect_warning("--normalize --math 'rgb(h, v, 0)'", "is clamped");
}

// The hill is from 508 to 1499 metres, and has nine holes.
TEST(extreme_smears_and_samples_leave_holes_out) {
  copy_inputs();
  const char *const cases[] = {"--smear 8 mode=min", "--math -v --smear 8 mode=max --math -v",
                               "--math sample(v,x+0.01,y)"};
  for (int i = 0; i < LENGTH(cases); i++) {
    const Pixels got = render("-i voids.tif %s", cases[i]);
    int holes = 0;
    for (size_t at = 0; at < got.count; at++) {
      holes += isnan(got.values[at]) != 0;
      expect(!(got.values[at] < 507), "%s gives %g", cases[i], got.values[at]);
    }
    expect(holes <= 9, "%s leaves %d holes", cases[i], holes);
  }
}

TEST(exaggerated_and_converted_heights_are_stretched_too) {
  copy_inputs();
  run_words("-q -i metres-geo.tif -o plain.png");
  const char *const formulas[] = {"v*2", "0.3048*v", "v/3.28"};
  for (int i = 0; i < LENGTH(formulas); i++) {
    expect_contains(try_words("-i metres-geo.tif --math %s -o a.png", formulas[i]), "stretched");
    expect_near(largest_difference(render("-i plain.png"), render("-i a.png")), 0, 1.01 / 255);
  }
}

TEST(a_ramp_of_0_to_1_warns_of_metres) {
  run_words("-s 16 --math 3000*x -o metres.npy");
  expect_contains(shell("gpunoise -i metres.npy --ramp terrain -o a.png").err,
                  "outside the ramp's");
  assert_string_equal(succeed("gpunoise -i metres.npy --ramp 0:0,3000:1 -o a.png 2>&1"), "");
}
