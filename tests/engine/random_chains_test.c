// Random commands give the same bits on every backend, and those of an earlier release.
#include "support.h"

#include "chains.h"

// Skips a chain that uses a step or key which the earlier release lacks.
static void expect_as_released(const char *job, Pixels wanted) {
  const Outcome outcome = shell("\"$GPUNOISE_RELEASE\" --backend cpu %s -o released.r32", job);
  if (outcome.status == 2)
    return;
  expect(outcome.status == 0, "%s: %s", job, outcome.err);
  const Bytes released = read_file("released.r32");
  expect(released.size == wanted.count * sizeof(float) &&
             memcmp(released.data, wanted.values, released.size) == 0,
         "%s differs from the release", job);
}

static bool fills_a_transparent_image(const char *job) {
  return strstr(job, "--fill") &&
         strstr(try_words("--backend cpu %s -o a.r32", job), "every pixel is a hole");
}

TEST(random_chains_agree_on_every_backend) {
  const uint32_t start = first_chain(), count = chain_count();
  uint32_t varied = 0;
  for (uint32_t seed = start; seed < start + count; seed++, end_test(NULL)) {
    Random random = random_start(seed, 0);
    const char *job = numbered_chain(seed, &random);
    if (fills_a_transparent_image(job))
      continue;
    const Pixels wanted = render("%s --vector scalar --threads 1", job);
    if (getenv("GPUNOISE_RELEASE"))
      expect_as_released(job, wanted);
    expect_same_from_twin(job, wanted.values, wanted.count * sizeof(float));
    varied += moments(wanted, 0).deviation > 0;
    for (int i = 0; i < LENGTH(backends); i++) {
      const char *how = text("%s --threads %d --work-tile %s", backends[i], 1 + below(&random, 6),
                             below(&random, 2) ? "auto" : text("%d", 16 + below(&random, 80)));
      expect_same(wanted, render("%s %s", job, how), text("%s with %s", job, how));
      const char *name = ANY(&random, "r8", "r16");
      run_words("%s -o cpu.%s", job, name);
      run_words("%s %s -o other.%s", job, how, name);
      const Bytes a = read_file(text("cpu.%s", name)), b = read_file(text("other.%s", name));
      expect(a.size == b.size && memcmp(a.data, b.data, a.size) == 0, "%s with %s: the .%s differs",
             job, how, name);
    }
  }
  assert_true(varied > count / 2);
}

TEST(random_chains_give_the_same_textures_on_every_backend) {
  const uint32_t start = first_chain(), count = chain_count() / 4;
  for (uint32_t seed = start; seed < start + count; seed++, end_test(NULL)) {
    Random random = random_start(seed, 30);
    const char *picture = any_picture(&random);
    const char *chain = any_chain(&random, picture, below(&random, 4));
    if (fills_a_transparent_image(chain))
      continue;
    const char *job =
        text("%s --math rgba(v,v*a,v+b,%s) -o a.ktx2 codec=%s layout=%s usage=%s", chain,
             ANY(&random, "1", "a", "b>0.5"), ANY(&random, "bc3", "bc6h", "auto"),
             ANY(&random, "array", "atlas", "volume"), ANY(&random, "color", "linear", "data"));
    for (int i = 0; i < LENGTH(backends); i++) {
      run_words("%s --out-dir %d %s", backends[i], i, job);
      succeed("cmp {0,%d}/a.ktx2 # %s", i, job);
    }
  }
}
