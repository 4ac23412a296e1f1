#include "plan/names.h"

#include <string.h>

#include "base/utf8.h"
#include "io/format.h"
#include "plan/image.h"
#include "plan/param.h"

void plan_name_image(Plan *plan, const char *name, Image image) {
  const NamedImage named = {plan->names, name, image, plan->image_maker};
  plan->names = graph_copy(&plan->graph, &named, sizeof named);
}

const NamedImage *plan_find_name(const Plan *plan, const char *text, const char *marks) {
  const size_t whole = name_length(text);
  const NamedImage *found = NULL;
  size_t longest = 0;
  for (const NamedImage *named = plan->names; named; named = named->next) {
    const size_t length = strlen(named->name);
    if (length > longest && strncmp(named->name, text, length) == 0 &&
        (length == whole || strchr(marks, text[length]) || space_length(text + length))) {
      found = named;
      longest = length;
    }
  }
  return found;
}

static bool follow_field(Graph *graph, const char *name, size_t length, Image *image,
                         Error *error) {
  static const char channels[] = "rgba";
  if (length == 1 && strchr(channels, *name)) {
    *image = channel_image(graph, *image, (int)(strchr(channels, *name) - channels));
    return true;
  }
  Line known = {.text = "r, g, b, a"};
  for (const ImageField *field = image->fields; field; field = field->next) {
    if (strlen(field->name) == length && strncmp(field->name, name, length) == 0) {
      *image = field->image;
      return true;
    }
    line_add_item(&known, ", ", field->name);
  }
  return refuse(error, "the image has no field \"%.*s\"; its fields are %s", (int)length, name,
                known.text);
}

bool follow_fields(Graph *graph, const char *fields, size_t length, Image *image, Error *error) {
  for (const char *end = fields + length; fields < end;) {
    const char *name = fields + 1, *dot = memchr(name, '.', (size_t)(end - name));
    fields = dot ? dot : end;
    if (!follow_field(graph, name, (size_t)(fields - name), image, error))
      return false;
  }
  return true;
}

static bool refuse_name(const Plan *plan, const char *name, Error *error) {
  const int length = (int)name_length(name);
  if (format_of_path(name))
    return refuse(error, "no image is named %s; " FILE_AS_NAME_ADVICE, name, name);
  if (!plan->names)
    return refuse(error, "no image is named %.*s; name one first, with --as", length, name);
  Line known = {0};
  for (const NamedImage *named = plan->names; named; named = named->next)
    line_add_item(&known, ", ", named->name);
  return refuse(error, "no image is named %.*s; the names so far are %s", length, name, known.text);
}

// NULL on failure.
static const NamedImage *find_image(Plan *plan, const char *name, Image *image, Error *error) {
  const NamedImage *named = plan_find_name(plan, name, ".");
  if (!named) {
    (void)refuse_name(plan, name, error);
    return NULL;
  }
  const size_t own = strlen(named->name), length = name_length(name);
  *image = named->image;
  if (follow_fields(&plan->graph, name + own, length - own, image, error))
    return named;
  error_prefix(error, "%.*s", (int)length, name);
  return NULL;
}

bool plan_take_image(Plan *plan, const char *name, Image *image, Error *error) {
  const NamedImage *named = find_image(plan, name, image, error);
  if (named)
    plan->taken[named->maker] = true;
  return named != NULL;
}

bool plan_has_image(Plan *plan, const char *name) {
  return find_image(plan, name, &(Image){0}, &(Error){0}) != NULL;
}

const char *plan_name_of(const Plan *plan, int step) {
  for (const NamedImage *named = plan->names; named; named = named->next)
    if (named->maker == step)
      return named->name;
  return NULL;
}

bool plan_current_image_is_unused(const Plan *plan, const Image *image) {
  const int maker = plan->image_maker;
  const bool is_new = image->nodes[0]->step == &plan->job->steps[maker].name; // False after --use.
  return is_new && !plan->taken[maker] && !plan_name_of(plan, maker);
}
