// Recursive descent, with precedence climbing for the binary operators.
#include "steps/tone/formula/formula.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "plan/param.h"
#include "steps/tone/formula/doubles.h"

enum { MOST_ARGUMENTS = 4 };

// An error message quotes up to twice this many bytes on each side of the error.
enum { SHOWN_BYTES = 36 };

typedef struct {
  Formula *formula;
  Term plain_alpha;
  const char *next; // The text still to parse. After a failure, it points to the error.
  int depth;
  Error *error;
} Parser;

// The `meaning` of an operator or function is either the name of an operator in
// shaders/tone/operators.glsl, or a formula in which a, b, c and d are the arguments.
typedef struct {
  const char *mark;
  int precedence;
  const char *meaning;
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

static bool is(const char *name, const char *other) {
  return strcmp(name, other) == 0;
}

// ---- Values ----

static Term apply_meaning(Graph *graph, const char *meaning, const Term *terms) {
  Term result;
  if (!graph && operator_in_doubles(meaning, terms, &result))
    return result;
  const Operator *op = operator_named(meaning);
  return op ? operator_apply(graph, op, terms) : formula_term(graph, meaning, terms);
}

// Heights in metres that are offset, negated or limited are still in metres.
static bool keeps_units(const char *meaning) {
  static const char *const keeping[] = {"add", "subtract", "min", "max", "abs", "0 - a", "a"};
  for (int i = 0; i < COUNT(keeping); i++)
    if (is(meaning, keeping[i]))
      return true;
  return false;
}

// Applies `meaning` to the arguments. The number `extra` is passed as one more argument, for hash's
// key and hsv's shift of hue.
static Value apply(const Parser *parser, const char *meaning, const Value *arguments, int count,
                   double extra) {
  Term terms[MOST_ARGUMENTS + 1] = {0};
  for (int i = 0; i < count; i++)
    terms[i] = arguments[i].term;
  terms[count].number = extra;
  parser->formula->operations++;
  Value result = value_of_operation(arguments, count);
  result.term = apply_meaning(parser->formula->graph, meaning, terms);
  for (int i = 0; i < count && keeps_units(meaning); i++)
    result.units = (Units)larger(result.units, arguments[i].units);
  return result;
}

// Applies mix or ?:, which combine alpha in the same way as colour. `selector` is the index of the
// argument that chooses between the other two: 0 for the condition of ?:, or 2 for the weight of
// mix.
static Value apply_choice(const Parser *parser, const char *meaning, const Value arguments[3],
                          int selector) {
  Graph *graph = parser->formula->graph;
  Value parts[3] = {arguments[0], arguments[1], arguments[2]}, *sides = &parts[selector == 0];
  Value result = value_of_choice(graph, sides, &parts[selector], parser->formula->channel,
                                 parser->plain_alpha);
  result.term = apply(parser, meaning, parts, 3, 0).term;
  result.units = (Units)larger(sides[0].units, sides[1].units);
  const bool is_shared = result.alpha_source < ALPHA_OF_RGBA && sides[0].alpha.node &&
                         sides[0].alpha.node == sides[1].alpha.node;
  if (!value_has_alpha(&result) || is_shared)
    return result;
  Term alphas[3];
  for (int i = 0; i < 3; i++)
    alphas[i] = i == selector ? parts[i].term : parts[i].alpha;
  result.alpha = apply_meaning(graph, meaning, alphas);
  return result;
}

static Value with_usage(Value value, Usage usage, bool is_literal) {
  value.is_converted |= usage_is_light(value.meaning.usage) && !value.is_literal;
  value.meaning = (Meaning){usage, .independent_alpha = value.meaning.independent_alpha};
  value.is_literal = is_literal;
  return value;
}

// ---- Functions ----

// Marks the formula's result as a colour, and returns the channel that is being evaluated. When a
// grey value is wanted, it returns green as a substitute for the luma.
static int build_colour(Formula *formula) {
  formula->is_colour = true;
  return formula->channel == GREY_CHANNEL ? 1 : formula->channel;
}

static Value call_rgb(const Parser *parser, const char *meaning, const Value *arguments) {
  (void)meaning;
  Value result = value_of_channels(arguments);
  result.term = arguments[build_colour(parser->formula)].term;
  return result;
}

static Value call_rgba(const Parser *parser, const char *meaning, const Value *arguments) {
  Value result = call_rgb(parser, meaning, arguments);
  result.alpha_source = ALPHA_OF_RGBA;
  result.alpha = arguments[3].term;
  return result;
}

// The formula of hsv computes red. Green and blue use the same formula, with the hue reduced by 1/3
// and 2/3.
static Value call_hsv(const Parser *parser, const char *meaning, const Value *arguments) {
  const double shift = -build_colour(parser->formula) / 3.0;
  return with_usage(apply(parser, meaning, arguments, 3, shift), USAGE_COLOUR, true);
}

static Value call_mix(const Parser *parser, const char *meaning, const Value *arguments) {
  return apply_choice(parser, meaning, arguments, 2);
}

// Clamping keeps the units, unless the limits are numbers that bring the result within 0..1.
static Value call_clamp(const Parser *parser, const char *meaning, const Value *arguments) {
  const Term low = arguments[1].term, high = arguments[2].term;
  Value result = apply(parser, meaning, arguments, 3, 0);
  if (low.node || high.node || low.number < 0 || high.number > 1)
    result.units = arguments[0].units;
  return result;
}

static Value call_smoothstep(const Parser *parser, const char *meaning, const Value *arguments) {
  const Value share = apply(parser, "(c - a) / (b - a)", arguments, 3, 0);
  return apply(parser, meaning, &share, 1, 0);
}

static Value call_pow(const Parser *parser, const char *meaning, const Value *arguments) {
  const bool squares = !arguments[1].term.node && arguments[1].term.number == 2;
  return with_usage(apply(parser, squares ? "a * a" : meaning, arguments, 2, 0), USAGE_DATA, false);
}

// For sqrt, exp and log. Users convert between colour spaces by hand with these and pow, so the
// result becomes data, which is not converted again.
static Value call_curve(const Parser *parser, const char *meaning, const Value *arguments) {
  return with_usage(apply(parser, meaning, arguments, 1, 0), USAGE_DATA, false);
}

static Value call_conversion(const Parser *parser, const char *meaning, const Value *arguments) {
  return with_usage(apply(parser, meaning, arguments, 1, 0),
                    is(meaning, "linear") ? USAGE_LINEAR : USAGE_COLOUR, arguments[0].is_literal);
}

typedef struct {
  const char *name;
  int arguments;
  const char *meaning;
  // Optional: evaluates a function that needs more than a call to `apply`.
  Value (*call)(const Parser *parser, const char *meaning, const Value *arguments);
} Function;

static const Function functions[] = {
    {"abs", 1, "abs"},
    {"min", 2, "min"},
    {"max", 2, "max"},
    {"clamp", 3, "min(max(a, b), c)", call_clamp},
    {"mix", 3, "mix", call_mix},
    {"step", 2, "a <= b"},
    {"smoothstep", 3, "ease", call_smoothstep},
    {"floor", 1, "floor"},
    {"fract", 1, "a - floor(a)"},
    {"mod", 2, "mod"},
    {"sqrt", 1, "sqrt", call_curve},
    {"pow", 2, "pow", call_pow},
    {"exp", 1, "exp", call_curve},
    {"log", 1, "log", call_curve},
    {"sin", 1, "sin"},
    {"cos", 1, "cos"},
    {"atan2", 2, "atan2"},
    {"hypot", 2, "hypot"},
    {"hash", 2, "hash"},
    {"rgb", 3, .call = call_rgb},
    {"rgba", 4, .call = call_rgba},
    {"hsv", 3, "c - c * b * clamp(2 - abs(6 * fract(a + d) - 3), 0, 1)", call_hsv},
    {"linear", 1, "linear", call_conversion},
    {"srgb", 1, "srgb", call_conversion},
};

static Value call(const Parser *parser, const Function *function, const Value *arguments) {
  if (function->call)
    return function->call(parser, function->meaning, arguments);
  return apply(parser, function->meaning, arguments, function->arguments, parser->formula->key);
}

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

static bool is_inside_character(const char *at) {
  return (*at & 0xC0) == 0x80;
}

// Appends the text around the error to the message, with a caret under the error.
static bool show_fault(const char *text, const char *fault, Error *error) {
  const char *start = fault - text > 2 * SHOWN_BYTES ? fault - SHOWN_BYTES : text;
  const char *end = fault + strnlen(fault, 2 * SHOWN_BYTES);
  while (start > text && is_inside_character(start))
    start--;
  while (end > fault && is_inside_character(end))
    end--;
  Line shown = {0}, caret = {0};
  for (const char *at = start; at < end; at++) {
    line_add(&shown, "%c", iscntrl((unsigned char)*at) ? ' ' : *at);
    line_add(&caret, "%s", at < fault && !is_inside_character(at) ? " " : "");
  }
  return refuse(error, "%s\n    %s%s%s\n    %s%s^", error->message, start > text ? "..." : "",
                shown.text, *end ? "..." : "", start > text ? "   " : "", caret.text);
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
  value->term.number = colour[build_colour(parser->formula)];
  *value = with_usage(*value, USAGE_COLOUR, true);
  return true;
}

static bool read_call(Parser *parser, const Function *function, const char *start, Value *value) {
  Value arguments[MOST_ARGUMENTS + 1];
  int count = 0;
  do {
    if (!read_choice(parser, &arguments[count++]))
      return false;
  } while (count <= function->arguments && take(parser, ","));
  if (count <= function->arguments && !take(parser, ")"))
    return refuse_next(parser, count < function->arguments ? "an operator or a comma"
                                                           : "an operator or a )");
  if (count != function->arguments) {
    parser->next = start;
    return refuse(parser->error, "%s takes %d argument%s", function->name, function->arguments,
                  function->arguments > 1 ? "s" : "");
  }
  *value = call(parser, function, arguments);
  return true;
}

static bool refuse_function(const char *name, Error *error) {
  static const char *const others[][2] = {
      {"lerp", "mix"},  {"frac", "fract"}, {"fmod", "mod"},  {"saturate", "clamp"},
      {"ln", "log"},    {"vec3", "rgb"},   {"vec4", "rgba"}, {"length", "hypot"},
      {"rand", "hash"}, {"random", "hash"}};
  Guess guess = {.typed = name};
  Line known = {0};
  for (int i = 0; i < COUNT(functions); i++) {
    guess_offer(&guess, functions[i].name);
    line_add_item(&known, " ", functions[i].name);
  }
  for (int i = 0; i < COUNT(others); i++)
    if (is(name, others[i][0]))
      guess.best = others[i][1];
  if (guess.best)
    return refuse(error, "unknown function %s; did you mean %s? There are: %s", name, guess.best,
                  known.text);
  return refuse(error, "unknown function %s; there are: %s", name, known.text);
}

// Parses a function call or a name. A word followed by ( is always a function, even if an image has
// the same name.
static bool read_word(Parser *parser, Value *value) {
  const char *start = parser->next;
  Line name = {0};
  while (isalnum((unsigned char)*parser->next) || *parser->next == '_')
    parser->next++;
  line_add(&name, "%.*s", (int)(parser->next - start), start);
  const bool is_call = name.text[0] && take(parser, "(");
  const Function *function = functions;
  while (function < functions + COUNT(functions) && !is(name.text, function->name))
    function++;
  const bool is_function = function < functions + COUNT(functions);
  if (is_call && is_function)
    return read_call(parser, function, start, value);
  parser->next = start;
  if (is_call)
    return refuse_function(name.text, parser->error);
  if (parser->formula->read_name(parser->formula, &parser->next, value, parser->error))
    return true;
  if (is_function && parser->next == start)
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
      *value = apply(parser, signs[i][1], value, 1, 0);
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
    *value = apply(parser, binary->meaning, sides, 2, 0);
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
  *value = apply_choice(parser, "choose", parts, 0);
  return true;
}

bool formula_read(Formula *formula, Term plain_alpha, Value *value, Error *error) {
  Parser parser = {formula, plain_alpha, formula->text, .error = error};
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
