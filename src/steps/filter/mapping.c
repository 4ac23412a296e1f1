#include "steps/filter/mapping.h"

#include "steps/filter/gather.h"
#include "steps/filter/resample.h"

#include "device/cpu/glsl.h"

#include "filter/affine.glsl"
#include "filter/pick.glsl"
#include "filter/remap.glsl"

#define SEAM_TOLERANCE_PIXELS 0.05 // A smaller seam is only rounding, as with scale=0.333.

// ---- Whether it tiles ----

// Whether a distance in the input, in picture lengths, is a whole number of copies.
static bool is_whole_copies(const InputAxis *axis, double pictures) {
  const double copies = pictures * (double)axis->copies;
  const double slack = SEAM_TOLERANCE_PIXELS / fmin(axis->scale, 1) / (double)axis->pixels;
  return fabs(copies - floor(copies + 0.5)) <= fmin(slack, 0.005);
}

static bool axis_tiles(const InputAxis *axis) {
  const bool stays_inside =
      fabs(axis->centre - 0.5) + (fabs(axis->per_x) + fabs(axis->per_y)) / 2 <= 0.5 + 1e-9;
  return is_whole_copies(axis, axis->per_x) && is_whole_copies(axis, axis->per_y) &&
         (axis->edge == EDGE_WRAP || stays_inside);
}

bool mapping_tiles(const Mapping *mapping) {
  return axis_tiles(&mapping->x) && axis_tiles(&mapping->y);
}

static int64_t shrunk_pixels(const InputAxis *axis) {
  return clamp((int64_t)ceil((double)axis->pixels * axis->scale - 1e-6), 1, axis->pixels);
}

// Whether the result's opposite edges along an axis come from one line inside the input, so that
// they match. An example is a photo moved by half its width, whose own seam is now in the middle.
static bool meets_inside(const InputAxis *input, double per_picture) {
  return input->edge == EDGE_WRAP && is_whole_copies(input, per_picture) &&
         !is_whole_copies(input, input->centre - per_picture / 2);
}

static Edges result_edges(const Mapping *mapping, const Node *input, int axis) {
  const InputAxis *axes[] = {&mapping->x, &mapping->y};
  const bool is_flat = mapping->is_affine && mapping->y.edge != EDGE_ZERO &&
                       shrunk_pixels(axes[0]) == 1 && shrunk_pixels(axes[1]) == 1;
  if (is_flat || mapping->is_blank_around)
    return EDGES_EITHER;
  if (mapping->uv && mapping->uv->lineage.edges[axis] != EDGES_EITHER)
    return mapping->uv->lineage.edges[axis];
  if (!node_ends_anywhere(input))
    return EDGES_INHERITED;
  for (int i = 0; i < 2; i++) {
    const double per_picture = axis == 0 ? axes[i]->per_x : axes[i]->per_y;
    if (!mapping->is_affine ||
        (node_ends(input, i) && per_picture != 0 && !meets_inside(axes[i], per_picture)))
      return EDGES_END;
  }
  return EDGES_CONTINUE;
}

// ---- Nodes ----

static Copies copies_of(const InputAxis *axis, int64_t pixels) {
  return (Copies){(int)pixels, (float)(1 / (double)pixels), (float)(pixels * axis->copies - 1),
                  axis->edge};
}

static const Node *add_gather(Graph *graph, Node node, const Mapping *mapping, const Node *input) {
  for (int axis = 0; axis < 2; axis++)
    node.lineage.edges[axis] = result_edges(mapping, input, axis);
  return graph_add(graph, node);
}

static vec4 affine_row(const InputAxis *axis, int64_t pixels, Size picture) {
  const double row = (double)(pixels * axis->copies);
  return (vec4){(float)(axis->centre * row - 0.5),
                (float)(axis->per_x * row / (double)picture.width),
                (float)(axis->per_y * row / (double)picture.height)};
}

static Affine affine_params(const Mapping *mapping, Size size) {
  const Size shrunk = {shrunk_pixels(&mapping->x), shrunk_pixels(&mapping->y)};
  return (Affine){.centre_x = (float)(size.width - 1) / 2,
                  .centre_y = (float)(size.height - 1) / 2,
                  .across = copies_of(&mapping->x, shrunk.width),
                  .down = copies_of(&mapping->y, shrunk.height),
                  .x = affine_row(&mapping->x, shrunk.width, size),
                  .y = affine_row(&mapping->y, shrunk.height, size)};
}

bool mapping_is_lossless(const Mapping *mapping, Size size) {
  const Affine params = affine_params(mapping, size);
  const vec4 rows[] = {params.x, params.y};
  bool is_whole_pixels =
      mapping->is_affine && params.across.pixels == size.width && params.down.pixels == size.height;
  for (int i = 0; i < 2; i++) {
    const float first = rows[i].x - rows[i].y * params.centre_x - rows[i].z * params.centre_y;
    is_whole_pixels &=
        first == floorf(first) && rows[i].y == floorf(rows[i].y) && rows[i].z == floorf(rows[i].z);
  }
  return is_whole_pixels;
}

static const Node *affine_node(Graph *graph, const Node *input, const Mapping *mapping) {
  static const Kernel kernel = {KERNEL_OF(affine), .kind = NODE_GATHER, .cost = 3,
                                .place = gather_place};
  const Affine params = affine_params(mapping, graph->picture.size);
  const Size shrunk = {params.across.pixels, params.down.pixels};
  Node node = {&kernel, &params};
  add_input(&node, resample_node(graph, input, shrunk, INTERPOLATION_LINEAR));
  return add_gather(graph, node, mapping, input);
}

static const Node *add_mapping(Graph *graph, Node node, const Mapping *mapping) {
  add_steering_input(&node, mapping->positions[0]);
  add_steering_input(&node, mapping->positions[1]);
  return add_gather(graph, node, mapping, node.inputs[0].node);
}

static const Node *remap_node(Graph *graph, const Node *input, const Mapping *mapping) {
  static const Kernel kernel = {KERNEL_OF(remap), .kind = NODE_GATHER, .cost = 12,
                                .place = gather_place};
  Remap params = {.width = (int)input->size.width, .height = (int)input->size.height};
  Node node = {&kernel, &params, .bound = 2 * fmax(input->bound, 1)};
  const Node *levels[REMAP_LEVELS];
  gather_mip_levels(graph, input, REMAP_LEVELS, levels);
  for (int i = 0; i < REMAP_LEVELS; i++) {
    add_input(&node, levels[i]);
    params.across[i] = copies_of(&mapping->x, levels[i]->size.width);
    params.down[i] = copies_of(&mapping->y, levels[i]->size.height);
  }
  return add_mapping(graph, node, mapping);
}

static const Node *pick_node(Graph *graph, const Node *input, const Mapping *mapping) {
  static const Kernel kernel = {KERNEL_OF(pick), .kind = NODE_GATHER, .cost = 3,
                                .place = gather_place};
  const Pick params = {.across = copies_of(&mapping->x, input->size.width),
                       .down = copies_of(&mapping->y, input->size.height)};
  Node node = {&kernel, &params, .input_count = 1, .inputs = {{input}},
               .bound = fmax(input->bound, 1)};
  return add_mapping(graph, node, mapping);
}

const Node *mapping_filter(Graph *graph, const Node *input, const Filter *filter) {
  const Mapping *mapping = filter->context;
  if (filter->interpolation == INTERPOLATION_NEAREST)
    return pick_node(graph, input, mapping);
  return (mapping->is_affine ? affine_node : remap_node)(graph, input, mapping);
}
