#include "lang/parameter.h"

#include <string.h>

#include "io/names.h"
#include "lang/settings.h"
#include "steps/tone/formula/formula.h"

enum { MAX_FILLED_BYTES = 16 << 20, LONGEST_BRACES = 1000 };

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
    if (!list->is_implied)
      line_add(&line, "%s%s=%s", line.text[0] ? " " : "", list->name, list->value.text);
  return line;
}

// ---- Filling in ----

typedef struct {
  Scope scope;
  const Param *param;
  bool has_parameter; // Whether the current braces have used a parameter.
} Filling;

// Finds a parameter and marks it as used. Returns NULL if there is none of that name.
static Parameter *use_parameter(Filling *filling, const char *name, size_t length) {
  Parameter *parameter = parameter_named(filling->scope.declared, name, length);
  if (!parameter)
    parameter = parameter_named(filling->scope.swept, name, length);
  if (!parameter)
    return NULL;
  const bool is_folder = filling->param && filling->param->type == &param_folder;
  *(is_folder ? &parameter->used_in_out_dir : &parameter->used_elsewhere) |=
      !filling->scope.is_passed_over;
  filling->has_parameter = true;
  return parameter;
}

// Reads NAME.x or NAME.y, the two numbers of a parameter such as 5x16.
static bool read_side(Filling *filling, const char *name, size_t length, Value *read,
                      Error *error) {
  const int axis = length > 2 && name[length - 2] == '.' ? name[length - 1] : '\0';
  const Parameter *parameter =
      axis == 'x' || axis == 'y' ? use_parameter(filling, name, length - 2) : NULL;
  Size size;
  if (!parameter)
    return refuse(error, "no parameter has this name");
  if (!param_parse(&(Param){.type = &param_size}, parameter->value.text, &size, error))
    return blame(error, "%s=%s", parameter->name, parameter->value.text);
  read->term.number = (double)(axis == 'x' ? size.width : size.height);
  return true;
}

// Names may contain hyphens, so this reads the longest known name. Any later hyphen is a minus.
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
  const size_t length = (size_t)smaller((int64_t)whole, (int64_t)strcspn(*text, "-"));
  if (!read_side(formula->context, *text, length, read, error))
    return false;
  *text += length;
  return true;
}

// Evaluates the formula between braces. Leaves `number` empty if the braces should stay as they
// are, such as {seed}, or {1-2} in a file name.
static bool evaluate_braces(Filling *filling, const char *text, size_t length, Line *number,
                            Error *error) {
  Line source = {0};
  line_add(&source, "%.*s", (int)length, text);
  Formula formula = {.text = source.text, .read_name = read_parameter, .context = filling};
  Value value;
  filling->has_parameter = false;
  if (!formula_read(&formula, (Term){0}, &value, error))
    return !filling->has_parameter;
  const bool names_file = filling->param && param_is_path(filling->param);
  // Fifteen digits hide the rounding of decimal fractions, as in 9 * 0.1. Adding 0 turns -0 into 0.
  if (filling->has_parameter || (formula.operations > 0 && !names_file))
    line_add(number, "%.15g", value.term.number + 0.0);
  return true;
}

// If the text ends in ":DIGITS" that is not part of a "?:", removes that from `length` and returns
// the padding width. Otherwise returns 0.
static int64_t take_padding(const char *text, size_t *length) {
  const char *last = NULL;
  int colons = 0;
  for (const char *at = text; at < text + *length; at++) {
    colons += (*at == ':') - (*at == '?');
    last = *at == ':' ? at : last;
  }
  const char *end = last ? last + 1 : NULL;
  int64_t width = 0;
  if (colons != 1 || !read_integer(&end, 1, MOST_NAME_DIGITS, &width) || end != text + *length)
    return 0;
  *length = (size_t)(last - text);
  return width;
}

// Within its recipe, an image goes by the name of its parameter.
static const char *text_of(const Parameter *parameter) {
  return parameter->type == TYPE_IMAGE ? parameter->name : parameter->value.text;
}

// Finds the value of the braces whose contents are the `length` bytes of `text`. `value` is NULL if
// the braces stay. It may point into `number`.
static bool find_value(Filling *filling, const char *text, size_t length, Parameter **parameter,
                       Line *number, const char **value, Error *error) {
  const int64_t width = take_padding(text, &length);
  *parameter = use_parameter(filling, text, length);
  if (!*parameter && !evaluate_braces(filling, text, length, number, error))
    return false;
  *value = *parameter ? text_of(*parameter) : number->text[0] ? number->text : NULL;
  if (!*value || width == 0)
    return true;
  const char *end = *value;
  if (!read_real(&end, -LARGEST_NUMBER, LARGEST_NUMBER, &(double){0}) || *end)
    return refuse(error, "%.*s is \"%s\", and only a number can be padded with zeros", (int)length,
                  text, *value);
  const int sign = **value == '-', zeros = (int)larger(width - (int64_t)strlen(*value), 0);
  Line padded = {0};
  line_add(&padded, "%.*s%.*d%s", sign, *value, zeros, 0, *value + sign);
  *number = padded;
  *value = number->text;
  return true;
}

// If the text starts with braces, returns the length of their contents, and otherwise 0.
static size_t braced_length(const char *text) {
  const size_t length = *text == '{' ? strcspn(text + 1, "{}") : 0;
  return length > 0 && length <= LONGEST_BRACES && text[length + 1] == '}' ? length : 0;
}

// Records the parameter's key in the word, so that an error can name the key that caused it.
static bool record_key(Arena *arena, Parameter *parameter, Word *word, Error *error) {
  const char *key = parameter->key;
  if (!key || parameter->noted_in == word->text)
    return true;
  parameter->noted_in = word->text;
  word->keys = word->keys ? arena_format(arena, "%s %s", word->keys, key) : key;
  return word->keys ? true : fail_memory(error);
}

// An output's name is a pattern for io/names.h, so braces in the value are escaped by doubling. A
// depfile's name is not a pattern.
static bool append_value(const Param *param, const char *value, Buffer *filled, Error *error) {
  const bool is_pattern = param && param_is_path(param) && param->type != &param_input &&
                          param != &setting_named("depfile")->param;
  for (const char *at = value; *at; at++)
    for (int copies = is_pattern && strchr("{}", *at) ? 2 : 1; copies > 0; copies--)
      if (!buffer_append(filled, at, 1, error))
        return false;
  return true;
}

static bool fill_text(Filling *filling, Word *word, Buffer *filled, Error *error) {
  const char *equals = strchr(word->text, '=');
  for (const char *next = word->text; *next;) {
    const size_t inner = braced_length(next);
    Parameter *parameter = NULL;
    const char *value = NULL;
    Line number;
    number.text[0] = 0;
    if (inner && !find_value(filling, next + 1, inner, &parameter, &number, &value, error))
      return false;
    if (!value) {
      const size_t length = strncmp(next, "{{", 2) == 0 ? 2 : 1; // Skip {{, an escaped brace.
      if (!buffer_append(filled, next, length, error))
        return false;
      next += length;
      continue;
    }
    word->typed = word->text;
    const bool starts_value = !word->value_source && (next == word->text || next - 1 == equals);
    if (parameter && starts_value)
      word->value_source = &parameter->value;
    next += inner + 2;
    if (parameter && (!starts_value || *next) &&
        !record_key(filling->scope.arena, parameter, word, error))
      return false;
    if (parameter && parameter->is_implied && strcmp(value, ".") == 0 && *next == '/' &&
        (filled->size == 0 || filled->data[filled->size - 1] == '/') && next[1] != '/') {
      next++; // In a path, {dir}/ of no folder is nothing.
      continue;
    }
    *filling->scope.bytes += strlen(value);
    if (*filling->scope.bytes > MAX_FILLED_BYTES)
      return refuse(error, "a command's parameters fill in at most 16 MiB");
    if (!append_value(filling->param, value, filled, error))
      return false;
  }
  return true;
}

bool parameters_fill(Scope scope, const Param *param, Word *word, Error *error) {
  if (!strchr(word->text, '{'))
    return true;
  Buffer filled = {0};
  bool good = buffer_append(&filled, NULL, 0, error) &&
              fill_text(&(Filling){scope, param}, word, &filled, error);
  if (good && word->typed) {
    word->text = arena_text(scope.arena, (const char *)filled.data, filled.size);
    good = word->text ? true : fail_memory(error);
  }
  buffer_free(&filled);
  return good;
}
