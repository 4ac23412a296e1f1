#include "cli/parameter.h"

#include <string.h>

#include "io/names.h"
#include "steps/param.h"

enum { MOST_FILLED_BYTES = 16 << 20 };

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

// The parameter whose {NAME} the text starts with; NULL if none.
static Parameter *parameter_at(Scope scope, const char *text) {
  const size_t length = *text == '{' ? name_length(text + 1) : 0;
  if (length == 0 || text[length + 1] != '}')
    return NULL;
  Parameter *declared = parameter_named(scope.declared, text + 1, length);
  return declared ? declared : parameter_named(scope.swept, text + 1, length);
}

static bool fill_text(Scope scope, bool is_folder, Word *word, Buffer *filled, Error *error) {
  const char *equals = strchr(word->text, '=');
  for (const char *next = word->text; *next;) {
    Parameter *parameter = parameter_at(scope, next);
    // In a file's name, {{ is a brace.
    const size_t length = parameter ? strlen(parameter->name) + 2 : strncmp(next, "{{", 2) ? 1 : 2;
    const size_t size = parameter ? strlen(parameter->value.text) : length;
    if (parameter) {
      *(is_folder ? &parameter->fills_folder : &parameter->fills_other) = true;
      word->typed = word->text;
      if (!word->giver && (next == word->text || next - 1 == equals))
        word->giver = &parameter->value;
      *scope.bytes += size;
    }
    if (*scope.bytes > MOST_FILLED_BYTES)
      return refuse(error, "a command's parameters fill in at most 16 MiB");
    if (!buffer_append(filled, parameter ? parameter->value.text : next, size, error))
      return false;
    next += length;
  }
  return true;
}

bool parameters_fill(Scope scope, bool is_folder, Word *word, Error *error) {
  if (!strchr(word->text, '{'))
    return true;
  Buffer filled = {0};
  bool good = fill_text(scope, is_folder, word, &filled, error);
  if (good && word->typed) {
    word->text = arena_text(scope.arena, (const char *)filled.data, filled.size);
    good = word->text ? true : fail_memory(error);
  }
  buffer_free(&filled);
  return good;
}
