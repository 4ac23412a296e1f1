// Reads each pixel where sources 6 and 7 say, in copies of the picture. Sources 0 to 5 are that
// picture, each half the size of the last. The neighbours' positions show how much of it a pixel
// covers, and a grid of taps averages that box, from the smallest source that still has its detail.
#include "lib/bilinear.glsl"
#include "lib/functions.glsl"
#include "lib/resample.glsl"

#define REMAP_LEVELS 6
#define MOST_TAPS 8 // On each axis.

STRUCT(Remap) {
  int first_x, first_y; // Of the rectangle.
  int width, height;
  Copies across[REMAP_LEVELS], down[REMAP_LEVELS];
};

#define POSITION(index, x, y) flushed(min(max_else(source(index, x, y), -1e6f), 1e6f))

// The least change along four pixels in a line, since positions may jump, as at the edge of a tile.
// In its corner they jump on both sides.
FORMULA float least_change(float first, float second, float third, float fourth) {
  precise float early = second - first;
  precise float middle = third - second;
  precise float late = fourth - third;
  return min(min(magnitude(early), magnitude(middle)), magnitude(late));
}

// The pixel to that side, or at the picture's edge the one to the other.
FORMULA int neighbour(int at, int side, int pixels) {
  return to_uint(at + side) < to_uint(pixels) ? at + side : pixels > 1 ? at - side : at;
}

// How many pixels of a source with that many across the box covers.
FORMULA float box_pixels(float box, int pixels) {
  precise float covered = box * to_float(pixels);
  return covered;
}

// The outer taps lie half a pixel inside the box.
STRUCT(Taps) {
  int count;
  float first, spacing;
};

FORMULA Taps taps_over(float position, float box, int pixels) {
  float covered = clamped(box_pixels(box, pixels), 1.0f, to_float(2 * MOST_TAPS));
  precise float nudged = covered + 0.98f;
  Taps taps;
  taps.count = to_int(min(nudged, to_float(MOST_TAPS)));
  precise float span = taps.count > 1 ? covered - 1.0f : 0.0f;
  precise float first = (position * to_float(pixels) - 0.5f) - 0.5f * span;
  taps.first = first;
  taps.spacing = ratio(span, to_float(taps.count - 1));
  return taps;
}

FORMULA float box_side(float across, float down) {
  precise float squared = across * across + down * down;
  return square_root(max(squared, 1e-20f));
}

KERNEL(remap, Remap) {
  int i = p.first_x + x, j = p.first_y + y;
  int left = neighbour(i, -1, p.width), right = neighbour(i, 1, p.width);
  int above = neighbour(j, -1, p.height), below = neighbour(j, 1, p.height);
  float u = POSITION(6, i, j), v = POSITION(7, i, j);
  int far_left = neighbour(left, -1, p.width), far_above = neighbour(above, -1, p.height);
  float box_width = box_side(least_change(POSITION(6, far_left, j), POSITION(6, left, j), u, POSITION(6, right, j)),
                             least_change(POSITION(6, i, far_above), POSITION(6, i, above), u, POSITION(6, i, below)));
  float box_height = box_side(least_change(POSITION(7, far_left, j), POSITION(7, left, j), v, POSITION(7, right, j)),
                              least_change(POSITION(7, i, far_above), POSITION(7, i, above), v, POSITION(7, i, below)));

  int level = 0;
  for (; level < REMAP_LEVELS - 1; level++) {
    float wide = box_pixels(box_width, p.across[level].pixels), tall = box_pixels(box_height, p.down[level].pixels);
    if (min(wide, tall) < 1.98f && max(wide, tall) <= to_float(MOST_TAPS))
      break;
  }
  Taps columns = taps_over(u, box_width, p.across[level].pixels), rows = taps_over(v, box_height, p.down[level].pixels);
  float first = read_copies(source_numbered(level), p.across[level], p.down[level], columns.first, rows.first);
  float weight = ratio(1.0f, to_float(columns.count * rows.count));
  precise float sum = 0.0f; // About the first tap, so that a flat picture stays exactly flat.
  for (int row = 0; row < rows.count; row++)
    for (int column = row == 0 ? 1 : 0; column < columns.count; column++) {
      precise float at_x = columns.first + to_float(column) * columns.spacing;
      precise float at_y = rows.first + to_float(row) * rows.spacing;
      float value = read_copies(source_numbered(level), p.across[level], p.down[level], at_x, at_y);
      sum = add_difference(sum, weight, value, first);
    }
  return finish_box(sum, first);
}
