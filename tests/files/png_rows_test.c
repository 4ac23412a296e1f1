// The quick decoder of ordinary PNGs' rows, and the sRGB curve of their samples.
#include "support.h"

#undef fail
#include "io/png_rows.h"

// Returns NULL if the quick decoder leaves the file to libpng.
static const void *decode_rows(const char *path, Raster raster) {
  const Bytes file = read_file(path);
  raster.samples = scratch(raster_bytes(&raster));
  return png_decode_rows((Content){file.data + 8, file.size - 8}, &raster) ? raster.samples : NULL;
}

TEST(every_filter_decodes_at_every_pixel_size) {
  const Size sizes[] = {{1, 9}, {37, 60}, {700, 400}, {70000, 3}};
  for (int depth = 8; depth <= 16; depth += 8)
    for (int channels = 1; channels <= 4; channels++) {
      const Size size = sizes[(channels + depth / 16) % LENGTH(sizes)];
      run_python("write_image %d %d %d %d", (int)size.width, (int)size.height, depth, channels);
      const void *samples =
          decode_rows("a.png", (Raster){size.width, size.height, 1, channels, .depth = depth});
      const Bytes wanted = read_file("a.raw");
      assert_non_null(samples);
      assert_memory_equal(samples, wanted.data, wanted.size);
    }
}

QUICK_TEST(damaged_rows_are_errors) {
  run_python("write_damaged_images");
  const Raster shape = {4, 4, 1, 1, .depth = 8};
  assert_memory_equal(decode_rows("whole.png", shape), "\x09\x11\x18\x1e", 4);
  const char *const names[] = {"crc", "endless", "filter", "short", "parted"};
  for (int i = 0; i < LENGTH(names); i++) {
    assert_null(decode_rows(text("%s.png", names[i]), shape));
    expect_error(1, text("-i %s.png -o a.png", names[i]), "bad PNG");
  }
}

// The multiplication hides from the planner that the values are samples.
TEST(the_table_of_linear_light_has_the_bits_of_the_curve) {
  for (int depth = 8; depth <= 16; depth += 8) {
    succeed("gpunoise -s 1280x1024 --noise white -o a.png depth=%d", depth);
    expect_contains(succeed("gpunoise -i a.png --math 'linear(v)' -o b.npy --explain"),
                    "linear_samples");
    const Pixels stored = render("-i a.png"), curve = render("-i a.png --math linear(v*1)");
    for (int i = 0; i < LENGTH(backends); i++)
      expect_same(render("%s -i a.png --math linear(v)", backends[i]), curve, backends[i]);
    for (size_t i = 0; i < stored.count; i += 7) {
      const double v = stored.values[i];
      expect_near(curve.values[i], v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4), 2e-6);
    }
    expect_same(render("-i a.png --math srgb(linear(v))"), stored, "the round trip");
  }
}

QUICK_TEST(each_byte_of_a_colour_becomes_its_nearest_float) {
  succeed("gpunoise -s 256x1 --math 'rgb(floor(256 * x), floor(256 * (1 - x)), floor(256 * fract(5 "
          "* x))) / 255' -o a.png");
  const Pixels bytes = decode("a.png");
  for (int i = 0; i < LENGTH(backends); i++) {
    const Pixels loaded = render("%s -i a.png", backends[i]);
    for (int x = 0; x < 256; x++)
      for (int channel = 0; channel < 3; channel++)
        assert_true(pixel(loaded, x, 0)[channel] == roundf(pixel(bytes, x, 0)[channel]) / 255);
  }
}
