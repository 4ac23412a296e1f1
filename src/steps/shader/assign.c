#include "steps/shader/assign.h"

#include <ctype.h>
#include <string.h>

#include "os/path.h"

// Reads a number, true or false.
static bool read_value(const char **text, double *value) {
  static const char *const booleans[] = {"false", "true"};
  for (int i = 0; i < COUNT(booleans); i++)
    if (strncmp(*text, booleans[i], strlen(booleans[i])) == 0) {
      *text += strlen(booleans[i]);
      *value = i;
      return true;
    }
  return read_real(text, -MAX_VALUE, MAX_VALUE, value);
}

static bool read_numbers(Graph *graph, const char *text, Assignment *assignment, Error *error) {
  double values[MAX_UNIFORM_VALUES];
  while (assignment->count < MAX_UNIFORM_VALUES && read_value(&text, &values[assignment->count])) {
    assignment->count++;
    if (!*text) {
      assignment->values = graph_copy(graph, values, (size_t)assignment->count * sizeof(double));
      return true;
    }
    if (!read_mark(&text, ','))
      break;
  }
  return refuse(
      error, "%s must be numbers with commas between them, true, false, an image's name or a file",
      assignment->name);
}

bool shader_add_image(Graph *graph, Node *node, Image image, int *input, Error *error) {
  static const Kernel merge = {
      .name = "merge", .kind = NODE_LOCAL, .cost = 0.5, .shader = "engine/merge.glsl"};
  if (node->input_count == MAX_INPUTS)
    return refuse(error, "a shader reads at most %d images", MAX_INPUTS);
  Node rgba = {&merge, .channels = 4};
  for (int i = 0; i < 3; i++)
    add_input(&rgba, colour_node(image, i));
  add_input(&rgba, alpha_node(graph, image));
  *input = add_input(node, graph_add(graph, rgba));
  return true;
}

// ---- Images and files ----

// An earlier job may yet write the file, so a missing file is recognised by its extension.
static bool looks_like_file(const Plan *plan, const char *path) {
  const char *dot = path_extension(path);
  return storage_has(plan->job->storage, path) || (*dot && isalpha((unsigned char)dot[1]));
}

// Sets `given` to the named image or the file. Leaves it unchanged if the value is neither.
static bool find_image(Plan *plan, const char *value, const char *recipe, Node *node,
                       Binding *given, Error *error) {
  const bool is_name = *value && !value[name_length(value)];
  char path[LONGEST_PATH];
  const bool is_located = path_beside(
      path, recipe && !storage_is_stream(plan->job->storage, recipe) ? recipe : "", value);
  if (!(is_name && plan_has_image(plan, value)) && *value && is_located &&
      looks_like_file(plan, path)) {
    given->path = arena_string(&plan->graph.arena, path);
    return given->path ? true : fail_memory(error);
  }
  Image image;
  if (!is_name)
    return true;
  if (!plan_take_image(plan, value, &image, error))
    return false;
  return shader_add_image(&plan->graph, node, image, &given->input, error);
}

static void replace_image(Binding *binding, const Binding *given) {
  binding->buffer = NO_BUFFER;
  binding->input = given->input;
  binding->path = given->path;
  binding->wanted = NULL;
}

static bool is_only_a_buffer(const Pipeline *pipeline, const char *sampler) {
  bool is_bound = false;
  for (const Binding *binding = pipeline->bindings; binding; binding = binding->next) {
    if (strcmp(binding->sampler, sampler) != 0)
      continue;
    if (binding->buffer == NO_BUFFER)
      return false;
    is_bound = true;
  }
  return is_bound;
}

// Binds the image by key or by sampler name. A key is more specific, so a sampler's name does not
// replace an image that was given by key.
static bool give_image(Plan *plan, ShaderUse *use, const char *name, const Binding *given,
                       Error *error) {
  Pipeline *pipeline = &use->shader.pipeline;
  for (Binding *binding = pipeline->bindings; binding; binding = binding->next)
    if (binding->key && strcmp(binding->key, name) == 0) {
      replace_image(binding, given);
      binding->replaceable = false;
    } else if (binding->replaceable && strcmp(binding->sampler, name) == 0) {
      replace_image(binding, given);
    }
  if (is_only_a_buffer(pipeline, name))
    plan_notice(plan, NOTICE_WARNING,
                "%s is one of the shader's own buffers, which %s= does not replace", name, name);
  // This binding serves the passes that have no binding of their own for the sampler.
  Binding *general = pipeline_bind(pipeline, name, EVERY_PASS, false, &plan->graph.arena, error);
  if (!general)
    return false;
  replace_image(general, given);
  general->replaceable = true;
  if (use->shader.dialect == DIALECT_SHADERTOY)
    general->filtering.filter = FILTER_MIPMAP;
  // A named image replaces the current image, and feedback starts from it. A file gets no feedback,
  // and is the same at every step.
  if (use->shader.current && strcmp(name, use->shader.current) == 0) {
    use->current_input = given->input;
    use->current_is_file = given->path != NULL;
  }
  return true;
}

static bool read_assignment(Plan *plan, AssignmentWord word, ShaderUse *use, Node *node,
                            Assignment *assignment, Error *error) {
  static const char prefix[] = "uniform.";
  const char *text =
      word.text + (strncmp(word.text, prefix, sizeof prefix - 1) == 0 ? sizeof prefix - 1 : 0);
  const char *value = strchr(text, '=') + 1;
  Graph *graph = &plan->graph;
  assignment->name = arena_text(&graph->arena, text, (size_t)(value - 1 - text));
  if (!assignment->name)
    return fail_memory(error);
  Error not_numbers;
  if (read_numbers(graph, value, assignment, &not_numbers))
    return true;
  assignment->count = 0;
  Binding given = {.input = NO_INPUT};
  if (!find_image(plan, value, word.recipe, node, &given, error))
    return false;
  if (given.path || given.input != NO_INPUT)
    return give_image(plan, use, assignment->name, &given, error);
  *error = not_numbers;
  return false;
}

// The message suggests the sampler's name, or the key if that name would also replace another file.
static bool ask_for_image(const Shader *shader, const Binding *missing, Error *error) {
  const char *key = missing->sampler;
  for (const Binding *other = shader->pipeline.bindings; other; other = other->next)
    if (other->wanted && strcmp(other->sampler, missing->sampler) == 0 &&
        strcmp(other->wanted, missing->wanted) != 0)
      key = missing->key;
  return fail(error, "%s needs %s; give an image for it, as %s=FILE", shader->path, missing->wanted,
              key);
}

static bool read_files(Plan *plan, const Shader *shader, Error *error) {
  for (Binding *binding = shader->pipeline.bindings; binding; binding = binding->next) {
    if (binding->path && !watch_list_add(plan->job->storage->watched, binding->path, error))
      return false;
    if (binding->wanted && !(binding->path && storage_has(plan->job->storage, binding->path))) {
      (void)ask_for_image(shader, binding, error);
      plan_postpone(plan, error);
    } else if (binding->path) {
      // Bindings from the same assignment share one reading. As in Shadertoy and the other players,
      // a sampler gets the file's stored values, with no colour conversion.
      const ReadHint hint = {.slices = 1, .keys = {.usage = 1 + USAGE_DATA}};
      const Reading *reading = plan_read_image(plan, binding->path, binding->path, hint, error);
      if (!reading)
        return false;
      binding->raster = reading->raster;
      if (binding->raster && binding->raster->slices > 1)
        return fail(error, "%s is a volume, and a sampler takes a flat image; load it with -i",
                    reading->path);
    }
  }
  return true;
}

bool shader_read_assignments(Plan *plan, const AssignmentWord *words, int count, ShaderUse *use,
                             Node *node, Error *error) {
  Assignment *assignments = graph_copy(&plan->graph, NULL, (size_t)count * sizeof(Assignment));
  if (!assignments)
    return fail_memory(error);
  use->assignments = assignments;
  for (; use->assignment_count < count; use->assignment_count++)
    if (!read_assignment(plan, words[use->assignment_count], use, node,
                         &assignments[use->assignment_count], error))
      return false;
  return read_files(plan, &use->shader, error);
}
