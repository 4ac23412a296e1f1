#include "steps/filter/resample.h"

#include <assert.h>

#include "device/cpu/glsl.h"

#include "filter/enlarge.glsl"
#include "filter/halve.glsl"

// If each result pixel averages more source pixels than this, the vertical shrink runs in a sweep
// of its own, and its whole result is kept.
#define MOST_AVERAGED_PIXELS 0x1p20

static int64_t side_of(const Node *node, bool vertical) {
  return vertical ? node->size.height : node->size.width;
}

typedef struct {
  int64_t from, to;
} Ratio;

// Reduces the ratio to lowest terms, so that the weights depend only on the scale, and not on the
// image's size.
static Ratio ratio_of(int64_t from, int64_t to) {
  int64_t divisor = from;
  for (int64_t rest = to, next = 0; rest != 0; divisor = rest, rest = next)
    next = divisor % rest;
  return (Ratio){from / divisor, to / divisor};
}

// Describes the box of source pixels that each result pixel averages, when `from` pixels become
// `to`. Positions are integers, in steps of 1 / (2 * to) of a source pixel, so a source pixel is
// `unit` steps wide. A box is centred on its result pixel, and is at least one source pixel wide.
// For nearest-neighbour sampling, the box is the single step that starts at that centre.
static Resample lay_boxes(Ratio ratio, bool vertical, Interpolation interpolation) {
  assert(ratio.to > 0);
  const int64_t unit = 2 * ratio.to, stride = 2 * ratio.from;
  const int64_t box = interpolation == INTERPOLATION_NEAREST ? 1 : larger(unit, stride);
  return (Resample){.step_x = !vertical,
                    .step_y = vertical,
                    .unit = (int)unit,
                    .box = (int)box,
                    .stride_pixels = (int)(stride / unit),
                    .stride_rest = (int)(stride % unit),
                    .per_unit = (float)(1 / (double)unit),
                    .per_box = (float)(1 / (double)box)};
}

// Finds where the rectangle's first box starts. The position is relative to the input's rectangle,
// which starts at the source pixel that contains the edge of the result's rectangle.
static void place_resample(const Node *node, const Placement *at, void *params) {
  Resample *resample = params;
  const bool vertical = resample->step_y;
  const Ratio ratio = ratio_of(side_of(node->inputs[0].node, vertical), side_of(node, vertical));
  const int64_t from = ratio.from, to = ratio.to;
  const int64_t edge = 2 * (modulo(vertical ? at->rect.y : at->rect.x, to) * from % to);
  const int64_t start = edge + from - resample->box / 2;
  resample->first_pixel = (int)divide_down(start, resample->unit);
  resample->first_rest = (int)modulo(start, resample->unit);
}

static void place_enlarge(const Node *node, const Placement *at, void *params) {
  Enlarge *enlarge = params;
  place_resample(node, at, &enlarge->boxes);
  if (!enlarge->ends)
    return;
  enlarge->start = (int)modulo(enlarge->boxes.step_y ? at->rect.y : at->rect.x, enlarge->period);
  enlarge->lowest = -(int)((int64_t)enlarge->start * enlarge->source_period / enlarge->period);
  enlarge->highest = enlarge->lowest + enlarge->source_period - 1;
}

static const Node *resample_axis(Graph *graph, const Node *input, int64_t to, bool vertical,
                                 Interpolation interpolation, bool is_kept_whole) {
  enum { FAR = 1 << 28 };
  static const Kernel averaging = {KERNEL_OF(resample), .kind = NODE_LOCAL,
                                   .place = place_resample};
  static const Kernel enlarging = {KERNEL_OF(enlarge), .kind = NODE_LOCAL, .place = place_enlarge,
                                   .handles_edges = true};
  const int64_t from = side_of(input, vertical);
  if (from == to)
    return input;
  const Resample boxes = lay_boxes(ratio_of(from, to), vertical, interpolation);
  const bool is_cubic = interpolation == INTERPOLATION_CUBIC;
  const int reach = from > to || interpolation == INTERPOLATION_NEAREST ? 0 : 1 + is_cubic;
  const bool ends = graph->picture.seamless && node_ends(input, vertical);
  const double taps = 1 + (double)boxes.box / boxes.unit + 2 * (reach == 2);
  Node node = {&averaging,
               &boxes,
               .input_count = 1,
               .inputs = {{input, reach * boxes.step_x, reach * boxes.step_y}},
               .size = vertical ? (Size){input->size.width, to} : (Size){to, input->size.height},
               .cost = taps * (vertical ? 0.15 : 0.5),
               .bound = 2 * input->bound,
               .is_kept_whole = is_kept_whole};
  const Enlarge enlarge = {.period = (int)to,
                           .lowest = -FAR,
                           .highest = FAR,
                           .source_period = (int)from,
                           .field = vertical * ENLARGES_DOWN + is_cubic * ENLARGES_CUBIC,
                           .ends = ends,
                           .boxes = boxes};
  if (reach > 0 && (is_cubic || ends)) {
    node.kernel = &enlarging;
    node.params = &enlarge;
  }
  return graph_add(graph, node);
}

// Horizontal resampling is slower than vertical, so it runs when the image has the fewer rows:
// after a vertical shrink, or before a vertical enlargement.
const Node *resample_node(Graph *graph, const Node *input, Size size, Interpolation interpolation) {
  static const Kernel halving = {KERNEL_OF(halve), .kind = NODE_LOCAL, .cost = 0.6};
  if (size_equals(input->size, (Size){2 * size.width, 2 * size.height}) &&
      interpolation != INTERPOLATION_NEAREST)
    return graph_add(graph, (Node){&halving, &(Halve){0}, .input_count = 1, .inputs = {{input}},
                                   .size = size, .bound = 4 * input->bound});
  // A node that is kept whole has no pixels outside the picture. So the picture must repeat, or the
  // region must lie inside it.
  const Picture *picture = &graph->picture;
  const bool is_kept_whole =
      size_area(input->size) > MOST_AVERAGED_PIXELS * size_area(size) &&
      size.width < input->size.width &&
      (picture->seamless || rect_contains(size_rect(picture->size), picture->region));
  if (size.height < input->size.height)
    input = resample_axis(graph, input, size.height, true, interpolation, is_kept_whole);
  input = resample_axis(graph, input, size.width, false, interpolation, false);
  return resample_axis(graph, input, size.height, true, interpolation, false);
}
