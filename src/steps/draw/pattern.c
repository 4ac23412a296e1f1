// --pattern
#include <inttypes.h>

#include "steps/noise/lattice.h"
#include "steps/steps.h"

#include "draw/ashlar.glsl"
#include "draw/bond.glsl"
#include "draw/bricks.glsl"
#include "draw/herringbone.glsl"
#include "draw/hexagons.glsl"
#include "draw/weave.glsl"

enum { BRICKS, HEX, HERRINGBONE, CHECKER, ASHLAR, WEAVE };
enum { BOND_RUNNING, BOND_STACK, BOND_ENGLISH, BOND_FLEMISH };
enum { MOST_TILES = 1 << 16, LONGEST_PLANK = 4096 };

// Bricks tile if the offsets of all the rows add up to a whole number of bricks, within this
// tolerance. It lets 0.333 count as a third.
#define OFFSET_SLACK 0.02

typedef struct {
  bool is_given, is_random;
  double bricks;
} Offset;

typedef struct {
  int kind;
  Size count; // Zero if none was given.
  double gap, bevel, round;
  Offset offset;
  int bond;
  int64_t over, under, shift;
  int64_t layer;
} Options;

// ---- Counts that tile ----

static bool rows_tile(int64_t rows, double offset) {
  const double bricks = (double)rows * offset;
  return rows > 0 && fabs(bricks - floor(bricks + 0.5)) <= OFFSET_SLACK;
}

// Returns the nearest count that tiles, preferring the larger. The loop ends, because some count up
// to 50 tiles for any offset (Dirichlet's approximation theorem).
static int64_t nearest_that_tiles(int64_t count, double offset) {
  int64_t distance = 0;
  while (!rows_tile(count + distance, offset) && !rows_tile(count - distance, offset))
    distance++;
  return rows_tile(count + distance, offset) ? count + distance : count - distance;
}

static int64_t threads_of(const Options *options) {
  return options->over + options->under;
}

// The pattern's shift from one row to the next, in lattice cells. A bond repeats after two rows.
static double row_offset(const Options *options) {
  if (options->offset.is_given)
    return options->offset.bricks;
  return options->kind <= HEX && options->bond != BOND_STACK ? 0.5 : 0;
}

static bool check_count(const Options *options, Size count, Error *error) {
  static const char *const reasons[] = {
      [BRICKS] = "the offsets of all the rows must add up to whole bricks",
      [HEX] = "the rows must be even",
      [HERRINGBONE] = "the columns must be even",
      [CHECKER] = "the rows and the columns must be even",
      [WEAVE] = "the rows and the columns must be multiples of over + under"};
  const int kind = options->kind;
  const double per_tile = kind == WEAVE                            ? 1 / (double)threads_of(options)
                          : kind == HERRINGBONE || kind == CHECKER ? 0.5
                                                                   : 0;
  const Size nearest = {
      nearest_that_tiles(count.width, per_tile),
      nearest_that_tiles(count.height, kind >= CHECKER ? per_tile : row_offset(options))};
  if (size_equals(count, nearest))
    return true;
  return refuse(error,
                "count=%" PRId64 "x%" PRId64 " cannot tile, since %s; the nearest that can is "
                "%" PRId64 "x%" PRId64 ", and --no-seamless allows any",
                count.width, count.height, reasons[options->bond ? HEX : kind], nearest.width,
                nearest.height);
}

// ---- Tiles ----

static void place_tiles(const Node *node, const Placement *at, void *params) {
  Tiles *tiles = params;
  lattice_place_spans(node, at->rect, &tiles->columns, &tiles->rows);
  lattice_move(&tiles->x, at->rect.x);
  lattice_move(&tiles->y, at->rect.y);
}

#define TILES_KERNEL(name, nanoseconds)                                                            \
  { KERNEL_OF(name), .kind = NODE_LOCAL, .cost = (nanoseconds), .place = place_tiles }

static const Kernel kernels[] = {
    [BRICKS] = TILES_KERNEL(bricks, 3),           [HEX] = TILES_KERNEL(hexagons, 5),
    [HERRINGBONE] = TILES_KERNEL(herringbone, 4), [CHECKER] = TILES_KERNEL(bricks, 3),
    [ASHLAR] = TILES_KERNEL(ashlar, 8),           [WEAVE] = TILES_KERNEL(weave, 4)};
static const Kernel bond_kernel = TILES_KERNEL(bond, 3);

static Corner corner_of(double cosine) {
  return (Corner){(float)cosine, (float)(1 / fmax(1 - cosine * cosine, 1e-6))};
}

// Sets the geometry that depends on the kind. Returns the radius of a tile's inscribed circle.
static double shape_tiles(Tiles *tiles, int kind) {
  const double width = tiles->width, height = tiles->height;
  tiles->corner = corner_of(0);
  if (kind != HEX && kind != HERRINGBONE)
    return fmin(width, height) / 2;
  // Planks meet at right angles, unless that would make them shorter than they are wide.
  const double length = fmin(fmax(width / height, 1), LONGEST_PLANK);
  const double across = (kind == HEX ? 2.0 / 3 : length) / width, down = 1 / height;
  const double slant = 1 / sqrt(across * across + down * down);
  tiles->slant = (float)slant;
  if (kind == HERRINGBONE) {
    tiles->plank_length = (float)length;
    tiles->per_plank_length = (float)(1 / length);
    return slant / 2;
  }
  tiles->corner = corner_of(across * slant);
  tiles->tip = corner_of((down * down - across * across) * slant * slant);
  return fmin(width / 2, slant * 2 / 3);
}

static void lay_bond(Tiles *tiles, int bond) {
  const bool is_english = bond == BOND_ENGLISH;
  tiles->even_split = is_english ? 1 : 2.0f / 3;
  tiles->odd_split = is_english ? 0.5f : 2.0f / 3;
  tiles->offset = is_english ? 1u << 30 : 1u << 31;
}

// Counts how many more upright threads a level thread passes over, going left (-1) or right (1)
// from a crossing of this phase. The count is all the threads if it never passes under.
static int count_passed(const Tiles *tiles, int phase, int direction) {
  int count = 0;
  while (count < tiles->threads &&
         modulo(phase - (count + 1) * direction * tiles->shift, tiles->threads) >= tiles->over)
    count++;
  return count;
}

static bool lay_weave(Tiles *tiles, const Options *options, Error *error) {
  tiles->threads = (int)threads_of(options);
  tiles->per_threads = 1 / (float)tiles->threads;
  tiles->over = (int)options->over;
  tiles->shift = (int)modulo(options->shift, tiles->threads);
  for (int phase = 0; phase < tiles->threads; phase++) {
    const bool is_upright = phase < tiles->over;
    const int before = is_upright ? phase : count_passed(tiles, phase, -1);
    const int length = is_upright ? tiles->over : before + 1 + count_passed(tiles, phase, 1);
    if (length > tiles->threads)
      return refuse(error, "with this shift=, some threads would never pass under another");
    tiles->float_starts |= (uint)before << PHASE_BITS * phase;
    tiles->float_lengths |= (uint)length << PHASE_BITS * phase;
  }
  return true;
}

// In picture widths.
static double gap_of(const Options *options, Size count) {
  if (options->gap != AUTO)
    return options->gap;
  return options->kind == CHECKER ? 0 : options->kind == WEAVE ? 0.1 / (double)count.width : 0.01;
}

static Tiles lay_tiles(const Picture *picture, const Options *options, Size count, Random random) {
  const Size size = picture->size;
  const double columns = (double)count.width / (options->kind == HERRINGBONE ? 2 : 1);
  const double rows = (double)count.height, pixels = (double)size.width;
  const double offset =
      picture->seamless ? floor(row_offset(options) * rows + 0.5) / rows : row_offset(options);
  const double bevel = options->bevel * pixels;
  Tiles tiles = {.width = (float)(pixels / columns),
                 .height = (float)((double)size.height / rows),
                 .half_gap = (float)(gap_of(options, count) * pixels / 2),
                 .bevel = bevel > 1e-6 ? (float)bevel : 0,
                 .per_bevel = bevel > 1e-6 ? (float)(1 / bevel) : 0,
                 .offset = (uint)(int64_t)floor(offset * 0x1p32 + 0.5),
                 .is_random = options->offset.is_random || options->kind == ASHLAR,
                 .is_checker = options->kind == CHECKER};
  const double per_cell = options->kind == WEAVE ? (double)threads_of(options) : 1;
  tiles.x = lattice_axis(columns / per_cell, size.width, 0, picture->seamless,
                         (uint)random_bits(&random));
  tiles.y = lattice_axis(rows / per_cell, size.height, options->kind == HEX ? -0.5 : 0,
                         picture->seamless, (uint)random_bits(&random));
  const double room = shape_tiles(&tiles, options->kind) - tiles.half_gap;
  tiles.radius = (float)fmax(fmin(options->round * pixels, room), 0);
  if (options->bond >= BOND_ENGLISH)
    lay_bond(&tiles, options->bond);
  return tiles;
}

static const Node *field_node(Graph *graph, const Options *options, Tiles tiles, int field) {
  tiles.field = field;
  const Kernel *kernel = options->bond >= BOND_ENGLISH ? &bond_kernel : &kernels[options->kind];
  return graph_add(graph, (Node){kernel, &tiles, .data = &graph->picture});
}

static bool check_keys(const Options *options, Error *error) {
  if (options->offset.is_given && options->kind != BRICKS)
    return refuse(error, "offset is a key of bricks only");
  if (options->bond && (options->kind != BRICKS || options->offset.is_given))
    return refuse(error, "bond is a key of bricks only, in place of offset");
  if (options->kind != WEAVE && (options->over != 1 || options->under != 1 || options->shift != 1))
    return refuse(error, "over, under and shift are keys of weave only");
  if (threads_of(options) > MOST_THREADS)
    return refuse(error, "over and under may add up to at most %d", MOST_THREADS);
  return true;
}

static Size count_of(const Options *options) {
  const int64_t threads = round_up(16, threads_of(options));
  const Size usual[] = {[BRICKS] = {4, 12}, [HEX] = {7, 8},    [HERRINGBONE] = {4, 8},
                        [CHECKER] = {8, 8}, [ASHLAR] = {4, 7}, [WEAVE] = {threads, threads}};
  return options->count.width ? options->count : usual[options->kind];
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const int kind = options->kind;
  const Size count = count_of(options);
  if (!check_keys(options, error) ||
      (graph->picture.seamless && !check_count(options, count, error)))
    return false;
  Tiles tiles = lay_tiles(&graph->picture, options, count, plan_random(plan, options->layer));
  if (kind == WEAVE && !lay_weave(&tiles, options, error))
    return false;
  if (2 * tiles.half_gap >=
          (kind == HERRINGBONE ? tiles.slant : fminf(tiles.width, tiles.height)) &&
      options->gap != AUTO)
    plan_notice(plan, NOTICE_WARNING,
                "the gap is wider than a tile; it is in picture widths, as in gap=0.01 or gap=1%%");
  *image = grey_image(field_node(graph, options, tiles, TILE_VALUE));
  const Node *across = field_node(graph, options, tiles, TILE_U);
  const Node *down = field_node(graph, options, tiles, TILE_V);
  const Node *ids = field_node(graph, options, tiles, TILE_ID);
  if (kind == WEAVE)
    add_tile_field(graph, image, "upright",
                   grey_image(field_node(graph, options, tiles, TILE_UPRIGHT)), ids);
  add_tile_fields(graph, image, ids, across, down);
  return true;
}

// ---- The step ----

static bool parse_offset(const Param *param, const char *text, void *value) {
  Offset *offset = value;
  *offset = (Offset){.is_given = true, .is_random = strcmp(text, "random") == 0};
  return offset->is_random || param_real.parse(param, text, &offset->bricks);
}

static void describe_offset(const Param *param, Line *line) {
  param_real.describe(param, line);
  line_add(line, ", or random");
}

static const ParamType param_offset = {sizeof(Offset), parse_offset, describe_offset,
                                       .has_decimals = true};

#define AT(field) offsetof(Options, field)

const Step step_pattern = {
    .name = "pattern",
    .role = STEP_SOURCE,
    .summary = "Tiles: 1 on their faces and 0 in the joints",
    .details = "Edges are antialiased. The field .id is a random 0..1 for each tile, joints "
               "included, and .uv is the place within it, in red and green. In a square picture, "
               "hexagons are regular at about 7x8, and herringbone planks are 2R / C times as long "
               "as they are wide. ashlar has stones of random sizes. In a weave, .id belongs to a "
               "whole thread, the red of .uv runs along it, and .upright is 1 where an upright "
               "thread is on top.",
    .example = "--pattern bricks bevel=0.008 --math 'v * mix(0.6, 1, v.id)' -o wall.png",
    .main = {"pattern", &param_choice, AT(kind),
             CHOICES("bricks", "hex", "herringbone", "checker", "ashlar", "weave"),
             .placeholder = "TYPE", .help = "How they are laid"},
    .keys =
        (const Param[]){
            {"count", &param_grid, AT(count), .max = MOST_TILES, .placeholder = "CxR",
             .help = "Tiles across and down; without it, 4x12, 7x8, 4x8, 8x8, 4x7 or about 16 by "
                     "the type"},
            {"gap", &param_widths, AT(gap), 0, 1, .fallback = "auto", .placeholder = "WIDTH",
             .help = "The width of a joint, in picture widths; auto is 0.01, 0 for checker, and a "
                     "tenth of a thread for weave"},
            {"bevel", &param_widths, AT(bevel), 0, 1, .fallback = "0", .placeholder = "WIDTH",
             .help = "The distance over which a tile rises from its joint to 1, in picture widths"},
            {"round", &param_widths, AT(round), 0, 1, .fallback = "0", .placeholder = "RADIUS",
             .help = "The radius of a tile's corners, in picture widths"},
            {"offset", &param_offset, AT(offset), -1, 1, .placeholder = "BRICKS",
             .help = "How far right of the row above each row of bricks lies; 0.5 without it"},
            {"bond", &param_choice, AT(bond), CHOICES("running", "stack", "english", "flemish"),
             .fallback = "running",
             .help = "Bricks: offset by half; in line; rows of long and of short in turn; or long "
                     "and short in turn, where C counts pairs"},
            {"over", &param_integer, AT(over), 1, MOST_THREADS - 1, .fallback = "1",
             .placeholder = "N", .help = "Weave: how many threads an upright one passes over"},
            {"under", &param_integer, AT(under), 1, MOST_THREADS - 1, .fallback = "1",
             .placeholder = "N", .help = "Weave: how many it then passes under"},
            {"shift", &param_integer, AT(shift), -MOST_THREADS, MOST_THREADS, .fallback = "1",
             .placeholder = "N",
             .help = "Weave: how many threads lower the next upright one does the same"},
            LAYER_KEY(AT(layer)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
