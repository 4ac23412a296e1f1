// Loads a shader, and detects its dialect.
#include <string.h>

#include "os/path.h"
#include "steps/shader/shader.h"

static bool load_vertex(Shader *shader, CodeLoader *loader, Error *error) {
  const ptrdiff_t stem = path_extension(shader->path) - shader->path;
  const char *path = arena_format(loader->arena, "%.*s.vs", (int)stem, shader->path);
  if (!path)
    return fail_memory(error);
  if (!watch_list_add(loader->storage->watched, path, error))
    return false;
  if (!storage_has(loader->storage, path))
    return true;
  SourceFile *file = code_read_file(loader, path, error);
  return file ? code_add_file(&shader->vertex, loader, file, error) : false;
}

// Returns the input that receives the current image: inputImage in a filter, and the first image in
// a transition.
static const char *first_image(const Isf *isf) {
  const char *first = NULL;
  for (const IsfInput *input = isf->inputs; input < isf->inputs + isf->input_count; input++)
    if (input->count == 0 && !input->path && (!first || strcmp(input->name, "inputImage") == 0))
      first = input->name;
  return first;
}

static void find_fragment_features(Shader *shader) {
  const Code *code = &shader->code;
  static const char *const fragment_only[] = {
      "discard",  "gl_FragCoord", "dFdx",   "dFdxFine",   "dFdxCoarse",  "dFdy",
      "dFdyFine", "dFdyCoarse",   "fwidth", "fwidthFine", "fwidthCoarse"};
  for (int i = 0; i < COUNT(fragment_only); i++)
    shader->rasterised |= code_mentions(code, fragment_only[i]);
  shader->discards = code_mentions(code, "discard");
}

static bool load_glsl(Shader *shader, CodeLoader *loader, SourceFile *file, Error *error) {
  const Code *code = &shader->code;
  const char *path = shader->path;
  if (!code_add_file(&shader->code, loader, file, error))
    return false;
  const bool has_main = code_calls(code, "main");
  const char *header = has_main ? isf_header(code) : NULL;
  if (header) {
    shader->dialect = DIALECT_ISF;
    if (!isf_parse(header, path, code, loader->arena, &shader->isf, &shader->pipeline, error))
      return false;
    shader->current = first_image(&shader->isf);
    return load_vertex(shader, loader, error);
  }
  if (has_main) {
    shader->dialect = DIALECT_VIEWER;
    shader->current = code_has_uniform(code, "u_tex0") ? "u_tex0" : NULL;
    return viewer_add_passes(shader, loader->arena, error);
  }
  if (code_mentions(code, "mainImage")) {
    shader->dialect = DIALECT_SHADERTOY;
    shader->current = code_mentions(code, "iChannel0") ? "iChannel0" : NULL;
  } else if (code_calls(code, "kernel")) {
    shader->dialect = DIALECT_NATIVE;
    shader->current = code_calls(code, "source") ? "gn_source" : NULL;
  } else {
    return fail(error, "%s defines none of vec4 kernel(ivec2 pixel), mainImage and main", path);
  }
  return pipeline_add_pass(&shader->pipeline, (ShaderPass){code, .buffer = NO_BUFFER}, error);
}

static bool is_shadertoy_export(const char *text) {
  text += strspn(text, " \t\n");
  return *text == '{' || *text == '[';
}

bool shader_load(Shader *shader, const char *path, CodeLoader loader, Error *error) {
  *shader = (Shader){.path = path};
  SourceFile *file = code_read_file(&loader, path, error);
  bool good = file != NULL;
  if (good && is_shadertoy_export(file->written)) {
    shader->dialect = DIALECT_SHADERTOY;
    good = shadertoy_parse(file->written, shader, &loader, error);
  } else if (good) {
    good = load_glsl(shader, &loader, file, error);
  }
  shader->files = loader.files;
  if (good)
    find_fragment_features(shader);
  return good;
}

void shader_free(Shader *shader) {
  code_free(&shader->code);
  code_free(&shader->vertex);
  for (int i = 0; i < SHADERTOY_BUFFERS; i++)
    code_free(&shader->buffer_codes[i]);
}

bool shader_declares(const Shader *shader, const char *name) {
  static const char *const shadertoy[] = {"iChannel0", "iChannel1", "iChannel2", "iChannel3",
                                          "iMouse",    "iDate",     "iTime",     "iFrame"};
  for (int i = 0; shader->dialect == DIALECT_SHADERTOY && i < COUNT(shadertoy); i++)
    if (strcmp(name, shadertoy[i]) == 0)
      return true;
  for (int i = 0; i < shader->isf.input_count; i++)
    if (strcmp(name, shader->isf.inputs[i].name) == 0)
      return true;
  for (const Binding *binding = shader->pipeline.bindings; binding; binding = binding->next)
    if (binding->key && strcmp(name, binding->key) == 0)
      return true;
  for (int i = 0; i < shader->pipeline.pass_count; i++)
    if (code_has_uniform(shader->pipeline.passes[i].code, name))
      return true;
  return shader->vertex.lines.size && code_has_uniform(&shader->vertex, name);
}
