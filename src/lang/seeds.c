#include "lang/seeds.h"

static bool read_range(const char **text, int64_t *first, int64_t *last) {
  if (!read_integer(text, 0, UINT32_MAX, first))
    return false;
  *last = *first;
  return !read_mark(text, '.') ||
         (read_mark(text, '.') && read_integer(text, *first, UINT32_MAX, last));
}

static bool parse_seeds(const Param *param, const char *text, void *value) {
  (void)param;
  Seeds *seeds = value;
  *seeds = (Seeds){.list = text};
  do {
    int64_t first = 0, last = 0;
    if (!read_range(&text, &first, &last))
      return false;
    seeds->count += last - first + 1;
  } while (seeds->count <= MAX_JOBS && read_mark(&text, ','));
  return !*text && seeds->count <= MAX_JOBS;
}

static void describe_seeds(const Param *param, Line *line) {
  (void)param;
  line_add(line,
           "A..B with A at most B, or a list such as 1,5,10..20, of at most %d seeds from 0 to %u",
           MAX_JOBS, UINT32_MAX);
}

const ParamType param_seeds = {sizeof(Seeds), parse_seeds, describe_seeds};

static bool parse_seed(const Param *param, const char *text, void *value) {
  int64_t seed = 0;
  return param_integer.parse(param, text, &seed) && parse_seeds(param, text, value);
}

const ParamType param_seed = {sizeof(Seeds), parse_seed, param_describe_range};

bool next_seed(SeedWalk *walk, int64_t *seed) {
  if (walk->next > walk->last) {
    if (!read_range(&walk->rest, &walk->next, &walk->last))
      return false;
    read_mark(&walk->rest, ',');
  }
  *seed = walk->next++;
  return true;
}
