#include "support.h"

#include "chains.h"
#include "formulas.h"

enum { CHOICE = 0, UNARY = 7, PRIMARY = 8 };

static float over(float a, float b) {
  return b == 0 ? 0 : a / b;
}

static float ease(float t) {
  t = fminf(fmaxf(t, 0), 1);
  return t * t * (3 - 2 * t);
}

// The pattern, its precedence, whether it is exact, and its meaning.
// clang-format off
#define EACH_OPERATION(DO) \
  DO("@?@:@", CHOICE, 1, a != 0 ? b : c) \
  DO("@||@", 1, 1, a != 0 || b != 0) DO("@&&@", 2, 1, a != 0 && b != 0) \
  DO("@==@", 3, 1, a == b) DO("@!=@", 3, 1, a != b) \
  DO("@<@", 4, 1, a < b) DO("@<=@", 4, 1, a <= b) DO("@>@", 4, 1, a > b) DO("@>=@", 4, 1, a >= b) \
  DO("@+@", 5, 1, a + b) DO("@-@", 5, 1, a - b) DO("@*@", 6, 1, a * b) DO("@/@", 6, 1, over(a, b)) \
  DO("-@", UNARY, 1, -a) DO("!@", UNARY, 1, a == 0) \
  DO("abs(@)", PRIMARY, 1, fabsf(a)) \
  DO("min(@,@)", PRIMARY, 1, fminf(a, b)) DO("max(@,@)", PRIMARY, 1, fmaxf(a, b)) \
  DO("clamp(@,@,@)", PRIMARY, 1, fminf(fmaxf(a, b), c)) \
  DO("mix(@,@,@)", PRIMARY, 1, a * (1 - c) + b * c) \
  DO("step(@,@)", PRIMARY, 1, b >= a) \
  DO("smoothstep(@,@,@)", PRIMARY, 1, ease(over(c - a, b - a))) \
  DO("round(@)", PRIMARY, 1, roundf(a)) DO("sign(@)", PRIMARY, 1, (a > 0) - (a < 0)) \
  DO("floor(@)", PRIMARY, 1, floorf(a)) DO("fract(@)", PRIMARY, 1, a - floorf(a)) \
  DO("mod(@,@)", PRIMARY, 1, b == 0 ? 0 : fminf(fmaxf(a - b * floorf(a / b), fminf(b, 0)), fmaxf(b, 0))) \
  DO("sqrt(@)", PRIMARY, 1, a < 0 ? 0 : sqrtf(a)) \
  DO("pow(abs(@),min(@,4))", PRIMARY, 0, a == 0 && b < 0 ? 0 : fminf(powf(fabsf(a), fminf(b, 4)), 1e35f)) \
  DO("exp(min(@,4))", PRIMARY, 0, expf(fminf(a, 4))) DO("log(@)", PRIMARY, 0, a > 0 ? logf(a) : 0) \
  DO("sin(@)", PRIMARY, 0, sinf(a)) DO("cos(@)", PRIMARY, 0, cosf(a)) \
  DO("atan2(@,@)", PRIMARY, 0, atan2f(a + 0.0f, b + 0.0f)) DO("hypot(@,@)", PRIMARY, 0, hypotf(a, b))
// clang-format on

#define DESCRIBE(pattern, precedence, is_exact, meaning) {pattern, precedence, is_exact},
static const struct {
  const char *pattern;
  int precedence;
  bool is_exact;
} operations[] = {EACH_OPERATION(DESCRIBE)};

#define EVALUATE(pattern, precedence, is_exact, meaning) (float)(meaning),
static float evaluate(int operation, float a, float b, float c) {
  return (const float[]){EACH_OPERATION(EVALUATE)}[operation];
}

static RandomFormula any_leaf(Random *random, const float (*named)[FORMULA_SAMPLES]) {
  static const char *const names[FORMULA_NAMES] = {"v", "a", "b", "x", "y"};
  const int name = below(random, FORMULA_NAMES + 3);
  const char *number = ANY(random, "0", "1", "2", ".5", "0.3", "1e-1", "7.25");
  RandomFormula leaf = {name < FORMULA_NAMES ? names[name] : number, PRIMARY, true};
  for (int i = 0; named && i < FORMULA_SAMPLES; i++)
    leaf.values[i] = name < FORMULA_NAMES ? named[name][i] : strtof(number, NULL);
  return leaf;
}

// Binary operators group from the left, and ?: from the right.
static int least_precedence(int own, int operand) {
  if (own == CHOICE || own == PRIMARY)
    return own == CHOICE && operand == 0 ? 1 : CHOICE;
  return own + operand;
}

RandomFormula any_formula(Random *random, int depth, const float (*named)[FORMULA_SAMPLES]) {
  if (depth == 0 || below(random, 8) == 0)
    return any_leaf(random, named);
  const int chosen = below(random, LENGTH(operations));
  RandomFormula result = {"", operations[chosen].precedence, operations[chosen].is_exact};
  RandomFormula operands[3] = {0};
  int count = 0;
  for (const char *next = operations[chosen].pattern; *next; next++) {
    if (*next != '@') {
      result.text = text("%s%c", result.text, *next);
      continue;
    }
    const RandomFormula operand = operands[count] = any_formula(random, depth - 1, named);
    const bool is_bare = operand.precedence >= least_precedence(result.precedence, count++);
    result.text =
        text("%s%s%s%s", result.text, is_bare ? "" : "(", operand.text, is_bare ? "" : ")");
    result.is_exact &= operand.is_exact;
  }
  for (int i = 0; i < FORMULA_SAMPLES; i++)
    result.values[i] =
        evaluate(chosen, operands[0].values[i], operands[1].values[i], operands[2].values[i]);
  return result;
}
