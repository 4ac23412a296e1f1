#include "steps/shader/isf.h"

#include <ctype.h>
#include <string.h>

#include "base/json.h"
#include "base/rect.h"
#include "base/text.h"
#include "os/path.h"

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

static bool keep(Arena *arena, const char *text, const char **kept, Error *error) {
  *kept = arena_text(arena, text, strlen(text));
  if (!*kept)
    return fail_memory(error);
  return true;
}

// Names are pasted into GLSL.
static bool keep_name(Arena *arena, const char *name, const char **kept, Error *error) {
  const char *rest = name;
  if (!name || !(isalpha((unsigned char)*name) || *name == '_') ||
      next_token(&rest).length != strlen(name) || strlen(name) > 100)
    return fail(error, "a NAME or TARGET must be a GLSL identifier, not \"%s\"", name ? name : "");
  return keep(arena, name, kept, error);
}

static const char *text_of(const cJSON *object, const char *key) {
  return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

static double number_of(const cJSON *value) {
  return cJSON_IsNumber(value) ? value->valuedouble : cJSON_IsTrue(value);
}

static IsfInput *add_input(Isf *isf, Error *error) {
  if (isf->input_count < MAX_ISF_INPUTS)
    return &isf->inputs[isf->input_count++];
  (void)fail(error, "there are more than %d inputs", MAX_ISF_INPUTS);
  return NULL;
}

static bool read_input(const cJSON *item, Arena *arena, Isf *isf, Error *error) {
  static const struct {
    const char *isf, *glsl;
    int count;
  } types[] = {{"float", "float", 1},    {"long", "int", 1},     {"bool", "bool", 1},
               {"event", "bool", 1},     {"point2D", "vec2", 2}, {"color", "vec4", 4},
               {"image", "sampler2D", 0}};
  IsfInput *input = add_input(isf, error);
  if (!input || !keep_name(arena, text_of(item, "NAME"), &input->name, error))
    return false;
  const char *type = text_of(item, "TYPE") ? text_of(item, "TYPE") : "";
  const cJSON *fallback = cJSON_GetObjectItem(item, "DEFAULT");
  for (int i = 0; i < COUNT(types); i++)
    if (strcmp(type, types[i].isf) == 0) {
      input->type = types[i].glsl;
      input->count = types[i].count;
      for (int k = 0; k < input->count; k++)
        input->values[k] =
            number_of(input->count == 1 ? fallback : cJSON_GetArrayItem(fallback, k));
      return true;
    }
  return strncmp(type, "audio", 5) == 0
             ? fail(error, "the input %s is %s, and gpunoise has no audio", input->name, type)
             : fail(error, "the input %s has the unknown TYPE \"%s\"", input->name, type);
}

static bool read_import(const cJSON *item, const char *shader, Arena *arena, Isf *isf,
                        Error *error) {
  IsfInput *input = add_input(isf, error);
  if (!input ||
      !keep_name(arena, item->string ? item->string : text_of(item, "NAME"), &input->name, error))
    return false;
  input->type = "sampler2D";
  char path[LONGEST_PATH];
  if (!text_of(item, "PATH") || !path_beside(path, shader, text_of(item, "PATH")))
    return fail(error, "the imported image %s needs a PATH", input->name);
  return keep(arena, path, &input->path, error);
}

static bool read_side(const cJSON *side, const char *fallback, Arena *arena, const char **kept,
                      Error *error) {
  Line number = {0};
  line_add(&number, "%.17g", number_of(side));
  return keep(arena,
              cJSON_IsString(side) ? side->valuestring
              : side               ? number.text
                                   : fallback,
              kept, error);
}

static bool read_pass(const cJSON *item, Arena *arena, Isf *isf, Error *error) {
  if (isf->pass_count == MAX_ISF_PASSES)
    return fail(error, "there are more than %d passes", MAX_ISF_PASSES);
  IsfPass *pass = &isf->passes[isf->pass_count++];
  const char *target = text_of(item, "TARGET");
  if (!target || !*target)
    return true;
  pass->persistent = number_of(cJSON_GetObjectItem(item, "PERSISTENT")) > 0;
  pass->floats = number_of(cJSON_GetObjectItem(item, "FLOAT")) > 0;
  if (!keep_name(arena, target, &pass->target, error))
    return false;
  while (!isf->passes[pass->buffer].target || strcmp(isf->passes[pass->buffer].target, target) != 0)
    pass->buffer++;
  if (!read_side(cJSON_GetObjectItem(item, "WIDTH"), "$WIDTH", arena, &pass->width, error))
    return false;
  return read_side(cJSON_GetObjectItem(item, "HEIGHT"), "$HEIGHT", arena, &pass->height, error);
}

static bool read_header(const cJSON *root, const char *path, Arena *arena, Isf *isf, Error *error) {
  const cJSON *inputs = cJSON_GetObjectItem(root, "INPUTS"),
              *passes = cJSON_GetObjectItem(root, "PASSES");
  const cJSON *imports = cJSON_GetObjectItem(root, "IMPORTED"), *item = NULL;
  if ((inputs && !cJSON_IsArray(inputs)) || (passes && !cJSON_IsArray(passes)))
    return fail(error, "INPUTS and PASSES must be lists");
  cJSON_ArrayForEach (item, inputs) {
    if (!read_input(item, arena, isf, error))
      return false;
  }
  cJSON_ArrayForEach (item, imports) {
    if (!read_import(item, path, arena, isf, error))
      return false;
  }
  cJSON_ArrayForEach (item, passes) {
    if (!read_pass(item, arena, isf, error))
      return false;
  }
  isf->pass_count += isf->pass_count == 0;
  return true;
}

bool isf_parse(const char *header, const char *path, Arena *arena, Isf *isf, Error *error) {
  isf->inputs = arena_alloc(arena, MAX_ISF_INPUTS, sizeof(IsfInput));
  if (!isf->inputs)
    return fail_memory(error);
  const char *end = header;
  json_begin();
  cJSON *root = cJSON_ParseWithOpts(header, &end, false);
  if (json_is_short())
    return fail_memory(error);
  const bool good = root ? read_header(root, path, arena, isf, error)
                         : fail(error, "it is not JSON, near \"%.*s\"",
                                (int)smaller((int64_t)strcspn(end, "\n"), 40), end);
  cJSON_Delete(root);
  if (!good)
    return blame(error, "%s: bad ISF header", path);
  return true;
}
