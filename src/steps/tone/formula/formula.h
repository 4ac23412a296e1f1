// Turns the text of a formula into nodes, one channel at a time.
#pragma once

#include "steps/tone/formula/value.h"

enum {
  MAX_FORMULA_BYTES = 8192,
  MAX_FORMULA_DEPTH = 64,
  GREY_CHANNEL = 3, // After red, green and blue: colour images give their luma.
};

#define LARGEST_NUMBER 1e35

typedef struct Formula Formula;
struct Formula {
  Graph *graph; // NULL if every name is a number; the arithmetic is then in doubles.
  const char *text;
  int channel;
  double key; // For hash().

  // Reads the name at `*text`, and moves past it. After a failure, `*text` is at the fault.
  bool (*read_name)(Formula *formula, const char **text, Value *value, Error *error);
  void *context;

  // What reading it has found.
  bool is_colour;
  int operations;
};

// `plain_alpha` is that of a number that is mixed with rgba(). A failure shows the text, with a
// caret at the fault.
bool formula_read(Formula *formula, Term plain_alpha, Value *value, Error *error);

// For our own formulas, which call their terms a, b, c and so on.
Term formula_term(Graph *graph, const char *text, const Term *terms);

#define FORMULA_TERM(graph, text, ...) formula_term(graph, text, (const Term[]){__VA_ARGS__})
#define FORMULA_NODE(graph, text, ...) term_node(graph, FORMULA_TERM(graph, text, __VA_ARGS__))
