// Turns the text of a formula into nodes, one channel at a time.
#pragma once

#include "steps/tone/formula/value.h"

enum {
  MAX_FORMULA_BYTES = 8192,
  MAX_FORMULA_DEPTH = 64,
  MAX_OPERATIONS = 16384, // In the formulas of a command, or of one called recipe.
  GREY_CHANNEL = 3, // Follows red, green and blue. For this channel, a colour image gives its luma.
};

#define LARGEST_NUMBER 1e35

typedef struct Formula Formula;
struct Formula {
  Graph *graph; // NULL if every name is a number; the arithmetic is then in doubles.
  const char *text;
  int channel;
  double key; // The random key of hash(), from the seed and layer.

  // Parses the name at `*text`, and advances past it. On failure, `*text` points to the error.
  bool (*read_name)(Formula *formula, const char **text, Value *value, Error *error);
  void *context;

  // formula_read sets these.
  bool is_colour;
  int operations;
};

// `plain_alpha` is the alpha that a plain number has when it is mixed with rgba(). An error message
// quotes the text, with a caret at the error.
bool formula_read(Formula *formula, Term plain_alpha, Value *value, Error *error);

// Evaluates a formula that is built into a step. Its terms are named a, b, c and so on.
Term formula_term(Graph *graph, const char *text, const Term *terms);

#define FORMULA_TERM(graph, text, ...) formula_term(graph, text, (const Term[]){__VA_ARGS__})
#define FORMULA_NODE(graph, text, ...) term_node(graph, FORMULA_TERM(graph, text, __VA_ARGS__))
