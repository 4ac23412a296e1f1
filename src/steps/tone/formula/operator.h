// The operations that formulas are made of, as nodes.
#pragma once

#include "graph/graph.h"

// A node, or a constant if `node` is NULL.
typedef struct {
  const Node *node;
  double number;
} Term;

// An operator of shaders/tone/operators.glsl.
typedef struct Operator Operator;

// `name` is the function's name in that file, without math_. Returns NULL if there is none.
const Operator *operator_named(const char *name);

// If all the operands are constants, the result is a constant too.
Term operator_apply(Graph *graph, const Operator *op, const Term *operands);

const Node *term_node(Graph *graph, Term term);
