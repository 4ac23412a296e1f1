#include "steps/tone/formula/operator.h"

#include <stdlib.h>

#include "plan/image.h"

#include "device/cpu/glsl.h"

#include "tone/linear_samples.glsl"
#include "tone/operators.glsl"

// How the bound on a result's magnitude follows from the operands' bounds.
typedef enum {
  TRUTH,  // At most 1, even if an operand is NaN.
  ANGLE,  // At most 4.
  LARGER, // The largest of the operands' bounds.
  SUM,
  PRODUCT,
  MIXTURE,
  CURVE, // The sRGB curve or its inverse.
  ANY,
} Growth;

struct Operator {
  Kernel kernel;
  int operands;
  Growth growth;
  const char *when_small; // Optional: a faster operator for when the result cannot overflow.
  const char *undoes;     // Optional: its inverse.
};

#define OPERATION(function, nanoseconds) OPERATION_MAKING(function, nanoseconds, false)
#define NEW_VALUES(function, nanoseconds) OPERATION_MAKING(function, nanoseconds, true)
#define SPECIALIZED .specialized = {"numbers", offsetof(Operands, numbers)}
#define OPERATION_MAKING(function, nanoseconds, are_new)                                           \
  {                                                                                                \
    KERNEL_OF(math_##function), .kind = NODE_POINTWISE, .cost = (nanoseconds),                     \
                                .makes_new_values = (are_new), SPECIALIZED                         \
  }

static const Operator operators[] = {
    {OPERATION(add, 0.1), 2, SUM, "small_add"},
    {OPERATION(small_add, 0.06), 2, SUM},
    {OPERATION(subtract, 0.1), 2, SUM, "small_subtract"},
    {OPERATION(small_subtract, 0.06), 2, SUM},
    {OPERATION(multiply, 0.1), 2, PRODUCT, "small_multiply"},
    {OPERATION(small_multiply, 0.06), 2, PRODUCT},
    {OPERATION(divide, 0.3), 2, ANY},
    {OPERATION(mod, 0.6), 2, SUM},
    {OPERATION(mix, 0.25), 3, MIXTURE},
    {NEW_VALUES(less, 0.1), 2, TRUTH},
    {NEW_VALUES(at_most, 0.1), 2, TRUTH},
    {NEW_VALUES(equal, 0.1), 2, TRUTH},
    {OPERATION(choose, 0.1), 3, LARGER},
    {OPERATION(min, 0.15), 2, LARGER},
    {OPERATION(max, 0.15), 2, LARGER},
    {OPERATION(abs, 0.1), 1, LARGER},
    {OPERATION(floor, 0.25), 1, SUM},
    {OPERATION(ease, 0.2), 1, ANGLE},
    {OPERATION(sqrt, 0.3), 1, LARGER},
    {OPERATION(hypot, 0.5), 2, SUM},
    {OPERATION(pow, 2.5), 2, ANY},
    {OPERATION(exp, 0.7), 1, ANY},
    {OPERATION(log, 1), 1, ANY},
    {OPERATION(sin, 0.8), 1, ANGLE},
    {OPERATION(cos, 0.8), 1, ANGLE},
    {OPERATION(atan2, 1.2), 2, ANGLE},
    {OPERATION(linear, 2), 1, CURVE, .undoes = "srgb"},
    {OPERATION(srgb, 2), 1, CURVE, .undoes = "linear"},
    {NEW_VALUES(hash, 0.6), 3, TRUTH},
};

const Operator *operator_named(const char *name) {
  for (int i = 0; i < COUNT(operators); i++)
    if (strcmp(operators[i].kernel.name + strlen("math_"), name) == 0)
      return &operators[i];
  return NULL;
}

static double result_bound(const Operator *op, const Term *operands) {
  double largest = 1, sum = 1, product = 1.001;
  for (int i = 0; i < op->operands; i++) {
    const double bound = operands[i].node ? operands[i].node->bound : fabs(operands[i].number);
    largest = fmax(largest, bound);
    sum += bound;
    product *= fmax(bound, 1);
  }
  if (op->growth == TRUTH)
    return 1;
  // A bound this large means that the operand may already be infinite or NaN.
  if (largest > 10 * LARGEST_RESULT)
    return INFINITY;
  if (op == operator_named("divide") && !operands[1].node)
    return fmin(2 * largest / fmin(fabs(operands[1].number), 1), LARGEST_RESULT);
  const double bounds[] = {
      [ANGLE] = 4,           [LARGER] = largest,      [SUM] = sum,
      [PRODUCT] = product,   [MIXTURE] = 3 * product, [CURVE] = 13 * largest * largest * largest,
      [ANY] = LARGEST_RESULT};
  return fmin(bounds[op->growth], LARGEST_RESULT);
}

static float as_operand(double number) {
  return canonical(limit_result((float)number));
}

static double evaluate_constants(const Operator *op, const Operands *params) {
  const float unused = 0;
  float result = 0;
  op->kernel.native[VECTOR_SCALAR](&(Work){params, .sources = {{&unused}, {&unused}, {&unused}},
                                           .width = 1, .height = 1, .targets = {&result}});
  return result;
}

static bool is_modest_power_of_two(Term term) {
  int exponent = 0;
  return !term.node && frexp(term.number, &exponent) == 0.5 && abs(exponent) < 64;
}

static const Kernel linear_samples = {KERNEL_OF(linear_samples), .kind = NODE_LOCAL, .cost = 0.4};

// A table repays its making if there are many more pixels than it has entries.
static bool has_few_values(const Node *node) {
  return node->sample_steps > 0 && size_area(node->size) > 16.0 * node->sample_steps;
}

static const Node *linear_by_table(Graph *graph, const Node *samples, double bound) {
  const int count = samples->sample_steps + 1;
  const LinearSamples params = {(float)samples->sample_steps};
  float *table = graph_copy(graph, NULL, (size_t)count * sizeof(float));
  for (int i = 0; table && i < count; i++)
    table[i] = srgb_curve(false, (float)i / params.steps);
  return graph_add(graph,
                   (Node){&linear_samples, &params, .table = table, .table_entries = count / 4,
                          .input_count = 1, .inputs = {{samples}}, .bound = bound});
}

static bool is_undone_by(const Operator *op, const Node *node) {
  const Kernel *kernel =
      node->kernel == &linear_samples ? &operator_named("linear")->kernel : node->kernel;
  return op->undoes && kernel == &operator_named(op->undoes)->kernel;
}

Term operator_apply(Graph *graph, const Operator *op, const Term *operands) {
  // Multiplying by a power of two's reciprocal gives the same bits, and is faster on a GPU.
  if (op == operator_named("divide") && is_modest_power_of_two(operands[1]))
    return operator_apply(graph, operator_named("multiply"),
                          (const Term[3]){operands[0], {.number = 1 / operands[1].number}});
  // A recipe can switch work off by a parameter, since nothing then reads the other side.
  if (op == operator_named("choose") && !operands[0].node) {
    const Term chosen = operands[as_operand(operands[0].number) != 0 ? 1 : 2];
    return chosen.node ? chosen : (Term){.number = as_operand(chosen.number)};
  }
  if (operands[0].node && is_undone_by(op, operands[0].node))
    return (Term){operands[0].node->inputs[0].node};
  float numbers[3] = {0};
  int are_numbers = 0;
  const Node *any = NULL;
  const int count = (int)smaller(op->operands, COUNT(numbers));
  for (int i = 0; i < count; i++) {
    if (operands[i].node) {
      any = operands[i].node;
    } else {
      numbers[i] = as_operand(operands[i].number);
      are_numbers |= 1 << i;
    }
  }
  const Operands params = {numbers[0], numbers[1], numbers[2], are_numbers};
  if (!any)
    return (Term){.number = evaluate_constants(op, &params)};
  const double bound = result_bound(op, operands);
  if (has_few_values(any) && op == operator_named("linear"))
    return (Term){linear_by_table(graph, any, bound)};
  if (op->when_small && bound < LARGEST_RESULT / 2)
    op = operator_named(op->when_small);
  // The kernel has a fixed number of inputs, so a constant's slot gets an input that it ignores.
  Node node = {&op->kernel, &params, .bound = bound};
  for (int i = 0; i < count; i++)
    add_input(&node, operands[i].node ? operands[i].node : any);
  return (Term){graph_add(graph, node)};
}

const Node *term_node(Graph *graph, Term term) {
  return term.node ? term.node : constant_node(graph, as_operand(term.number));
}
