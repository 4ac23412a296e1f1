#include "plan/names.h"

#include <string.h>

#include "base/utf8.h"
#include "io/format.h"
#include "plan/material.h"
#include "plan/param.h"

void plan_name_image(Plan *plan, const char *name, Image image, int maker) {
  const NamedImage named = {plan->frame->names, name, image, maker};
  plan->frame->names = graph_copy(&plan->graph, &named, sizeof named);
}

const NamedImage *frame_find_name(const CallFrame *frame, const char *text, const char *marks) {
  const size_t whole = name_length(text);
  const NamedImage *found = NULL;
  size_t longest = 0;
  for (const NamedImage *named = frame->names; named; named = named->next) {
    const size_t length = strlen(named->name);
    if (length > longest && strncmp(named->name, text, length) == 0 &&
        (length == whole || strchr(marks, text[length]) || space_length(text + length))) {
      found = named;
      longest = length;
    }
  }
  return found;
}

// In a call, the likely cause is the caller's image.
static void advise_on_material(const Plan *plan, Line *message) {
  const CallFrame *frame = plan->frame;
  if (frame->caller && frame->input.channels == 0)
    line_add(message, "; this recipe needs a material before it, such as --call bricks");
  else if (frame->caller && !frame->input.material)
    line_add(message, "; this recipe needs a material, and its input is the result of %s",
             plan->job->steps[frame->input_maker].name.label);
  else
    line_add(message, "; it is no material, which --material would make of it");
}

static bool follow_field(Plan *plan, const char *name, size_t length, Image *image, Error *error) {
  static const char channels[] = "rgba";
  Graph *graph = &plan->graph;
  if (length == 1 && strchr(channels, *name)) {
    *image = channel_image(graph, *image, (int)(strchr(channels, *name) - channels));
    return true;
  }
  Line known = {.text = "r, g, b, a"}, wanted = {0};
  line_add(&wanted, "%.*s", (int)length, name);
  const int of_material = find_material_field(wanted.text);
  if (image->material && of_material >= 0) {
    *image = material_field(graph, *image, of_material);
    return true;
  }
  for (int i = 0; image->material && material_fields[i]; i++)
    line_add_item(&known, ", ", material_fields[i]);
  for (const ImageField *field = image->fields; field; field = field->next) {
    if (strcmp(field->name, wanted.text) == 0) {
      *image = field->image;
      return true;
    }
    line_add_item(&known, ", ", field->name);
  }
  if (of_material >= 0)
    advise_on_material(plan, &known);
  return refuse(error, "the image has no field \"%s\"; its fields are %s", wanted.text, known.text);
}

bool follow_fields(Plan *plan, const char *fields, size_t length, Image *image, Error *error) {
  for (const char *end = fields + length; fields < end;) {
    const char *name = fields + 1, *dot = memchr(name, '.', (size_t)(end - name));
    fields = dot ? dot : end;
    if (!follow_field(plan, name, (size_t)(fields - name), image, error))
      return false;
  }
  return true;
}

static bool refuse_name(const CallFrame *frame, const char *name, Error *error) {
  const int length = (int)name_length(name);
  if (format_of_path(name))
    return refuse(error, "no image is named %s; " FILE_AS_NAME_ADVICE, name, name);
  if (strncmp(name, "v.", 2) == 0)
    return refuse(error, "no image is named %.*s; v is for formulas, as in --math %.*s", length,
                  name, length, name);
  if (!frame->names)
    return refuse(error, "no image is named %.*s; name one first, with --as", length, name);
  Line known = {0}, typed = {0};
  line_add(&typed, "%.*s", (int)smaller(length, (int64_t)strcspn(name, ".")), name);
  Guess guess = {.typed = typed.text};
  for (const NamedImage *named = frame->names; named; named = named->next) {
    line_add_item(&known, ", ", named->name);
    guess_offer(&guess, named->name);
  }
  if (guess.best && strlen(typed.text) > 1)
    line_add(&known, "; did you mean %s?", guess.best);
  return refuse(error, "no image is named %.*s; the names so far are %s", length, name, known.text);
}

// NULL on failure.
static const NamedImage *find_image(Plan *plan, const CallFrame *frame, const char *name,
                                    Image *image, Error *error) {
  const NamedImage *named = frame_find_name(frame, name, ".");
  if (!named) {
    (void)refuse_name(frame, name, error);
    return NULL;
  }
  const size_t own = strlen(named->name), length = name_length(name);
  *image = named->image;
  if (follow_fields(plan, name + own, length - own, image, error))
    return named;
  error_prefix(error, "%.*s", (int)length, name);
  return NULL;
}

static bool take_image(Plan *plan, const CallFrame *frame, const char *name, Image *image,
                       Error *error) {
  const NamedImage *named = find_image(plan, frame, name, image, error);
  if (named)
    plan->taken[named->maker] = true;
  return named != NULL;
}

bool plan_take_image(Plan *plan, const char *name, Image *image, Error *error) {
  return take_image(plan, plan->frame, name, image, error);
}

bool plan_take_value(Plan *plan, const CallFrame *frame, NamedImage current, const char *text,
                     Image *image, Error *error) {
  double number = 0;
  float colour[3];
  if (read_colour(&(const char *){text}, colour)) {
    *image = (Image){3, .meaning = {USAGE_COLOUR}};
    for (int i = 0; i < 3; i++)
      image->nodes[i] = constant_node(&plan->graph, colour[i]);
    return true;
  }
  if (!name_length(text) && read_real(&text, -MAX_VALUE, MAX_VALUE, &number)) {
    *image = grey_image(constant_node(&plan->graph, number));
    return true;
  }
  // As in a formula, an image that is named v hides the current one.
  current.name = "v";
  const CallFrame only_current = {.names = &current};
  const bool is_current = current.image.channels > 0 && !frame_find_name(frame, text, ".") &&
                          frame_find_name(&only_current, text, ".");
  return take_image(plan, is_current ? &only_current : frame, text, image, error);
}

bool plan_has_image(Plan *plan, const char *name) {
  return find_image(plan, plan->frame, name, &(Image){0}, &(Error){0}) != NULL;
}

const char *plan_name_of(const Plan *plan, int step) {
  for (const NamedImage *named = plan->frame->names; named; named = named->next)
    if (named->maker == step)
      return named->name;
  return NULL;
}

bool plan_current_image_is_unused(const Plan *plan, const Image *image) {
  const int maker = plan->image_maker;
  const bool is_new = image->nodes[0]->step == &plan->job->steps[maker].name; // False after --use.
  return is_new && !plan->taken[maker] && !plan_name_of(plan, maker);
}
