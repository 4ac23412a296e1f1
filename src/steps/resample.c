#include "steps/resample.h"

#include <assert.h>

#include "steps/alpha.h"
#include "steps/image.h"

#include "cpu/glsl.h"

#include "halve.glsl"
#include "lib/resample.glsl"
#include "renormalize.glsl"
#include "srgb.glsl"

CPU_DECLARE(resample);

static int64_t side_of(const Node *node, bool vertical) {
  return vertical ? node->size.height : node->size.width;
}

typedef struct {
  int64_t from, to;
} Ratio;

// In lowest terms, so that the weights do not depend on how many sections a plane has.
static Ratio ratio_of(int64_t from, int64_t to) {
  int64_t divisor = from;
  for (int64_t rest = to, next = 0; rest != 0; divisor = rest, rest = next)
    next = divisor % rest;
  return (Ratio){from / divisor, to / divisor};
}

// With `from` source pixels for `to` new ones, a unit is 1 / (2 to) of a source pixel. The source's
// rectangle starts at the pixel under the new rectangle's edge.
static void place_resample(const Node *node, const Placement *at, void *params) {
  Resample *resample = params;
  const bool vertical = resample->step_y;
  const Ratio ratio = ratio_of(side_of(node->inputs[0].node, vertical), side_of(node, vertical));
  const int64_t from = ratio.from, to = ratio.to;
  const int64_t edge = 2 * (modulo(vertical ? at->rect.y : at->rect.x, to) * from % to);
  const int64_t start = edge + (from < to ? from - to : 0);
  resample->first_pixel = start < 0 ? -1 : 0;
  resample->first_rest = (int)modulo(start, resample->unit);
}

static const Node *resample_axis(Graph *graph, const Node *input, int64_t to, bool vertical) {
  static const Operation operation = {FORMULA_OPERATION(resample, Resample), .kind = NODE_LOCAL,
                                      .place = place_resample};
  const int64_t from = side_of(input, vertical);
  if (from == to)
    return input;
  const Ratio ratio = ratio_of(from, to);
  assert(ratio.to > 0);
  const int64_t unit = 2 * ratio.to, stride = 2 * ratio.from, box = larger(unit, stride);
  const Resample params = {.step_x = !vertical,
                           .step_y = vertical,
                           .unit = (int)unit,
                           .box = (int)box,
                           .stride_pixels = (int)(stride / unit),
                           .stride_rest = (int)(stride % unit),
                           .per_unit = (float)(1 / (double)unit),
                           .per_box = (float)(1 / (double)box)};
  const int reach = from < to;
  const double taps = 1 + (double)box / (double)unit;
  return graph_add(
      graph,
      (Node){&operation, &params, .input_count = 1,
             .inputs = {{input, reach * params.step_x, reach * params.step_y}},
             .size = vertical ? (Size){input->size.width, to} : (Size){to, input->size.height},
             .cost = taps * (vertical ? 0.15 : 0.5), .bound = 2 * input->bound});
}

// Going across is the slower, so it is done where there are fewer rows.
const Node *resample_node(Graph *graph, const Node *input, Size size) {
  static const Operation halving = {FORMULA_OPERATION(halve, Halve), .kind = NODE_LOCAL,
                                    .cost = 0.6};
  if (size_equals(input->size, (Size){2 * size.width, 2 * size.height}))
    return graph_add(graph, (Node){&halving, &(Halve){0}, .input_count = 1, .inputs = {{input}},
                                   .size = size, .bound = 4 * input->bound});
  if (size.height < input->size.height)
    input = resample_axis(graph, input, size.height, true);
  return resample_axis(graph, resample_axis(graph, input, size.width, false), size.height, true);
}

static const Node *resample_channel(Graph *graph, const Node *input, const void *size) {
  return resample_node(graph, input, *(const Size *)size);
}

static void convert_light(Graph *graph, Image *image, bool to_srgb) {
  static const Operation operation = {FORMULA_OPERATION(srgb, Srgb), .kind = NODE_POINTWISE,
                                      .cost = 2};
  map_colours(graph, image, (Node){&operation, &(Srgb){to_srgb}});
}

static void restore_lengths(Graph *graph, Image *image) {
  static const Operation operation = {FORMULA_OPERATION(renormalize, Renormalize),
                                      .kind = NODE_POINTWISE, .cost = 0.6};
  Node node = {&operation, .bound = 1};
  for (int i = 0; i < 3; i++)
    add_input(&node, image->nodes[i]);
  for (Renormalize params = {0}; params.component < 3; params.component++) {
    node.params = &params;
    image->nodes[params.component] = graph_add(graph, node);
  }
}

Image average_image(Graph *graph, Image image, Filter filter, Usage usage) {
  if (usage == USAGE_COLOUR)
    convert_light(graph, &image, false);
  filter_image(graph, &image, filter, usage == USAGE_COLOUR);
  if (usage == USAGE_COLOUR)
    convert_light(graph, &image, true);
  if (usage == USAGE_NORMAL)
    restore_lengths(graph, &image);
  return image;
}

Image resample_image(Graph *graph, Image image, Size size, Usage usage) {
  if (size_equals(image.nodes[0]->size, size))
    return image;
  return average_image(graph, image, (Filter){resample_channel, &size}, usage);
}
