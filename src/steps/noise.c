// --noise: octaves of lattice noise, summed so that the result cannot leave 0..1.
#include "steps/steps.h"

#include "graph/lattice.h"

#include "grid.glsl"
#include "white.glsl"

enum { PERLIN, VALUE, WHITE, BILINEAR };

typedef struct {
  int type;
  Fractal fractal;
} Options;

static void place_grid(const Pass *pass, Rect rect, int64_t slice, void *params) {
  (void)slice;
  const Picture *picture = pass->data;
  Noise *noise = params;
  noise->columns = lattice_span(rect.x, picture->size.width, picture->seamless);
  noise->rows = lattice_span(rect.y, picture->size.height, picture->seamless);
  for (int k = 0; k < noise->octave_count; k++) {
    lattice_move(&noise->octaves[k].x, rect.x);
    lattice_move(&noise->octaves[k].y, rect.y);
  }
}

static void grid_groups(const void *params, Rect rect, int groups[2]) {
  (void)params;
  enum { COLUMNS = 128, RUN = 64 }; // As in the shader.
  groups[0] = (int)divide_up(rect.width, COLUMNS);
  groups[1] = (int)divide_up(rect.height, RUN);
}

static const Kernel grid_kernel = {
    .shader = "grid.glsl",
    .cpu = CPU_LEVELS(grid),
    .params_size = sizeof(Noise),
    .place = place_grid,
    .tuned = "grid.comp",
    .groups = grid_groups,
};

static void place_white(const Pass *pass, Rect rect, int64_t slice, void *params) {
  (void)slice;
  const Picture *picture = pass->data;
  White *white = params;
  white->columns = lattice_span(rect.x, picture->size.width, picture->seamless);
  white->rows = lattice_span(rect.y, picture->size.height, picture->seamless);
  lattice_move(&white->x, rect.x);
  lattice_move(&white->y, rect.y);
}

static const Kernel white_kernel = {
    .shader = "white.glsl",
    .cpu = CPU_LEVELS(white),
    .params_size = sizeof(White),
    .place = place_white,
};

// Every octave magnifies the same texels, as a texture unit would: centres lie on lattice points.
static void lay_texels(Noise *noise, const Picture *picture, Random *random) {
  const uint64_t keys = random_bits(random);
  const Size size = picture->size;
  for (int k = 0; k < noise->octave_count; k++) {
    const double zoom = (double)(1 << (noise->octave_count - 1 - k));
    Octave *octave = &noise->octaves[k];
    octave->x =
        lattice_axis((double)size.width / zoom, size.width, -0.5, picture->seamless, (uint)keys);
    octave->y = lattice_axis((double)size.height / zoom, size.height, -0.5, picture->seamless,
                             (uint)(keys >> 32));
  }
}

// Perlin noise is zero on its lattice points. Shifting each octave keeps those from lining up.
static Axis shifted_axis(double cells, int64_t pixels, bool seamless, Random *random) {
  const double shift = 0.125 + 0.75 * random_unit(random);
  return lattice_axis(cells, pixels, shift, seamless, (uint)random_bits(random));
}

static bool lay_cells(Noise *noise, const Picture *picture, const Fractal *fractal, Random *random,
                      Error *error) {
  const Size size = picture->size;
  const Frequency frequency = fractal->frequency;
  double scale = 1;
  for (int k = 0; k < noise->octave_count; k++, scale *= fractal->lacunarity) {
    const double most = fmax(frequency.x, fmax(frequency.y, frequency.z)) * scale;
    if (most > MAX_CELLS)
      return refuse(error,
                    "octave %d would have %.4g cells, and the limit is 2^31; lower the frequency, "
                    "lacunarity or octaves",
                    k + 1, most);
    // Square cells can pass the limit only in a tall picture, where they are far below a pixel.
    const double square = frequency.x * (double)size.height / (double)size.width;
    const double down = fmin((frequency.y > 0 ? frequency.y : square) * scale, MAX_CELLS);
    noise->octaves[k].x = shifted_axis(frequency.x * scale, size.width, picture->seamless, random);
    noise->octaves[k].y = shifted_axis(down, size.height, picture->seamless, random);
  }
  return true;
}

// Shares `total` among the octaves, each getting `gain` times the one before.
static void share_amplitude(Noise *noise, double gain, double total) {
  double sum = 0, weight = 1;
  for (int k = 0; k < noise->octave_count; k++, weight *= gain)
    sum += weight;
  weight = total / sum;
  // An octave too faint to change a float is silenced, which keeps products clear of denormals.
  for (int k = 0; k < noise->octave_count; k++, weight *= gain)
    noise->octaves[k].amplitude = weight < 0x1p-40 ? 0 : (float)weight;
}

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  const Picture *picture = &graph->picture;
  Random random = random_start((uint32_t)picture->seed, (uint32_t)graph->noises++);
  Pass pass = {
      .data = picture, .table = white_table(graph, &random), .table_entries = WHITE_ENTRIES};
  Noise noise = {
      .octave_count = options->type == WHITE ? 1 : (int)options->fractal.octaves,
      .gradients = options->type == PERLIN,
      .linear = options->type == BILINEAR,
  };
  if (options->type == WHITE || options->type == BILINEAR)
    lay_texels(&noise, picture, &random);
  else if (!lay_cells(&noise, picture, &options->fractal, &random, error))
    return false;

  if (options->type == WHITE || (noise.linear && noise.octave_count == 1)) {
    pass.kernel = &white_kernel;
    pass.params = graph_keep(graph, &(White){.x = noise.octaves[0].x, .y = noise.octaves[0].y},
                             sizeof(White));
  } else {
    // Unit gradients reach the root of 1/2 each way. The margin is room for rounding.
    const double margin = 1 - 0x1p-18;
    share_amplitude(&noise, options->fractal.gain, (noise.gradients ? sqrt(0.5) : 1) * margin);
    pass.kernel = &grid_kernel;
    pass.params = graph_keep(graph, &noise, sizeof noise);
    pass.defines = graph_text(graph, "#define GRADIENTS %d\n#define OCTAVES %d\n", noise.gradients,
                              noise.octave_count);
  }
  *image = grey_image(graph_add(graph, pass));
  return true;
}

const Step step_noise = {
    .name = "noise",
    .role = STEP_SOURCE,
    .summary = "Fractal noise, always within 0..1",
    .details =
        "perlin is smooth and has no favoured direction; value is blockier. white gives "
        "every pixel its own value, and has no octaves. bilinear is the classic texture "
        "trick: octave k of n reads that white noise magnified 2^(n-1-k) times, so it has no "
        "frequency or lacunarity. Each noise in a command differs from those before it.",
    .example = "--noise value octaves=4 frequency=16 -o value.png",
    .main = {.name = "type",
             .type = &param_choice,
             .offset = offsetof(Options, type),
             .choices = (const char *const[]){"perlin", "value", "white", "bilinear", NULL},
             .fallback = "perlin",
             .placeholder = "TYPE",
             .help = "The kind of noise"},
    .keys =
        (const Param[]){
            {.name = "octaves", .offset = offsetof(Options, fractal.octaves), .setting = true},
            {.name = "frequency", .offset = offsetof(Options, fractal.frequency), .setting = true},
            {.name = "lacunarity",
             .offset = offsetof(Options, fractal.lacunarity),
             .setting = true},
            {.name = "gain", .offset = offsetof(Options, fractal.gain), .setting = true},
            {0},
        },
    .options_size = sizeof(Options),
    .plan = plan,
};
