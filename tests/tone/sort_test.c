// The radix sorts against qsort, and the steps that use them.
#include "support.h"

#undef fail
#include "base/random.h"
#include "device/cpu/sort.h"
#include "device/gl/library.h"
#include "device/gl/open.h"

typedef struct {
  uint32_t key, index;
} Pair;

static int compare_pairs(const void *a, const void *b) {
  const Pair *x = a, *y = b;
  return x->key != y->key ? (x->key > y->key) - (x->key < y->key)
                          : (x->index > y->index) - (x->index < y->index);
}

enum { RANDOM, EQUAL, SORTED, REVERSED, FEW, PATTERNS };

// Returns the keys in their first order, and sets `sorted` to the result of a stable sort.
static uint32_t *make_keys(int count, int pattern, Pair **sorted) {
  Random random = random_start((uint32_t)count, (uint32_t)pattern);
  uint32_t *keys = scratch(count * sizeof(uint32_t));
  *sorted = scratch(count * sizeof(Pair));
  for (uint32_t i = 0; i < (uint32_t)count; i++) {
    const uint32_t bits = (uint32_t)random_bits(&random);
    keys[i] = (const uint32_t[PATTERNS]){bits, UINT32_MAX, i * 999, ~(i * 999),
                                         bits % 3 * 0x7FFFFFFF}[pattern];
    (*sorted)[i] = (Pair){keys[i], i};
  }
  qsort(*sorted, count, sizeof(Pair), compare_pairs);
  return keys;
}

static void expect_cpu_sorts(Pool *pool, int count, int pattern) {
  Pair *wanted;
  const uint32_t *input = make_keys(count, pattern, &wanted);
  uint32_t *keys = scratch(2 * count * sizeof(uint32_t));
  uint32_t *payloads = scratch(2 * count * sizeof(uint32_t));
  for (int carried = count > 100000; carried < 2; carried++) {
    for (int i = 0; i < count; i++) {
      keys[i] = input[i];
      payloads[i] = i;
    }
    Error error;
    const SortArrays arrays = {{keys, keys + count},
                               {carried ? payloads : NULL, carried ? payloads + count : NULL},
                               count};
    expect(radix_sort(pool, 0, arrays, &error), "%s", error.message);
    for (int i = 0; i < count; i++)
      expect(keys[i] == wanted[i].key && (!carried || payloads[i] == wanted[i].index),
             "%d keys of pattern %d: wrong at %d", count, pattern, i);
  }
}

// Sorts the values in place through the device's table, or replaces each by its rank.
static void sort_on_device(const Device *device, float *values, Size size, bool ranks) {
  const DeviceFunctions *table = device->functions;
  const BufferShape shape = {.size = size, .channels = 1, .stride = size.width};
  Error error;
  void *from = table->allocate(device, shape, &error), *to = table->allocate(device, shape, &error);
  expect(from && to, "%s", error.message);
  table->upload(values, size.width, from, size);
  const Launch launch = {.rect = size_rect(size), .inputs = {{from}}, .outputs = {to}};
  bool has_nan = false;
  expect(table->sort(device, &launch, ranks, &has_nan, &error) &&
             table->read(device, (View){to}, values, size.width, size, &error),
         "%s", error.message);
  assert_false(has_nan);
  table->release(device, from);
  table->release(device, to);
}

// A positive, normal float that is in the order of its key. Keys that differ only in their last
// two bits give the same float.
static float float_of_key(uint32_t key) {
  const uint32_t bits = 0x20000000 + (key >> 2);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static void expect_gpu_sorts(const Device *device, Size size, int pattern) {
  const int count = (int)(size.width * size.height);
  Pair *wanted;
  const uint32_t *input = make_keys(count, pattern, &wanted);
  float *values = scratch(count * sizeof(float));
  for (int ranks = count > 100000; ranks < 2; ranks++) {
    for (int i = 0; i < count; i++)
      values[i] = float_of_key(input[i]);
    sort_on_device(device, values, size, ranks);
    for (int first = 0, end = 0; first < count; first = end) {
      const float value = float_of_key(wanted[first].key);
      while (end < count && float_of_key(wanted[end].key) == value)
        end++;
      const double rank = count > 1 ? (first + end - 1) * rank_share(count) : 0.5;
      for (int i = first; i < end; i++)
        expect(ranks ? fabs(values[wanted[i].index] - rank) < 1e-7 : values[i] == value,
               "%d keys of pattern %d, ranks %d: wrong at %d", count, pattern, ranks, i);
    }
  }
}

// The GPU sorts with its subgroup operations, if it has them, and without.
static void expect_sorted(Pool *pool, Device device, Size size, int pattern) {
  expect_cpu_sorts(pool, (int)(size.width * size.height), pattern);
  GpuInfo *info = (GpuInfo *)device.info;
  expect_gpu_sorts(&device, size, pattern);
  if (!info->subgroups)
    return;
  info->subgroups = false;
  expect_gpu_sorts(&device, size, pattern);
  info->subgroups = true;
}

TEST(every_sorter_agrees_with_qsort) {
  close_engine();
  Error error;
  Pool *pool = pool_create(3);
  const Device gpu =
      gl_open_device((GpuRequest){.device = ANY_DEVICE, .may_use_glfw = true}, &error);
  expect(gpu.functions, "%s", error.message);
  expect_cpu_sorts(pool, 0, RANDOM);
  const int counts[] = {1, 2, 31, 32, 33, 255, 256, 257, 511, 513, 3071, 3072, 3073, 6145};
  for (int i = 0; i < LENGTH(counts); i++)
    for (int pattern = 0; pattern < PATTERNS; pattern++)
      expect_sorted(pool, gpu, (Size){counts[i], 1}, pattern);
  expect_sorted(pool, gpu, (Size){400, 350}, FEW); // A part for each thread.
#ifndef SANITIZED // These cover no further C code, and would take a minute.
  expect_sorted(pool, gpu, (Size){887, 887}, FEW); // One block more than a scan has threads.
  expect_sorted(pool, gpu, (Size){1733, 1731}, RANDOM);
#endif
  gpu.functions->close(&gpu);
  pool_destroy(pool);
}

static PFNGLSHADERSOURCEPROC real_shader_source;
static int real_subgroup_size;

// Puts samples/subgroups.glsl in place of the two lines that ask for the driver's subgroups.
static void GLAPIENTRY emulate_subgroups(GLuint shader, GLsizei count, const GLchar *const *texts,
                                         const GLint *lengths) {
  const char *source = texts[0], *request = strstr(source, "#extension GL_KHR_shader_subgroup");
  if (request)
    source =
        text("%.*s#define REAL_SIZE %du\n%s%s", (int)(request - source), source, real_subgroup_size,
             sample("subgroups.glsl"), strchr(strchr(request, '\n') + 1, '\n'));
  real_shader_source(shader, count, &source, lengths);
}

TEST(the_sort_does_not_trust_the_reported_subgroup_size) {
  close_engine();
  const int sizes[] = {8, 16, 32, 64};
  for (int i = 0; i < LENGTH(sizes); i++) {
    Error error;
    const Device gpu =
        gl_open_device((GpuRequest){.device = ANY_DEVICE, .may_use_glfw = true}, &error);
    expect(gpu.functions, "%s", error.message);
    ((GpuInfo *)gpu.info)->subgroups = true;
    real_subgroup_size = sizes[i];
    real_shader_source = glShaderSource;
    glShaderSource = emulate_subgroups;
    expect_gpu_sorts(&gpu, (Size){3100, 2}, RANDOM);
    expect_gpu_sorts(&gpu, (Size){3100, 2}, FEW);
    glShaderSource = real_shader_source;
    gpu.functions->close(&gpu);
  }
}

QUICK_TEST(floats_sort_by_value_and_ties_share_their_rank) {
  save_npy("a.npy",
           (Pixels){3, 3, 1, 1, 9, (float[]){2, -0.0f, INFINITY, -1e30f, 0, 2, -INFINITY, 2, -3}});
  const Pixels sorted = {3, 3, 1, 1, 9, (float[]){-INFINITY, -1e30f, -3, 0, 0, 2, 2, 2, INFINITY}};
  const Pixels ranks = {
      3, 3, 1, 1, 9, (float[]){0.75f, 0.4375f, 1, 0.125f, 0.4375f, 0.75f, 0, 0.75f, 0.25f}};
  save_npy("nan.npy", (Pixels){2, 1, 1, 1, 2, (float[]){-NAN, 1}});
  for (int i = 0; i < LENGTH(backends); i++) {
    expect_same(sorted, render("%s -i a.npy --sort", backends[i]), backends[i]);
    expect_same(ranks, render("%s -i a.npy --equalize", backends[i]), backends[i]);
    expect_near(render("%s --size 1 --equalize", backends[i]).values[0], 0.5, 0);
    expect_error(1, text("%s -i nan.npy --equalize -o a.png", backends[i]),
                 "--equalize: the picture has NaN");
  }
  expect_error(2, "--size 40000 --sort -o a.png", "at most 2^30 pixels");
}

TEST(sort_and_equalize_match_numpy) {
  const char *const jobs[] = {"--size 700x500 --levels 0.4,0.6", "--size 30 --slices 7",
                              "--size 40000x2 --frequency 999"};
  for (int job = 0; job < LENGTH(jobs); job++)
    for (int i = 0; i < LENGTH(backends); i += 2) {
      run_words("%s %s -o a.npy --as a --sort -o sorted.npy --use a --equalize -o ranks.npy",
                backends[i], jobs[job]);
      run_python("check_order_and_ranks");
    }
  expect_near(moments(render("--equalize --threshold 0.7"), 0).mean, 0.3, 1e-5);
}
