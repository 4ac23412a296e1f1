// sRGB, linear light and profiles, against the closed forms of their standards.
#include <lcms2.h>

#include "support.h"

static double linear(double value) {
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double srgb(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

QUICK_TEST(linear_and_srgb_follow_the_standard) {
  const Pixels values = render("-s 1000x1 --math 1.5*x");
  const Pixels light = render("-s 1000x1 --math linear(1.5*x)");
  const Pixels codes = render("-s 1000x1 --math srgb(1.5*x)");
  for (size_t i = 0; i < values.count; i++) {
    expect_near(light.values[i], linear(values.values[i]), 1e-5);
    expect_near(codes.values[i], srgb(values.values[i]), 1e-5);
  }
  expect_pixel(render("-s 1 --math rgb(linear(1),srgb(1),linear(0))"), 0, 0, "1,1,0", 0);
}

// ---- Writing ----

QUICK_TEST(colour_is_averaged_in_linear_light) {
  copy_inputs();
  expect_pixel(decode_output("-i checker.png -o a.png size=8"), 3, 3, "188,188,188", 0);
  expect_pixel(decode_output("-s 8 -i checker.png fit=stretch -o a.png"), 3, 3, "188,188,188", 0);
  expect_pixel(decode_output("-s 8 -i checker.png fit=cover -o a.png"), 3, 3, "188,188,188", 0);
  expect_pixel(decode_output("-i checker.png usage=data -o a.png size=8"), 3, 3, "128,128,128", 0);
}

TEST(a_colour_texture_is_marked_as_srgb) {
  copy_inputs();
  run_script("write_textures");
  run_python("check_srgb_textures");
}

TEST(a_deep_texture_holds_linear_light) {
  succeed("gpunoise -s 4 --math '#808080' -o a.dds depth=32 -o a.ktx2 depth=16");
  assert_string_equal(run_python("print_first_reds a.dds a.ktx2"),
                      text("%.4f %.4f\n", linear(128 / 255.0), linear(128 / 255.0)));
}

TEST(linear_light_becomes_srgb_in_a_picture) {
  copy_inputs();
  const char *const formats[] = {"png", "tif", "tga", "bmp", "jpg"};
  for (int i = 0; i < LENGTH(formats); i++) {
    succeed("gpunoise -i grey18.exr -o a.%s", formats[i]);
    expect_pixel(decode(text("a.%s", formats[i])), 0, 0, "118,118,118", 0);
  }
  expect_pixel(decode_output("-i linear.png -o a.png"), 0, 0, "128,128,128", 0.1);
  expect_pixel(decode_output("-i grey18.exr usage=data -o a.png"), 0, 0, "46,46,46", 0);
}

TEST(colour_becomes_linear_in_exr_and_hdr_and_data_does_not) {
  succeed("gpunoise -s 1 --math '#808080' -o a.exr -o a.hdr -o a.npy -o data.exr usage=data");
  run_python("check_stored_greys");
}

TEST(an_exr_of_version_1_reads_as_it_did_with_two_keys) {
  copy_inputs();
  expect_pixel(decode_output("-i version-1.1.exr usage=color alpha=straight -o a.png"), 0, 0,
               "204,102,51,128", 0);
}

TEST(the_light_map_takes_a_colour_albedo_as_linear) {
  const char *const job = "-s 24 --noise octaves=2 --as h --math '%s' --as a --use h --lightmap 1 "
                          "albedo=a -o a.png depth=16";
  const Pixels wanted =
      decode_output(job, text("rgb(%.9f, %.9f, %.9f)", linear(0.8), linear(0.4), linear(0.2)));
  expect_near(largest_difference(decode_output(job, "#c63"), wanted), 0, 0.01);
}

// ---- Profiles ----

static const cmsCIExyYTRIPLE display_p3 = {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}},
                             rec_709 = {{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};

// A gamma of 0 is the curve of sRGB.
static void save_profile(const char *path, const cmsCIExyYTRIPLE *primaries, double gamma) {
  cmsToneCurve *curve =
      gamma > 0 ? cmsBuildGamma(NULL, gamma)
                : cmsBuildParametricToneCurve(
                      NULL, 4, (double[]){2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
  cmsHPROFILE profile = cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.329, 1}, primaries,
                                            (cmsToneCurve *[]){curve, curve, curve});
  assert_true(cmsSaveProfileToFile(profile, path));
  cmsCloseProfile(profile);
  cmsFreeToneCurve(curve);
}

// Writes a picture of one colour, with that profile embedded.
static void save_with_profile(const char *path, const char *profile) {
  succeed("convert -size 8x8 'xc:rgb(185,71,43)' -type TrueColor -depth 8 -profile %s -quality 100 "
          "-define png:color-type=2 -define png:exclude-chunks=cHRM,gAMA,sRGB %s",
          profile, path);
}

QUICK_TEST(display_p3_is_converted_to_srgb) {
  static const double matrix[3][3] = {
      {1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0983}};
  const double light[] = {linear(185 / 255.0), linear(71 / 255.0), linear(43 / 255.0)};
  const char *wanted = "";
  for (int i = 0; i < 3; i++)
    wanted = text(
        "%s%g,", wanted,
        255 * srgb(matrix[i][0] * light[0] + matrix[i][1] * light[1] + matrix[i][2] * light[2]));
  save_profile("p3.icc", &display_p3, 0);
  const char *const names[] = {"p3.png", "p3.jpg", "p3.tif", "p3.bmp"};
  for (int i = 0; i < LENGTH(names); i++) {
    save_with_profile(names[i], "p3.icc");
    expect_pixel(decode_output("-i %s -o a.png", names[i]), 0, 0, wanted, 2);
    expect_pixel(decode_output("-i %s as-stored=1 -o a.png", names[i]), 0, 0, "185,71,43", 1);
    expect_pixel(decode_output("-i %s usage=data -o a.png", names[i]), 0, 0, "185,71,43", 1);
  }
  save_with_profile("wall_orm.png", "p3.icc");
  expect_pixel(decode_output("-q -i wall_orm.png -o a.png"), 0, 0, "185,71,43", 0);
}

TEST(a_profile_or_gamma_about_that_of_srgb_changes_nothing) {
  save_profile("srgb.icc", &rec_709, 0);
  save_with_profile("srgb.png", "srgb.icc");
  succeed("convert -size 8x8 'xc:rgb(185,71,43)' -set gamma 0.45455 png24:gamma.png");
  expect_pixel(decode_output("-i srgb.png -o a.png"), 0, 0, "185,71,43", 0);
  expect_pixel(decode_output("-i gamma.png -o a.png"), 0, 0, "185,71,43", 0);
}

TEST(another_gamma_is_converted) {
  save_profile("mac.icc", &rec_709, 1.8);
  save_with_profile("profile.png", "mac.icc");
  succeed("convert -size 8x8 'xc:rgb(185,71,43)' -set gamma 0.55556 png24:gamma.png");
  const char *wanted =
      text("%g,%g", 255 * srgb(pow(185 / 255.0, 1.8)), 255 * srgb(pow(71 / 255.0, 1.8)));
  expect_pixel(decode_output("-i profile.png -o a.png"), 0, 0, wanted, 1);
  expect_pixel(decode_output("-i gamma.png -o a.png"), 0, 0, wanted, 1);
  save_profile("linear.icc", &rec_709, 1);
  save_with_profile("linear.tif", "linear.icc");
  assert_string_equal(usage_of("linear.tif"), "linear");
}

TEST(a_damaged_profile_is_refused_by_name) {
  save_profile("p3.icc", &display_p3, 0);
  const char *const names[] = {"p3.jpg", "p3.tif"};
  for (int i = 0; i < LENGTH(names); i++) {
    save_with_profile(names[i], "p3.icc");
    succeed("LC_ALL=C sed -i s/acsp/xxxx/ %s; touch a.png", names[i]); // The profile's signature.
    expect_error(1, text("-i %s -o a.png", names[i]),
                 text("%s: its ICC profile is damaged", names[i]));
    expect_pixel(decode_output("-i %s as-stored=1 -o a.png", names[i]), 0, 0, "185,71,43", 1);
  }
  save_with_profile("p3.png", "p3.icc");
  const Bytes png = read_file("p3.png");
  size_t chunk = 0;
  while (memcmp(png.data + chunk, "iCCP", 4) != 0)
    chunk++;
  png.data[chunk + 40] ^= 0xFF;
  write_file("p3.png", png.data, png.size);
  expect_error(1, "-i p3.png -o a.png", "cannot read p3.png");
}

TEST(lcms2_is_loaded_only_for_a_file_that_needs_it) {
  skip_on_windows();
  copy_inputs();
  save_profile("p3.icc", &display_p3, 0);
  save_with_profile("p3.png", "p3.icc");
  assert_string_equal(run_script("print_whether_lcms2_loads"), "no no no yes\n");
}
