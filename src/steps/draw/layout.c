#include "steps/draw/layout.h"

#include "base/exact.h"
#include "steps/draw/path_data.h"

enum { MOST_ALONG_PATH = 512 };

// The most stamps that a shader may visit per pixel. llvmpipe ends loops after 65,535 iterations.
#define MAX_VISITS 50000.0

static double largest_of(Range range) {
  return fmax(fabs(range.from), fabs(range.to));
}

// ---- Along a path ----

// Spaces the stamps evenly, each in the middle of its share of the length. Returns that share.
static double list_spots(const Picture *picture, const Outline *outline, int count, vec4 *spots) {
  const Segment *next = (const Segment *)outline->segments.data;
  double length = 0;
  for (int i = 0; i < outline_count(outline); i++)
    length += segment_length(next[i]);
  double passed = 0;
  for (int i = 0; length > 0 && i < count; i++) {
    const double wanted = (i + 0.5) * length / count;
    while (passed + segment_length(*next) <= wanted)
      passed += segment_length(*next++);
    const double share = (wanted - passed) / segment_length(*next);
    const Point step = {next->to.x - next->from.x, next->to.y - next->from.y};
    double at[] = {next->from.x + share * step.x, next->from.y + share * step.y};
    const double sides[] = {(double)picture->size.width, (double)picture->size.height};
    for (int axis = 0; picture->seamless && axis < 2; axis++)
      at[axis] -= floor(at[axis] / sides[axis]) * sides[axis];
    spots[i] = (vec4){(float)at[0], (float)at[1], angle_of((float)step.y, (float)step.x)};
  }
  return length / count;
}

// Gives the width of a stamp of size 1.
static bool follow_path(Graph *graph, const StampLayout *layout, Scattering *setup, double *unit,
                        Error *error) {
  if (layout->count > MOST_ALONG_PATH)
    return refuse(error, "a path takes at most %d stamps", MOST_ALONG_PATH);
  const Picture *picture = &graph->picture;
  vec4 *spots = graph_copy(graph, NULL, (size_t)layout->count * sizeof *spots);
  Outline outline = {0};
  const bool good =
      spots ? read_path_data(layout->path, (double[]){1, 1}, picture->size, &outline, error)
            : fail_memory(error);
  *unit = good ? list_spots(picture, &outline, (int)layout->count, spots) : 0;
  buffer_free(&outline.segments);
  setup->list = (const float *)spots;
  setup->stamps.listed = (int)layout->count;
  if (good &&
      !(*unit > 1e-6 && *unit <= 4 * (double)larger(picture->size.width, picture->size.height)))
    return refuse(error,
                  "the path has no length, or is far too long; its coordinates run from 0 to 1");
  return good;
}

// ---- The grid ----

// `units` are the sides of a stamp of size 1, along this axis and the other. `stray` is how far a
// pivot may lie from the middle of its cell.
static StampAxis lay_axis(const StampLayout *layout, const Stamps *stamps, int64_t cells,
                          int64_t pixels, const double units[2], double stray) {
  const double cell = (double)pixels / (double)cells, size = largest_of(layout->size);
  const double half = size * stamps->pivot_reach * units[0] / 2 + 0.5;
  const double other_half = size * stamps->pivot_reach * units[1] / 2 + 0.5;
  // A rotated stamp reaches no further than it does at its largest angle, nor further than half its
  // diagonal.
  const double degrees = stamps->is_turned || stamps->listed ? 90 : largest_of(layout->rotate);
  const double turned = half + other_half * (degrees < 90 ? exact_turn(degrees).sine : 1);
  const double touch = fmin(turned, sqrt(half * half + other_half * other_half));
  const double reach = (stray + touch) * 1.002 + 1e-6 * (double)pixels;
  return (StampAxis){.cells = (int)cells,
                     .pixels = (int)pixels,
                     .level_pixels =
                         (int)clamp((int64_t)ceil(2 * size * units[0] - 1e-6), 1, pixels),
                     .bias = (int)round_up((int64_t)fmin(reach / cell + 2, MAX_VISITS), cells),
                     .cell = (float)cell,
                     .per_cell = (float)(1 / cell),
                     .reach = (float)reach,
                     .unit = (float)units[0]};
}

// Leaves out the mip levels that are too coarse for even the smallest stamp.
static int count_levels(const Stamps *stamps, Range size) {
  const float half_size = stamps->is_sized ? 0 : 0.499f * (float)fmin(size.from, size.to);
  int levels = 1;
  while (levels < MOST_LEVELS && has_detail(stamps->x, levels, half_size * stamps->x.unit) &&
         has_detail(stamps->y, levels, half_size * stamps->y.unit))
    levels++;
  return levels;
}

// A count gets the smallest grid that holds it, with about as many rows as columns. The stamps keep
// the picture's shape, even if the cells do not.
static bool lay_grid(Graph *graph, const StampLayout *layout, Scattering *setup, Error *error) {
  const Size size = graph->picture.size;
  const double width = (double)size.width, height = (double)size.height;
  Stamps *stamps = &setup->stamps;
  Size grid = layout->grid;
  double unit = 0;
  if (layout->path) {
    grid = (Size){1, 1};
    if (!follow_path(graph, layout, setup, &unit, error))
      return false;
  } else if (layout->count != AUTO) {
    grid.width = (int64_t)ceil(sqrt((double)layout->count));
    grid.height = divide_up(layout->count, grid.width);
    stamps->left_out = (int)(grid.width * grid.height - layout->count);
    unit = width / sqrt((double)layout->count);
  }
  const double cells[] = {width / (double)grid.width, height / (double)grid.height};
  const double units[] = {unit > 0 ? unit : cells[0], unit > 0 ? unit * height / width : cells[1]};
  double strays[2];
  for (int i = 0; i < 2; i++)
    strays[i] =
        layout->path ? (cells[i] + layout->jitter * units[i]) / 2 : layout->jitter * cells[i] / 2;
  stamps->x = lay_axis(layout, stamps, grid.width, size.width, units, strays[0]);
  stamps->y =
      lay_axis(layout, stamps, grid.height, size.height, (double[]){units[1], units[0]}, strays[1]);
  setup->scale = sqrt(units[0] / width * (units[1] / height));
  return true;
}

// ---- All of it ----

static bool settle_count(StampLayout *layout, Error *error) {
  if ((layout->grid.width > 0) == (layout->count != AUTO))
    return refuse(error, "give either a grid, as in --scatter 8x6, or count=N");
  if (!layout->path || layout->count != AUTO)
    return true;
  layout->count = layout->grid.width;
  return layout->grid.width == layout->grid.height ||
         refuse(error, "a path takes a count of stamps, and not a grid");
}

static bool check_overlap(const Scattering *setup, Error *error) {
  const double rounds = setup->stamps.is_over ? setup->layers + 3 : 3;
  const double cells = cells_in_reach(&setup->stamps);
  if (cells * rounds <= MAX_VISITS)
    return true;
  return refuse(
      error,
      "%.0f cells are within reach of each pixel, and the limit here is %.0f; lower size= "
      "or the count, or make the cells larger or more nearly square",
      cells, MAX_VISITS / rounds);
}

bool lay_stamps(Plan *plan, StampLayout layout, Scattering *setup, Error *error) {
  const double radians = M_PI / 180;
  const double from_pivot[] = {1 - 2 * layout.pivot[0], 1 - 2 * layout.pivot[1]};
  if (layout.jitter == AUTO)
    layout.jitter = layout.path ? 0 : 1;
  Stamps *stamps = &setup->stamps;
  stamps->wraps = plan->graph.picture.seamless;
  stamps->size = (float)layout.size.from;
  stamps->size_range = (float)(layout.size.to - layout.size.from);
  stamps->angle = (float)(layout.rotate.from * radians);
  stamps->angle_range = (float)((layout.rotate.to - layout.rotate.from) * radians);
  stamps->jitter = (float)layout.jitter;
  stamps->pivot_x = (float)from_pivot[0];
  stamps->pivot_y = (float)from_pivot[1];
  stamps->pivot_reach = (float)(1 + fmax(fabs(from_pivot[0]), fabs(from_pivot[1])));
  if (!settle_count(&layout, error) || !lay_grid(&plan->graph, &layout, setup, error))
    return false;
  stamps->levels = count_levels(stamps, layout.size);
  const double size = largest_of(layout.size);
  setup->layers = (size + stamps->x.per_cell + 1) * (size + stamps->y.per_cell + 1);
  setup->scale *= (layout.size.from + layout.size.to) / 2;
  return plan->size_unknown || check_overlap(setup, error);
}
