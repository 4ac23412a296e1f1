// Marks every output that is an image as shown, and makes the final image one of them.
#include "steps/files/show.h"

#include <string.h>

#include "steps/filter/alpha.h"
#include "steps/tone/meaning.h"

static bool is_same_image(Image a, Image b) {
  return a.channels == b.channels &&
         memcmp(a.nodes, b.nodes, (size_t)a.channels * sizeof *a.nodes) == 0;
}

// An output that goes to the window alone, which shows sRGB.
static Output shown_output(Graph *graph, Image image, Rect region, const char *title) {
  convert_light(graph, &image, USAGE_COLOUR);
  return (Output){.path = NULL_DEVICE,
                  .encoding = {&format_shown, 32},
                  .image = image,
                  .region = region,
                  .arrangement = graph->picture.slices > 1 ? SLICES_STACKED : SLICES_APART,
                  .columns = 1,
                  .is_shown = true,
                  .title = title};
}

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)options;
  (void)error;
  Graph *graph = &plan->graph;
  Output *final = NULL;
  for (Output *output = graph->outputs; output; output = output->next) {
    const bool needs_copy = output->mipmaps || output->image.meaning.usage == USAGE_LINEAR;
    if (needs_copy) {
      Image straight = output->image;
      if (output->premultiplied)
        unpremultiply(graph, &straight);
      graph_add_output(graph, shown_output(graph, straight, output->region, output->path));
    }
    output->is_shown = !output->array && !needs_copy;
    if (output->is_shown && is_same_image(output->image, *image))
      final = output;
  }
  if (final) {
    final->is_final = true;
    return true;
  }
  Output own = shown_output(graph, *image, graph->picture.region, "final image");
  own.is_final = true;
  graph_add_output(graph, own);
  return true;
}

const Step step_show = {.name = "show", .role = STEP_SINK, .add_nodes = add_nodes};
