// Alpha as coverage: in every step that averages, in formulas, and in files.
#include "support.h"

#include "chains.h"

// ---- Averages ----

TEST(a_white_sprite_stays_white_wherever_it_shows) {
  copy_inputs();
  const char *const jobs[] = {"-i sprite.png --blur 2 -o a.png",
                              "-i sprite.png --sharpen 2 -o a.png",
                              "-i sprite.png --transform rotate=30 scale=0.7 edge=zero -o a.png",
                              "-s 64 --noise --as n -i sprite.png --displace 5 by=n -o a.png",
                              "-i sprite.png --scatter 3 size=1.5 rotate=0..360 -o a.png",
                              "-s 25 -i sprite.png fit=stretch -o a.png",
                              "-s 150x90 -i sprite.png fit=cover filter=cubic -o a.png",
                              "-i sprite.png -o a.png size=25",
                              "-i sprite.png -o a.png size=200"};
  for (int i = 0; i < LENGTH(jobs); i++) {
    const Pixels image = decode_output("%s", jobs[i]);
    int soft = 0;
    for (size_t k = 0; k < image.count; k += 4) {
      soft += image.values[k + 3] > 0 && image.values[k + 3] < 255;
      expect(image.values[k + 3] == 0 || image.values[k] == 255, "%s has a rim of %g", jobs[i],
             image.values[k]);
    }
    expect(soft > 0 || strstr(jobs[i], "sharpen"), "%s has no soft edge to test", jobs[i]);
  }
  succeed("gpunoise -i sprite.png -o a.dds codec=none");
  run_python("check_white_mipmaps");
}

static const char *any_average(Random *random) {
  return ANY(random, "--blur 1.5", "--blur 9x0", "--sharpen 3 sigma=2", "--displace 4 by=n",
             "--transform rotate=33 scale=0.6 edge=zero", "--transform repeat=5x3",
             "--transform map=polar", "--transform uv=place", "--transform scale=3.3 edge=clamp",
             "--scatter 3 size=1.7 mode=over rotate=0..360", "--scatter 2 size=0.7..2",
             "--as other --transform move=0.3,0.1 --blend mix with=other mask=n",
             "--as other --transform move=0.3,0.1 --math n<0.5?v:other");
}

// Where alpha is 0, the image holds another colour, which must never show.
TEST(a_flat_colour_stays_flat_under_any_alpha) {
  const float colour[] = {0.8f, 0.4f, 0.2f};
  Random random = random_start(1, 0);
  for (int i = 0; i < (IS_SANITIZED ? 15 : 80); i++, end_test(NULL)) {
    run_words("-s 31x26 --seed %d --noise %s --levels 0.45,0.7 --math "
              "v>0?rgba(0.8,0.4,0.2,v):rgba(0,1,1,0) -o in.npy",
              i, ANY(&random, "white", "perlin frequency=5"));
    const char *steps = "";
    for (int count = below(&random, 4); count > 0; count--)
      steps = text("%s %s", steps, any_average(&random));
    steps = text("%s %s -o out.npy %s", ANY(&random, "", "filter=cubic"), steps,
                 ANY(&random, "", "size=17x40", "size=70x13 filter=cubic"));
    run_words("-s %s --noise --as n --stats --pack n,n,0 --as place --stats -i in.npy usage=color "
              "fit=cover %s",
              ANY(&random, "31x26", "20", "64x40"), steps);
    const Pixels found = render("-i out.npy");
    for (size_t k = 0; k < found.count; k++)
      expect(k % 4 == 3 || found.values[k | 3] < 1e-4 ||
                 fabsf(found.values[k] - colour[k % 4]) < 1e-3,
             "%s gives %g under an alpha of %g", steps, found.values[k], found.values[k | 3]);
  }
}

QUICK_TEST(independent_alpha_does_not_weight_colour) {
  copy_inputs();
  const char *const jobs[] = {"-i sprite.png alpha=independent --blur 2",
                              "-i sprite.png --blur 2 alpha=independent",
                              "-i sprite.png usage=data --blur 2",
                              "-i sprite.png --transform move=0.01,0 alpha=independent"};
  for (int i = 0; i < LENGTH(jobs); i++) {
    const Pixels image = render("%s", jobs[i]); // Its red is its alpha.
    for (size_t k = 0; k < image.count; k += 4)
      assert_true(image.values[k] == image.values[k + 3]);
  }
}

TEST(stamps_without_alpha_have_no_dark_outline) {
  const char *job = "-s 128 --shape circle --scatter 6 size=2";
  const Pixels largest = decode_output("%s -o a.png", job);
  const Pixels over = decode_output("%s mode=over -o a.png", job);
  for (size_t i = 0; i < over.count; i += 4)
    expect(over.values[i] >= largest.values[i] - 1, "%g lies on %g", over.values[i],
           largest.values[i]);
}

TEST(the_distance_of_a_black_icon_is_that_of_its_alpha) {
  copy_inputs();
  succeed("convert black-icon.png -alpha extract shape.png");
  const Pixels wanted = decode_output("-i shape.png --distance 8 signed=1 -o a.png");
  expect_same(decode_output("-i black-icon.png --distance 8 signed=1 -o a.png"), wanted,
              "the field");
  assert_true(moments(wanted, 0).min < 100 && moments(wanted, 0).max == 255);
}

QUICK_TEST(a_blend_counts_the_other_image_by_its_alpha_once) {
  succeed("convert -size 1x1 'xc:rgba(255,0,0,0.4)' png32:red.png");
  const char *const cases[][2] = {{"", "102,0,153,255"},
                                  {"mask=red.a", "102,0,153,255"},
                                  {"mask=beyond", "102,0,153,255"},
                                  {"mask=half", "51,0,204,255"},
                                  {"mask=half_of_alpha", "51,0,204,255"},
                                  {"alpha=independent", "255,0,0,255"}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect_pixel(decode_output("-q -i red.png --as red --math 0.5 --as half --math red.a+1 --as "
                               "beyond --math red.a/2 --as half_of_alpha "
                               "--math '#00f' --blend mix with=red %s -o a.png",
                               cases[i][0]),
                 0, 0, cases[i][1], 0);
}

// ---- Formulas ----

TEST(a_formula_has_the_alpha_of_the_image_that_gave_its_colour) {
  succeed("convert -size 2x1 'xc:rgba(255,0,0,0.4)' png32:red.png\n"
          "convert -size 2x1 'xc:rgba(0,0,255,0.8)' png32:blue.png");
  const char *const cases[][3] = {{"red", "255,0,0,102", "255,0,0,102"},
                                  {"x < 0.5 ? red : v", "255,0,0,102", "0,0,255,204"},
                                  {"x < 0.5 ? #0f0 : red", "0,255,0,102", "255,0,0,102"},
                                  {"0.4 * red", "102,0,0,102", "102,0,0,102"},
                                  {"mix(red, v, x > 0.5)", "255,0,0,102", "0,0,255,204"},
                                  {"mix(red, 0.4 * red, red.a > 0)", "102,0,0,102", "102,0,0,102"},
                                  {"v * red.r", "0,0,255,204", "0,0,255,204"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const Pixels found = decode_output(
        "-i red.png --as red --stats -i blue.png --stats --math '%s' -o a.png >/dev/null",
        cases[i][0]);
    expect_pixel(found, 0, 0, cases[i][1], 0);
    expect_pixel(found, 1, 0, cases[i][2], 0);
  }
}

// ---- Files ----

TEST(premultiplied_files_are_read_straight) {
  copy_inputs();
  expect_pixel(decode_output("-i assoc.tif -o a.png"), 0, 0, "200,100,50,128", 1);
  expect_pixel(decode_output("-i assoc.tif alpha=straight -o a.png"), 0, 0, "100,50,25,128", 0);
  run_python("write_premultiplied_exr");
  expect_pixel(decode_output("-i in.exr -o a.png"), 0, 0, "200,100,50,128", 0);
}

TEST(an_exr_is_written_premultiplied_and_a_copy_keeps_its_glow) {
  succeed("gpunoise -s 1 --math 'rgba(#fff, #fff, #000, 0.25)' -o a.exr -o straight.exr "
          "alpha=straight");
  run_python("check_premultiplied_exr");
  run_python("write_glowing_exr");
  expect_pixel(render("-i straight.exr"), 0, 0, "1,1,0,0.25", 0);
  succeed("gpunoise -i glow.exr -o copy.exr");
  expect_same(render("-i copy.exr as-stored=1"), render("-i glow.exr as-stored=1"), "a copy");
}

TEST(a_format_without_alpha_gets_the_image_over_white) {
  copy_inputs();
  succeed("convert -size 16x16 'xc:rgba(0,0,255,0.4)' png32:blue.png\n"
          "gpunoise -i sprite.png -o sprite.jpg; gpunoise -i blue.png -o blue.jpg");
  expect_pixel(decode("sprite.jpg"), 0, 0, "255,255,255", 1);
  expect_pixel(decode("blue.jpg"), 0, 0, "153,153,255", 2);
}

TEST(a_fourth_band_that_is_not_alpha_is_data) {
  copy_inputs();
  expect_pixel(decode_output("-i bands.tif -o a.png size=1"), 0, 0, "100,50,25,128", 0);
  expect_pixel(decode_output("-i bands.tif usage=color -o a.png size=1"), 0, 0, "146,71,34,128", 0);
}
