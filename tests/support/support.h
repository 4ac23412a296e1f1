// What the tests share. They run in a temporary folder, with gpunoise on the PATH.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "hosts/host.h"

#define FORMAT(index) __attribute__((format(PRINTF_DIALECT, index, (index) + 1)))
#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct Case {
  const char *name, *file;
  int line;
  CMUnitTestFunction run;
  bool is_quick;
  char family[32], group[64]; // From the file's path. The family ends with a slash.
  bool is_selected;
  struct Case *next;
} Case;

void register_case(Case *added);

// Each defines a case of the file's group. A QUICK_TEST is also in the set of `scripts/test
// --quick`, and should take about a second at most.
#define TEST(name) DEFINE_CASE(name, false)
#define QUICK_TEST(name) DEFINE_CASE(name, true)

// The case registers itself before main() starts.
#define DEFINE_CASE(name, is_quick)                                                                \
  static void name(void **state);                                                                  \
  __attribute__((constructor)) static void register_##name(void) {                                 \
    static Case test = {#name, __FILE__, __LINE__, name, is_quick};                                \
    register_case(&test);                                                                          \
  }                                                                                                \
  static void name(void **state __attribute__((unused)))

// For a test that only gathers statistics of code which other tests run under the sanitizers.
#ifdef SANITIZED
#define skip_if_sanitized() skip()
enum { IS_SANITIZED = 1 };
#else
#define skip_if_sanitized() (void)0
enum { IS_SANITIZED = 0 };
#endif

// For a test of what only Linux has, such as its devices, its limits and names with quotes.
#define skip_on_windows()                                                                          \
  do {                                                                                             \
    if (host_is_windows)                                                                           \
      skip();                                                                                      \
  } while (0)

static inline bool is_long_run(void) {
  return getenv("GPUNOISE_LONG") != NULL;
}

// Fails the test with a message, unless the condition holds.
#define expect(condition, ...)                                                                     \
  do {                                                                                             \
    if (!(condition))                                                                              \
      give_up(__FILE__, __LINE__, text(__VA_ARGS__));                                              \
  } while (0)
#define expect_near(value, wanted, tolerance)                                                      \
  expect(fabs((double)(value) - (wanted)) <= (tolerance), "%s is %.9g, not within %g of %.9g",     \
         #value, (double)(value), (double)(tolerance), (double)(wanted))
#define expect_contains(whole, part)                                                               \
  expect(strstr(whole, part), "\"%s\" is missing from \"%s\"", part, whole)

_Noreturn void give_up(const char *file, int line, const char *message);

// ---- Memory and files, which last until the test ends ----

void *scratch(size_t bytes); // Zeroed.
FORMAT(1) const char *text(const char *format, ...);
void clear_scratch(void);
int end_test(void **state);

typedef struct {
  uint8_t *data; // With a zero byte past the end.
  size_t size;
} Bytes;

Bytes read_file(const char *path);
void write_file(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *content);

const char *source_folder(void);  // The checkout.
const char *program_folder(void); // Of the gpunoise under test.

// Copies the files of tests/inputs/ into the test's folder.
void copy_inputs(void);
void copy_font(void); // As sign.ttf.

// ---- Running gpunoise ----

typedef struct {
  int status;
  const char *out, *err;
} Outcome;

FORMAT(1) Outcome shell(const char *format, ...);

// Each of its commands must succeed, as under `bash -e`. Returns its stdout.
FORMAT(1) const char *succeed(const char *format, ...);

// gpunoise must exit with this status, say `message`, and leave the folder as it was.
void expect_error(int status, const char *words, const char *message);

// Runs the words in this process, which shares one context among all the tests. It must succeed.
FORMAT(1) void run_words(const char *format, ...);
void close_engine(void);

// As run_words, but the job may fail. Returns a line for each reported range, warning and error.
FORMAT(1) const char *try_words(const char *format, ...);

// Whether the words, split at spaces, would pass the planner.
bool is_valid(const char *words);

// The backends, as settings. The first is the CPU.
extern const char *const backends[3];

// Whether gpunoise refuses to plan these words without OpenGL. They may read examples/,
// height.png and sign.ttf. Any other error fails the test.
bool needs_opengl(const char *words);

// Whether the step gives the same bits on every device, which is so if its example needs no OpenGL.
struct Step;
bool is_exact(const struct Step *step);

// ---- Files beside a test ----

// GROUP_test.c may have a GROUP_test.py and a GROUP_test.sh. These macros call a function of those
// files. Their format gives its name and its arguments, as words for a shell. The function must
// succeed, and they return its stdout.
#define run_python(...) call_python(__FILE__, text(__VA_ARGS__))
#define run_script(...) succeed("%s", script_call(__FILE__, text(__VA_ARGS__)))

// As run_script, but the function may fail. Returns an Outcome.
#define try_script(...) shell("%s", script_call(__FILE__, text(__VA_ARGS__)))

// Calls the shell function that has the name of the running case.
#define run_case_script() run_script("%s", __func__)

// The text of that file in the samples/ folder of the test's family.
#define sample(name) read_sample(__FILE__, name)

const char *call_python(const char *test_file, const char *call);
const char *script_call(const char *test_file, const char *call);
const char *read_sample(const char *test_file, const char *name);

// ---- Pictures ----

typedef struct {
  int width, height, channels, slices;
  size_t count;
  float *values;
} Pixels;

// The floats that the words give. The backend is the CPU unless they say otherwise.
FORMAT(1) Pixels render(const char *format, ...);

Pixels new_pixels(int width, int height, int channels);

// Coordinates wrap.
float *pixel(Pixels image, int64_t x, int64_t y);

// Bit for bit. `what` names the comparison in a failure.
void expect_same(Pixels a, Pixels b, const char *what);
double largest_difference(Pixels a, Pixels b);

// Two commands give the same bits, at a size of 200x24.
void expect_same_image(const char *first, const char *second);

// A window of the plane that repeats the image.
Pixels window(Pixels image, int64_t x, int64_t y, int width, int height);

typedef struct {
  double min, max, mean, deviation;
} Moments;

Moments moments(Pixels image, int channel);
double correlation(Pixels a, Pixels b);

// The RMS difference between neighbouring pixels across the wrap, divided by that elsewhere in the
// picture. Gives the ratio for columns and for rows, over that many seeds.
void seam_ratios(const char *words, int seeds, double ratios[2]);
void expect_seamless(const char *words, int seeds);

// Saves the image as a .npy for gpunoise to read.
void save_npy(const char *path, Pixels image);
Pixels slice_of(Pixels volume, int z);

// ---- Other decoders ----

// ImageMagick is asked for the stored samples, upright and as RGBA. The tolerance is of 65535.
void expect_as_imagemagick(const char *path, int tolerance);

// The stored samples of a file as ImageMagick reads them: RGBA, from 0 to 255.
Pixels decode(const char *path);

// Runs the gpunoise command, which must say nothing, and decodes the a.png that it writes.
FORMAT(1) Pixels decode_output(const char *format, ...);

// The pixel's first channels are within `tolerance` of the numbers in `wanted`, such as "1,2,3".
void expect_pixel(Pixels image, int x, int y, const char *wanted, double tolerance);

// The usage that `gpunoise -v -i` reports, given a file and its keys: "normal with green down".
const char *usage_of(const char *input);

// `count` files must match the pattern, and each NAME.EXT must load as the floats in NAME.wanted.
void expect_wanted(const char *pattern, int count);

// ---- Checks that apply to many steps ----

// The picture at a quarter of `side` must equal the 4x4 averages of the picture at `side`, to
// within a mean difference of `tolerance`.
void expect_same_at_another_size(const char *words, int side, double tolerance);

// Another seed, and another layer, must give pictures that correlate with the first under no shift.
// The last step of `words` must take layer=, and the steps in `after` follow it.
void expect_seeded(const char *words, const char *after);

// At widths 1, 2, 3 and 255, the words must give finite values and the same bits on every backend.
void expect_any_width(const char *words);
