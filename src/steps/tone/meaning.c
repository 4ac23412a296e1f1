#include "steps/tone/meaning.h"

#include "steps/tone/formula/formula.h"

void convert_light(Graph *graph, Image *image, Usage wanted) {
  if (!usage_is_light(image->meaning.usage) || !usage_is_light(wanted) ||
      image->meaning.usage == wanted)
    return;
  for (int i = 0; i < colour_channels(*image); i++)
    image->nodes[i] =
        FORMULA_NODE(graph, wanted == USAGE_LINEAR ? "linear(a)" : "srgb(a)", {image->nodes[i]});
  image->meaning.usage = wanted;
}

bool declare_usage(Image *image, Usage usage, const char *reason, bool dry_run, Error *error) {
  if (usage == USAGE_NORMAL && image->channels < 3)
    return dry_run ? true : refuse(error, "usage=normal needs a normal map, and the image is grey");
  if (usage != image->meaning.usage)
    image->meaning =
        (Meaning){usage, .independent_alpha = image->meaning.independent_alpha, .reason = reason};
  image->meaning.is_declared = true;
  return true;
}
