#include "lang/parameter.h"

#include <math.h>
#include <string.h>

#include "io/names.h"
#include "plan/param.h"
#include "steps/tone/formula/formula.h"

enum { MOST_FILLED_BYTES = 16 << 20, LONGEST_BRACES = 1000 };
enum { LARGEST_COUNT = 1 << 24 }; // From here on, floats skip whole numbers.

bool parameter_add(Parameter **list, Parameter parameter, Arena *arena, Error *error) {
  while (*list)
    list = &(*list)->next;
  parameter.next = NULL;
  *list = arena_copy(arena, &parameter, sizeof parameter);
  return *list ? true : fail_memory(error);
}

Parameter *parameter_named(Parameter *list, const char *name, size_t length) {
  while (list && (strncmp(list->name, name, length) != 0 || list->name[length]))
    list = list->next;
  return list;
}

bool parameter_check_name(const char *name, Error *error) {
  if (!*name || name[name_length(name)])
    return refuse(error, "\"%s\" is no name, which is a letter, then letters, digits, _, - or .",
                  name);
  if (is_name_field(name))
    return refuse(error, "{%s} has its own meaning in a file's name; choose another%s", name,
                  strcmp(name, "seed") == 0 ? ", or use --seeds" : "");
  return true;
}

Line parameter_names(const Parameter *list) {
  Line line = {0};
  for (; list; list = list->next)
    line_add_item(&line, ", ", list->name);
  return line;
}

Line parameter_values(const Parameter *list) {
  Line line = {0};
  for (; list; list = list->next)
    line_add(&line, "%s%s=%s", line.text[0] ? " " : "", list->name, list->value.text);
  return line;
}

// ---- Filling in ----

typedef struct {
  Scope scope;
  bool is_folder;
  bool has_parameter; // The braces under way have named one.
} Filling;

// NULL if there is none of that name.
static Parameter *use_parameter(Filling *filling, const char *name, size_t length) {
  Parameter *parameter = parameter_named(filling->scope.declared, name, length);
  if (!parameter)
    parameter = parameter_named(filling->scope.swept, name, length);
  if (!parameter)
    return NULL;
  *(filling->is_folder ? &parameter->fills_folder : &parameter->fills_other) = true;
  filling->has_parameter = true;
  return parameter;
}

// A - that is no part of a parameter's name is a minus.
static bool read_parameter(Formula *formula, const char **text, Value *read, Error *error) {
  const size_t whole = name_length(*text);
  for (size_t length = whole; length > 0; length--) {
    const Parameter *parameter = length == whole || (*text)[length] == '-'
                                     ? use_parameter(formula->context, *text, length)
                                     : NULL;
    if (!parameter)
      continue;
    const char *value = parameter->value.text;
    if (!read_real(&value, -LARGEST_NUMBER, LARGEST_NUMBER, &read->term.number) || *value)
      return refuse(error, "%s is \"%s\", which is no number", parameter->name,
                    parameter->value.text);
    *text += length;
    return true;
  }
  return refuse(error, "no parameter has this name");
}

// Braces that name no parameter are somebody else's, and leave `number` empty.
static bool work_out(Filling *filling, const char *text, size_t length, Line *number,
                     Error *error) {
  Line sum = {0};
  line_add(&sum, "%.*s", (int)length, text);
  Formula formula = {.text = sum.text, .read_name = read_parameter, .context = filling};
  Value value;
  filling->has_parameter = false;
  if (!formula_read(&formula, (Term){0}, &value, error))
    return !filling->has_parameter;
  if (!filling->has_parameter)
    return true;
  const float result = (float)value.term.number;
  if (fabsf(result) >= LARGEST_COUNT)
    return refuse(error, "{%s} comes to %g, and arithmetic in braces is exact only below %d",
                  sum.text, (double)result, LARGEST_COUNT);
  if (result == floorf(result)) // An integer's parser takes no exponent.
    line_add(number, "%.0f", (double)result);
  else
    *number = float_text(result);
  return true;
}

// The bytes between the braces that the text starts with; 0 if it starts with none.
static size_t braced_length(const char *text) {
  const size_t length = *text == '{' ? strcspn(text + 1, "{}") : 0;
  return length > 0 && length <= LONGEST_BRACES && text[length + 1] == '}' ? length : 0;
}

// For messages, which would else blame the recipe alone for what it was given.
static bool note_key(Arena *arena, Parameter *parameter, Word *word, Error *error) {
  const char *key = parameter->key;
  if (!key || parameter->noted_in == word->text)
    return true;
  parameter->noted_in = word->text;
  word->keys = word->keys ? arena_format(arena, "%s %s", word->keys, key) : key;
  return word->keys ? true : fail_memory(error);
}

static bool fill_text(Filling *filling, Word *word, Buffer *filled, Error *error) {
  const char *equals = strchr(word->text, '=');
  for (const char *next = word->text; *next;) {
    const size_t inner = braced_length(next);
    Parameter *parameter = inner ? use_parameter(filling, next + 1, inner) : NULL;
    Line number;
    number.text[0] = 0;
    if (inner && !parameter && !work_out(filling, next + 1, inner, &number, error))
      return false;
    const char *value = parameter ? parameter->value.text : number.text[0] ? number.text : NULL;
    // In a file's name, {{ is a brace.
    const size_t length = value ? inner + 2 : strncmp(next, "{{", 2) == 0 ? 2 : 1;
    if (value) {
      word->typed = word->text;
      *filling->scope.bytes += strlen(value);
    }
    const bool starts_value = !word->giver && (next == word->text || next - 1 == equals);
    if (parameter && starts_value)
      word->giver = &parameter->value;
    const bool is_whole_value = starts_value && !next[length];
    if (parameter && !is_whole_value && !note_key(filling->scope.arena, parameter, word, error))
      return false;
    if (*filling->scope.bytes > MOST_FILLED_BYTES)
      return refuse(error, "a command's parameters fill in at most 16 MiB");
    if (!buffer_append(filled, value ? value : next, value ? strlen(value) : length, error))
      return false;
    next += length;
  }
  return true;
}

bool parameters_fill(Scope scope, bool is_folder, Word *word, Error *error) {
  if ((!scope.declared && !scope.swept) || !strchr(word->text, '{'))
    return true;
  Buffer filled = {0};
  bool good = fill_text(&(Filling){scope, is_folder}, word, &filled, error);
  if (good && word->typed) {
    word->text = arena_text(scope.arena, (const char *)filled.data, filled.size);
    good = word->text ? true : fail_memory(error);
  }
  buffer_free(&filled);
  return good;
}
