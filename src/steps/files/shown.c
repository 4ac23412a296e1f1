#include "steps/files/shown.h"

#include <string.h>

#include "plan/material.h"
#include "steps/material/normals.h"
#include "steps/tone/meaning.h"

// The copy keeps the file's row order, so that both can share a sweep.
void show_output(Graph *graph, Output output) {
  output.sink = SINK_WINDOW;
  output.encoding = (Encoding){&format_r32, 32, output.encoding.flip};
  convert_light(graph, &output.image, USAGE_COLOUR);
  graph_add_output(graph, output);
}

static bool shows_image(const Output *output, Image image) {
  return output->sink == SINK_WINDOW && output->image.channels == image.channels &&
         memcmp(output->image.nodes, image.nodes, (size_t)image.channels * sizeof *image.nodes) ==
             0;
}

// Returns the last output that shows the image and is not yet a part of the lit view. If there is
// none, it adds one with that title. Returns NULL when out of memory.
static Output *find_or_show(Graph *graph, Image image, const char *title) {
  convert_light(graph, &image, USAGE_COLOUR);
  Output *same = NULL;
  for (Output *output = graph->outputs; output; output = output->next)
    if (shows_image(output, image) && !output->lit_part)
      same = output;
  if (same || graph->exhausted)
    return same;
  show_output(graph,
              (Output){.path = title,
                       .image = image,
                       .region = graph->picture.region,
                       .arrangement = graph->picture.slices > 1 ? SLICES_STACKED : SLICES_APART,
                       .columns = 1});
  return find_or_show(graph, image, title);
}

static void show_material(Graph *graph, Image image) {
  static const char *const titles[] = {NULL, "albedo", "height", "normal", "orm", "emissive"};
  const Image *maps = image.material->maps;
  Image parts[LIT_PARTS] = {[LIT_ALBEDO] = material_albedo(image),
                            [LIT_HEIGHT] = maps[MATERIAL_HEIGHT],
                            [LIT_NORMAL] = maps[MATERIAL_NORMAL],
                            [LIT_ORM] = material_orm(image),
                            [LIT_EMISSIVE] = maps[MATERIAL_EMISSIVE]};
  point_green(graph, &parts[LIT_NORMAL], false);
  for (LitPart part = LIT_ALBEDO; part < LIT_PARTS; part++) {
    Output *output = parts[part].channels ? find_or_show(graph, parts[part], titles[part]) : NULL;
    if (!output)
      continue;
    output->lit_part = part;
    output->is_final = part == LIT_ALBEDO;
    output->relief = image.material->relief;
  }
}

void show_final_image(Graph *graph, Image image) {
  if (image.material) {
    show_material(graph, image);
    return;
  }
  Output *output = find_or_show(graph, image, "final image");
  if (output)
    output->is_final = true;
}
