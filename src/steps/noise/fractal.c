// Lays out the octaves' lattices, and picks the fastest kernel that can draw them.
#include "steps/noise/fractal.h"

#include "steps/noise/cells.h"
#include "steps/noise/lattice.h"
#include "steps/noise/sphere.h"

#include "noise/grid.glsl"
#include "noise/lib/sites.glsl"
#include "noise/white.glsl"

enum { AXES = 3, WARP_OCTAVES = 3 };

// Estimated nanoseconds per pixel: for each octave of the grid kernel, and for each site.
#define GRID_OCTAVE_COST 0.3
#define SITE_COST 0.3
#define WARPED_SITE_COST 0.5

// ---- Kernels ----

static void place_grid(const Node *node, const Placement *at, void *params) {
  Noise *noise = params;
  lattice_place_spans(node, at->rect, &noise->columns, &noise->rows);
  for (int k = 0; k < noise->octave_count; k++) {
    lattice_move(&noise->octaves[k].x, at->rect.x);
    lattice_move(&noise->octaves[k].y, at->rect.y);
  }
}

static void place_white(const Node *node, const Placement *at, void *params) {
  White *white = params;
  lattice_place_spans(node, at->rect, &white->columns, &white->rows);
  lattice_move(&white->x, at->rect.x);
  lattice_move(&white->y, at->rect.y);
  // In a volume, `layer` arrives holding the z axis's key, and becomes the slice's hash.
  if (((const Picture *)node->data)->slices > 1)
    white->layer = line_hash((Axis){.key = white->layer}, (Place){.cell = (uint)at->slice});
}

static void place_sites(const Node *node, const Placement *at, void *params) {
  Sites *noise = params;
  lattice_place_spans(node, at->rect, &noise->columns, &noise->rows);
  noise->slices = (Span){.first = (int)at->slice, .size = INT32_MAX};
  for (int k = 0; k < noise->octave_count; k++)
    for (int i = 0; i < noise->style.lattices; i++) {
      lattice_move(&noise->octaves[k].lattices[i].x, at->rect.x);
      lattice_move(&noise->octaves[k].lattices[i].y, at->rect.y);
    }
}

static const Kernel white_kernel = {KERNEL_OF(white), .kind = NODE_LOCAL, .cost = 1.5,
                                    .place = place_white};
static const Kernel grid_kernel = {
    KERNEL_OF(grid), .kind = NODE_LOCAL, .place = place_grid,
    .tuned = {"noise/grid.comp", {GRID_COLUMNS, GRID_RUN}, .least_cost = 1e9, .streams = true}};
static const Kernel sites_kernel = {KERNEL_OF(sites), .kind = NODE_LOCAL, .place = place_sites};
static const Kernel flat_sites_kernel = {
    KERNEL_OF(sites), .kind = NODE_LOCAL, .place = place_sites,
    .tuned = {"noise/sites.comp", {SITES_COLUMNS, SITES_RUN}, .least_cost = 2e9}};
static const Kernel warped_sites_kernel = {
    KERNEL_OF(sites), .kind = NODE_LOCAL, .place = place_sites,
    .tuned = {"noise/warped.comp", {PATCHED_COLUMNS, PATCHED_ROWS}, .least_cost = 2e10}};

// ---- The look of each type ----

static Style choose_style(const NoiseOptions *options, bool volume) {
  static const int kinds[] = {KIND_PERLIN,    KIND_VALUE, KIND_SIMPLEX,
                              KIND_EUCLIDEAN, KIND_VALUE, KIND_VALUE};
  const bool cellular = options->type == NOISE_CELLULAR;
  return with_window((Style){
      .kind = kinds[options->type] + (cellular ? options->distance : 0),
      .feature = options->feature,
      .volume = volume || options->on_sphere,
      .warped = options->on_sphere || (options->warp > 0 && options->type != NOISE_WHITE),
      .linear = options->type == NOISE_WHITE || options->type == NOISE_BILINEAR,
  });
}

static const float *choose_table(Plan *plan, const NoiseOptions *options, Style style,
                                 Random *random) {
  if (style.kind >= KIND_EUCLIDEAN)
    return white_table(plan, random, IN_CUBE, options->jitter / 2);
  const Scatter in_volume = style.kind == KIND_PERLIN ? ON_CUBE_EDGES : ON_SPHERE;
  return white_table(plan, random, style.volume ? in_volume : ON_CIRCLE, 1);
}

static double cell_distance(Style style, double x, double others) {
  const float z = style.volume ? (float)others : 0;
  const float sum = add_distance(
      style.kind, add_distance(style.kind, add_distance(style.kind, 0, (float)x), (float)others),
      z);
  return style.kind == KIND_EUCLIDEAN ? sqrt((double)sum) : sum;
}

// Returns the width of the range that one unscaled octave always stays within.
static double fold_range(Style style, double jitter) {
  if (style.kind == KIND_VALUE || style.feature >= FEATURE_CELL)
    return 1;
  // The extreme has every gradient pointing at the pixel. These maxima were found by search.
  if (style.kind == KIND_PERLIN)
    return style.volume ? 2 * 1.0364 : sqrt(2);
  if (style.kind == KIND_SIMPLEX)
    return style.volume ? 2 * 0.02645 : 2 * 0.0916;
  // The distance is largest for a pixel in a cell's corner whose points are all jittered away from
  // it, or for one in a cell's centre whose neighbours' points are.
  const double corner = cell_distance(style, (1 + jitter) / 2, (1 + jitter) / 2);
  return style.feature == FEATURE_F1
             ? corner
             : fmax(corner, cell_distance(style, 1 + jitter / 2, jitter / 2));
}

// Divides the range 0..1 among the octaves. Each gets `gain` times the share of the one before.
static void set_amplitudes(Sites *noise, const NoiseOptions *options) {
  double sum = 0, share = 1;
  for (int k = 0; k < noise->octave_count; k++, share *= options->fractal.gain)
    sum += share;
  share = NOISE_RANGE / sum;
  const double range = fold_range(noise->style, options->jitter);
  // An octave too faint to change a float keeps a scale of 0, which avoids denormals.
  for (int k = 0; k < noise->octave_count && share > 0x1p-40; k++, share *= options->fractal.gain) {
    noise->octaves[k].scale = (float)(share / range);
    noise->octaves[k].offset = noise->style.kind >= KIND_EUCLIDEAN ? (float)(-share / 2) : 0;
  }
}

// ---- Lattices ----

static int64_t axis_pixels(const Picture *picture, int axis) {
  return axis == 0 ? picture->size.width : axis == 1 ? picture->size.height : picture->slices;
}

static double octave_cells(const Picture *picture, const Sites *noise, const Fractal *fractal,
                           int k, int axis) {
  if (noise->style.linear)
    return (double)axis_pixels(picture, axis) / (double)(1 << (noise->octave_count - 1 - k));
  const Frequency frequency = fractal->frequency;
  const double square = frequency.x * (double)picture->size.height / (double)picture->size.width;
  double cells = axis == 0   ? frequency.x
                 : axis == 1 ? (frequency.y > 0 ? frequency.y : square)
                             : (frequency.z > 0 ? frequency.z : frequency.x);
  for (int i = 0; i < k; i++)
    cells *= fractal->lacunarity;
  // Only the height of a tall picture can exceed the limit, with cells far smaller than a pixel.
  return fmin(cells, MAX_CELLS);
}

// Flat simplex noise interleaves two lattices, so one row of either spans two rows of cells.
static double cells_per_line(Style style, int axis) {
  return axis == 1 && style.kind == KIND_SIMPLEX && !style.volume ? 2 : 1;
}

// The kernel searches a window of lattice lines around each pixel. A window of 5 lines is centred
// half a cell away from a window of 4, so the shift compensates for that.
static double octave_shift(Style style, Random *random) {
  return lattice_shift(random) - (style.columns == 5) * 0.5;
}

static Axis *lattice_axis_at(Lattice *lattice, int axis) {
  return axis == 0 ? &lattice->x : axis == 1 ? &lattice->y : &lattice->z;
}

// Bilinear octaves have no random shift: they magnify the same texels, as a texture unit would.
static void lay_lattices(Sites *noise, const Picture *picture, const NoiseOptions *options,
                         Random *random) {
  const Style style = noise->style;
  const uint64_t flat_keys = style.linear ? random_bits(random) : 0;
  const uint texel_keys[AXES] = {(uint)flat_keys, (uint)(flat_keys >> 32), (uint)(flat_keys >> 16)};
  for (int k = 0; k < noise->octave_count; k++)
    for (int axis = 0; axis < 2 + style.volume; axis++) {
      const double per_line = cells_per_line(style, axis);
      const double lines = lattice_cells(
          picture->seamless, octave_cells(picture, noise, &options->fractal, k, axis) / per_line);
      const double first = lattice_cells(
          picture->seamless, octave_cells(picture, noise, &options->fractal, 0, axis) / per_line);
      const double shift = style.linear ? -0.5 : octave_shift(style, random);
      for (int i = 0; i < style.lattices; i++) {
        const uint key = style.linear ? texel_keys[axis] : (uint)random_bits(random);
        Axis *result = lattice_axis_at(&noise->octaves[k].lattices[i], axis);
        *result = lattice_axis(lines, axis_pixels(picture, axis), shift + i * 0.5,
                               picture->seamless, key);
        result->warp = (float)fmin(2 * options->warp / per_line * lines / first, 0x1p23);
      }
    }
}

// On a globe the lattices have a step of zero, and the warp fields give each pixel's 3D position.
static void lay_sphere_lattices(Sites *noise, const Fractal *fractal, Random *random) {
  double growth = 1;
  for (int k = 0; k < noise->octave_count; k++, growth *= fractal->lacunarity)
    for (int axis = 0; axis < AXES; axis++) {
      const double shift = octave_shift(noise->style, random);
      for (int i = 0; i < noise->style.lattices; i++) {
        Axis *result = lattice_axis_at(&noise->octaves[k].lattices[i], axis);
        *result = lattice_axis(0, 1, shift + i * 0.5, false, (uint)random_bits(random));
        result->warp = (float)fmin(sphere_diameter(fractal->frequency, axis) * growth, 0x1p23);
      }
    }
}

// ---- Nodes ----

static const Node *add_white(Graph *graph, const Sites *noise, Node node) {
  const Lattice *lattice = &noise->octaves[0].lattices[0];
  const White params = {.x = lattice->x, .y = lattice->y, .layer = lattice->z.key};
  node.kernel = &white_kernel;
  node.params = &params;
  return graph_add(graph, node);
}

static const Node *add_grid(Graph *graph, const Sites *noise, Node node) {
  Noise grid = {.octave_count = noise->octave_count,
                .gradients = noise->style.kind == KIND_PERLIN,
                .linear = noise->style.linear,
                .fold = noise->fold};
  for (int k = 0; k < grid.octave_count; k++) {
    const SiteOctave *octave = &noise->octaves[k];
    grid.octaves[k] = (Octave){octave->lattices[0].x, octave->lattices[0].y, octave->scale};
  }
  Line defines = {0};
  line_add(&defines, "#define GRADIENTS %d\n#define OCTAVES %d\n#define FOLD %d\n", grid.gradients,
           grid.octave_count, grid.fold);
  node.kernel = &grid_kernel;
  node.params = &grid;
  node.defines = defines.text;
  node.cost = GRID_OCTAVE_COST * grid.octave_count;
  return graph_add(graph, node);
}

// Warped noise costs more: it makes its sites for every pixel, not once for each lattice row.
static double sites_cost(const Sites *noise) {
  const Style s = noise->style;
  const int sites = s.lattices * s.columns * s.rows * s.layers;
  return noise->octave_count * sites * (s.warped ? WARPED_SITE_COST : SITE_COST);
}

static Image add_sites(Graph *graph, const Sites *noise, Node node, bool on_sphere) {
  const Style s = noise->style;
  Line defines = {0};
  line_add(&defines,
           "#define STYLE Style(%d, %d, %d, %d, %d, %d, %d, %d, %d, 0, 0, 0)\n"
           "#define LATTICES %d\n#define WINDOW_COLUMNS %d\n#define WINDOW_ROWS %d\n",
           s.kind, s.feature, s.volume, s.warped, s.linear, s.lattices, s.columns, s.rows, s.layers,
           s.lattices, s.columns, s.rows);
  // warped.comp caches only two floats per point, so it cannot give the value of a cell.
  node.kernel = s.volume || (s.warped && s.feature == FEATURE_CELL) ? &sites_kernel
                : s.warped                                          ? &warped_sites_kernel
                                                                    : &flat_sites_kernel;
  node.params = noise;
  node.defines = defines.text;
  node.cost = sites_cost(noise);
  return s.kind >= KIND_EUCLIDEAN ? cellular_image(graph, noise, node, on_sphere)
                                  : grey_image(graph_add(graph, node));
}

static Image add_seeded_noise(Plan *plan, const NoiseOptions *options, Random random) {
  static const int folds[] = {[SHAPE_FBM] = 0, [SHAPE_RIDGED] = -2, [SHAPE_BILLOW] = 2};
  Graph *graph = &plan->graph;
  const Picture *picture = &graph->picture;
  const Random start = random;
  Sites noise = {.style = choose_style(options, picture->slices > 1 && !options->flat),
                 .octave_count = options->type == NOISE_WHITE ? 1 : (int)options->fractal.octaves,
                 .fold = folds[options->shape]};
  const Style style = noise.style;
  Node node = {.data = picture,
               .table = choose_table(plan, options, style, &random),
               .table_entries = WHITE_ENTRIES};
  if (options->on_sphere && picture->seamless) // The poles are not neighbours.
    node.lineage.edges[1] = EDGES_END;
  if (options->on_sphere)
    lay_sphere_lattices(&noise, &options->fractal, &random);
  else
    lay_lattices(&noise, picture, options, &random);
  set_amplitudes(&noise, options);

  // The warp fields are Perlin noise at the first octave's frequency. They ignore most other
  // options, so noises with the same layer and frequency are warped in the same way.
  NoiseOptions field = {.type = NOISE_PERLIN,
                        .fractal = {.octaves = WARP_OCTAVES, .lacunarity = 2, .gain = 0.5}};
  field.fractal.frequency = (Frequency){octave_cells(picture, &noise, &options->fractal, 0, 0),
                                        octave_cells(picture, &noise, &options->fractal, 0, 1),
                                        octave_cells(picture, &noise, &options->fractal, 0, 2)};
  if (options->on_sphere) {
    field.on_sphere = true;
    field.fractal.frequency = options->fractal.frequency;
  }
  for (Random seeds = {~start.state}; style.warped && node.input_count < 2 + style.volume;) {
    const Node *warp = options->warp > 0
                           ? add_seeded_noise(plan, &field, (Random){random_bits(&seeds)}).nodes[0]
                           : NULL;
    add_input(&node,
              options->on_sphere ? sphere_field(graph, options, node.input_count, warp) : warp);
  }

  if (style.linear && noise.octave_count == 1 && !style.warped && !noise.fold)
    return grey_image(add_white(graph, &noise, node));
  if (style.kind <= KIND_VALUE && !style.volume && !style.warped)
    return grey_image(add_grid(graph, &noise, node));
  return add_sites(graph, &noise, node, options->on_sphere);
}

Line describe_rounding(const Picture *picture, const NoiseOptions *options) {
  const Sites noise = {.style = choose_style(options, picture->slices > 1)};
  Line asked = {0}, used = {0}, text = {0};
  if (noise.style.linear || options->on_sphere)
    return text;
  for (int axis = 0; axis < 2 + noise.style.volume; axis++) {
    const double cells = octave_cells(picture, &noise, &options->fractal, 0, axis);
    const double per_line = cells_per_line(noise.style, axis);
    line_add(&asked, "%s%.10g", axis ? "x" : "", cells);
    line_add(&used, "%s%.10g", axis ? "x" : "",
             per_line * lattice_cells(picture->seamless, cells / per_line));
  }
  if (strcmp(asked.text, used.text) != 0)
    line_add(&text, "frequency %s is rounded to %s cells, so that it tiles; --no-seamless keeps it",
             asked.text, used.text);
  return text;
}

Image add_noise(Plan *plan, const NoiseOptions *options) {
  return add_seeded_noise(plan, options, random_start(plan->frame->seed, (uint32_t)options->layer));
}
