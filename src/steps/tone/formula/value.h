// The value of a subexpression: its term for one channel, and the usage and alpha that it implies.
#pragma once

#include "steps/tone/formula/operator.h"

// Where a value's alpha comes from. If operands differ, the source later in this list is used.
typedef enum {
  ALPHA_OF_NOTHING, // A number or a grey image. It adopts the other operand's alpha.
  ALPHA_OF_OPAQUE,  // A colour image without alpha.
  ALPHA_OF_NAMED,
  ALPHA_OF_CURRENT,
  ALPHA_OF_RGBA,
} AlphaSource;

typedef struct {
  Term term;
  Meaning meaning;
  bool is_literal;   // Its usage comes from #rgb or hsv(), so an image's usage overrides it.
  bool is_converted; // It was a colour until pow or similar. It stays data if mixed with a #rgb.
  Units units;
  AlphaSource alpha_source;
  Term alpha;                 // Valid if value_has_alpha.
  const Node *alpha_it_reads; // An image's alpha that the term depends on; may be NULL.
  const Image *image;         // The image that the subexpression does no more than name; or NULL.
} Value;

static inline bool value_has_alpha(const Value *value) {
  return value->alpha_source >= ALPHA_OF_NAMED;
}

// These functions compute every field of the result except its term.

// For arithmetic and most functions.
Value value_of_operation(const Value *arguments, int count);

// For rgb(). The result has a usage only if all three arguments share it.
Value value_of_channels(const Value arguments[3]);

// For mix and ?:. It also adjusts the terms and alphas of `sides`, so that the caller can combine
// them. `plain_alpha` is the alpha of a plain number that is mixed with rgba().
Value value_of_choice(Graph *graph, Value sides[2], const Value *selector, int channel,
                      Term plain_alpha);
