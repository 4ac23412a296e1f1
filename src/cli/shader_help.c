// --help FILE, for a shader: its dialect and uniforms.
#include "cli/help.h"

#include <string.h>

#include "cli/console.h"
#include "steps/shader/shader.h"

static void print_isf_inputs(const Isf *isf) {
  for (const IsfInput *input = isf->inputs; input < isf->inputs + isf->input_count; input++) {
    print_escaped("  %-10s %s", input->type, input->name);
    for (int i = 0; i < input->count; i++)
      print_escaped("%s%g", i ? "," : " = ", input->values[i]);
    print_escaped("%s%s\n", input->path ? ", imported from " : "", input->path ? input->path : "");
  }
}

// Array sizes and initialisers are printed as they appear in the source.
static void print_uniforms(const Code *code) {
  for (UniformWalk walk = {.next = (const char *)code->text.data}; next_uniform(&walk);) {
    const char *name = walk.name.start;
    const size_t length = strcspn(name, name[strcspn(name, "=,;")] == '=' ? ";\n" : ",;\n");
    print_escaped("  %-10.*s %.*s\n", (int)walk.type.length, walk.type.start, (int)length, name);
  }
}

static void print_bindings(const Pipeline *pipeline) {
  for (const Binding *binding = pipeline->bindings; binding; binding = binding->next)
    if (binding->key)
      print_escaped("  sampler2D  %s, for %s\n", binding->key,
                    binding->path ? path_name(binding->path) : binding->wanted);
}

bool print_shader_help(const Storage *storage, const char *path, Error *error) {
  static const char *const dialects[] = {"a native", "a Shadertoy",
                                         "a Book of Shaders or glslViewer", "an ISF"};
  Arena arena = {0};
  Shader shader;
  const bool good = shader_load(&shader, path, (CodeLoader){&arena, .storage = storage}, error);
  if (good) {
    print_escaped("%s is %s shader that %s.\n\nUniforms, to set as name=value after --shader:\n",
                  path, dialects[shader.dialect],
                  shader.current ? "reads the current image" : "does not read the current image");
    if (shader.dialect == DIALECT_SHADERTOY)
      fputs("  sampler2D  iChannel0, iChannel1, iChannel2, iChannel3\n  vec4       iMouse, iDate\n",
            stdout);
    print_isf_inputs(&shader.isf);
    print_uniforms(&shader.code);
    print_bindings(&shader.pipeline);
  }
  shader_free(&shader);
  arena_free(&arena);
  return good;
}
