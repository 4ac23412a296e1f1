#include "reference.h"

enum { ENTRIES = 1024 };

typedef struct {
  double x, y, uniform;
} Entry;

typedef struct {
  long double cells_per_pixel, shift;
  long long period;
  uint32_t key;
} Ruler;

typedef struct {
  const Entry *table;
  Ruler x, y;
} Lattice;

static uint64_t splitmix(uint64_t *state) {
  uint64_t z = *state += 0x9E3779B97F4A7C15u;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
  z = (z ^ z >> 27) * 0x94D049BB133111EBu;
  return z ^ z >> 31;
}

static double uniform(uint64_t *state) {
  return ldexp((double)(splitmix(state) >> 40), -24);
}

static const Entry *make_table(uint64_t *state) {
  Entry *table = scratch(ENTRIES * sizeof(Entry));
  for (int i = 0; i < ENTRIES; i += 2) {
    double x = 0, y = 0;
    while (hypot(x, y) <= 0.01 || hypot(x, y) > 1) {
      x = 2 * uniform(state) - 1;
      y = 2 * uniform(state) - 1;
    }
    const double angle = atan2(y, x);
    table[i] = (Entry){cos(angle), sin(angle), uniform(state)};
    table[i + 1] = (Entry){-cos(angle), -sin(angle), uniform(state)};
  }
  return table;
}

static Ruler make_ruler(double cells, int pixels, bool seamless, double shift, uint32_t key) {
  const long long period = seamless ? (long long)fmax(1, round(cells)) : 0;
  return (Ruler){(seamless ? (long double)period : cells) / pixels, shift, period, key};
}

static uint32_t hash_line(Ruler ruler, long long cell) {
  if (ruler.period)
    cell = (cell % ruler.period + ruler.period) % ruler.period;
  uint32_t hash = ((uint32_t)cell ^ ruler.key) * 0x21F0AAADu;
  hash ^= hash >> 16;
  hash = (hash + (uint32_t)((uint64_t)cell >> 32) * 0x9E3779B1u + ruler.key) * 0x735A2D97u;
  return hash ^ hash >> 15;
}

static Entry lattice_point(const Lattice *lattice, long long i, long long j) {
  const uint32_t point = hash_line(lattice->x, i) ^ hash_line(lattice->y, j);
  Entry entry = lattice->table[point * 0x2C1B3C6Du >> 22];
  uint32_t extra = point * 0x297A2D39u;
  extra = (extra ^ extra >> 15) * 0x85EBCA6Bu;
  entry.uniform = fmod(entry.uniform + ldexp(extra >> 8, -24), 1);
  return entry;
}

static double smootherstep(double t) {
  return 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
}

// One octave, from 0 to 1.
static double octave_at(const char *type, const Lattice *lattice, long long x, long long y) {
  const long double u = (x + 0.5L) * lattice->x.cells_per_pixel + lattice->x.shift;
  const long double v = (y + 0.5L) * lattice->y.cells_per_pixel + lattice->y.shift;
  const bool perlin = strcmp(type, "perlin") == 0, smooth = perlin || strcmp(type, "value") == 0;
  double sum = 0;
  for (int corner = 0; corner < 4; corner++) {
    const long long i = (long long)floorl(u) + corner % 2, j = (long long)floorl(v) + corner / 2;
    const double dx = (double)(u - i), dy = (double)(v - j);
    const double near_x = 1 - fabs(dx), near_y = 1 - fabs(dy);
    const Entry entry = lattice_point(lattice, i, j);
    sum += (smooth ? smootherstep(near_x) * smootherstep(near_y) : near_x * near_y) *
           (perlin ? 0.5 + (entry.x * dx + entry.y * dy) / sqrt(2) : entry.uniform);
  }
  return sum;
}

static Ruler shifted_ruler(double cells, int pixels, bool seamless, uint64_t *state) {
  const double shift = 0.125 + 0.75 * uniform(state);
  return make_ruler(cells, pixels, seamless, shift, (uint32_t)splitmix(state));
}

const char *recipe_words(Recipe r) {
  return text("--size %dx%d --seed %u --region %lld,%lld,%dx%d --%sseamless --noise %s octaves=%d "
              "frequency=%.17g lacunarity=%.17g gain=%.17g",
              r.width, r.height, r.seed, r.x, r.y, r.width, r.height, r.seamless ? "" : "no-",
              r.type, r.octaves, r.frequency, r.lacunarity, r.gain);
}

Pixels reference_noise(Recipe r) {
  uint64_t state = r.seed;
  state = splitmix(&state);
  Lattice lattice = {.table = make_table(&state)};
  const bool white = strcmp(r.type, "white") == 0;
  const bool texels = white || strcmp(r.type, "bilinear") == 0;
  const uint64_t keys = texels ? splitmix(&state) : 0;
  const int octaves = white ? 1 : r.octaves;

  Pixels image = new_pixels(r.width, r.height, 1);
  double *sums = scratch(image.count * sizeof(double)), total = 0;
  for (int k = 0; k < octaves; k++) {
    const double cells = r.frequency * pow(r.lacunarity, k), zoom = pow(2, octaves - 1 - k);
    lattice.x = texels ? make_ruler(r.width / zoom, r.width, r.seamless, -0.5, (uint32_t)keys)
                       : shifted_ruler(cells, r.width, r.seamless, &state);
    lattice.y = texels ? make_ruler(r.height / zoom, r.height, r.seamless, -0.5, keys >> 32)
                       : shifted_ruler(cells * r.height / r.width, r.height, r.seamless, &state);
    total += pow(r.gain, k);
    for (int y = 0; y < r.height; y++)
      for (int x = 0; x < r.width; x++)
        sums[y * r.width + x] += pow(r.gain, k) * octave_at(r.type, &lattice, r.x + x, r.y + y);
  }
  for (size_t i = 0; i < image.count; i++)
    image.values[i] = (float)(sums[i] / total);
  return image;
}
