// The operations that formulas are made of, as nodes.
#pragma once

#include "graph/graph.h"

// A node; or without one, a number.
typedef struct {
  const Node *node;
  double number;
} Term;

// One of shaders/tone/operators.glsl.
typedef struct Operator Operator;

// By the name that follows math_ in that file. NULL if there is none.
const Operator *operator_named(const char *name);

// Numbers alone give a number.
Term operator_apply(Graph *graph, const Operator *op, const Term *operands);

const Node *term_node(Graph *graph, Term term);
