// A part of a formula: one channel's term, and what follows for its usage and its alpha.
#pragma once

#include "steps/tone/formula/operator.h"

// Where a value's alpha comes from. In arithmetic, the later in this list wins.
typedef enum {
  ALPHA_OF_NOTHING, // A number or a grey image, which takes the alpha of what it is combined with.
  ALPHA_OF_OPAQUE,  // A colour image that has none.
  ALPHA_OF_NAMED,
  ALPHA_OF_CURRENT,
  ALPHA_OF_RGBA,
} AlphaSource;

typedef struct {
  Term term;
  Meaning meaning;
  bool is_literal;   // Its usage is that of #rgb or hsv(), which yields to an image's.
  bool is_converted; // It is an image's colour after pow or the like, and stays data beside a #rgb.
  Units units;
  AlphaSource alpha_source;
  Term alpha; // From ALPHA_OF_NAMED on.
  const Node
      *alpha_it_reads; // The alpha of an image, if the term is computed from it; may be NULL.
} Value;

static inline bool value_has_alpha(const Value *value) {
  return value->alpha_source >= ALPHA_OF_NAMED;
}

// Each gives everything but the term.

// For arithmetic and most functions.
Value value_of_operation(const Value *arguments, int count);

// For rgb(). It keeps a usage only if all three have it.
Value value_of_channels(const Value arguments[3]);

// For mix and ?:, whose `sides` it readies to be combined: their terms for this channel, and their
// alphas. `plain_alpha` is for a number beside rgba().
Value value_of_choice(Graph *graph, Value sides[2], const Value *selector, int channel,
                      Term plain_alpha);
