// The exact Euclidean distance transform, in two passes. The first finds the nearest marked pixel in each
// column, and the second combines the columns along each row. Squared distances are integers, so every search
// order gives the same bits.
#ifndef DISTANCE_GLSL
#define DISTANCE_GLSL

#include "lib/quotient.glsl"

// The pixels per thread of the two tuned shaders, and their threads per work group.
#define COLUMN_RUN 32
#define ROW_RUN 64
#define DISTANCE_THREADS 64

STRUCT(Distance) {
  int reach;    // How far to look to each side.
  int far;      // No result is larger.
  int inverted; // If set, pixels below 0.5 are marked. Otherwise pixels of 0.5 and above are.
};

FORMULA bool is_marked(Distance how, float value) {
  return to_int(max_else(value, 0.0f) >= 0.5f) != how.inverted;
}

// Returns the squared distance to a mark that is `across` columns and `down` rows away.
FORMULA int squared_distance(int across, float down) {
  return across * across + to_int(down) * to_int(down);
}

FORMULA float finish_distance(int squared) {
  return nearest_root(to_float(squared));
}

#endif
