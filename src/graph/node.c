#include "graph/node.h"

// floor(at * to / from), where the product itself could overflow.
static int64_t scale_down(int64_t at, int64_t from, int64_t to) {
  const int64_t rest = modulo(at, from);
  return (at - rest) / from * to + rest * to / from;
}

static int64_t scale_up(int64_t at, int64_t from, int64_t to) {
  return -scale_down(-at, from, to);
}

Rect node_footprint(const Node *node, const Input *input, Rect rect) {
  const Size from = node->size, to = input->node->size;
  if (node_is_whole(node))
    return size_rect(to);
  if (node->kernel->footprint)
    return node->kernel->footprint(node, rect);
  if (!size_equals(from, to)) {
    const int64_t left = scale_down(rect.x, from.width, to.width);
    const int64_t top = scale_down(rect.y, from.height, to.height);
    rect = (Rect){left, top, scale_up(rect.x + rect.width, from.width, to.width) - left,
                  scale_up(rect.y + rect.height, from.height, to.height) - top};
  }
  return rect_grow(rect, input->reach_x, input->reach_y);
}

bool step_blame(const StepName *step, Error *error) {
  error_prefix(error, "%s", step->label);
  if (step->origin)
    error_prefix(error, "%s", step->origin);
  return false;
}
