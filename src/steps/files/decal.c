#include "steps/files/decal.h"

#include <inttypes.h>

#include "steps/filter/gather.h"
#include "steps/tone/formula/coordinate.h"
#include "steps/tone/formula/formula.h"

enum { LONGEST_SIDE = 1 << 18 };

Size decal_size(Decal decal, Size file, Size picture) {
  const double aspect = (double)file.height / (double)file.width;
  const double width = decal.width != AUTO
                           ? decal.width * (double)picture.width
                           : fmin((double)picture.width, (double)picture.height / aspect);
  return (Size){larger((int64_t)(width + 0.5), 1), larger((int64_t)(width * aspect + 0.5), 1)};
}

bool check_decal(Decal decal, Size file, const Picture *picture, Error *error) {
  const Size size = decal_size(decal, file, picture->size), both = size_union(size, picture->size);
  if (size_area(size) <= 0x1p30 && larger(both.width, both.height) <= LONGEST_SIDE)
    return gather_check_size(picture, error);
  return refuse(error,
                "the decal would be %" PRId64 "x%" PRId64 "; it may have 2^30 pixels, and neither "
                "it nor the picture a side of over %d",
                size.width, size.height, LONGEST_SIDE);
}

// Each pixel's number within the decal. In a seamless picture, that is within the nearest copy.
static Term number_in_decal(Graph *graph, PictureAxis axis, double at, int64_t length) {
  const Picture *picture = &graph->picture;
  const int64_t pixels = axis == AXIS_X ? picture->size.width : picture->size.height;
  const double first = floor(at * (double)pixels - (double)length / 2 + 0.5);
  const Term side = {.number = (double)pixels},
             margin = {.number = floor((double)(pixels - length) / 2)};
  const Term number = FORMULA_TERM(graph, "floor(a * b) - c", {coordinate_node(graph, axis)}, side,
                                   {.number = first});
  return picture->seamless ? FORMULA_TERM(graph, "mod(a + c, b) - c", number, side, margin)
                           : number;
}

void place_decal(Graph *graph, Decal decal, Image *image) {
  const Size size = image->nodes[0]->size;
  const Node *held[2];
  Term inside = {.number = 1};
  for (PictureAxis axis = AXIS_X; axis <= AXIS_Y; axis++) {
    const int64_t length = axis == AXIS_X ? size.width : size.height;
    const Term number = number_in_decal(graph, axis, decal.at[axis], length);
    held[axis] = FORMULA_NODE(graph, "clamp(a, 0, b)", number, {.number = (double)length - 1});
    inside = FORMULA_TERM(graph, "a && b == c", inside, number, {held[axis]});
  }
  // Colour continues past the decal's edges, so that texture filtering finds no dark fringe there.
  const Image places = place_image(graph, held[0], held[1]), own = *image;
  const Usage usage = own.meaning.usage;
  for (int i = 0; i < MAX_CHANNELS; i++) {
    const Node *channel = i < 3 ? colour_node(own, i) : own.channels == 4 ? own.nodes[3] : NULL;
    const Term value = channel ? (Term){gather_pixels(graph, channel, places)} : inside;
    const double outside = usage != USAGE_NORMAL || i == 3 ? 0 : i < 2 ? 0.5 : 1;
    image->nodes[i] = i < 3 && usage_is_light(usage)
                          ? value.node
                          : FORMULA_NODE(graph, "a ? b : c", inside, value, {.number = outside});
  }
  image->channels = MAX_CHANNELS;
  image->is_from_grey_file = is_grey(own);
}
