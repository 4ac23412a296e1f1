#include "graph/image.h"

#include "cpu/glsl.h"

#include "constant.glsl"
#include "luma.glsl"

void name_image(Graph *graph, const char *name, Image image) {
  graph->names = graph_keep(graph, &(Named){graph->names, name, image}, sizeof(Named));
}

bool take_image(Graph *graph, const char *name, Image *image, Error *error) {
  Line known = {0};
  for (const Named *named = graph->names; named; named = named->next) {
    if (strcmp(named->name, name) == 0) {
      *image = named->image;
      graph->taken[image->maker] = true;
      return true;
    }
    line_add_item(&known, ", ", named->name);
  }
  return graph->names
             ? refuse(error, "no image is named %s; the names so far are %s", name, known.text)
             : refuse(error, "no image is named %s; name one first, with --as", name);
}

int constant_plane(Graph *graph, double value) {
  static const Kernel kernel = {FORMULA_KERNEL(constant, Constant)};
  return graph_add(graph,
                   (Pass){.kernel = &kernel,
                          .params = graph_keep(graph, &(Constant){(float)value}, sizeof(Constant)),
                          .bound = fabs(value)});
}

int luma_plane(Graph *graph, Image image) {
  static const Kernel kernel = {FORMULA_KERNEL(luma, Luma)};
  static const Luma rec_709 = {.red = 0.2126f, .blue = 0.0722f};
  if (image.channels == 1)
    return image.planes[0];
  return graph_add(graph,
                   (Pass){.kernel = &kernel,
                          .params = &rec_709,
                          .input_count = 3,
                          .inputs = {{image.planes[0]}, {image.planes[1]}, {image.planes[2]}}});
}

void map_colours(Graph *graph, Image *image, const Kernel *kernel, const void *params) {
  for (int i = 0; i < colour_channels(*image); i++)
    image->planes[i] = graph_add(graph, (Pass){.kernel = kernel,
                                               .params = params,
                                               .input_count = 1,
                                               .inputs = {{image->planes[i]}}});
}
