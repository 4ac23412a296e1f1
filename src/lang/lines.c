#include "lang/lines.h"

#include <ctype.h>
#include <string.h>

#include "base/utf8.h"
#include "lang/declaration.h"
#include "lang/option.h"
#include "lang/program.h"
#include "steps/steps.h"

typedef struct {
  Scanner scanner;
  Arena *arena;
  Buffer *words;
  // The name of the last definition, until its --as is added. That waits, because more keys of its
  // last step may follow on the next line.
  Word pending;
  Error *error;
} Reader;

// A line that starts with "NAME =".
typedef struct {
  const char *name, *value; // Neither is terminated.
  size_t name_length;
  bool has_spaces; // On either side of the =.
} Equation;

static bool find_equation(const char *line, Equation *equation) {
  const char *name = skip_spaces(line), *end = name;
  while (end < name + name_length(name) && !space_length(end))
    end++;
  const char *equals = skip_spaces(end);
  if (end == name || equals[0] != '=' || equals[1] == '=')
    return false;
  const char *value = skip_spaces(equals + 1);
  *equation = (Equation){name, value, (size_t)(end - name), value > end + 1};
  return true;
}

// -i is the only short option that can begin an image; "-v" and "-x" are formulas.
static bool starts_steps(const char *value) {
  if (strncmp(value, "-i", 2) == 0 && space_length(value + 2))
    return !strchr("+*?<>=", *skip_spaces(value + 2));
  return strncmp(value, "--", 2) == 0 && isalpha((unsigned char)value[2]) &&
         isalpha((unsigned char)value[3]);
}

// ---- Keys or a definition ----

// The last statement so far, apart from any --param, since keys pass over those.
static Statement last_statement(const Buffer *words) {
  const Word *first = (const Word *)words->data;
  for (int i = word_count(words) - 1; i >= 0; i--) {
    const bool is_formula = i > 0 && strcmp(first[i - 1].text, "--math") == 0; // Such as -s.
    Statement statement = is_formula ? (Statement){0} : statement_start(&first[i]);
    statement.count = word_count(words) - i;
    if ((statement.step || statement.setting) &&
        (statement.count == 1 || !statement_sets(&statement, "param")))
      return statement;
  }
  return (Statement){0};
}

static bool awaits_value(const Statement *last) {
  if (!last->words || last->count > 1 || strchr(last->words->text, '='))
    return false;
  return last->step ? last->step->main.name && !last->step->main.fallback : !last->setting->implied;
}

static bool is_key_of_any_step(const char *word) {
  for (const Step *const *step = steps; *step; step++)
    if (step_key(*step, word))
      return true;
  return false;
}

// Whether the line's second word, if it has one, is a key or an option.
static bool has_shape_of_keys(Scanner scanner) {
  Arena arena = {0};
  Buffer words = {0};
  const bool is_sound = scan_line(&scanner, &arena, &words, &(Error){0});
  const char *second = word_count(&words) > 1 ? ((const Word *)words.data)[1].text : NULL;
  const bool has_shape = !is_sound || !second || word_is_option(second) ||
                         (name_length(second) > 0 && word_is_key(second));
  buffer_free(&words);
  arena_free(&arena);
  return has_shape;
}

// Whether the first word has a sign of formulas that no key's value has, outside of braces.
static bool has_operators(const char *text) {
  for (bool is_in_braces = false; *text && (is_in_braces || !isspace((unsigned char)*text));
       text++) {
    is_in_braces = *text == '{' || (is_in_braces && !strchr("}\n", *text));
    if (!is_in_braces && strchr("*/()?<>", *text))
      return true;
  }
  return false;
}

// A step's keys may continue on the next line, so NAME=VALUE without spaces may be either. It is a
// key wherever a key would be valid, and also where it is more likely a misspelt or misplaced key.
static bool continues_keys(const Reader *reader, Equation equation) {
  const Statement last = last_statement(reader->words);
  if (starts_steps(equation.value))
    return false;
  if (awaits_value(&last))
    return true;
  if (equation.has_spaces || !has_shape_of_keys(reader->scanner))
    return false;
  const Step *step = last.step;
  if (is_type_key(equation.name) && !reader->pending.text)
    return true;
  if (statement_sets(&last, "recipe") || statement_sets(&last, "sweep") || step == &step_call ||
      (step && step->other_key))
    return true;
  const Param *key = step ? step_key(step, equation.name) : NULL;
  if (key && param_is_path(key))
    return true;
  if (has_operators(equation.value))
    return false;
  if (reader->pending.text)
    return key != NULL;
  return step ? step->keys != NULL : is_key_of_any_step(equation.name);
}

// ---- Lines ----

static bool add_option(Reader *reader, const char *option, int line) {
  return buffer_append(reader->words, &(Word){option, .line = line}, sizeof(Word), reader->error);
}

static bool end_definition(Reader *reader) {
  const Word name = reader->pending;
  reader->pending.text = NULL;
  return !name.text || (add_option(reader, "--as", name.line) &&
                        buffer_append(reader->words, &name, sizeof name, reader->error));
}

static bool read_definition(Reader *reader, Equation equation) {
  Scanner *scanner = &reader->scanner;
  if (!end_definition(reader))
    return false;
  reader->pending =
      (Word){arena_text(reader->arena, equation.name, equation.name_length), .line = scanner->line};
  if (!reader->pending.text)
    return fail_memory(reader->error);
  scanner->next = equation.value;
  if (starts_steps(equation.value))
    return scan_line(scanner, reader->arena, reader->words, reader->error);
  return add_option(reader, "--math", scanner->line) &&
         scan_formula(scanner, reader->arena, reader->words, reader->error);
}

static bool read_line(Reader *reader) {
  Equation equation = {0};
  const bool is_equation = find_equation(reader->scanner.next, &equation);
  if (is_equation && !continues_keys(reader, equation))
    return read_definition(reader, equation);
  const char first = *skip_spaces(reader->scanner.next);
  const bool is_blank = first == '#' || first == '\n';
  const int count = word_count(reader->words);
  if ((!is_equation && !is_blank && !end_definition(reader)) ||
      !scan_line(&reader->scanner, reader->arena, reader->words, reader->error))
    return false;
  if (is_equation)
    ((Word *)reader->words->data)[count].may_be_definition = true;
  return true;
}

bool scan_recipe_text(const char *name, const Buffer *text, Arena *arena, Buffer *words,
                      Error *error) {
  Reader reader = {scan(name, text), arena, words, .error = error};
  while (reader.scanner.next < reader.scanner.end)
    if (!read_line(&reader))
      return false;
  return end_definition(&reader);
}
