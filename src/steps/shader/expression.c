// Evaluates an ISF buffer's WIDTH and HEIGHT. The formulas of --math are another language: they
// lack ceil and round, their min and max take only two arguments, and their 1 / 0 is 0.
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/rect.h"
#include "base/scan.h"
#include "steps/shader/isf.h"

enum { MAX_DEPTH = 64 };

// After an error, the parser continues with NaN, and stops at the next unexpected character.
typedef struct {
  const char *next;
  Lookup *lookup;
  const void *context;
  int depth;
  bool faulty;
} Parser;

static bool take(Parser *parser, char mark) {
  parser->next += strspn(parser->next, " \t\n");
  return read_mark(&parser->next, mark);
}

static double read_sum(Parser *parser);

static double read_call(Parser *parser) {
  static const struct {
    const char *name;
    double (*one)(double);
    double (*many)(double, double);
  } functions[] = {{"floor", floor}, {"ceil", ceil},      {"round", round},    {"abs", fabs},
                   {"sqrt", sqrt},   {"min", NULL, fmin}, {"max", NULL, fmax}, {"pow", NULL, pow}};
  const Token name = next_token(&parser->next);
  for (int i = 0; i < COUNT(functions); i++)
    if (token_is(name, functions[i].name) && take(parser, '(')) {
      double value = read_sum(parser);
      while (functions[i].many && take(parser, ','))
        value = functions[i].many(value, read_sum(parser));
      parser->faulty |= !take(parser, ')');
      return functions[i].one ? functions[i].one(value) : value;
    }
  parser->faulty = true;
  return NAN;
}

static double read_factor(Parser *parser) {
  double value = NAN;
  if (parser->faulty || ++parser->depth > MAX_DEPTH) {
    parser->faulty = true;
  } else if (take(parser, '-')) {
    value = -read_factor(parser);
  } else if (take(parser, '(')) {
    value = read_sum(parser);
    parser->faulty |= !take(parser, ')');
  } else if (take(parser, '$')) {
    parser->faulty |= !parser->lookup(parser->context, next_token(&parser->next), &value);
  } else if (!read_real(&parser->next, 0, DBL_MAX, &value)) {
    value = read_call(parser);
  }
  parser->depth--;
  return value;
}

static double read_product(Parser *parser) {
  double value = read_factor(parser);
  for (;;)
    if (take(parser, '*'))
      value *= read_factor(parser);
    else if (take(parser, '/'))
      value /= read_factor(parser);
    else
      return value;
}

static double read_sum(Parser *parser) {
  double value = read_product(parser);
  for (;;)
    if (take(parser, '+'))
      value += read_product(parser);
    else if (take(parser, '-'))
      value -= read_product(parser);
    else
      return value;
}

bool expression_evaluate(const char *text, Lookup *lookup, const void *context, double *value,
                         Error *error) {
  Parser parser = {.next = text, .lookup = lookup, .context = context};
  *value = read_sum(&parser);
  if (!parser.faulty && !*parser.next)
    return true;
  return fail(error, "\"%s\" is not arithmetic on numbers, $WIDTH, $HEIGHT and inputs", text);
}
