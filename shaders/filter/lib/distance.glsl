// The exact Euclidean distance transform, in two passes: to the nearest marked pixel of each column,
// and then to the nearest of those along each row. Squared distances are whole numbers, so any way
// of searching gives the same bits.
#ifndef DISTANCE_GLSL
#define DISTANCE_GLSL

#include "lib/quotient.glsl"

// What a thread of the tuned shaders covers, and their work groups.
#define COLUMN_RUN 32
#define ROW_RUN 64
#define DISTANCE_THREADS 64

STRUCT(Distance) {
  int reach;    // How far to look to each side.
  int far;      // No result is larger.
  int inverted; // The pixels under 0.5 are the marked ones.
};

FORMULA bool is_marked(Distance how, float value) {
  return to_int(max_else(value, 0.0f) >= 0.5f) != how.inverted;
}

// To the nearest marked pixel of a column that lies `across` away.
FORMULA int squared_distance(int across, float down) {
  return across * across + to_int(down) * to_int(down);
}

FORMULA float finish_distance(int squared) {
  return nearest_root(to_float(squared));
}

#endif
