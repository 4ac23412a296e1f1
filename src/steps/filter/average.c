#include "steps/filter/average.h"

#include "plan/material.h"
#include "steps/filter/alpha.h"
#include "steps/filter/gather.h"
#include "steps/filter/resample.h"
#include "steps/tone/formula/formula.h"
#include "steps/tone/meaning.h"

static const Node *apply(Graph *graph, const Node *input, Filter filter) {
  return filter.apply(graph, input, &filter);
}

static Filter with_interpolation(Filter filter, Interpolation interpolation) {
  filter.interpolation = interpolation;
  return filter;
}

// ---- One channel ----

// `sum` holds the values times their weights. A cubic filter has negative lobes, so its total
// weight can approach 0 beside a transparent area or a hole. The linear mean is used there.
static const Node *weighted_mean(Graph *graph, const Node *sum, const Node *weights,
                                 float hole_below, Filter filter) {
  const Node *total = apply(graph, weights, filter);
  const Node *mean = unweigh_node(graph, apply(graph, sum, filter), total, hole_below);
  if (filter.interpolation != INTERPOLATION_CUBIC)
    return mean;
  const Filter linear = with_interpolation(filter, INTERPOLATION_LINEAR);
  const Node *linear_mean = weighted_mean(graph, sum, weights, hole_below, linear);
  return FORMULA_NODE(graph, "a == a && abs(c - d) < 0.25 * d ? a : b", {mean}, {linear_mean},
                      {total}, {apply(graph, weights, linear)});
}

static const Node *mean_by_alpha(Graph *graph, const Node *colour, const Node *alpha,
                                 Filter filter) {
  const Node *weights = weigh_node(graph, constant_of_size(graph, 1, alpha->size), alpha);
  return weighted_mean(graph, weigh_node(graph, colour, alpha), weights, 0, filter);
}

static const Node *mean_without_holes(Graph *graph, const Node *values, Filter filter) {
  const Node *known = FORMULA_NODE(graph, "a == a", {values});
  return weighted_mean(graph, FORMULA_NODE(graph, "b ? a : 0", {values}, {known}), known,
                       LEAST_KNOWN_SHARE, filter);
}

// Averages alpha. A cubic filter overshoots, which would make pixels visible that have no valid
// colour. So the cubic result is limited to twice the linear mean.
static const Node *mean_coverage(Graph *graph, const Node *alpha, Filter filter) {
  const Node *mean = apply(graph, alpha, filter);
  if (filter.interpolation != INTERPOLATION_CUBIC)
    return mean;
  return FORMULA_NODE(graph, "clamp(a, 0, min(2 * b, 1))", {mean},
                      {apply(graph, alpha, with_interpolation(filter, INTERPOLATION_LINEAR))});
}

// ---- All the channels ----

bool is_weighted(Image image, Weighting weighting) {
  return weighting == WEIGHTING_AUTO ? has_coverage(image)
                                     : weighting == WEIGHTING_WEIGHTED && image.channels == 4;
}

static void average_channels(Graph *graph, Image *image, Filter filter, Holes left_out) {
  const Image before = *image;
  const bool stays_opaque = before.channels == 4 && !has_transparency(before) && !filter.fades;
  const bool uses_alpha = is_weighted(before, filter.weighting) && !stays_opaque;
  for (int i = 0; i < before.channels; i++) {
    const Node *values = before.nodes[i];
    if (i == 3 && stays_opaque)
      image->nodes[i] = constant_of_size(graph, 1, image->nodes[0]->size);
    else if (uses_alpha)
      image->nodes[i] = i == 3 ? mean_coverage(graph, values, filter)
                               : mean_by_alpha(graph, values, before.nodes[3], filter);
    else if (values->lineage.holes >= left_out && !filter.fades)
      image->nodes[i] = mean_without_holes(graph, values, filter);
    else
      image->nodes[i] = apply(graph, values, filter);
  }
}

// Averages only where all the input pixels belong to one tile, and elsewhere takes the nearest
// pixel. A tile that fills the picture borders itself across the wrap, with no change of id, so a
// jump in the values counts as a border too.
static void average_within_tiles(Graph *graph, Image *image, Filter filter) {
  const Filter nearest = with_interpolation(filter, INTERPOLATION_NEAREST);
  const Node *old_ids = image->tile_ids, *mean_id = apply(graph, old_ids, filter);
  const Node *ids = apply(graph, old_ids, nearest);
  for (int i = 0; i < image->channels; i++) {
    const Node *values = image->nodes[i];
    if (values == old_ids) {
      image->nodes[i] = ids;
      continue;
    }
    const Node *mean = apply(graph, values, filter);
    image->nodes[i] = FORMULA_NODE(graph, "a == b && abs(c - d) < 0.05 ? c : d", {mean_id}, {ids},
                                   {mean}, {apply(graph, values, nearest)});
    if (node_is_whole(mean)) // One kept picture then takes the place of several.
      image->nodes[i] = keep_whole(graph, image->nodes[i]);
  }
  image->tile_ids = ids;
}

void filter_image(Graph *graph, Image *image, Filter filter) {
  average_channels(graph, image, filter, HOLES_IN_MEASUREMENTS);
  image->tile_ids = NULL;
}

// Makes a normal map fade to a flat normal outside the picture, instead of to black.
static void flatten_outside(Graph *graph, Image *image, Filter filter) {
  const Term inside = {apply(graph, constant_node(graph, 1), filter)};
  for (int i = 0; i < 3; i++)
    image->nodes[i] = FORMULA_NODE(graph, "a + (1 - b) * c", {image->nodes[i]}, inside,
                                   {.number = i < 2 ? 0.5 : 1});
}

// Where the filter fades, a map goes to its default value. So the outside is open and rough, and
// not occluded and polished.
static void move_maps(Graph *graph, Image *image, Filter filter) {
  Material material = *image->material;
  for (MaterialMap index = 0; index < MATERIAL_MAPS; index++) {
    Image *map = &material.maps[index];
    bool is_uniform = !filter.fades && (index != MATERIAL_NORMAL || !material.has_own_normal);
    for (int i = 0; i < map->channels; i++)
      is_uniform &= is_constant_node(map->nodes[i]);
    if (is_uniform || map->channels == 0)
      continue;
    move_image(graph, map, filter);
    if (filter.fades && material_default(index) != 0)
      map->nodes[0] = FORMULA_NODE(graph, "a + (1 - b) * c", {map->nodes[0]},
                                   {apply(graph, constant_node(graph, 1), filter)},
                                   {.number = material_default(index)});
  }
  set_material(graph, image, &material);
}

void move_image(Graph *graph, Image *image, Filter filter) {
  if (filter.fades)
    repair_normals(graph, image);
  if (image->tile_ids)
    average_within_tiles(graph, image, filter);
  else
    average_channels(graph, image, filter, HOLES_IN_MEASUREMENTS);
  if (image->meaning.usage == USAGE_NORMAL && filter.fades)
    flatten_outside(graph, image, filter);
  if (filter.turning)
    turn_normals(graph, image, *filter.turning);
  if (image->material)
    move_maps(graph, image, filter);
  const ImageField *field = image->fields;
  for (image->fields = NULL; field; field = field->next) {
    Image moved = field->image;
    move_image(graph, &moved, filter);
    add_field(graph, image, field->name, moved);
  }
}

void gather_image(Graph *graph, Image *image, Image places) {
  for (int i = 0; i < image->channels; i++)
    if (!is_constant_node(image->nodes[i]) ||
        !size_equals(image->nodes[i]->size, graph->picture.size))
      image->nodes[i] = gather_pixels(graph, image->nodes[i], places);
  if (image->tile_ids)
    image->tile_ids = gather_pixels(graph, image->tile_ids, places);
  if (image->material) {
    Material material = *image->material;
    for (MaterialMap map = 0; map < MATERIAL_MAPS; map++)
      gather_image(graph, &material.maps[map], places);
    set_material(graph, image, &material);
  }
  const ImageField *field = image->fields;
  for (image->fields = NULL; field; field = field->next) {
    Image moved = field->image;
    gather_image(graph, &moved, places);
    add_field(graph, image, field->name, moved);
  }
}

void average_image(Graph *graph, Image *image, Filter filter) {
  const Usage usage = image->meaning.usage;
  if (image->tile_ids) {
    average_within_tiles(graph, image, filter);
    return;
  }
  convert_light(graph, image, USAGE_LINEAR);
  repair_normals(graph, image);
  average_channels(graph, image, filter, HOLES_NAN);
  renormalize_normals(graph, image);
  convert_light(graph, image, usage);
}

static const Node *resample_channel(Graph *graph, const Node *input, const Filter *filter) {
  return resample_node(graph, input, *(const Size *)filter->context, filter->interpolation);
}

void resample_image(Graph *graph, Image *image, Size size, Interpolation interpolation) {
  if (!size_equals(image->nodes[0]->size, size))
    average_image(graph, image, (Filter){resample_channel, &size, .interpolation = interpolation});
}
