#include "reference.h"

enum { ENTRIES = 1024 };

typedef struct {
  double at[3], uniform;
} Entry;

typedef struct {
  long double cells_per_pixel, shift;
  long long period;
  uint32_t keys[2]; // Simplex noise uses the second key for its offset lattice.
} Ruler;

typedef struct {
  const Recipe *recipe;
  const Entry *table;
  int axes;
  Ruler rulers[3];
} Lattice;

static bool is(const char *word, const char *wanted) {
  return word && strcmp(word, wanted) == 0;
}

static uint64_t splitmix(uint64_t *state) {
  uint64_t z = *state += 0x9E3779B97F4A7C15u;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
  z = (z ^ z >> 27) * 0x94D049BB133111EBu;
  return z ^ z >> 31;
}

static double uniform(uint64_t *state) {
  return ldexp((double)(splitmix(state) >> 40), -24);
}

static double length_of(const double v[3]) {
  return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static const Entry *make_table(const char *type, int axes, uint64_t *state) {
  static const double edges[6][3] = {{1, 1, 0},  {1, -1, 0}, {1, 0, 1},
                                     {1, 0, -1}, {0, 1, 1},  {0, 1, -1}};
  Entry *table = scratch(ENTRIES * sizeof(Entry));
  for (int i = 0; i < ENTRIES; i += 2) {
    double v[3] = {0}, length = 0;
    if (is(type, "perlin") && axes == 3) {
      memcpy(v, edges[i / 2 % 6], sizeof v);
      length = 1;
    }
    for (bool found = length > 0; !found;) {
      for (int axis = 0; axis < (is(type, "cellular") ? 3 : axes); axis++)
        v[axis] = 2 * uniform(state) - 1;
      length = is(type, "cellular") ? 2 : length_of(v);
      found = is(type, "cellular") || (length > 0.01 && length <= 1);
    }
    table[i] = (Entry){{v[0] / length, v[1] / length, v[2] / length}, uniform(state)};
    table[i + 1] = (Entry){{-v[0] / length, -v[1] / length, -v[2] / length}, uniform(state)};
  }
  return table;
}

static uint32_t hash_line(Ruler ruler, int which, long long cell) {
  if (ruler.period)
    cell = (cell % ruler.period + ruler.period) % ruler.period;
  const uint32_t key = ruler.keys[which];
  uint32_t hash = ((uint32_t)cell ^ key) * 0x21F0AAADu;
  hash ^= hash >> 16;
  hash = (hash + (uint32_t)((uint64_t)cell >> 32) * 0x9E3779B1u + key) * 0x735A2D97u;
  return hash ^ hash >> 15;
}

// Gives point n of a search far wider than any kernel's, and the vector from that point to the
// position.
static Entry nearby(const Lattice *lattice, const long double position[3], int which, int n,
                    double offset[3]) {
  uint32_t point = 0;
  for (int axis = 0; axis < lattice->axes; axis++, n /= 6) {
    const long double at = position[axis] + which * 0.5L;
    const long long cell = (long long)floorl(at) + n % 6 - 2;
    offset[axis] = (double)(at - cell);
    // A cellular point is numbered one after its place.
    point ^= hash_line(lattice->rulers[axis], which, cell + is(lattice->recipe->type, "cellular"));
  }
  Entry entry = lattice->table[point * 0x2C1B3C6Du >> 22];
  uint32_t extra = point * 0x297A2D39u;
  extra = (extra ^ extra >> 15) * 0x85EBCA6Bu;
  entry.uniform = fmod(entry.uniform + ldexp(extra >> 8, -24), 1);
  return entry;
}

static double dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double interpolated(const Lattice *lattice, const long double position[3], int points) {
  const char *type = lattice->recipe->type;
  double sum = 0;
  for (int n = 0; n < points; n++) {
    if (n % 6 / 2 != 1 || n / 6 % 6 / 2 != 1 || (lattice->axes == 3 && n / 72 != 1))
      continue; // Only the cell's own corners have weight.
    double offset[3] = {0}, weight = 1;
    const Entry entry = nearby(lattice, position, 0, n, offset);
    for (int axis = 0; axis < lattice->axes; axis++) {
      const double t = fmax(0, 1 - fabs(offset[axis]));
      weight *= is(type, "perlin") || is(type, "value") ? t * t * t * (6 * t * t - 15 * t + 10) : t;
    }
    const double range = lattice->axes == 3 ? 2.0728 : sqrt(2);
    sum += weight * (is(type, "perlin") ? 0.5 + dot(entry.at, offset) / range : entry.uniform);
  }
  return sum;
}

static double simplex(const Lattice *lattice, const long double position[3], int points) {
  const bool flat = lattice->axes == 2;
  double sum = 0;
  for (int n = 0; n < 2 * points; n++) {
    double offset[3] = {0};
    const Entry entry = nearby(lattice, position, n / points, n % points, offset);
    if (flat) // Each lattice has every other row, in the middle of its cells.
      offset[1] = 2 * offset[1] - 1;
    sum += pow(fmax(0, (flat ? 0.8 : 0.5) - dot(offset, offset)), flat ? 4 : 3) *
           dot(entry.at, offset);
  }
  return 0.5 + sum / (flat ? 0.1832 : 0.0529);
}

static double norm(const Lattice *lattice, double x, double y, double z) {
  const double v[3] = {fabs(x), fabs(y), lattice->axes == 3 ? fabs(z) : 0};
  return is(lattice->recipe->distance, "euclidean")   ? length_of(v)
         : is(lattice->recipe->distance, "manhattan") ? v[0] + v[1] + v[2]
                                                      : fmax(v[0], fmax(v[1], v[2]));
}

static double cellular(const Lattice *lattice, const long double position[3], int points) {
  double first = INFINITY, second = INFINITY, value = 0;
  for (int n = 0; n < points; n++) {
    double d[3] = {0};
    const Entry entry = nearby(lattice, position, 0, n, d);
    const double distance =
        norm(lattice, d[0] - entry.at[0], d[1] - entry.at[1], d[2] - entry.at[2]);
    value = distance < first ? entry.uniform : value;
    second = fmin(second, fmax(first, distance));
    first = fmin(first, distance);
  }
  const char *feature = lattice->recipe->feature;
  const double corner = norm(lattice, 1, 1, 1),
               farthest = fmax(corner, norm(lattice, 1.5, 0.5, 0.5));
  return is(feature, "cell") ? value
         : is(feature, "f1") ? first / corner
                             : (second - is(feature, "edge") * first) / farthest;
}

// One octave, from 0 to 1.
static double octave_at(const Lattice *lattice, const long double pixel[3]) {
  long double position[3] = {0};
  for (int axis = 0; axis < lattice->axes; axis++)
    position[axis] =
        pixel[axis] * lattice->rulers[axis].cells_per_pixel + lattice->rulers[axis].shift;
  const Recipe *recipe = lattice->recipe;
  const int points = lattice->axes == 3 ? 216 : 36;
  const double value = is(recipe->type, "simplex")    ? simplex(lattice, position, points)
                       : is(recipe->type, "cellular") ? cellular(lattice, position, points)
                                                      : interpolated(lattice, position, points);
  return is(recipe->fractal, "billow")   ? fabs(2 * value - 1)
         : is(recipe->fractal, "ridged") ? 1 - fabs(2 * value - 1)
                                         : value;
}

static double row_pairing(const Lattice *lattice, int axis) {
  return is(lattice->recipe->type, "simplex") && lattice->axes == 2 && axis == 1 ? 2 : 1;
}

static void lay_octave(Lattice *lattice, int k, int octaves, const uint32_t *texel_keys,
                       uint64_t *state) {
  const Frame *f = &lattice->recipe->frame;
  const int pixels[3] = {f->width, f->height, f->slices};
  for (int axis = 0; axis < lattice->axes; axis++) {
    const double square = f->frequency * (axis == 1 ? (double)f->height / f->width : 1);
    const double cells = texel_keys ? pixels[axis] / pow(2, octaves - 1 - k)
                                    : square * pow(f->lacunarity, k) / row_pairing(lattice, axis);
    Ruler *ruler = &lattice->rulers[axis];
    ruler->period = f->seamless ? (long long)fmax(1, round(cells)) : 0;
    ruler->cells_per_pixel = (f->seamless ? (long double)ruler->period : cells) / pixels[axis];
    ruler->shift = texel_keys ? -0.5 : 0.125 + 0.75 * uniform(state);
    for (int which = 0; which <= is(lattice->recipe->type, "simplex"); which++)
      ruler->keys[which] = texel_keys ? texel_keys[axis] : (uint32_t)splitmix(state);
  }
}

static Pixels seeded_noise(Recipe recipe, uint64_t state) {
  const Frame f = recipe.frame;
  Lattice lattice = {.recipe = &recipe, .axes = f.slices > 1 ? 3 : 2};
  Pixels fields[3] = {0};
  uint64_t seeds = ~state;
  for (int axis = 0; recipe.warp > 0 && axis < lattice.axes; axis++) {
    Recipe field = {"perlin", .frame = f};
    field.frame.octaves = 3;
    field.frame.lacunarity = 2;
    field.frame.gain = 0.5;
    fields[axis] = seeded_noise(field, splitmix(&seeds));
  }
  lattice.table = make_table(recipe.type, lattice.axes, &state);
  const bool texels = is(recipe.type, "white") || is(recipe.type, "bilinear");
  const uint64_t keys = texels ? splitmix(&state) : 0;
  const uint32_t texel_keys[3] = {(uint32_t)keys, keys >> 32, (uint32_t)(keys >> 16)};
  const int octaves = is(recipe.type, "white") ? 1 : f.octaves;

  Pixels image = new_pixels(f.width, f.height * f.slices, 1);
  double *sums = scratch(image.count * sizeof(double)), total = 0;
  long double cell_pixels[3] = {0};
  for (int k = 0; k < octaves; k++) {
    lay_octave(&lattice, k, octaves, texels ? texel_keys : NULL, &state);
    total += pow(f.gain, k);
    for (int axis = 0; k == 0 && axis < lattice.axes; axis++)
      cell_pixels[axis] = 1 / lattice.rulers[axis].cells_per_pixel / row_pairing(&lattice, axis);
    for (int i = 0; i < (int)image.count; i++) {
      const long long whole[3] = {f.x + i % f.width, f.y + i / f.width % f.height,
                                  i / f.width / f.height};
      long double pixel[3];
      for (int axis = 0; axis < 3; axis++)
        pixel[axis] = whole[axis] + 0.5L +
                      (fields[axis].values
                           ? (2.0 * fields[axis].values[i] - 1) * recipe.warp * cell_pixels[axis]
                           : 0);
      sums[i] += pow(f.gain, k) * octave_at(&lattice, pixel);
    }
  }
  for (size_t i = 0; i < image.count; i++)
    image.values[i] = (float)(sums[i] / total);
  return image;
}

Pixels reference_noise(Recipe recipe) {
  uint64_t state = recipe.frame.seed;
  return seeded_noise(recipe, splitmix(&state));
}

const char *recipe_words(Recipe r) {
  const Frame f = r.frame;
  return text("--size %dx%d --slices %d --seed %u --region %lld,%lld,%dx%d --%sseamless --noise %s "
              "octaves=%d "
              "frequency=%g lacunarity=%g gain=%g warp=%g fractal=%s %s",
              f.width, f.height, f.slices, f.seed, f.x, f.y, f.width, f.height,
              f.seamless ? "" : "no-", r.type, f.octaves, f.frequency, f.lacunarity, f.gain, r.warp,
              r.fractal ? r.fractal : "fbm",
              r.distance ? text("distance=%s feature=%s", r.distance, r.feature) : "");
}
