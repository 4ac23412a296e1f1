// The radix sorts against qsort, and the steps that use them.
#include "support.h"

#undef fail
#include "base/random.h"
#include "device/cpu/sort.h"
#include "device/gl/internal.h"

typedef struct {
  uint32_t key, index;
} Pair;

static int compare_pairs(const void *a, const void *b) {
  const Pair *x = a, *y = b;
  return x->key != y->key ? (x->key > y->key) - (x->key < y->key)
                          : (x->index > y->index) - (x->index < y->index);
}

enum { RANDOM, EQUAL, SORTED, REVERSED, FEW, PATTERNS };
enum { CPU_SORTER, PORTABLE, FASTEST, SORTERS };

static void expect_sorted(Pool *pool, Gl *gl, int count, int pattern) {
  const bool subgroups = gl_info(gl)->subgroups;
  Random random = random_start((uint32_t)count, (uint32_t)pattern);
  Pair *wanted = scratch(count * sizeof(Pair));
  uint32_t *input = scratch(count * sizeof(uint32_t)),
           *keys = scratch(2 * count * sizeof(uint32_t));
  uint32_t *payloads = scratch(2 * count * sizeof(uint32_t));
  for (uint32_t i = 0; i < (uint32_t)count; i++) {
    const uint32_t bits = (uint32_t)random_bits(&random);
    input[i] = (const uint32_t[PATTERNS]){bits, UINT32_MAX, i * 999, ~(i * 999),
                                          bits % 3 * 0x7FFFFFFF}[pattern];
    wanted[i] = (Pair){input[i], i};
  }
  qsort(wanted, count, sizeof(Pair), compare_pairs);
  for (int sorter = 0; sorter < SORTERS; sorter++)
    for (int carried = count > 100000; carried < 2; carried++) {
      for (int i = 0; i < count; i++) {
        keys[i] = input[i];
        payloads[i] = i;
      }
      Error error;
      ((GpuInfo *)gl_info(gl))->subgroups = subgroups && sorter != PORTABLE;
      uint32_t *carry = carried ? payloads : NULL;
      expect(sorter == CPU_SORTER ? radix_sort(pool, 0,
                                               (SortArrays){{keys, keys + count},
                                                            {carry, carry ? carry + count : NULL},
                                                            count},
                                               &error)
                                  : gl_sort(gl, keys, carry, count, &error),
             "%s", error.message);
      for (int i = 0; i < count; i++)
        expect(keys[i] == wanted[i].key && (!carried || payloads[i] == wanted[i].index),
               "sorter %d, %d keys of pattern %d: wrong at %d", sorter, count, pattern, i);
    }
}

TEST(every_sorter_is_a_stable_sort) {
  close_engine();
  Error error;
  Pool *pool = pool_create(3);
  Gl *gl = gl_open((GpuRequest){.device = ANY_DEVICE}, &error);
  expect(gl, "%s", error.message);
  const int counts[] = {0, 1, 2, 31, 32, 33, 255, 256, 257, 511, 513, 3071, 3072, 3073, 6145};
  for (int i = 0; i < LENGTH(counts); i++)
    for (int pattern = 0; pattern < PATTERNS; pattern++)
      expect_sorted(pool, gl, counts[i], pattern);
  expect_sorted(pool, gl, 140000, FEW); // A part for each thread.
#ifndef SANITIZED                       // These cover no further C code, and would take a minute.
  expect_sorted(pool, gl, 786433, FEW); // One block more than a scan has threads.
  expect_sorted(pool, gl, 3000017, RANDOM);
#endif
  gl_close(gl);
  pool_destroy(pool);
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
