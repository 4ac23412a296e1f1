// Finds glslViewer's passes. One file holds them all, and is compiled once for each pass, with that
// pass's macro defined.
#include <string.h>

#include "base/scan.h"
#include "steps/shader/shader.h"

enum { MOST_BUFFERS = 16 }; // Of each kind, single and double.

// Whether the code has a pass that is selected by this macro and read through this sampler.
static bool has_pass(const Code *code, const char *define, const char *sampler) {
  return code_has_uniform(code, sampler) && code_tests(code, define) &&
         !code_declares(code, define);
}

// A comment after the sampler gives the size: "// 512x256" in pixels, or "// 0.5" of the picture's.
static bool read_size(const Code *code, ShaderBuffer *buffer, Arena *arena, Error *error) {
  UniformWalk walk = {.next = (const char *)code->text.data};
  while (next_uniform(&walk) && !token_is(walk.name, buffer->name)) {
  }
  const char *text = code_line_at(code, walk.name.start)->text;
  text += strcspn(text, ";\n");
  text += strspn(text, "; \t");
  if (strncmp(text, "//", 2) != 0)
    return true;
  text += strspn(text, "/ \t");
  double first = 0, second = 0;
  if (!read_real(&text, 1e-9, 1e9, &first))
    return true;
  const bool is_fixed = read_mark(&text, 'x') && read_real(&text, 1, 1e9, &second);
  buffer->width = is_fixed ? arena_format(arena, "%.0f", first)
                           : arena_format(arena, "floor($WIDTH * %.9f)", first);
  buffer->height = is_fixed ? arena_format(arena, "%.0f", second)
                            : arena_format(arena, "floor($HEIGHT * %.9f)", first);
  return buffer->width && buffer->height ? true : fail_memory(error);
}

// `define` may be NULL.
static bool add_buffer_pass(Shader *shader, const char *define, const char *sampler, Arena *arena,
                            Error *error) {
  Pipeline *pipeline = &shader->pipeline;
  const int index = pipeline_buffer(pipeline, sampler, error);
  pipeline->buffers[index].floats = pipeline->buffers[index].persistent = true;
  if (!read_size(&shader->code, &pipeline->buffers[index], arena, error))
    return false;
  return pipeline_add_pass(pipeline, (ShaderPass){&shader->code, define, index}, error);
}

static bool add_buffer_passes(Shader *shader, const char *define_start, const char *sampler_start,
                              Arena *arena, Error *error) {
  for (int i = 0; i < MOST_BUFFERS; i++) {
    const char *define = arena_format(arena, "%s%d", define_start, i);
    const char *sampler = arena_format(arena, "%s%d", sampler_start, i);
    if (!define || !sampler)
      return fail_memory(error);
    if (has_pass(&shader->code, define, sampler) &&
        !add_buffer_pass(shader, define, sampler, arena, error))
      return false;
  }
  return true;
}

// Refuses the kinds of pass that gpunoise lacks, since the shader would draw black without them.
static bool refuse_other_passes(const Shader *shader, Error *error) {
  static const char *const others[][3] = {{"PYRAMID_0", "u_pyramid0", "a convolution pyramid"},
                                          {"FLOOD_0", "u_flood0", "a jump flood"},
                                          {"SCENE_BUFFER_0", "u_sceneBuffer0", "a 3D scene"},
                                          {"POSTPROCESSING", "u_sceneDepth", "a 3D scene"},
                                          {"POSTPROCESSING", "u_sceneNormal", "a 3D scene"},
                                          {"POSTPROCESSING", "u_scenePosition", "a 3D scene"}};
  for (int i = 0; i < COUNT(others); i++)
    if (has_pass(&shader->code, others[i][0], others[i][1]))
      return fail(error,
                  "%s: its %s pass and %s need %s of glslViewer's, which gpunoise does not have",
                  shader->path, others[i][0], others[i][1], others[i][2]);
  return true;
}

bool viewer_add_passes(Shader *shader, Arena *arena, Error *error) {
  _Static_assert(2 * MOST_BUFFERS + 2 <= MAX_PASSES, "every buffer has room");
  if (!refuse_other_passes(shader, error) ||
      !add_buffer_passes(shader, "BUFFER_", "u_buffer", arena, error) ||
      !add_buffer_passes(shader, "DOUBLE_BUFFER_", "u_doubleBuffer", arena, error))
    return false;
  const bool has_postprocessing = has_pass(&shader->code, "POSTPROCESSING", "u_scene");
  if (has_postprocessing && !add_buffer_pass(shader, NULL, "u_scene", arena, error))
    return false;
  const ShaderPass last = {&shader->code, has_postprocessing ? "POSTPROCESSING" : NULL, NO_BUFFER};
  if (!pipeline_add_pass(&shader->pipeline, last, error))
    return false;
  return pipeline_bind_buffers(&shader->pipeline, true, arena, error);
}

const char *viewer_unset_scene_uniform(const ShaderUse *use) {
  static const char *const names[] = {"u_camera", "u_light", "u_lightColor", "u_viewMatrix",
                                      "u_projectionMatrix"};
  for (int i = 0; use->shader.dialect == DIALECT_VIEWER && i < COUNT(names); i++)
    if (code_has_uniform(&use->shader.code, names[i]) && !shader_is_assigned(use, names[i]))
      return names[i];
  return NULL;
}
