#include "shader/passes.h"

#include "graph/image.h"
#include "graph/planes.h"

static void free_shader(void *shader) {
  shader_free(shader);
}

ShaderRun *new_shader_run(Graph *graph, Pass *pass, Error *error) {
  static const Kernel kernel = {.render = shader_render, .rgba = true, .costly = true};
  const ShaderRun fresh = {
      .picture = &graph->picture, .current_input = NO_INPUT, .mask_input = NO_INPUT, .steps = 1};
  ShaderRun *run = graph_keep(graph, &fresh, sizeof fresh);
  if (run)
    graph_on_free(graph, free_shader, &run->shader);
  *pass = (Pass){.kernel = &kernel, .data = run, .bound = INFINITY};
  return !graph->exhausted || fail_memory(error) ? run : NULL;
}

bool add_shader_input(Graph *graph, Pass *pass, Image image, int *input, Error *error) {
  static const Kernel kernel = {.shader = "merge.glsl", .rgba = true};
  if (pass->input_count == MAX_INPUTS)
    return refuse(error, "a shader reads at most %d images", MAX_INPUTS);
  const int alpha = image.channels == 4 ? image.planes[3] : constant_plane(graph, 1);
  const Pass merge = {
      .kernel = &kernel,
      .input_count = 4,
      .inputs = {
          {colour_plane(image, 0)}, {colour_plane(image, 1)}, {colour_plane(image, 2)}, {alpha}}};
  *input = add_whole_input(pass, graph_add(graph, merge));
  pass->whole = true;
  return true;
}
