#include "steps/shader/passes.h"

#include <string.h>

bool pipeline_add_pass(Pipeline *pipeline, ShaderPass pass, Error *error) {
  if (pipeline->pass_count == MAX_PASSES)
    return fail(error, "there are more than %d passes", MAX_PASSES);
  pipeline->passes[pipeline->pass_count++] = pass;
  return true;
}

int pipeline_buffer(Pipeline *pipeline, const char *name, Error *error) {
  for (int i = 0; i < pipeline->buffer_count; i++)
    if (strcmp(pipeline->buffers[i].name, name) == 0)
      return i;
  if (pipeline->buffer_count == MAX_PASSES) {
    (void)fail(error, "there are more than %d passes or buffers", MAX_PASSES);
    return NO_BUFFER;
  }
  pipeline->buffers[pipeline->buffer_count] = (ShaderBuffer){name, "$WIDTH", "$HEIGHT"};
  return pipeline->buffer_count++;
}

Binding *pipeline_bind(Pipeline *pipeline, const char *sampler, int pass, bool wins, Arena *arena,
                       Error *error) {
  Binding **link = &pipeline->bindings;
  while (wins && *link)
    link = &(*link)->next;
  const Binding blank = {*link, sampler, pass, NO_BUFFER, NO_INPUT};
  Binding *binding = arena_copy(arena, &blank, sizeof blank);
  if (binding)
    *link = binding;
  else
    (void)fail_memory(error);
  return binding;
}

bool pipeline_bind_buffers(Pipeline *pipeline, bool replaceable, Arena *arena, Error *error) {
  for (int i = 0; i < pipeline->buffer_count; i++) {
    Binding *binding =
        pipeline_bind(pipeline, pipeline->buffers[i].name, EVERY_PASS, true, arena, error);
    if (!binding)
      return false;
    binding->buffer = i;
    binding->replaceable = replaceable;
  }
  return true;
}
