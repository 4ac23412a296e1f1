// Adds words and statements to an expansion.
#include "lang/expander.h"
#include "lang/option.h"
#include "steps/steps.h"

Scope scope_of(Expander *expander, const Inclusion *inclusion) {
  return (Scope){inclusion->declared, inclusion->calls == 0 ? expander->expansion->swept : NULL,
                 expander->arena, &expander->filled_bytes};
}

bool fill_word(Scope scope, const Param *param, Word *word, Error *error) {
  return parameters_fill(scope, param, word, error) || blame_origin(word, error);
}

bool start_statement(Expander *expander, const Step *step, const Setting *setting) {
  const Statement empty = {.step = step, .setting = setting};
  expander->is_closed = false;
  return buffer_append(&expander->statements, &empty, sizeof empty, expander->error);
}

bool append_word(Expander *expander, const Inclusion *inclusion, Word word) {
  const int most = inclusion->calls > 0 ? 4 * MAX_WORDS : MAX_WORDS;
  if (word_count(&expander->words) >= most)
    return refuse_at(&word, expander->error, "a command has at most %d words%s", most,
                     inclusion->calls > 0 ? ", with all its calls" : "");
  statement_at(expander, statement_count(expander) - 1)->count++;
  word.caller = inclusion->caller;
  return buffer_append(&expander->words, &word, sizeof word, expander->error);
}

bool emit_word(Expander *expander, const Inclusion *inclusion, Word word) {
  if (expander->is_closed && !start_statement(expander, NULL, NULL))
    return false;
  Statement *last = statement_at(expander, statement_count(expander) - 1);
  Scope scope = scope_of(expander, inclusion);
  scope.is_passed_over = inclusion->calls > 0 && last->step && last->step->role == STEP_SINK;
  if (!fill_word(scope, statement_param(last, last->count, &word), &word, expander->error))
    return false;
  if (last->count == 0 && word.typed) { // A parameter may spell the option's name.
    *last = statement_start(&word);
    last->count = 0;
    if (last->step == &step_call)
      return refuse_at(&word, expander->error, "--call cannot be spelt with a parameter");
  }
  return append_word(expander, inclusion, word);
}

bool emit_rest(Expander *expander, const Inclusion *inclusion, const Statement *statement,
               const Word *rest) {
  for (; rest < statement->words + statement->count; rest++) {
    const bool starts = rest == statement->words && word_is_option(rest->text);
    if ((starts && !start_statement(expander, statement->step, statement->setting)) ||
        !emit_word(expander, inclusion, *rest))
      return false;
  }
  return true;
}
