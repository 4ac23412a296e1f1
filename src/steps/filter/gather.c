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

void gather_add_levels(Graph *graph, Node *node, const Node *input, Size size, int count) {
  for (int i = 0; i < count; i++) {
    input = resample_node(graph, input, size, INTERPOLATION_LINEAR);
    add_input(node, input);
    size = (Size){divide_up(size.width, 2), divide_up(size.height, 2)};
  }
}
