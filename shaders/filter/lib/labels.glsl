// What each device's `label` writes for a region. C includes this file too.
#ifndef LABELS_GLSL
#define LABELS_GLSL

#include "lib/random.glsl"

// The results. A float holds 24 bits, so a box takes three. LABEL_ACROSS and LABEL_DOWN hold its first pixel in 16
// bits, and above them the high byte of its length less one. LABEL_BOTH holds the two low bytes, and IN_REGION.
#define LABEL_ID 0
#define LABEL_ACROSS 1
#define LABEL_DOWN 2
#define LABEL_BOTH 3
#define LABEL_RESULTS 4
#define IN_REGION 65536

// A range of columns or rows. It may continue past the wrap.
STRUCT(Extent) {
  int first, count;
};

// A region's id should not depend on the picture's size. So a grid of points is laid over the picture, finer than
// any pixel, and the id comes from the region's anchor: its first point on the coarsest power-of-two subgrid that
// meets it. The grid is shifted, because the edges of patterns often lie on halves and quarters.
#define GRID_BITS 17
#define GRID_LEFT 50065u
#define GRID_TOP 81007u

STRUCT(Anchor) {
  int level; // The subgrid's points are 2^level apart.
  uint x, y;
};

#ifdef __STDC__
#define findMSB(bits) (31 - __builtin_clz(bits))
#endif

// The first point in a pixel, from the picture's edge. The division is done in two parts, to fit 32 bits.
FORMULA uint grid_point(int pixel, int pixels) {
  uint high = to_uint(pixel) << (GRID_BITS - 8), divisor = to_uint(pixels);
  return (high / divisor << 8) + ((high % divisor << 8) + divisor - 1u) / divisor;
}

FORMULA uint first_multiple(uint point, int level) {
  return ((point - 1u) | ((1u << level) - 1u)) + 1u;
}

// The anchor of a rectangle, whose sides come from grid_point.
FORMULA Anchor anchor_within(uint left, uint right, uint top, uint bottom) {
  int across = findMSB((GRID_LEFT + left - 1u) ^ (GRID_LEFT + right - 1u));
  int down = findMSB((GRID_TOP + top - 1u) ^ (GRID_TOP + bottom - 1u));
  Anchor anchor;
  anchor.level = across < down ? across : down;
  anchor.x = first_multiple(GRID_LEFT + left, anchor.level);
  anchor.y = first_multiple(GRID_TOP + top, anchor.level);
  return anchor;
}

FORMULA float label_result(int result, uint key, Anchor anchor, Extent across, Extent down) {
  int width = across.count - 1, height = down.count - 1;
  if (result == LABEL_ID)
    return unit_value(hash_pair(key, anchor.x, anchor.y));
  return to_float(result == LABEL_ACROSS ? across.first | width >> 8 << 16
                  : result == LABEL_DOWN ? down.first | height >> 8 << 16
                                         : (width & 255) | (height & 255) << 8 | IN_REGION);
}

#endif
