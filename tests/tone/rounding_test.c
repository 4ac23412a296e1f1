// The shaders' integer versions of division, the square root and a product of doubles, against C's
// operators.
#include <float.h>

#include "support.h"

#undef fail
#include "base/random.h"
#include "os/processor.h"

#include "device/cpu/glsl.h"

#include "lib/quotient.glsl"

enum { MOST_ULPS = 16 };

static const float special[] = {
    0, 1e-45f,      1e-39f, FLT_MIN,        1.17549449e-38f, 0.99999994f, 1,
    2, 1.00000012f, 3,      1.70141183e38f, FLT_MAX,         INFINITY,    NAN};

static float off_by(float value, int ulps) {
  return uintBitsToFloat(floatBitsToUint(value) + (uint)ulps);
}

static bool is_same(float a, float b) {
  return floatBitsToUint(a) == floatBitsToUint(b) || (isnan(a) && isnan(b));
}

// These two are volatile, so that the operators run while denormals are flushed.
static bool divides_as_c(volatile float dividend, volatile float divisor, int ulps) {
  const uint64_t mode = float_mode_flush_denormals();
  const volatile float wanted = dividend / divisor;
  float_mode_restore(mode);
  const float inverse = off_by(1 / (float)significand_of(divisor), ulps);
  return is_same(corrected_quotient(dividend, divisor, inverse), wanted);
}

static bool has_root_of_c(volatile float value, int ulps) {
  const uint64_t mode = float_mode_flush_denormals();
  const volatile float wanted = sqrtf(value * (volatile float){1});
  float_mode_restore(mode);
  const float inverse = off_by((float)(1 / sqrt(radicand_of(value) * 0x1p23)), ulps);
  return is_same(corrected_root(value, inverse), wanted);
}

static float signed_special(int index) {
  return index % 2 ? -special[index / 2] : special[index / 2];
}

QUICK_TEST(special_operands_divide_and_have_roots_as_in_c) {
  for (int ulps = -MOST_ULPS; ulps <= MOST_ULPS; ulps++)
    for (int i = 0; i < 2 * LENGTH(special); i++) {
      const float a = signed_special(i);
      expect(has_root_of_c(a, ulps), "sqrt(%a), from %d ulps off", a, ulps);
      for (int k = 0; k < 2 * LENGTH(special); k++)
        expect(divides_as_c(a, signed_special(k), ulps), "%a / %a, from %d ulps off", a,
               signed_special(k), ulps);
    }
}

TEST(random_bits_divide_and_have_roots_as_in_c) {
  Random random = random_start(1, 0);
  for (int i = 0; i < (is_long_run() ? 500 : 5) * 1000000; i++) {
    const float a = uintBitsToFloat((uint)random_bits(&random));
    const float b = uintBitsToFloat((uint)random_bits(&random));
    const int ulps = i % (2 * MOST_ULPS + 1) - MOST_ULPS;
    expect(divides_as_c(a, b, ulps), "%a / %a, from %d ulps off", a, b, ulps);
    expect(has_root_of_c(a, ulps), "sqrt(%a), from %d ulps off", a, ulps);
  }
}

TEST(every_significand_has_the_root_of_c) {
  skip_if_sanitized();
  for (uint bits = floatBitsToUint(1); bits < floatBitsToUint(4); bits++)
    for (int ulps = -MOST_ULPS; ulps <= MOST_ULPS; ulps += is_long_run() ? 1 : MOST_ULPS)
      expect(has_root_of_c(uintBitsToFloat(bits), ulps), "%#x, from %d ulps off", bits, ulps);
}

TEST(the_gpu_divides_and_takes_roots_as_the_cpu_does) {
  Random random = random_start(2, 0);
  const char *const files[] = {"a.npy", "b.npy"};
  for (int file = 0; file < LENGTH(files); file++) {
    const Pixels image = new_pixels(512, 512, 1);
    for (size_t i = 0; i < image.count; i++)
      image.values[i] = uintBitsToFloat((uint)random_bits(&random));
    save_npy(files[file], image);
  }
  const char *job = "-i b.npy --as b -i a.npy --math rgb(v/b,sqrt(v),hypot(v,b))";
  for (int i = 1; i < LENGTH(backends); i++)
    expect_same(render("%s", job), render("%s %s", job, backends[i]), backends[i]);
}

// From pixel 2^23 on, many coordinates lie halfway between two floats.
TEST(the_gpu_has_the_coordinates_of_the_cpu_at_any_distance) {
  const int sides[] = {1, 3, 7, 48, 1000, 1024, 4099, 16777215};
  const char *const origins[] = {"-300,-9", "16777000,-33554500", "-1099511627000,5000000000"};
  for (int i = 0; i < LENGTH(sides); i++)
    for (int k = 0; k < 2 * LENGTH(origins); k++) {
      const char *job = text("-s %dx%d --region %s,600x600 %s --math rgb(x,y,0)", sides[i],
                             sides[(i + 1) % LENGTH(sides)], origins[k / 2],
                             k % 2 ? "--seamless" : "--no-seamless");
      expect_same(render("%s", job), render("%s %s", job, backends[1 + i % 2]), job);
    }
}
