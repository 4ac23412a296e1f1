// The keys size= and max= of --output.
#pragma once

#include "plan/param.h"
#include "steps/filter/average.h"

// A zeroed OutputSize changes nothing.
typedef struct {
  Size pixels;
  double percent;
  bool is_power_of_two;
  int64_t most; // Of max=, which the parser of size= leaves as it is.
} OutputSize;

extern const ParamType param_output_size;

// The size that the keys make of `size`.
Size wanted_size(OutputSize keys, Size size);

// `to` is the size of each file. With --region or --tiles, the whole picture is scaled by the same
// factor as one file.
bool resize_output(Graph *graph, Size to, Interpolation interpolation, Output *output,
                   Error *error);
