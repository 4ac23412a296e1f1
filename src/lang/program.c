#include "lang/program.h"

#include <string.h>

#include "lang/option.h"

Statement statement_start(const Word *option) {
  if (!word_is_option(word_typed(option)))
    return (Statement){option, 1};
  return (Statement){option, 1, option_step(option->text), option_setting(option->text)};
}

bool statement_sets(const Statement *statement, const char *name) {
  return statement->setting && strcmp(statement->setting->param.name, name) == 0;
}

// Whether the word after the option is the option's value, even though it starts with a dash.
static bool takes_dashed_value(const Statement *statement, const char *next) {
  if (strchr(statement->words->text, '='))
    return false;
  if (statement->step)
    return statement->step->main.name && statement->step->main.type->takes_any_word;
  if (statement_sets(statement, "help") || statement_sets(statement, "recipe"))
    return true;
  return statement->setting && !statement->setting->implied && next[1] != '-' &&
         !statement_sets(statement, "sweep");
}

bool program_parse(const Word *words, int count, Arena *arena, Program *program, Error *error) {
  size_t most = 1;
  for (int i = 0; i < count; i++)
    most += word_is_option(words[i].text);
  words = arena_copy(arena, words, (size_t)count * sizeof(Word));
  Statement *statements = arena_alloc(arena, most, sizeof(Statement)), *last = NULL;
  *program = (Program){statements};
  if (!words || !statements)
    return fail_memory(error);
  for (const Word *word = words; word < words + count; word++) {
    if (last && (!word_is_option(word->text) ||
                 (last->count == 1 && takes_dashed_value(last, word->text)))) {
      last->count++;
    } else {
      last = &statements[program->count++];
      *last = statement_start(word);
    }
  }
  return true;
}

Word statement_value(const Statement *statement, const Word **rest) {
  Word value = statement->words[0];
  const char *joined = strchr(value.text, '=');
  *rest = statement->words + 1;
  if (!joined && statement->count > 1)
    return *(*rest)++;
  value.text = joined ? joined + 1 : "";
  return value;
}

const Param *statement_param(const Statement *statement, int index, const Word *word) {
  const Step *step = statement->step;
  if (!step)
    return statement->setting && index <= 1 ? &statement->setting->param : NULL;
  if (index == 0 || !word_is_key(word->text))
    return step->main.name ? &step->main : NULL;
  return step_key(step, word->text);
}

bool statement_is_literal(const Statement *statement) {
  for (const Word *word = statement->words; word < statement->words + statement->count; word++)
    if (word->recipe || word->typed || word->declared)
      return false;
  return true;
}
