// Reading each format, against ImageMagick, OpenImageIO and NumPy on files that they wrote.
#include "support.h"

TEST(every_orientation_is_turned_upright) {
  const char *const names[] = {"top-left", "top-right", "bottom-right", "bottom-left",
                               "left-top", "right-top", "right-bottom", "left-bottom"};
  succeed("convert -seed 1 -size 16x8 plasma: -depth 8 plain.png");
  run_python("write_orientations");
  for (int i = 0; i < LENGTH(names); i++) {
    succeed("convert plain.png -orient %s a.tif", names[i]);
    expect_as_imagemagick("a.tif", 0);
    expect_as_imagemagick(text("%d.jpg", i + 1), 3 * 257);
    assert_int_equal(render("-i %d.jpg", i + 1).width, i < 4 ? 16 : 8);
    expect_same(render("-i %d.png", i + 1), render("-i a.tif"), names[i]);
    expect_same(render("-i a.tif as-stored=1"), render("-i plain.png"), names[i]);
    expect_same(render("-i %d.jpg as-stored=1", i + 1), render("-i 1.jpg"), names[i]);
  }
}

TEST(a_tga_may_start_at_the_right) {
  write_file("a.tga", (const uint8_t[]){0, 0, 3, [12] = 2, 0, 1, 0, 8, 0x30, 255, 0}, 20);
  assert_string_equal(succeed("for k in 0 1; do gpunoise -i a.tga as-stored=$k -o - format=r8 | "
                              "od -An -tu1; done | xargs"),
                      "0 255 255 0\n");
}

QUICK_TEST(bitmaps_of_every_kind_load) {
  const char *const kinds[] = {"-colors 256 -compress None BMP2",
                               "-colors 16 -compress None BMP2",
                               "-monochrome BMP2",
                               "-type TrueColor BMP2",
                               "-colors 200 -compress RLE BMP3",
                               "-colors 200 -compress None BMP3",
                               "-colors 13 -compress None BMP",
                               "-monochrome BMP3"};
  for (int i = 0; i < LENGTH(kinds); i++) {
    succeed("convert -seed 1 -size 37x21 plasma: -depth 8 %s:a.bmp", kinds[i]);
    expect_as_imagemagick("a.bmp", 0);
  }

  run_python("write_unusual_bitmaps");
  expect_as_imagemagick("runs.bmp", 0);
  expect_as_imagemagick("needless.bmp", 0);
}

QUICK_TEST(an_exr_fills_its_display_window) {
  run_python("write_exr_windows");
  expect_wanted("*.exr", 4);
  expect_same(render("-i 2.exr as-stored=1"), render("-i 2.npy"), "as stored");
}

TEST(tiffs_from_openimageio_load) {
  run_python("write_tiffs");
  expect_wanted("*.tif", 108);
}

QUICK_TEST(tiffs_and_netpbm_from_imagemagick_load) {
  const char *const kinds[][2] = {
      {"big-endian.tif", "-depth 16 -define tiff:endian=msb -compress LZW"},
      {"palette.tif", "-depth 8 -colors 11 -type Palette"},
      {"fax.tif", "-monochrome -compress Group4"},
      {"four.tif", "-colorspace Gray -depth 4"},
      {"grey-alpha.tif", "-depth 16 -colorspace Gray -alpha set -channel A -evaluate set 40%"},
      {"jpeg.tif", "-depth 8 -colorspace YCbCr -compress JPEG -sampling-factor 1x1"},
      {"8.pgm", "-depth 8 -comment 'With a comment'"},
      {"16.pgm", "-depth 16"},
      {"10.ppm", "-depth 10"},
      {"text.pgm", "-depth 16 -compress None"},
      {"text.ppm", "-depth 8 -compress None"},
      {"colour.pfm", "-endian LSB"},
      {"grey.pfm", "-colorspace Gray -endian MSB"}};
  for (int i = 0; i < LENGTH(kinds); i++) {
    succeed("convert -seed 1 -size 37x21 plasma: %s %s", kinds[i][1], kinds[i][0]);
    if (strcmp(kinds[i][0], "jpeg.tif") != 0)
      expect_as_imagemagick(kinds[i][0], strstr(kinds[i][0], "10.") ? 1 : 0);
  }
  run_python("decode_jpeg_tiff");
  expect_same(render("-i jpeg.tif"), render("-i jpeg.npy"), "JPEG in a TIFF");
  write_text("comment.pgm", "P2\n2 1# It touches a number.\n255\n0 255");
  assert_true(render("-i comment.pgm").values[1] == 1);
}

TEST(signed_integers_are_read_unscaled) {
  run_python("write_signed_heights");
  expect_wanted("*.HGT", 1);
  expect_wanted("*.npy", 5);
  succeed("head -c 17 N00E000.HGT >cut.hgt");
  expect_error(1, "-i cut.hgt --stats", "cannot read cut.hgt: its 17 bytes make no square");
}

TEST(pngsuite_loads_as_stored) {
  const char *folder = getenv("PNGSUITE");
  if (!folder)
    skip();
  char *rest = (char *)succeed("ls %s/[!x]*.png", folder);
  int count = 0;
  for (const char *path; (path = strtok_r(rest, "\n", &rest)); count++)
    expect_as_imagemagick(path, 0);
  assert_true(count >= 161);
}

QUICK_TEST(files_from_imagemagick_load) {
  const char *const kinds[][2] = {
      {"a.png", "-depth 16"},
      {"palette.png", "-colors 7 -type Palette -interlace PNG"},
      {"bits.png", "-monochrome"},
      {"alpha.png", "-colorspace Gray -alpha set -channel A -evaluate set 40%"},
      {"a.TGA", "-depth 8 -orient bottom-left"},
      {"runs.tga", "-depth 8 -compress RLE -orient top-left"},
      {"a.bmp", "-depth 8"},
      {"a.jpg", "-sampling-factor 1x1"},
      {"progressive.jpg", "-sampling-factor 1x1 -interlace JPEG"}};
  for (int i = 0; i < LENGTH(kinds); i++) {
    succeed("convert -seed 1 -size 37x21 plasma: %s %s", kinds[i][1], kinds[i][0]);
    expect_as_imagemagick(kinds[i][0], strstr(kinds[i][0], ".jpg") ? 3 * 257 : 0);
  }
  succeed("cp a.png really-png.jpg && cp a.png really-png.r8 && cp a.png nameless");
  const char *const misnamed[] = {"really-png.jpg", "really-png.r8", "nameless"};
  for (int i = 0; i < LENGTH(misnamed); i++)
    expect_same(render("-i a.png"), render("-i %s", misnamed[i]), misnamed[i]);
  succeed("cat a.png | gpunoise -i - -o - | cmp - <(gpunoise -i a.png -o -)");
}

TEST(numpy_arrays_load) {
  run_python("write_numpy_arrays");
  expect_wanted("[0-9]*.npy", 128);
  expect_error(1, "-i complex.npy -o a.png", "cannot read complex.npy: its dtype is '<c8'");
  expect_error(1, "-i deep.npy -o a.png", "its shape must be");
  expect_error(1, "-i none.npy -o a.png", "no pixels");
}

TEST(exr_and_hdr_from_openimageio_load) {
  run_python("write_exr_and_hdr");
  expect_wanted("*.exr", 84);
  const Pixels radiance = render("-i a.hdr");
  for (size_t i = 0; i < radiance.count; i++)
    expect_near(radiance.values[i], 0.5 + 899.5 * (double)i / 599, ((double)i + 3) / 60);
}

QUICK_TEST(raw_files_load) {
  write_file("a.r16", (uint16_t[]){0x4D42, 258, 65535, 0, 1, 2, 3, 4, 5},
             18); // Starts as a BMP does.
  const Pixels square = render("-i a.r16");
  assert_int_equal(square.width, 3);
  expect_near(square.values[1], 258 / 65535.0, 1e-9);
  expect_near(*pixel(render("-i a.r16 flip=1"), 2, 2), 1, 0);
  succeed("cp a.r16 a.raw; cp a.r16 a.r8; cp a.r16 a.r32");
  expect_same(square, render("-i a.raw depth=16"), "with a depth");
  expect_near(render("--size 9x2 -i a.r8").values[4], 1, 0);
  expect_error(2, "-i a.raw -o a.png", "add depth=8");
  expect_error(1, "-i a.r32 -o a.png", "cannot read a.r32: its 18 bytes make no square");
  expect_error(1, "--size 4 -i a.r16 -o a.png",
               "it has 18 bytes, and the job's 4x4 at depth 16 needs 32");
}
