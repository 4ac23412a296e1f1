// The value and the keys of --output.
#pragma once

#include "plan/step.h"
#include "steps/files/resize.h"

enum { DEPTH_HIGH = -1 };
enum { LAYOUT_AUTO, LAYOUT_ATLAS = 2 + LAYERS_CUBE }; // Between them, a Layering plus 1.

typedef struct {
  const char *path; // NULL for the output that --show adds after the last step.
  Encoding encoding;
  OutputSize size;
  int64_t columns, mips;
  double coverage;
  UsageKeys keys;
  int interpolation;
  int codec; // 0 for auto; otherwise a Codec plus 1.
  int layout;
  unsigned maps; // A value of param_maps; 0 for the usual ones.
  int engine;    // An index into `game_engines`.
  int mesh;      // 0 for auto; otherwise a MeshKind plus 1.
} OutputOptions;

// Whether depth= or --depth is given.
static inline bool is_depth_given(const Plan *plan, const OutputOptions *options) {
  return options->encoding.depth || plan->graph.picture.encoding.depth;
}
