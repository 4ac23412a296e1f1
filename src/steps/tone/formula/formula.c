// Recursive descent, with precedence climbing for the binary operators.
#include "steps/tone/formula/formula.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "plan/param.h"
#include "steps/tone/formula/functions.h"

typedef struct {
  Formula *formula;
  Evaluator evaluator;
  const char *next; // The text still to parse. After a failure, it points to the error.
  int depth;
  Error *error;
} Parser;

typedef struct {
  const char *mark;
  int precedence;
  const char *definition;
} Binary;

// The first match is taken, so <= must come before <, and >= before >.
static const Binary binaries[] = {
    {"||", 1, "a ? 1 : b != 0"},
    {"&&", 2, "a ? b != 0 : 0"},
    {"==", 3, "equal"},
    {"!=", 3, "1 - (a == b)"},
    {"<=", 4, "at_most"},
    {">=", 4, "b <= a"},
    {"<", 4, "less"},
    {">", 4, "b < a"},
    {"+", 5, "add"},
    {"-", 5, "subtract"},
    {"*", 6, "multiply"},
    {"/", 6, "divide"},
};

// ---- Error messages ----

// Returns advice if the text starts with a symbol from another language or from typeset maths, or
// else NULL.
static const char *hint_for(const char *text) {
  static const char *const hints[][2] = {
      {"^", "write a power as pow(a, b)"},
      {"**", "write a power as pow(a, b)"},
      {"%", "write a remainder as mod(a, b), and a percentage as a plain number"},
      {"=", "write == to compare; to keep a result, name it with --as"},
      {"&", "write && for and"},
      {"|", "write || for or"},
      {"{", "no --param or --sweep has that name"},
      {",", "a comma parts a function's arguments; write a decimal point in a number"},
      {"\u2212", "write a plain hyphen"},
      {"\u2013", "write a plain hyphen"},
      {"\u00D7", "write * to multiply"},
      {"\u00F7", "write / to divide"},
      {"\u03C0", "write pi"},
  };
  for (int i = 0; i < COUNT(hints); i++)
    if (strncmp(text, hints[i][0], strlen(hints[i][0])) == 0)
      return hints[i][1];
  return NULL;
}

static bool refuse_next(const Parser *parser, const char *wanted) {
  const char *hint = hint_for(parser->next);
  return refuse(parser->error, "%s %s%s%s",
                *parser->next ? "this should be" : "the formula ends where there should be", wanted,
                hint ? "; " : "", hint ? hint : "");
}

// ---- The grammar ----

static bool take(Parser *parser, const char *mark) {
  parser->next = skip_spaces(parser->next);
  while (*parser->next == '\n' || *parser->next == '\r')
    parser->next = skip_spaces(parser->next + 1);
  const bool found = strncmp(parser->next, mark, strlen(mark)) == 0;
  parser->next += found ? strlen(mark) : 0;
  return found;
}

static bool read_choice(Parser *parser, Value *value);

static bool read_number(Parser *parser, Value *value) {
  char *end = NULL;
  value->term.number = strtod(parser->next, &end);
  if (end == parser->next)
    return refuse_next(parser, "a value");
  if (value->term.number > LARGEST_NUMBER)
    return refuse(parser->error, "a number is at most %g", LARGEST_NUMBER);
  parser->next = end;
  return true;
}

static bool read_hex(Parser *parser, Value *value) {
  float colour[3];
  const char *end = parser->next;
  if (!read_colour(&end, colour))
    return refuse(parser->error, "a colour is #rgb or #rrggbb");
  parser->next = end;
  *value = literal_colour(parser->formula, colour);
  return true;
}

// Reads the arguments and the closing bracket. `start` is the function's name.
static bool read_arguments(Parser *parser, const Function *function, const char *start,
                           Value arguments[MOST_ARGUMENTS + 1], int *count) {
  const int least = function->arguments, most = least + function->optional_arguments;
  *count = 0;
  do {
    if (!read_choice(parser, &arguments[(*count)++]))
      return false;
  } while (*count <= most && take(parser, ","));
  if (*count <= most && !take(parser, ")"))
    return refuse_next(parser, *count < least ? "an operator or a comma" : "an operator or a )");
  if (*count >= least && *count <= most)
    return true;
  parser->next = start;
  if (most > least)
    return refuse(parser->error, "%s takes %d or %d arguments", function->name, least, most);
  return refuse(parser->error, "%s takes %d argument%s", function->name, least,
                least > 1 ? "s" : "");
}

// The arguments are read again for each of red, green and blue.
static bool read_vector_call(Parser *parser, const Function *function, const char *start,
                             Value *value) {
  Formula *formula = parser->formula;
  const Formula before = *formula;
  const char *opening = parser->next;
  Value channels[3][MOST_ARGUMENTS + 1], arguments[MOST_VECTORS * 3];
  formula->is_colour = false;
  for (formula->channel = 0; formula->channel < 3; formula->channel++) {
    parser->next = opening;
    if (!read_arguments(parser, function, start, channels[formula->channel], &(int){0}))
      return false;
    // Each level of such calls triples the work, so it is counted even if it adds no operation.
    if (++formula->operations > MAX_OPERATIONS) {
      parser->next = start;
      return refuse(parser->error, "a formula has at most %d operations", MAX_OPERATIONS);
    }
    for (int i = 0; i < function->arguments; i++)
      arguments[3 * i + formula->channel] = channels[formula->channel][i];
  }
  formula->channel = before.channel;
  formula->is_colour = before.is_colour || (formula->is_colour && function->gives_vector);
  *value = call_function(&parser->evaluator, function, arguments, 3 * function->arguments);
  return true;
}

static bool read_call(Parser *parser, const Function *function, const char *start, Value *value) {
  if (function->takes_vectors)
    return read_vector_call(parser, function, start, value);
  Value arguments[MOST_ARGUMENTS + 1];
  int count = 0;
  if (!read_arguments(parser, function, start, arguments, &count))
    return false;
  Graph *graph = parser->formula->graph;
  if (graph && function->check && !function->check(&graph->picture, count, parser->error)) {
    parser->next = start;
    return false;
  }
  *value = call_function(&parser->evaluator, function, arguments, count);
  return true;
}

// Parses a function call or a name. A word followed by ( is always a function, even if an image has
// the same name.
static bool read_word(Parser *parser, Value *value) {
  const char *start = parser->next;
  Line name = {0};
  while (is_word_part(*parser->next))
    parser->next++;
  line_add(&name, "%.*s", (int)(parser->next - start), start);
  const bool is_call = name.text[0] && take(parser, "(");
  const Function *function = function_named(name.text);
  if (is_call && function)
    return read_call(parser, function, start, value);
  parser->next = start;
  if (is_call)
    return refuse_function(name.text, parser->error);
  if (parser->formula->read_name(parser->formula, &parser->next, value, parser->error))
    return true;
  if (start - parser->formula->text > 2 && strncmp(start - 3, " --", 3) == 0)
    return refuse(parser->error, "steps cannot follow a formula; start another line, or put --math "
                                 "and quotes round the formula");
  if (function && parser->next == start)
    return refuse(parser->error, "%s is a function, so its arguments must follow in brackets",
                  name.text);
  // Non-ASCII bytes count as letters, so an unknown name may contain a symbol such as a typeset
  // minus. If it does, explain that symbol instead.
  for (const char *at = start; at < start + name_length(start); at++)
    if (hint_for(at)) {
      parser->next = at;
      return refuse(parser->error, "%s", hint_for(at));
    }
  return false;
}

static bool read_operand(Parser *parser, Value *value);

static bool read_plain_operand(Parser *parser, Value *value) {
  static const char *const signs[][2] = {{"-", "0 - a"}, {"+", "a"}, {"!", "a == 0"}};
  for (int i = 0; i < COUNT(signs); i++)
    if (take(parser, signs[i][0])) {
      if (!read_operand(parser, value))
        return false;
      *value = apply_definition(&parser->evaluator, signs[i][1], value, 1, 0);
      return true;
    }
  if (take(parser, "("))
    return read_choice(parser, value) &&
           (take(parser, ")") || refuse_next(parser, "an operator or a )"));
  *value = (Value){0};
  if (isdigit((unsigned char)*parser->next) || *parser->next == '.')
    return read_number(parser, value);
  if (*parser->next == '#')
    return read_hex(parser, value);
  return name_length(parser->next) ? read_word(parser, value) : refuse_next(parser, "a value");
}

static bool read_deeper(Parser *parser, bool (*read)(Parser *, Value *), Value *value) {
  if (parser->depth > MAX_FORMULA_DEPTH)
    return refuse(parser->error, "a formula nests at most %d deep", MAX_FORMULA_DEPTH);
  parser->depth++;
  const bool good = read(parser, value);
  parser->depth--;
  return good;
}

static bool read_operand(Parser *parser, Value *value) {
  return read_deeper(parser, read_plain_operand, value);
}

static const Binary *take_binary(Parser *parser, int least_precedence) {
  if (take(parser, "**")) { // Do not read ** as *. Leave it for hint_for to explain.
    parser->next -= 2;
    return NULL;
  }
  for (int i = 0; i < COUNT(binaries); i++)
    if (binaries[i].precedence >= least_precedence && take(parser, binaries[i].mark))
      return &binaries[i];
  return NULL;
}

static bool read_binaries(Parser *parser, int least_precedence, Value *value) {
  if (!read_operand(parser, value))
    return false;
  for (const Binary *binary; (binary = take_binary(parser, least_precedence));) {
    Value sides[2] = {*value};
    if (!read_binaries(parser, binary->precedence + 1, &sides[1]))
      return false;
    *value = apply_definition(&parser->evaluator, binary->definition, sides, 2, 0);
  }
  return true;
}

static bool read_choice(Parser *parser, Value *value) {
  if (!read_binaries(parser, 1, value))
    return false;
  if (!take(parser, "?"))
    return true;
  Value parts[3] = {*value};
  if (!read_deeper(parser, read_choice, &parts[1]))
    return false;
  if (!take(parser, ":"))
    return refuse_next(parser, "an operator, or the : of the ? before it");
  if (!read_deeper(parser, read_choice, &parts[2]))
    return false;
  *value = apply_choice(&parser->evaluator, "choose", parts, 0);
  return true;
}

bool formula_read(Formula *formula, Term plain_alpha, Value *value, Error *error) {
  Parser parser = {formula, {formula, plain_alpha, formula_term}, formula->text, .error = error};
  if (read_choice(&parser, value) &&
      (!*parser.next || refuse_next(&parser, "an operator, or the formula's end")))
    return true;
  return show_fault(formula->text, parser.next, error);
}

// ---- Formulas that are built into steps ----

static bool read_letter(Formula *formula, const char **text, Value *value, Error *error) {
  (void)error;
  value->term = ((const Term *)formula->context)[*(*text)++ - 'a'];
  return true;
}

Term formula_term(Graph *graph, const char *text, const Term *terms) {
  Formula formula = {graph, text, .read_name = read_letter, .context = (void *)terms};
  Value value = {0};
  const bool is_sound = formula_read(&formula, (Term){0}, &value, &(Error){0});
  assert(is_sound);
  return value.term;
}
