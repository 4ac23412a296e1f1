#include "steps/preview/check.h"

#include "plan/image.h"

#define OVERSHOOT 0.1   // Filters and formulas may pass 0..1 by this much without a warning.
#define LEAST_BLUE 0.55 // The mean of a normal map whose normals all lean by 84 degrees.

typedef struct {
  const char *title;
  double values; // In each channel.
  bool is_normal;
} Map;

static bool examine(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  (void)error;
  const Map *map = node->data;
  const Summary all = merge_summaries(node, summaries);
  const char *step = node->step->label;
  if (all.count < map->values * node->input_count)
    line_add(warning, "%s: %s has NaN, which is shown as black, flat or rough", step, map->title);
  else if (all.min < -OVERSHOOT || all.max > 1 + OVERSHOOT)
    line_add(warning, "%s: %s runs from %g to %g, and is clamped to 0..1; --levels can fit it in",
             step, map->title, all.min, all.max);
  else if (map->is_normal && summaries[2].mean < LEAST_BLUE)
    line_add(warning,
             "%s: %s has a mean blue of %.2f, where tangent-space normals have nearly 1; "
             "--normal-map makes those from a height",
             step, map->title, summaries[2].mean);
  return true;
}

const Node *preview_check_map(Graph *graph, MapKind kind, Image map, const Node *before) {
  static const Kernel kernel = {
      .name = "check map", .kind = NODE_REDUCE, .moments = true, .examine = examine};
  static const char *const titles[] = {[MAP_COLOUR] = "the colour",
                                       [MAP_HEIGHT] = "the height",
                                       [MAP_ORM] = "the orm= map",
                                       [MAP_NORMAL] = "the normal= map"};
  const Picture *picture = &graph->picture;
  const Map data = {titles[kind], size_area(picture->size) * (double)picture->slices,
                    kind == MAP_NORMAL};
  map.channels = colour_channels(map);
  return add_reduction(
      graph, (Node){&kernel, .data = graph_copy(graph, &data, sizeof data), .measurement = before},
      map);
}
