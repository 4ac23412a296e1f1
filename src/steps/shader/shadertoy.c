// Imports a whole Shadertoy project, as JSON from the site's export or from its API.
#include <string.h>

#include "base/json.h"
#include "os/path.h"
#include "steps/shader/shader.h"

enum { CHANNELS = 4, IMAGE_TAB = SHADERTOY_BUFFERS, TABS };

static const char *const tab_names[TABS] = {"Buffer A", "Buffer B", "Buffer C", "Buffer D",
                                            "Image"};
static const char *const samplers[CHANNELS] = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};

typedef struct {
  Shader *shader;
  CodeLoader *loader;
  Arena *arena;
  const cJSON *tabs[TABS], *common; // Each may be NULL.
} Importer;

// The API and the site name some members differently. Returns "" if the object has neither.
static const char *either_text(const cJSON *object, const char *first, const char *second) {
  const char *text = json_member_text(object, first);
  return *text ? text : json_member_text(object, second);
}

// Returns a buffer's number from 0, or NO_BUFFER. Ids are numbers in the API, and strings on the
// site.
static int buffer_of(const cJSON *port) {
  enum { FIRST_NUMBER = 257 };
  static const char *const ids[SHADERTOY_BUFFERS] = {"4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"};
  const double number = cJSON_GetNumberValue(cJSON_GetObjectItem(port, "id"));
  for (int i = 0; i < SHADERTOY_BUFFERS; i++)
    if (number == FIRST_NUMBER + i || strcmp(json_member_text(port, "id"), ids[i]) == 0)
      return i;
  return NO_BUFFER;
}

// ---- Tabs ----

static bool find_tab(Importer *importer, const cJSON *pass, Error *error) {
  const char *type = json_member_text(pass, "type");
  const cJSON **place = &importer->common;
  if (strcmp(type, "sound") == 0) {
    importer->shader->warning = "its Sound tab is skipped";
    return true;
  }
  if (strcmp(type, "cubemap") == 0)
    return fail(error, "it has a Cube A tab, and gpunoise draws no cube maps");
  if (strcmp(type, "buffer") == 0) {
    const int buffer = buffer_of(cJSON_GetArrayItem(cJSON_GetObjectItem(pass, "outputs"), 0));
    if (buffer == NO_BUFFER)
      return fail(error, "the tab \"%s\" draws none of the buffers A to D",
                  json_member_text(pass, "name"));
    place = &importer->tabs[buffer];
  } else if (strcmp(type, "image") == 0) {
    place = &importer->tabs[IMAGE_TAB];
  } else if (strcmp(type, "common") != 0) {
    return fail(error, "it has a tab of the unknown type \"%s\"", type);
  }
  if (*place)
    return fail(error, "it has the tab \"%s\" twice", json_member_text(pass, "name"));
  *place = pass;
  return true;
}

// The project may be the root, the member "Shader", the only item of a list, or the only item of an
// account's "shaders".
static bool find_tabs(Importer *importer, const cJSON *root, Error *error) {
  const cJSON *project =
      cJSON_HasObjectItem(root, "shaders") ? cJSON_GetObjectItem(root, "shaders") : root;
  if (cJSON_IsArray(project) && cJSON_GetArraySize(project) != 1)
    return fail(error, "it holds %d shaders; export one by itself", cJSON_GetArraySize(project));
  if (cJSON_IsArray(project))
    project = project->child;
  if (cJSON_HasObjectItem(project, "Shader"))
    project = cJSON_GetObjectItem(project, "Shader");
  if (*json_member_text(project, "Error"))
    return fail(error, "it holds only Shadertoy's error, \"%s\"",
                json_member_text(project, "Error"));
  const cJSON *pass = NULL;
  cJSON_ArrayForEach (pass, cJSON_GetObjectItem(project, "renderpass")) {
    if (!find_tab(importer, pass, error))
      return false;
  }
  if (!importer->tabs[IMAGE_TAB])
    return fail(error,
                "it is JSON, but not a Shadertoy export: it has no renderpass of the type image");
  return true;
}

static bool add_tab_code(const Importer *importer, const cJSON *tab, const char *name, Code *code,
                         Error *error) {
  const char *label = arena_format(importer->arena, "%s: %s", importer->shader->path, name);
  if (!label)
    return fail_memory(error);
  return code_add_text(code, importer->loader, label, json_member_text(tab, "code"), error);
}

// ---- Inputs ----

static bool is_true(const cJSON *sampler, const char *key) {
  return cJSON_IsTrue(cJSON_GetObjectItem(sampler, key)) ||
         !strcmp(json_member_text(sampler, key), "true");
}

static Filtering read_filtering(const cJSON *sampler) {
  const char *filter = json_member_text(sampler, "filter"),
             *wrap = json_member_text(sampler, "wrap");
  return (Filtering){!strcmp(filter, "nearest")  ? FILTER_NEAREST
                     : !strcmp(filter, "mipmap") ? FILTER_MIPMAP
                                                 : FILTER_LINEAR,
                     !strcmp(wrap, "repeat")   ? WRAP_REPEAT
                     : !strcmp(wrap, "mirror") ? WRAP_MIRROR
                                               : WRAP_CLAMP};
}

// Looks for the texture beside the export: first under its whole path on the site, and then by its
// name alone.
static bool find_texture(const Importer *importer, const char *source, Binding *binding,
                         Error *error) {
  const char *export = importer->shader->path;
  char path[LONGEST_PATH];
  const bool is_under_its_path = !strstr(source, "..") &&
                                 path_beside(path, export, source + strspn(source, "/")) &&
                                 storage_has(importer->loader->storage, path);
  if (!*path_name(source) || (!is_under_its_path && !path_beside(path, export, path_name(source))))
    return true;
  binding->path = arena_string(importer->arena, path);
  return binding->path ? true : fail_memory(error);
}

// Binds an input that is not part of the project. The command may give a still image in place of
// video or sound.
static bool bind_outside_input(const Importer *importer, int tab, const cJSON *input,
                               Binding *binding, Error *error) {
  const char *type = either_text(input, "ctype", "type"),
             *source = either_text(input, "src", "filepath");
  const cJSON *sampler = cJSON_GetObjectItem(input, "sampler");
  const bool is_texture = strcmp(type, "texture") == 0;
  binding->replaceable = true;
  binding->upside_down = !is_true(sampler, "vflip");
  binding->key =
      arena_format(importer->arena, "%s.%s",
                   (const char *const[]){"a", "b", "c", "d", "image"}[tab], binding->sampler);
  binding->wanted =
      is_texture ? arena_format(importer->arena, "the texture %s, which is not beside the export",
                                path_name(source))
                 : arena_format(importer->arena,
                                "an input of the type \"%s\", which gpunoise cannot play", type);
  if (!binding->key || !binding->wanted)
    return fail_memory(error);
  return is_texture ? find_texture(importer, source, binding, error) : true;
}

static bool bind_input(const Importer *importer, int tab, const cJSON *input, Error *error) {
  Pipeline *pipeline = &importer->shader->pipeline;
  const double channel = cJSON_GetNumberValue(cJSON_GetObjectItem(input, "channel"));
  if (!(channel >= 0 && channel < CHANNELS))
    return fail(error, "an input has no channel from 0 to 3");
  const char *sampler = samplers[(int)channel], *type = either_text(input, "ctype", "type");
  const Code *code = pipeline->passes[pipeline->pass_count - 1].code;
  const bool is_internal = !strcmp(type, "buffer") || !strcmp(type, "keyboard");
  // Skips an unused sampler. A bare iChannel counts as a use, since a macro may append the digit.
  if (!is_internal && !code_mentions(code, sampler) && !code_mentions(code, "iChannel"))
    return true;
  if (!strcmp(type, "cubemap") || !strcmp(type, "volume"))
    return fail(error, "%s is a %s, and gpunoise gives shaders only flat images", sampler,
                *type == 'c' ? "cube map" : "volume");
  Binding *binding =
      pipeline_bind(pipeline, sampler, pipeline->pass_count - 1, true, importer->arena, error);
  if (!binding)
    return false;
  binding->filtering = read_filtering(cJSON_GetObjectItem(input, "sampler"));
  if (!is_internal)
    return bind_outside_input(importer, tab, input, binding, error);
  if (strcmp(type, "keyboard") == 0) {
    binding->black = (Size){256, 3};
    return true;
  }
  if (buffer_of(input) == NO_BUFFER)
    return fail(error, "%s is none of the buffers A to D", sampler);
  binding->buffer = pipeline_buffer(pipeline, tab_names[buffer_of(input)], error);
  return true;
}

// ---- Passes ----

static bool add_pass(const Importer *importer, int tab, Error *error) {
  Shader *shader = importer->shader;
  Code *code = tab == IMAGE_TAB ? &shader->code : &shader->buffer_codes[tab];
  if (importer->common && !add_tab_code(importer, importer->common, "Common", code, error))
    return false;
  if (!add_tab_code(importer, importer->tabs[tab], tab_names[tab], code, error))
    return false;
  Pipeline *pipeline = &shader->pipeline;
  const int buffer =
      tab == IMAGE_TAB ? NO_BUFFER : pipeline_buffer(pipeline, tab_names[tab], error);
  if (!pipeline_add_pass(pipeline, (ShaderPass){code, .buffer = buffer}, error))
    return false;
  const cJSON *inputs = cJSON_GetObjectItem(importer->tabs[tab], "inputs"), *input = NULL;
  if (cJSON_GetArraySize(inputs) > 4 * CHANNELS)
    return fail(error, "%s: %s has too many inputs", shader->path, tab_names[tab]);
  cJSON_ArrayForEach (input, inputs) {
    if (!bind_input(importer, tab, input, error))
      return blame(error, "%s: %s", shader->path, tab_names[tab]);
  }
  return true;
}

bool shadertoy_parse(const char *text, Shader *shader, CodeLoader *loader, Error *error) {
  Importer importer = {shader, loader, loader->arena};
  cJSON *root = json_parse(text, error);
  bool good = root ? find_tabs(&importer, root, error) : false;
  if (!good)
    error_prefix(error, "%s", shader->path);
  for (int tab = 0; good && tab < TABS; tab++)
    if (importer.tabs[tab])
      good = add_pass(&importer, tab, error);
  cJSON_Delete(root);
  Pipeline *pipeline = &shader->pipeline;
  for (int i = 0; i < pipeline->buffer_count; i++)
    pipeline->buffers[i].floats = pipeline->buffers[i].persistent = true;
  return good;
}
