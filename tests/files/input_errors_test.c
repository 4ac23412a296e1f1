// Broken and unsupported input files are refused, with a message that names the cause.
#include "support.h"

#undef fail
#include "io/raster.h"

static const char *const extensions[] = {"png", "npy", "exr", "tga", "bmp", "jpg",
                                         "hdr", "tif", "ppm", "pfm", "rle"};

static bool loads(const char *path, Bytes bytes, Error *error) {
  write_file(path, bytes.data, bytes.size);
  Raster raster;
  const bool loaded = raster_read(&(Storage){.has_whole_disk = true}, path, (ReadHint){.slices = 1},
                                  &raster, error);
  raster_free(&raster);
  return loaded;
}

TEST(every_truncation_is_an_error) {
  for (int i = 0; i < LENGTH(extensions); i++) {
    const char *path = text("a.%s", extensions[i]);
    if (strstr("ppm pfm rle", extensions[i]))
      succeed("convert -seed 1 -size 12x9 plasma: -colors 9 %s%s",
              strstr(path, "rle") ? "-type Palette -compress RLE BMP3:" : "", path);
    else
      run_words("--size 12x9 --ramp fire -o %s", path);
    Bytes bytes = read_file(path);
    Error error;
    expect(loads(path, bytes, &error), "%s", error.message);
    bytes.size -= strstr(path, "rle") ? 2 : 0; // The end-of-bitmap marker is optional.
    while (bytes.size--) {
      expect(!loads(path, bytes, &error), "%s loads from its first %zu bytes", path, bytes.size);
      assert_int_equal(error.status, STATUS_FAILED);
      expect_contains(error.message, path);
    }
  }
}

QUICK_TEST(bad_files_name_the_cause) {
  run_words("--size 12x9 -o good.png -o good.npy -o good.bmp");
  const Bytes png = read_file("good.png");
  png.data[png.size / 2] ^= 1;
  write_file("corrupt.png", png.data, png.size);
  const Bytes bmp = read_file("good.bmp");
  memcpy(bmp.data + 18, (int32_t[]){60000, 60000}, 8);
  write_file("vast.bmp", bmp.data, bmp.size);
  write_text("empty.png", "");
  write_text("text.tga", "This is not an image at all.");
  succeed("LC_ALL=C sed 's/(9, 12), }.\\{12\\}/(999999, 9999999), }  /' good.npy >vast.npy; mkdir "
          "folder.png");
  run_python("write_vast_png");
  const char *const cases[][2] = {
      {"missing.png", "cannot read missing.png: No such file"},
      {"empty.png", "cannot read empty.png: the file is empty"},
      {"corrupt.png", "cannot read corrupt.png: bad PNG"},
      {"text.tga", "its content is not a .tga"},
      {"folder.png", "Is a directory"},
      {"/dev/zero", "it is no image"},
      {"vast.png", "it claims to be 40000x40000, and the limit is 2^30 pixels"},
      {"vast.bmp", "it claims to be 60000x60000"},
      {"vast.npy", "it claims to be 9999999x999999"},
      {"good.png --size 8", "good.png is 12x9, and the job is 8x8"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(1, text("-i %s -o out.png", cases[i][0]), cases[i][1]);
}

TEST(unsupported_formats_are_refused_by_name) {
  run_script("write_unsupported_files");
  expect_error(1, "-i wide.pgm --stats", "2.9 where a whole number belongs");
  expect_error(1, "-i fraction.pgm --stats", "1.7 where a whole number belongs");
  run_python("write_incomplete_files");
  const char *const cases[][2] = {{"sparse.tif", "it is a sparse TIFF"},
                                  {"short.tif", "bad TIFF"},
                                  {"cut.bmp", "truncated"},
                                  {"a.psd", "PSD"},
                                  {"a.gif", "a GIF"},
                                  {"a.qoi", "a QOI"},
                                  {"a.pbm", "a PBM"},
                                  {"a.pbm.gz", "a gzip archive"},
                                  {"cmyk.tif", "its colours are CMYK"},
                                  {"12.tif", "have 12 bits"},
                                  {"vast.pgm", "it claims to be 99999x99999"},
                                  {"over.pgm", "a sample is 255"}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(1, text("-i %s -o out.png", cases[i][0]), cases[i][1]);
}
