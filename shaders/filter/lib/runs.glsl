// A union-find structure over runs of marked pixels, which all threads change at once (Jaiganesh and Burtscher, "A
// high-performance connected components implementation for GPUs", 2018).
#include "filter/lib/label_params.glsl"
#include "filter/lib/labels.glsl"

layout(local_size_x = LABEL_THREADS) in;

PARAMS(LabelPass)

// A link is a run's number times 4, plus a bit for each axis that says whether the way there crosses the wrap an odd
// number of times. That is enough to unwrap a region's box: a region that winds further is as long as the picture.
layout(std430, binding = 0) buffer Marks { uint marks[]; }; // For each strip.
layout(std430, binding = 1) coherent buffer Parents { uint parents[]; }; // A link for each run; a root links to itself.
// For each root, the sides of its box and its anchor. The box is unwrapped, and measured from the root's first pixel.
layout(std430, binding = 2) buffer Lefts { int lefts[]; };
layout(std430, binding = 3) buffer Rights { int rights[]; };
layout(std430, binding = 4) buffer Tops { int tops[]; };
layout(std430, binding = 5) buffer Bottoms { int bottoms[]; };
layout(std430, binding = 6) buffer Anchors { uint anchors[]; };

#define CROSSES_X 1u
#define CROSSES_Y 2u
#define CROSSINGS 3u

// A strip's place is its column, and its number in that column.
ivec2 own_strip() {
  return ivec2(gl_GlobalInvocationID.xy);
}

int rows_of(ivec2 strip) {
  return min(p.height - strip.y * STRIP_ROWS, STRIP_ROWS);
}

int number_of(ivec2 strip) {
  return strip.y * p.width + strip.x;
}

int strip_count() {
  return p.width * ((p.height + STRIP_ROWS - 1) / STRIP_ROWS);
}

// Keeps the first bit of each run.
uint starts_of(uint bits) {
  return bits & ~(bits << 1);
}

// The run that holds a marked row. The first runs of all the strips come first, so that neighbours share cache lines.
uint run_at(ivec2 strip, uint bits, int row) {
  int earlier = bitCount(starts_of(bits) << (31 - row)) - 1;
  return uint(earlier * strip_count() + number_of(strip));
}

ivec2 first_pixel(uint run) {
  int strip = int(run) % strip_count();
  uint starts = starts_of(marks[strip]);
  for (int earlier = int(run) / strip_count(); earlier > 0; earlier--)
    starts &= starts - 1u;
  return ivec2(strip % p.width, strip / p.width * STRIP_ROWS + findLSB(starts));
}

// Follows a link to its root, and halves the path as it goes.
uint follow(uint link) {
  for (uint up = parents[link >> 2]; up >> 2 != link >> 2; up = parents[link >> 2]) {
    uint further = parents[up >> 2] ^ (up & CROSSINGS);
    if (further != up)
      parents[link >> 2] = further;
    link = further ^ (link & CROSSINGS);
  }
  return link;
}

// Packs an anchor so that the preferred one has the smallest number, for atomicMin. A texture's pixels span at least 4 points, so 31 bits hold it.
uint pack_anchor(Anchor anchor) {
  int bits = GRID_BITS - anchor.level;
  return (1u << bits | (anchor.y - GRID_TOP) >> anchor.level) << bits | (anchor.x - GRID_LEFT) >> anchor.level;
}

Anchor unpack_anchor(uint number) {
  int bits = findMSB(number) / 2, level = GRID_BITS - bits;
  uvec2 place = (uvec2(number, number >> bits) & ((1u << bits) - 1u)) << level;
  return Anchor(level, first_multiple(GRID_LEFT + place.x, level), first_multiple(GRID_TOP + place.y, level));
}
