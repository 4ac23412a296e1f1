// Writing each format, checked by reading the files with libpng, ImageMagick, OpenImageIO and
// NumPy.
#include <png.h>

#include "support.h"

static unsigned code_of(float value, int depth) {
  const float scaled = fminf(fmaxf(value, 0), 1) * (float)((1 << depth) - 1);
  return (unsigned)floorf(scaled + 0.5f);
}

static void expect_codes(Bytes file, Pixels image, int depth) {
  assert_int_equal(file.size, image.count * depth / 8);
  for (size_t i = 0; i < image.count; i++)
    assert_int_equal(depth == 8 ? file.data[i] : file.data[2 * i] | file.data[2 * i + 1] << 8,
                     code_of(image.values[i], depth));
}

static void fail_png(png_structp png, const char *message) {
  (void)png;
  expect(false, "libpng: %s", message);
}

// A warning fails too, which is how libpng reports a wrong zlib checksum.
static void expect_png(const char *path, Pixels image, int depth) {
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail_png, fail_png);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  png_read_png(png, info, PNG_TRANSFORM_SWAP_ENDIAN, NULL);
  assert_int_equal(png_get_image_width(png, info), image.width);
  assert_int_equal(png_get_image_height(png, info), image.height);
  assert_int_equal(png_get_bit_depth(png, info), depth);
  assert_int_equal(png_get_channels(png, info), image.channels);
  assert_false(
      png_get_valid(png, info, PNG_INFO_gAMA | PNG_INFO_sRGB | PNG_INFO_iCCP | PNG_INFO_tIME));
  const size_t row = png_get_rowbytes(png, info);
  const Bytes samples = {scratch(row * image.height), row * image.height};
  for (int y = 0; y < image.height; y++)
    memcpy(samples.data + y * row, png_get_rows(png, info)[y], row);
  png_destroy_read_struct(&png, &info, NULL);
  fclose(file);
  expect_codes(samples, image, depth);
}

static const char *const images[] = {"--noise white", "--sharpen 30", "--normal-map",
                                     "--as a --noise white --as b --pack a,b,0.25,b"};

TEST(png_and_raw_hold_the_rounded_values) {
  const char *const sizes[] = {"1", "2x3", "3x2", "5x7", "255x4", "1366x400", "600000x2"};
  for (int size = 0; size < LENGTH(sizes); size++)
    for (int i = 0; i < (size < 6 ? LENGTH(images) : 1); i++) {
      const char *job = text("--size %s --octaves 2 %s", sizes[size], images[i]);
      const Pixels image = render("%s", job);
      for (int backend = 0; backend < (size < 5 ? LENGTH(backends) : 1); backend++) {
        run_words("%s %s -o 8.png -o 16.png depth=16 -o a.r8 -o a.r16 -o 16.raw depth=16 -o a.raw",
                  job, backends[backend]);
        expect_png("8.png", image, 8);
        expect_png("16.png", image, 16);
        expect_codes(read_file("a.r8"), image, 8);
        if (image.channels == 1)
          expect_codes(read_file("a.r16"), image, 16);
        expect_codes(read_file("16.raw"), image, 16);
        assert_memory_equal(read_file("a.raw").data, image.values, image.count * sizeof(float));
      }
    }
}

TEST(flip_writes_the_bottom_row_first) {
  const Pixels image = render("--size 900x701 --noise white");
  const Pixels flipped = new_pixels(900, 701, 1);
  for (int y = 0; y < 701; y++)
    memcpy(pixel(flipped, 0, y), pixel(image, 0, 700 - y), 900 * sizeof(float));
  for (int backend = 0; backend < LENGTH(backends); backend++) {
    run_words("--size 900x701 --noise white %s --flip -o a.png -o a.r16 -o b.png flip=0",
              backends[backend]);
    expect_png("a.png", flipped, 8);
    expect_codes(read_file("a.r16"), flipped, 16);
    expect_png("b.png", image, 8);
  }
}

QUICK_TEST(numpy_reads_npy) {
  run_words("--size 5x3 -o f.npy -o h.npy depth=16 -o b.npy depth=8 -o f.r32 -o h.r16 -o b.r8");
  run_python("check_npy_files");
}

// The red channel, which for a grey file is the file.
static Bytes through_imagemagick(const char *path, int depth) {
  succeed("convert %s -auto-orient -set colorspace sRGB -channel R -separate -depth %d -endian LSB "
          "gray:decoded",
          path, depth);
  return read_file("decoded");
}

QUICK_TEST(imagemagick_reads_the_stb_formats) {
  const Pixels image = render("--size 255x67 --normalize");
  run_words("--size 255x67 --normalize -o a.TGA -o a.bmp -o a.jpeg -o a.hdr");
  expect_codes(through_imagemagick("a.TGA", 8), image, 8);
  expect_codes(through_imagemagick("a.bmp", 8), image, 8);
  const Bytes jpeg = through_imagemagick("a.jpeg", 8), radiance = through_imagemagick("a.hdr", 8);
  assert_int_equal(jpeg.size, image.count);
  assert_int_equal(radiance.size, image.count);
  for (size_t i = 0; i < image.count; i++) {
    expect_near(jpeg.data[i], image.values[i] * 255, 9);
    expect_near(radiance.data[i], image.values[i] * 255, 2);
  }
}

// OpenImageIO's view of a file, as floats.
static Pixels through_oiio(const char *path, Pixels shape) {
  run_python("decode_with_oiio %s", path);
  const Bytes bytes = read_file("decoded");
  assert_int_equal(bytes.size, shape.count * sizeof(float));
  shape.values = (float *)bytes.data;
  return shape;
}

TEST(openimageio_and_imagemagick_read_each_value) {
  for (int i = 1; i < LENGTH(images); i++) {
    const char *job = text("--size 37x1030 %s", images[i]);
    const Pixels image = render("%s", job);
    run_words("%s -o f.exr -o h.exr depth=16 -o 16.png depth=16 -o a.tga -o a.bmp", job);
    expect_same(image, through_oiio("f.exr", image), "EXR");
    const Pixels half = through_oiio("h.exr", image), png = through_oiio("16.png", image);
    for (size_t k = 0; k < image.count; k++) {
      expect_near(half.values[k], image.values[k], fmax(fabsf(image.values[k]) * 0x1p-11, 0x1p-25));
      expect_near(png.values[k] * 65535.0, code_of(image.values[k], 16), 0.01);
    }
    const char *map = image.channels == 1 ? "r" : image.channels == 3 ? "rgb" : "rgba";
    const char *const files[] = {"16.png", "a.tga", "a.bmp"};
    for (int file = 0; file < LENGTH(files); file++) {
      succeed("convert %s -auto-orient -depth %d -endian LSB %s:decoded", files[file],
              file ? 8 : 16, map);
      expect_codes(read_file("decoded"), image, file ? 8 : 16);
    }
  }
}

QUICK_TEST(half_floats_round_as_numpy_does) {
  run_python("write_values_around_halves");
  succeed(
      "gpunoise -i a.npy -o a.exr depth=16 && gpunoise -i a.exr -o got.r32 && cmp wanted got.r32");
}

QUICK_TEST(known_values_round_to_known_integers) {
  run_words("--size 1 --pack 0.25,0.003936827649347677,1 -o a.r8 -o a.raw depth=16");
  assert_memory_equal(read_file("a.r8").data, ((uint8_t[]){64, 1, 255}), 3);
  assert_memory_equal(read_file("a.raw").data, ((uint16_t[]){16384, 258, 65535}), 6);
}

TEST(nan_and_infinity_get_one_warning) {
  const Pixels image = new_pixels(700, 400, 3);
  memcpy(pixel(image, 0, 0), (float[]){NAN, INFINITY, -INFINITY, 0.25f, 2, -1}, 6 * sizeof(float));
  *pixel(image, 5, 399) = NAN;
  save_npy("a.npy", image);
  for (int backend = 0; backend < LENGTH(backends); backend++) {
    const Outcome outcome = shell("gpunoise %s -i a.npy -o a.r8 -o a.r32", backends[backend]);
    assert_int_equal(outcome.status, 0);
    assert_string_equal(
        outcome.err,
        "gpunoise: warning: a.r8: 2 pixels with NaN or infinity, written as 0 or clamped\n");
    assert_memory_equal(read_file("a.r8").data, ((uint8_t[]){0, 255, 0, 64, 255, 0}), 6);
    assert_true(isnan(*(float *)read_file("a.r32").data));
  }
  assert_string_equal(succeed("gpunoise -q -i a.npy -o a.png 2>&1"), "");
  expect_contains(succeed("gpunoise -s 4 --pack 3e38,0,0 --as a --blend add with=a -o a.png 2>&1"),
                  "16 pixels");
}

QUICK_TEST(stdout_gets_the_same_bytes) {
  run_case_script();
}

TEST(a_file_may_pass_2_to_the_32_pixels) {
  // The last row, whose offset overflows 32 bits, against a region of just that row.
  const char *job = "gpunoise --backend cpu --size 65536x65537 --octaves 1 --format r8 -o -";
#ifdef SANITIZED // The whole file would take minutes.
  job = "gpunoise --backend cpu --size 65536x65537 --octaves 1 --format r8 -o - "
        "--region 0,65000,65536x537";
#endif
  succeed("%s | tail -c 65536 >last && %s --region 0,65536,65536x1 | cmp - last", job, job);
}

// The size is compared with that of the same filtered rows under zlib at libpng's default level.
TEST(pngs_are_small_whether_noisy_or_flat) {
  skip_if_sanitized();
  const struct {
    const char *words;
    double ratio;
  } cases[] = {{"--size 2048", 1}, {"--size 2048 --threshold 0.5", 2}};
  for (int i = 0; i < LENGTH(cases); i++) {
    run_words("%s -o a.png", cases[i].words);
    const char *ratio = run_python("print_size_against_zlib");
    expect(strtod(ratio, NULL) < cases[i].ratio, "%s: %s", cases[i].words, ratio);
  }
}

TEST(tiffs_are_written) {
  const char *const kinds[] = {"", "--ramp terrain", "--as a --invert --as b --pack a,b,0.5,b"};
  for (int i = 0; i < LENGTH(kinds); i++)
    for (int depth = 8; depth <= 32; depth *= 2) {
      const char *job = text("-s 701x803 %s --depth %d --flip", kinds[i], depth);
      run_words("%s -o %d-%d.tiff -o %d-%d.npy", job, i, depth, i, depth);
      run_words("%s %s -o other.tif", job, backends[1 + depth / 16 % 2]);
      succeed("cmp other.tif %d-%d.tiff", i, depth);
    }
  run_python("check_tiffs");
  succeed("gpunoise -s 9 -o - format=tif | gpunoise -i - -o - | cmp - <(gpunoise -s 9 -o -)");
}
