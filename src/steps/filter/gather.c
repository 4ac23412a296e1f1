#include "steps/filter/gather.h"

#include "plan/image.h"
#include "steps/filter/resample.h"

bool gather_check_size(const Picture *picture, Error *error) {
  if (size_area(picture->size) <= 0x1p30)
    return true;
  return refuse(error, "it needs the whole picture at once, and that may have at most 2^30 pixels");
}

void gather_place(const Node *node, const Placement *at, void *params) {
  (void)node;
  int *first = params;
  first[0] = (int)at->rect.x;
  first[1] = (int)at->rect.y;
}

void gather_add_levels(Graph *graph, Node *node, const Node *largest, int count) {
  const Node *level = largest;
  add_input(node, level);
  for (int i = 1; i < count; i++) {
    level = resample_node(graph, level, half_size(level->size), INTERPOLATION_LINEAR);
    add_input(node, level);
  }
}
