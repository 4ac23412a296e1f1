// Compares what gpunoise reads with what other programs do.
#include "support.h"

Pixels decode(const char *path) {
  char *size = (char *)succeed("convert '%s' -set colorspace sRGB -depth 16 -endian LSB -write "
                               "rgba:../decoded -format '%%w %%h' info:",
                               path);
  const int width = (int)strtol(size, &size, 10);
  const Pixels image = new_pixels(width, (int)strtol(size, NULL, 10), 4);
  const uint16_t *codes = (const uint16_t *)read_file("../decoded").data;
  for (size_t i = 0; i < image.count; i++)
    image.values[i] = (float)codes[i] / 257;
  return image;
}

Pixels decode_output(const char *format, ...) {
  char words[4096];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(words, sizeof words, format, arguments);
  va_end(arguments);
  const char *told = succeed("gpunoise %s 2>&1", words);
  expect(!*told, "gpunoise %s: %s", words, told);
  return decode("a.png");
}

void expect_pixel(Pixels image, int x, int y, const char *wanted, double tolerance) {
  const float *found = pixel(image, x, y);
  char *rest = (char *)wanted;
  for (int i = 0; *rest; i++, rest += *rest == ',')
    expect(fabs(found[i] - strtod(rest, &rest)) <= tolerance,
           "channel %d at %d,%d is %g, and the pixel should be %s", i, x, y, found[i], wanted);
}

const char *usage_of(const char *input) {
  const char *const label = "its usage is ";
  const char *told = succeed("gpunoise -v -i %s --stats 2>&1", input);
  expect_contains(told, label);
  const char *usage = strstr(told, label) + strlen(label);
  return text("%.*s", (int)strcspn(usage, ","), usage);
}

void expect_as_imagemagick(const char *path, int tolerance) {
  succeed("convert '%s' -auto-orient -set colorspace sRGB -depth 16 -endian LSB rgba:wanted", path);
  const Bytes wanted = read_file("wanted");
  const Pixels image = render("-i %s usage=data", path);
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
    run_words("-i %s alpha=straight -o got.r32", path);
    succeed("cmp got.r32 %.*s.wanted", (int)strcspn(path, "."), path);
  }
  assert_int_equal(count, 0);
}
