#include "lang/lines.h"

#include <ctype.h>
#include <string.h>

#include "base/utf8.h"
#include "lang/option.h"
#include "lang/parameter_type.h"
#include "lang/program.h"
#include "steps/steps.h"

// What a key at the start of the next line would belong to.
typedef struct {
  const Step *step;   // May be NULL.
  bool takes_any_key; // Its keys are not known here, as those of a recipe or a shader are not.
  bool awaits_value;  // The last word is an option that needs a value.
} KeyOwner;

typedef struct {
  Scanner scanner;
  Arena *arena;
  Buffer *words;
  KeyOwner owner;
  // The name of the last definition, until its --as is added. That waits, because more keys of its
  // last step may follow on the next line.
  Word pending;
  Error *error;
} Reader;

// ---- Keys or a definition ----

// Call this after adding the words from `first` on.
static void find_owner(Reader *reader, int first) {
  KeyOwner *owner = &reader->owner;
  for (int i = first; i < word_count(reader->words); i++) {
    const Word *word = (const Word *)reader->words->data + i;
    const bool was_awaited = owner->awaits_value;
    owner->awaits_value = false;
    if (was_awaited || !word_is_option(word->text))
      continue;
    const Statement statement = statement_start(word);
    const Step *step = statement.step;
    if (!statement_sets(&statement, "param")) // Keys pass over a --param.
      *owner = (KeyOwner){step, step ? step == &step_call || step->other_key
                                     : !statement.setting || statement_sets(&statement, "recipe") ||
                                           statement_sets(&statement, "sweep")};
    owner->awaits_value =
        !strchr(word->text, '=') && (step ? step->main.name && !step->main.fallback
                                          : statement.setting && !statement.setting->implied);
  }
}

// -i is the only short option that can begin an image; "-v" and "-x" are formulas.
static bool starts_steps(const char *value) {
  if (strncmp(value, "-i", 2) == 0 && space_length(value + 2))
    return !strchr("+*?<>=", *skip_spaces(value + 2));
  return strncmp(value, "--", 2) == 0 && isalpha((unsigned char)value[2]) &&
         isalpha((unsigned char)value[3]);
}

// How the line looks if it is read as words.
typedef struct {
  Line key;            // Its first word.
  bool may_be_keys;    // The second word, if there is one, is a key or an option.
  bool cannot_compute; // That word is a key or a long option, which no formula has.
} AsWords;

static AsWords read_as_words(Scanner scanner) {
  Arena arena = {0};
  Buffer list = {0};
  const bool is_sound = scan_line(&scanner, &arena, &list, &(Error){0});
  const Word *words = (const Word *)list.data;
  const char *second = word_count(&list) > 1 ? words[1].text : NULL;
  AsWords line = {0};
  line_add(&line.key, "%s", word_count(&list) > 0 ? words[0].text : "");
  line.cannot_compute = second && (find_equation(second, &(Equation){0}) || starts_steps(second));
  line.may_be_keys = !is_sound || !second || line.cannot_compute || word_is_option(second);
  buffer_free(&list);
  arena_free(&arena);
  return line;
}

// Whether the word has a sign of formulas that no key's value has, outside of braces.
static bool has_operators(const char *word) {
  for (bool is_in_braces = false; *word; word++) {
    is_in_braces = *word == '{' || (is_in_braces && *word != '}');
    if (!is_in_braces && strchr("*/()?<>", *word))
      return true;
  }
  return false;
}

// Whether the text from `word` to `end` has the name, other than as a key or as part of a name.
static bool mentions(const char *word, const char *end, Equation equation) {
  const size_t length = (size_t)(equation.name_end - equation.name);
  for (const char *at = word; at < end; at++)
    if (strncmp(at, equation.name, length) == 0 && !is_word_part(at[-1]) && at[-1] != '{' &&
        !is_word_part(at[length]) && !find_equation(at, &(Equation){0}))
      return true;
  return false;
}

// Comments, parameters, options and the names of files do not count as uses.
static bool is_name_used_later(Equation equation) {
  static const char *const line_enders[] = {"# ", "#\t", "##", "--param", NULL};
  static const char *const file_options[] = {"-o ", "-i ", "--output", "--input", NULL};
  bool is_file = false;
  for (const char *word = equation.value; *word; word += strspn(word, " \t\n")) {
    const char *end = word + strcspn(word, " \t\n");
    if (starts_with_any(word, line_enders) || (*word == '#' && word[-1] == '\n'))
      end = word + strcspn(word, "\n");
    else if (!is_file && !starts_steps(word) && mentions(word, end, equation))
      return true;
    is_file = starts_with_any(word, file_options);
    word = end;
  }
  return false;
}

// A step's keys may continue on the next line, so "NAME=VALUE" may be a key or a definition. It is
// a key wherever a key would be valid, and also where it is more likely a misspelt or misplaced
// key. "NAME = VALUE" is a key only if the step has that key, and a definition would make no sense.
static bool continues_keys(const Reader *reader, Equation equation) {
  const KeyOwner owner = reader->owner;
  const bool is_tight = equation.equals == equation.name_end;
  if (owner.awaits_value)
    return true;
  if (starts_steps(equation.value))
    return is_tight && equation.value > equation.equals + 1 && owner.takes_any_key &&
           !reader->pending.text;
  const AsWords line = read_as_words(reader->scanner);
  const Param *key = owner.step ? step_key(owner.step, line.key.text) : NULL;
  const bool is_formula = has_operators(line.key.text) && !(key && param_is_path(key));
  if (!line.may_be_keys)
    return false;
  if (!is_tight)
    return key && !is_formula && (line.cannot_compute || !is_name_used_later(equation));
  if (owner.takes_any_key || (is_type_key(line.key.text) && !reader->pending.text))
    return true;
  if (is_formula || reader->pending.text)
    return !is_formula && key;
  return (owner.step && owner.step->keys) || !is_name_used_later(equation);
}

// ---- Lines ----

static bool add_option(Reader *reader, const char *option, int line) {
  return buffer_append(reader->words, &(Word){option, .line = line}, sizeof(Word), reader->error);
}

static bool end_definition(Reader *reader) {
  const Word name = reader->pending;
  if (!name.text)
    return true;
  reader->pending.text = NULL;
  reader->owner = (KeyOwner){0};
  return add_option(reader, "--as", name.line) &&
         buffer_append(reader->words, &name, sizeof name, reader->error);
}

static bool read_words(Reader *reader) {
  const int first = word_count(reader->words);
  if (!scan_line(&reader->scanner, reader->arena, reader->words, reader->error))
    return false;
  find_owner(reader, first);
  return true;
}

static bool read_definition(Reader *reader, Equation equation) {
  Scanner *scanner = &reader->scanner;
  if (!end_definition(reader))
    return false;
  const size_t length = (size_t)(equation.name_end - equation.name);
  reader->pending = (Word){arena_text(reader->arena, equation.name, length), .line = scanner->line};
  if (!reader->pending.text)
    return fail_memory(reader->error);
  scanner->next = equation.value;
  if (starts_steps(equation.value))
    return read_words(reader);
  reader->owner = (KeyOwner){0};
  return add_option(reader, "--math", scanner->line) &&
         scan_formula(scanner, reader->arena, reader->words, reader->error);
}

static bool read_keys(Reader *reader) {
  const int first = word_count(reader->words);
  // Keys with no step before them may be for the step before the recipe.
  reader->owner.takes_any_key |= first == 0;
  if (!read_words(reader))
    return false;
  ((Word *)reader->words->data)[first].may_be_definition = true;
  return true;
}

static bool read_line(Reader *reader) {
  Equation equation = {0};
  if (find_equation(reader->scanner.next, &equation))
    return continues_keys(reader, equation) ? read_keys(reader) : read_definition(reader, equation);
  const char first = *skip_spaces(reader->scanner.next);
  const bool is_blank = first == '#' || first == '\n';
  return (is_blank || end_definition(reader)) && read_words(reader);
}

bool scan_recipe_text(const char *name, const Buffer *text, Arena *arena, Buffer *words,
                      Error *error) {
  Reader reader = {scan(name, text), arena, words, .error = error};
  while (reader.scanner.next < reader.scanner.end)
    if (!read_line(&reader))
      return false;
  return end_definition(&reader);
}
