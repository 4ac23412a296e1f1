#include "steps/tone/formula/functions.h"

#include <string.h>

#include "steps/filter/alpha.h"
#include "steps/tone/formula/doubles.h"
#include "steps/tone/formula/whole_picture.h"

static bool is(const char *name, const char *other) {
  return strcmp(name, other) == 0;
}

// ---- Values ----

static Term term_of_definition(const Evaluator *evaluator, const char *definition,
                               const Term *terms) {
  Graph *graph = evaluator->formula->graph;
  Term result;
  if (!graph && operator_in_doubles(definition, terms, &result))
    return result;
  const Operator *op = operator_named(definition);
  return op ? operator_apply(graph, op, terms) : evaluator->evaluate(graph, definition, terms);
}

// A small factor is taken to bring measurements into 0..1. One such as 0.3048 cannot, if they reach
// the hundreds.
static bool leaves_large(Term scaled, double factor) {
  return scaled.node && fabs(factor) >= (scaled.node->bound >= 100 ? 0.1 : 1);
}

// Heights that are offset, negated, limited or exaggerated are still measurements.
static bool keeps_units(const char *definition, const Term *terms) {
  if (is(definition, "multiply"))
    return (!terms[1].node && leaves_large(terms[0], terms[1].number)) ||
           (!terms[0].node && leaves_large(terms[1], terms[0].number));
  if (is(definition, "divide"))
    return !terms[1].node && leaves_large(terms[0], 1 / terms[1].number);
  static const char *const keeping[] = {"add", "subtract", "min", "max", "abs", "0 - a", "a"};
  for (int i = 0; i < COUNT(keeping); i++)
    if (is(definition, keeping[i]))
      return true;
  return false;
}

Value apply_definition(const Evaluator *evaluator, const char *definition, const Value *arguments,
                       int count, double extra) {
  Term terms[3 * MOST_VECTORS + 1] = {0};
  for (int i = 0; i < count; i++)
    terms[i] = arguments[i].term;
  terms[count].number = extra;
  evaluator->formula->operations++;
  Value result = value_of_operation(arguments, count);
  result.term = term_of_definition(evaluator, definition, terms);
  for (int i = 0; i < count && keeps_units(definition, terms); i++)
    result.units = (Units)larger(result.units, arguments[i].units);
  return result;
}

Value apply_choice(const Evaluator *evaluator, const char *definition, const Value arguments[3],
                   int selector) {
  Graph *graph = evaluator->formula->graph;
  Value parts[3] = {arguments[0], arguments[1], arguments[2]}, *sides = &parts[selector == 0];
  Value result = value_of_choice(graph, sides, &parts[selector], evaluator->formula->channel,
                                 evaluator->plain_alpha);
  result.term = apply_definition(evaluator, definition, parts, 3, 0).term;
  result.units = (Units)larger(sides[0].units, sides[1].units);
  if (selector == 0 && !parts[0].term.node)
    result.image = sides[(float)parts[0].term.number == 0].image;
  const bool is_shared = result.alpha_source < ALPHA_OF_RGBA && sides[0].alpha.node &&
                         sides[0].alpha.node == sides[1].alpha.node;
  if (!value_has_alpha(&result) || is_shared)
    return result;
  Term alphas[3];
  for (int i = 0; i < 3; i++)
    alphas[i] = i == selector ? parts[i].term : parts[i].alpha;
  result.alpha = term_of_definition(evaluator, definition, alphas);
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

Value literal_colour(Formula *formula, const float colour[3]) {
  return with_usage((Value){{.number = colour[build_colour(formula)]}}, USAGE_COLOUR, true);
}

static Value call_rgb(const Evaluator *evaluator, const char *definition, const Value *arguments,
                      int count) {
  (void)definition;
  (void)count;
  Value result = value_of_channels(arguments);
  result.term = arguments[build_colour(evaluator->formula)].term;
  return result;
}

static Value call_rgba(const Evaluator *evaluator, const char *definition, const Value *arguments,
                       int count) {
  Value result = call_rgb(evaluator, definition, arguments, count);
  result.alpha_source = ALPHA_OF_RGBA;
  result.alpha = arguments[3].term;
  return result;
}

// The formula of hsv computes red. Green and blue use the same formula, with the hue reduced by 1/3
// and 2/3.
static Value call_hsv(const Evaluator *evaluator, const char *definition, const Value *arguments,
                      int count) {
  const double shift = -build_colour(evaluator->formula) / 3.0;
  return with_usage(apply_definition(evaluator, definition, arguments, count, shift), USAGE_COLOUR,
                    true);
}

static Value call_mix(const Evaluator *evaluator, const char *definition, const Value *arguments,
                      int count) {
  return apply_choice(evaluator, definition, arguments, count - 1);
}

// Clamping keeps the units, unless the limits are numbers that bring the result within 0..1.
static Value call_clamp(const Evaluator *evaluator, const char *definition, const Value *arguments,
                        int count) {
  const Term low = arguments[1].term, high = arguments[2].term;
  Value result = apply_definition(evaluator, definition, arguments, count, 0);
  if (low.node || high.node || low.number < 0 || high.number > 1)
    result.units = arguments[0].units;
  return result;
}

static Value call_smoothstep(const Evaluator *evaluator, const char *definition,
                             const Value *arguments, int count) {
  const Value share = apply_definition(evaluator, "(c - a) / (b - a)", arguments, count, 0);
  return apply_definition(evaluator, definition, &share, 1, 0);
}

static Value call_pow(const Evaluator *evaluator, const char *definition, const Value *arguments,
                      int count) {
  const bool squares = !arguments[1].term.node && arguments[1].term.number == 2;
  return with_usage(
      apply_definition(evaluator, squares ? "a * a" : definition, arguments, count, 0), USAGE_DATA,
      false);
}

// For sqrt, exp and log. Users convert between colour spaces by hand with these and pow, so the
// result becomes data, which is not converted again.
static Value call_curve(const Evaluator *evaluator, const char *definition, const Value *arguments,
                        int count) {
  return with_usage(apply_definition(evaluator, definition, arguments, count, 0), USAGE_DATA,
                    false);
}

static Value call_conversion(const Evaluator *evaluator, const char *definition,
                             const Value *arguments, int count) {
  return with_usage(apply_definition(evaluator, definition, arguments, count, 0),
                    is(definition, "linear") ? USAGE_LINEAR : USAGE_COLOUR,
                    arguments[0].is_literal);
}

// ---- Functions of red, green and blue together ----

// The result measures a colour, so it is plain data without alpha.
static Value call_measure(const Evaluator *evaluator, const char *definition,
                          const Value *arguments, int count) {
  return (Value){apply_definition(evaluator, definition, arguments, count, 0).term};
}

// An image has the same luma here as in the steps that take one.
static Value call_luma(const Evaluator *evaluator, const char *definition, const Value *arguments,
                       int count) {
  const Image colour = {3,
                        {arguments[0].term.node, arguments[1].term.node, arguments[2].term.node}};
  if (!colour.nodes[0] || !colour.nodes[1] || !colour.nodes[2])
    return call_measure(evaluator, definition, arguments, count);
  const bool is_one = colour.nodes[0] == colour.nodes[1] && colour.nodes[0] == colour.nodes[2];
  return (Value){{is_one ? colour.nodes[0] : luma_node(evaluator->formula->graph, colour)}};
}

static Value call_normalize(const Evaluator *evaluator, const char *definition,
                            const Value *arguments, int count) {
  const int channel = evaluator->formula->channel;
  const Value parts[] = {arguments[channel == GREY_CHANNEL ? 1 : channel],
                         call_measure(evaluator, definition, arguments, count)};
  return with_usage(apply_definition(evaluator, "divide", parts, 2, 0), USAGE_DATA, false);
}

// ---- Functions of the whole picture ----

static const Node *where_known(const Evaluator *evaluator, const Node *values) {
  return evaluator->evaluate(evaluator->formula->graph, "a == a", &(Term){values}).node;
}

static const Node *zero_in_holes(const Evaluator *evaluator, const Node *values) {
  return evaluator->evaluate(evaluator->formula->graph, "a == a ? a : 0", &(Term){values}).node;
}

// The result is the same everywhere, so it has no alpha of its own.
static Value call_statistic(const Evaluator *evaluator, const char *definition,
                            const Value *arguments, int count) {
  (void)count;
  Graph *graph = evaluator->formula->graph;
  const Node *values = arguments[0].term.node;
  Value result = {arguments[0].term, arguments[0].meaning, arguments[0].is_literal,
                  arguments[0].is_converted, arguments[0].units};
  evaluator->formula->operations++;
  if (values && !is(definition, "mean")) {
    result.term.node = extreme_node(graph, values, is(definition, "highest"));
  } else if (values && values->lineage.holes == HOLES_NONE) {
    result.term.node = mean_node(graph, values);
  } else if (values) {
    result.term =
        term_of_definition(evaluator, "divide",
                           (const Term[3]){{mean_node(graph, zero_in_holes(evaluator, values))},
                                           {mean_node(graph, where_known(evaluator, values))}});
  }
  return result;
}

// Colour is weighted by its alpha and holes are left out, as in every step that averages.
static Value call_sample(const Evaluator *evaluator, const char *definition, const Value *arguments,
                         int count) {
  (void)definition;
  Graph *graph = evaluator->formula->graph;
  Value result = arguments[0];
  result.alpha_it_reads = NULL;
  result.image = NULL;
  evaluator->formula->operations++;
  if (!graph)
    return result;
  const Node *place[3] = {0};
  for (int i = 1; i < count; i++)
    place[i - 1] = term_node(graph, arguments[i].term);
  const Node *values = result.term.node,
             *alpha = value_has_alpha(&result) ? result.alpha.node : NULL;
  if (alpha)
    result.alpha.node = sample_node(graph, alpha, place);
  if (values && alpha && usage_is_light(result.meaning.usage) && !result.meaning.independent_alpha)
    result.term.node = unweigh_node(
        graph, sample_node(graph, weigh_node(graph, values, alpha), place),
        sample_node(graph, weigh_node(graph, constant_node(graph, 1), alpha), place), 0);
  else if (values && values->lineage.holes != HOLES_NONE)
    result.term.node =
        unweigh_node(graph, sample_node(graph, zero_in_holes(evaluator, values), place),
                     sample_node(graph, where_known(evaluator, values), place), LEAST_KNOWN_SHARE);
  else if (values)
    result.term.node = sample_node(graph, values, place);
  return result;
}

static bool check_sample(const Picture *picture, int count, Error *error) {
  return check_sampled_size(picture, count == 4, error);
}

// ---- The table ----

#define LENGTH "hypot(hypot(a, b), c)"
#define HIGHEST "max(a, max(b, c))"
#define CHROMA "(" HIGHEST " - min(a, min(b, c)))"
#define COSINE_OF_SINE "sqrt(max((1 - a) * (1 + a), 0))"

const Function formula_functions[] = {
    {"abs", 1, "abs"},
    {"min", 2, "min"},
    {"max", 2, "max"},
    {"clamp", 3, "min(max(a, b), c)", call_clamp},
    {"mix", 3, "mix", call_mix},
    {"step", 2, "a <= b"},
    {"smoothstep", 3, "ease", call_smoothstep},
    {"floor", 1, "floor"},
    {"round", 1, "sign(a) * (floor(abs(a)) + (fract(abs(a)) >= 0.5))"},
    {"sign", 1, "(a > 0) - (a < 0) + 0 * a"},
    {"fract", 1, "a - floor(a)"},
    {"mod", 2, "mod"},
    {"sqrt", 1, "sqrt", call_curve},
    {"pow", 2, "pow", call_pow},
    {"exp", 1, "exp", call_curve},
    {"log", 1, "log", call_curve},
    {"sin", 1, "sin"},
    {"cos", 1, "cos"},
    {"tan", 1, "sin(a) / cos(a)"},
    {"asin", 1, "atan2(a, " COSINE_OF_SINE ")"},
    {"acos", 1, "atan2(" COSINE_OF_SINE ", a)"},
    {"atan2", 2, "atan2"},
    {"hypot", 2, "hypot"},
    {"hash", 2, "hash"},
    {"rgb", 3, .call = call_rgb},
    {"rgba", 4, .call = call_rgba},
    {"hsv", 3, "c - c * b * clamp(2 - abs(6 * fract(a + d) - 3), 0, 1)", call_hsv},
    {"linear", 1, "linear", call_conversion},
    {"srgb", 1, "srgb", call_conversion},
    {"dot", 2, "a * d + b * e + c * f", call_measure, .takes_vectors = true},
    {"length", 1, LENGTH, call_measure, .takes_vectors = true},
    {"normalize", 1, LENGTH, call_normalize, .takes_vectors = true, .gives_vector = true},
    {"luma", 1, "b + 0.2126 * (a - b) + 0.0722 * (c - b)", call_luma, .takes_vectors = true},
    {"hue", 1,
     "fract((a == " HIGHEST " ? (b - c) / " CHROMA " : b >= c ? 2 + (c - a) / " CHROMA
     " : 4 + (a - b) / " CHROMA ") / 6)",
     call_measure, .takes_vectors = true},
    {"saturation", 1, CHROMA " / " HIGHEST, call_measure, .takes_vectors = true},
    {"mean", 1, "mean", call_statistic},
    {"lowest", 1, "lowest", call_statistic},
    {"highest", 1, "highest", call_statistic},
    {"sample", 3, .call = call_sample, .check = check_sample, .optional_arguments = 1},
    {0},
};

const Function *function_named(const char *name) {
  for (const Function *function = formula_functions; function->name; function++)
    if (is(name, function->name))
      return function;
  return NULL;
}

Value call_function(const Evaluator *evaluator, const Function *function, const Value *arguments,
                    int count) {
  if (function->call)
    return function->call(evaluator, function->definition, arguments, count);
  return apply_definition(evaluator, function->definition, arguments, count,
                          evaluator->formula->key);
}

bool refuse_function(const char *name, Error *error) {
  static const char *const others[][2] = {
      {"lerp", "mix"},       {"frac", "fract"}, {"fmod", "mod"},   {"saturate", "clamp"},
      {"ln", "log"},         {"vec3", "rgb"},   {"vec4", "rgba"},  {"average", "mean"},
      {"texture", "sample"}, {"rand", "hash"},  {"random", "hash"}};
  Guess guess = {.typed = name};
  Line known = {0};
  for (const Function *function = formula_functions; function->name; function++) {
    guess_offer(&guess, function->name);
    line_add_item(&known, " ", function->name);
  }
  for (int i = 0; i < COUNT(others); i++)
    if (is(name, others[i][0]))
      guess.best = others[i][1];
  if (guess.best)
    return refuse(error, "unknown function %s; did you mean %s? There are: %s", name, guess.best,
                  known.text);
  return refuse(error, "unknown function %s; there are: %s", name, known.text);
}
