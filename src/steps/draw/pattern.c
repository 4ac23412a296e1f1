// --pattern
#include <inttypes.h>

#include "steps/noise/lattice.h"
#include "steps/steps.h"

#include "draw/bricks.glsl"
#include "draw/herringbone.glsl"
#include "draw/hexagons.glsl"

enum { BRICKS, HEX, HERRINGBONE, CHECKER };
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

static bool check_count(int kind, Size count, double offset, Error *error) {
  static const char *const reasons[] = {
      [BRICKS] = "the offsets of all the rows must add up to whole bricks",
      [HEX] = "the rows must be even",
      [HERRINGBONE] = "the columns must be even",
      [CHECKER] = "the rows and the columns must be even"};
  const Size nearest = {nearest_that_tiles(count.width, kind >= HERRINGBONE ? 0.5 : 0),
                        nearest_that_tiles(count.height, kind == CHECKER ? 0.5 : offset)};
  if (size_equals(count, nearest))
    return true;
  return refuse(error,
                "count=%" PRId64 "x%" PRId64 " cannot tile, since %s; the nearest that can is "
                "%" PRId64 "x%" PRId64 ", and --no-seamless allows any",
                count.width, count.height, reasons[kind], nearest.width, nearest.height);
}

// ---- Tiles ----

static void place_tiles(const Node *node, const Placement *at, void *params) {
  const Picture *picture = node->data;
  Tiles *tiles = params;
  tiles->columns = lattice_span(at->rect.x, picture->size.width, picture->seamless);
  tiles->rows = lattice_span(at->rect.y, picture->size.height, picture->seamless);
  lattice_move(&tiles->x, at->rect.x);
  lattice_move(&tiles->y, at->rect.y);
}

#define TILES_KERNEL(name, nanoseconds)                                                            \
  { KERNEL_OF(name), .kind = NODE_LOCAL, .cost = (nanoseconds), .place = place_tiles }

static const Kernel kernels[] = {[BRICKS] = TILES_KERNEL(bricks, 3),
                                 [HEX] = TILES_KERNEL(hexagons, 5),
                                 [HERRINGBONE] = TILES_KERNEL(herringbone, 4),
                                 [CHECKER] = TILES_KERNEL(bricks, 3)};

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

static Tiles lay_tiles(const Picture *picture, const Options *options, Size count, double offset,
                       Random random) {
  const Size size = picture->size;
  const double columns = (double)count.width / (options->kind == HERRINGBONE ? 2 : 1);
  const double rows = (double)count.height, pixels = (double)size.width;
  if (picture->seamless)
    offset = floor(offset * rows + 0.5) / rows;
  const double gap = options->gap != AUTO ? options->gap : options->kind == CHECKER ? 0 : 0.01;
  const double bevel = options->bevel * pixels;
  Tiles tiles = {.width = (float)(pixels / columns),
                 .height = (float)((double)size.height / rows),
                 .half_gap = (float)(gap * pixels / 2),
                 .bevel = bevel > 1e-6 ? (float)bevel : 0,
                 .per_bevel = bevel > 1e-6 ? (float)(1 / bevel) : 0,
                 .offset = (uint)(int64_t)floor(offset * 0x1p32 + 0.5),
                 .is_random = options->offset.is_random,
                 .is_checker = options->kind == CHECKER};
  tiles.x = lattice_axis(columns, size.width, 0, picture->seamless, (uint)random_bits(&random));
  tiles.y = lattice_axis(rows, size.height, options->kind == HEX ? -0.5 : 0, picture->seamless,
                         (uint)random_bits(&random));
  const double room = shape_tiles(&tiles, options->kind) - tiles.half_gap;
  tiles.radius = (float)fmax(fmin(options->round * pixels, room), 0);
  return tiles;
}

static const Node *field_node(Graph *graph, int kind, Tiles tiles, int field) {
  tiles.field = field;
  return graph_add(graph, (Node){&kernels[kind], &tiles, .data = &graph->picture});
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Size usual_counts[] = {
      [BRICKS] = {4, 12}, [HEX] = {7, 8}, [HERRINGBONE] = {4, 8}, [CHECKER] = {8, 8}};
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const int kind = options->kind;
  if (options->offset.is_given && kind != BRICKS)
    return refuse(error, "offset is a key of bricks only");
  const Size count = options->count.width ? options->count : usual_counts[kind];
  const double offset = options->offset.is_given ? options->offset.bricks : kind <= HEX ? 0.5 : 0;
  if (graph->picture.seamless && !check_count(kind, count, offset, error))
    return false;
  const Tiles tiles =
      lay_tiles(&graph->picture, options, count, offset, plan_random(plan, options->layer));
  if (2 * tiles.half_gap >=
          (kind == HERRINGBONE ? tiles.slant : fminf(tiles.width, tiles.height)) &&
      options->gap != AUTO)
    plan_notice(plan, NOTICE_WARNING,
                "the gap is wider than a tile; it is in picture widths, as in gap=0.01 or gap=1%%");
  *image = grey_image(field_node(graph, kind, tiles, TILE_VALUE));
  const Node *across = field_node(graph, kind, tiles, TILE_U);
  const Node *down = field_node(graph, kind, tiles, TILE_V);
  add_tile_fields(graph, image, field_node(graph, kind, tiles, TILE_ID), across, down);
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
               "as they are wide.",
    .example = "--pattern bricks bevel=0.008 --math 'v * mix(0.6, 1, v.id)' -o wall.png",
    .main = {"pattern", &param_choice, AT(kind), CHOICES("bricks", "hex", "herringbone", "checker"),
             .placeholder = "TYPE", .help = "How they are laid"},
    .keys =
        (const Param[]){
            {"count", &param_grid, AT(count), .max = MOST_TILES, .placeholder = "CxR",
             .help = "Tiles across and down; without it, 4x12, 7x8, 4x8 or 8x8 by the type"},
            {"gap", &param_widths, AT(gap), 0, 1, .fallback = "auto", .placeholder = "WIDTH",
             .help = "The width of a joint, in picture widths; auto is 0.01, or 0 for checker"},
            {"bevel", &param_widths, AT(bevel), 0, 1, .fallback = "0", .placeholder = "WIDTH",
             .help = "The distance over which a tile rises from its joint to 1, in picture widths"},
            {"round", &param_widths, AT(round), 0, 1, .fallback = "0", .placeholder = "RADIUS",
             .help = "The radius of a tile's corners, in picture widths"},
            {"offset", &param_offset, AT(offset), -1, 1, .placeholder = "BRICKS",
             .help = "How far right of the row above each row of bricks lies; 0.5 without it"},
            LAYER_KEY(AT(layer)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
