#include "steps/shader/isf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "os/path.h"
#include "os/text.h"

const char *isf_header(const Code *code) {
  if (code->lines.size == 0)
    return NULL;
  const char *text = ((const CodeLine *)code->lines.data)->text;
  for (text += strspn(text, " \t\n"); strncmp(text, "//", 2) == 0; text += strspn(text, " \t\n"))
    text += strcspn(text, "\n");
  if (strncmp(text, "/*", 2) != 0)
    return NULL;
  text += 2 + strspn(text + 2, " \t\n");
  return *text == '{' ? text : NULL;
}

// Copies a name. It must be an identifier, because it is pasted into GLSL.
static bool copy_name(Arena *arena, const char *name, const char **copy, Error *error) {
  const char *rest = name;
  if (!(isalpha((unsigned char)*name) || *name == '_') ||
      next_token(&rest).length != strlen(name) || strlen(name) > 100)
    return fail(error, "a NAME or TARGET must be a GLSL identifier, not \"%s\"", name);
  *copy = arena_string(arena, name);
  return *copy ? true : fail_memory(error);
}

static double number_of(const cJSON *value) {
  return cJSON_IsNumber(value) ? value->valuedouble : cJSON_IsTrue(value);
}

// ISF editors write a flag as a boolean, a number, or a string of either.
static bool is_set(const cJSON *object, const char *key) {
  const char *text = json_member_text(object, key);
  return number_of(cJSON_GetObjectItem(object, key)) > 0 || strtod(text, NULL) > 0 ||
         text_equals_ignoring_case(text, "true") || text_equals_ignoring_case(text, "yes");
}

// The value that VVISF, the format's reference library, gives an input without a DEFAULT.
static double assumed_default(const cJSON *item, const char *type) {
  const cJSON *least = cJSON_GetObjectItem(item, "MIN"), *most = cJSON_GetObjectItem(item, "MAX");
  if (strcmp(type, "float") != 0)
    return strcmp(type, "bool") == 0;
  return cJSON_IsNumber(least) && cJSON_IsNumber(most)
             ? (least->valuedouble + most->valuedouble) / 2
             : 0.5;
}

// Returns NULL on failure.
static IsfInput *add_input(Isf *isf, const char *name, Arena *arena, Error *error) {
  if (isf->input_count == MAX_ISF_INPUTS) {
    (void)fail(error, "there are more than %d inputs", MAX_ISF_INPUTS);
    return NULL;
  }
  IsfInput *input = &isf->inputs[isf->input_count++];
  return copy_name(arena, name, &input->name, error) ? input : NULL;
}

static bool read_input(const cJSON *item, Arena *arena, Isf *isf, Error *error) {
  static const struct {
    const char *isf, *glsl;
    int count;
  } types[] = {{"float", "float", 1},    {"long", "int", 1},     {"bool", "bool", 1},
               {"event", "bool", 1},     {"point2D", "vec2", 2}, {"color", "vec4", 4},
               {"image", "sampler2D", 0}};
  IsfInput *input = add_input(isf, json_member_text(item, "NAME"), arena, error);
  if (!input)
    return false;
  const char *type = json_member_text(item, "TYPE");
  const cJSON *fallback = cJSON_GetObjectItem(item, "DEFAULT");
  for (int i = 0; i < COUNT(types); i++)
    if (strcmp(type, types[i].isf) == 0) {
      input->type = types[i].glsl;
      input->count = types[i].count;
      for (int k = 0; k < input->count; k++)
        input->values[k] =
            number_of(input->count == 1 ? fallback : cJSON_GetArrayItem(fallback, k));
      if (!fallback)
        input->values[0] = assumed_default(item, type);
      return true;
    }
  return strncmp(type, "audio", 5) == 0
             ? fail(error, "the input %s is %s, and gpunoise has no audio", input->name, type)
             : fail(error, "the input %s has the unknown TYPE \"%s\"", input->name, type);
}

static bool read_import(const cJSON *item, const char *shader, Arena *arena, Isf *isf,
                        Pipeline *pipeline, Error *error) {
  IsfInput *input =
      add_input(isf, item->string ? item->string : json_member_text(item, "NAME"), arena, error);
  if (!input)
    return false;
  input->type = "sampler2D";
  char path[LONGEST_PATH];
  if (!*json_member_text(item, "PATH") ||
      !path_beside(path, shader, json_member_text(item, "PATH")))
    return fail(error, "the imported image %s needs a PATH", input->name);
  Binding *binding = pipeline_bind(pipeline, input->name, EVERY_PASS, true, arena, error);
  if (!binding)
    return false;
  binding->path = input->path = arena_string(arena, path);
  binding->replaceable = true;
  return binding->path ? true : fail_memory(error);
}

// ---- Buffers and passes ----

static bool read_side(const cJSON *side, Arena *arena, const char **copy, Error *error) {
  if (side)
    *copy = cJSON_IsString(side) ? arena_string(arena, side->valuestring)
                                 : arena_format(arena, "%.17g", number_of(side));
  return *copy ? true : fail_memory(error);
}

// Returns the buffer's index, or NO_BUFFER on failure. Of the passes that draw a buffer, only the
// first sets its size and format.
static int read_buffer(const char *name, const cJSON *item, Arena *arena, Pipeline *pipeline,
                       Error *error) {
  if (!copy_name(arena, name, &name, error))
    return NO_BUFFER;
  const int index = pipeline_buffer(pipeline, name, error);
  if (index == NO_BUFFER)
    return NO_BUFFER;
  ShaderBuffer *buffer = &pipeline->buffers[index];
  buffer->persistent |= is_set(item, "PERSISTENT");
  for (int i = 0; i < pipeline->pass_count; i++)
    if (pipeline->passes[i].buffer == index)
      return index;
  buffer->floats |= is_set(item, "FLOAT");
  if (!read_side(cJSON_GetObjectItem(item, "WIDTH"), arena, &buffer->width, error) ||
      !read_side(cJSON_GetObjectItem(item, "HEIGHT"), arena, &buffer->height, error))
    return NO_BUFFER;
  return index;
}

static bool read_passes(const cJSON *root, const Code *code, Arena *arena, Pipeline *pipeline,
                        Error *error) {
  const cJSON *item = NULL;
  // ISF 1 has either a list of persistent buffers' names, or an object that describes each buffer.
  cJSON_ArrayForEach (item, cJSON_GetObjectItem(root, "PERSISTENT_BUFFERS")) {
    const char *name = item->string ? item->string : cJSON_IsString(item) ? item->valuestring : "";
    const int index = read_buffer(name, item, arena, pipeline, error);
    if (index == NO_BUFFER)
      return false;
    pipeline->buffers[index].persistent = true;
  }
  cJSON_ArrayForEach (item, cJSON_GetObjectItem(root, "PASSES")) {
    const char *target = json_member_text(item, "TARGET");
    const int index = *target ? read_buffer(target, item, arena, pipeline, error) : NO_BUFFER;
    if ((*target && index == NO_BUFFER) ||
        !pipeline_add_pass(pipeline, (ShaderPass){code, .buffer = index}, error))
      return false;
  }
  if (pipeline->pass_count == 0 &&
      !pipeline_add_pass(pipeline, (ShaderPass){code, .buffer = NO_BUFFER}, error))
    return false;
  return pipeline_bind_buffers(pipeline, false, arena, error);
}

static bool read_images_and_inputs(const cJSON *root, const char *path, Arena *arena, Isf *isf,
                                   Pipeline *pipeline, Error *error) {
  const cJSON *inputs = cJSON_GetObjectItem(root, "INPUTS"),
              *passes = cJSON_GetObjectItem(root, "PASSES"), *item = NULL;
  if ((inputs && !cJSON_IsArray(inputs)) || (passes && !cJSON_IsArray(passes)))
    return fail(error, "INPUTS and PASSES must be lists");
  cJSON_ArrayForEach (item, inputs) {
    if (!read_input(item, arena, isf, error))
      return false;
  }
  cJSON_ArrayForEach (item, cJSON_GetObjectItem(root, "IMPORTED")) {
    if (!read_import(item, path, arena, isf, pipeline, error))
      return false;
  }
  return true;
}

bool isf_parse(const char *header, const char *path, const Code *code, Arena *arena, Isf *isf,
               Pipeline *pipeline, Error *error) {
  isf->inputs = arena_alloc(arena, MAX_ISF_INPUTS, sizeof(IsfInput));
  if (!isf->inputs)
    return fail_memory(error);
  cJSON *root = json_parse(header, error);
  bool good = root ? read_images_and_inputs(root, path, arena, isf, pipeline, error) : false;
  if (good)
    good = read_passes(root, code, arena, pipeline, error);
  cJSON_Delete(root);
  return good ? true : blame(error, "%s: bad ISF header", path);
}
