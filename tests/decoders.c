// Compares what gpunoise reads with what other programs do.
#include "support.h"

void expect_as_imagemagick(const char *path, int tolerance) {
  succeed("convert '%s' -auto-orient -set colorspace sRGB -depth 16 -endian LSB rgba:wanted", path);
  const Bytes wanted = read_file("wanted");
  const Pixels image = render("-i %s", path);
  assert_int_equal(wanted.size, image.count / image.channels * 8);
  for (size_t i = 0; i < wanted.size / 2; i++) {
    const float *found = image.values + i / 4 * image.channels;
    const double value =
        i % 4 == 3 && image.channels < 4 ? 1 : found[image.channels == 1 ? 0 : i % 4];
    const int code = ((const uint16_t *)wanted.data)[i];
    expect(fabs(value * 65535 - code) <= tolerance + 0.01, "%s: sample %zu is %g, not %d", path, i,
           value * 65535, code);
  }
}

void expect_wanted(const char *pattern, int count) {
  char *rest = (char *)succeed("ls %s", pattern);
  for (const char *path; (path = strtok_r(rest, "\n", &rest)); count--) {
    run_words("-i %s -o got.r32", path);
    succeed("cmp got.r32 %.*s.wanted", (int)strcspn(path, "."), path);
  }
  assert_int_equal(count, 0);
}
