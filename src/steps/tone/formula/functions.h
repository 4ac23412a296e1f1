// What the operators and functions of a formula compute.
#pragma once

#include "steps/tone/formula/formula.h"

enum { MOST_ARGUMENTS = 4, MOST_VECTORS = 2 };

// The `definition` of an operator or function is either the name of an operator in
// shaders/tone/operators.glsl, or a formula in which a, b, c and so on are the arguments.
typedef struct {
  Formula *formula;
  Term plain_alpha;
  Term (*evaluate)(Graph *graph, const char *text, const Term *terms); // For such a formula.
} Evaluator;

// Applies `definition` to the arguments. The number `extra` is passed as one more argument, for
// hash's key and hsv's shift of hue.
Value apply_definition(const Evaluator *evaluator, const char *definition, const Value *arguments,
                       int count, double extra);

// Applies mix or ?:, which combine alpha in the same way as colour. `selector` is the index of the
// argument that chooses between the other two: 0 for the condition of ?:, or 2 for the weight of
// mix.
Value apply_choice(const Evaluator *evaluator, const char *definition, const Value arguments[3],
                   int selector);

Value literal_colour(Formula *formula, const float colour[3]);

typedef struct {
  const char *name;
  int arguments;
  const char *definition;
  // Optional: evaluates a function that needs more than a call to `apply_definition`.
  Value (*call)(const Evaluator *evaluator, const char *definition, const Value *arguments,
                int count);
  // Optional: refuses a picture for which the function cannot be computed.
  bool (*check)(const Picture *picture, int count, Error *error);
  int optional_arguments;
  // Each argument is passed as three: its red, green and blue. The result is grey, unless
  // `gives_vector` is set too.
  bool takes_vectors, gives_vector;
} Function;

extern const Function formula_functions[]; // Ends with a NULL name.

const Function *function_named(const char *name); // NULL if there is none.

Value call_function(const Evaluator *evaluator, const Function *function, const Value *arguments,
                    int count);

// Sets an error that suggests the nearest function. Always returns false.
bool refuse_function(const char *name, Error *error);
