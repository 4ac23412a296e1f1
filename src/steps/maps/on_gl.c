// Maps as textures. shaders/lib/map.glsl wraps or clamps as it fetches.
#include "device/gl/workspace.h"
#include "graph/atlas.h"
#include "steps/maps/device.h"

static Gl *gl_of(const MapRunner *runner) {
  return ((const Workspace *)runner->context)->gl;
}

static void *take(MapRunner *runner, Size size) {
  return gl_take_texture(gl_of(runner), (TextureShape){TEXELS_FLOAT, size}, runner->error);
}

static void give_back(void *buffer) {
  gl_give_back(buffer);
}

static void copy(MapRunner *runner, View from, View to) {
  const Size size = runner->size;
  gl_copy(gl_of(runner), from.buffer, (Rect){from.x, from.y, size.width, size.height}, to.buffer,
          (Rect){to.x, to.y, size.width, size.height}, false);
}

static void load(MapRunner *runner, View from, Map to) {
  copy(runner, from, (View){to->buffer});
}

static void store(MapRunner *runner, Map from, View to) {
  copy(runner, (View){from->buffer}, to);
}

static bool run(MapRunner *runner, const MapPass *pass, const Map *targets) {
  Line defines = {0};
  line_add(&defines, "#define WRAPS %d\n", runner->wraps);
  Params params;
  map_pass_params(runner, pass, size_rect(pass->size), &params);
  Draw draw = {.shader = pass->tuned ? pass->tuned : pass->kernel->shader,
               .kernel = pass->kernel->name,
               .defines = defines.text,
               .shader_kind = runner->computes ? SHADER_COMPUTE : SHADER_FRAGMENT,
               .groups = {pass->groups[0], pass->groups[1]},
               .params = params.bytes,
               .params_size = pass->kernel->params_size,
               .size = pass->size,
               .cost = map_pass_cost(pass)};
  for (int i = 0; i < MAX_SOURCES && pass->sources[i]; i++)
    draw.sources[i].texture = pass->sources[i]->buffer;
  for (int i = 0; i < map_pass_outputs(pass); i++)
    draw.targets[i] = targets[i]->buffer;
  return gl_draw(gl_of(runner), &draw, runner->error);
}

static void keep_up(MapRunner *runner) {
  gl_keep_up(gl_of(runner));
}

void maps_render(Workspace *space) {
  static const MapDevice device = {take, give_back, load, store, run, keep_up};
  space->failed = !maps_run_algorithm(&(MapRunner){.computes = workspace_computes(space),
                                                   .device = &device,
                                                   .context = space,
                                                   .launch = space->launch,
                                                   .error = space->error});
}

// Its maps, inputs and results leave a third of the memory to what is kept.
bool maps_suit_gl(const Node *node, const Limits *limits, int64_t slices) {
  const Size atlas = atlas_size(node->size, slices);
  const int64_t bytes =
      bytes_of_pixels(size_area(node->size) * (double)node->reads.count,
                      node->render_bytes + node->input_count * (int)sizeof(float)) +
      bytes_of_pixels(size_area(atlas), MAX_CHANNELS * sizeof(float));
  return bytes <= limits->memory[ON_GL] / 3 * 2 &&
         larger(atlas.width, atlas.height) <= limits->max_side;
}
