// Reads each pixel where sources 6 and 7 say, in copies of the picture. Sources 0 to 5 are that
// picture, each half the size of the last. The neighbours' positions show how much of it a pixel
// covers, and a grid of taps averages that box, from the smallest source that still has its detail.
#include "lib/bilinear.glsl"
#include "filter/lib/positions.glsl"
#include "filter/lib/resample.glsl"

#define REMAP_LEVELS 6
#define MOST_TAPS 8 // On each axis.

STRUCT(Remap) {
  int first_x, first_y; // Of the rectangle.
  int width, height;
  Copies across[REMAP_LEVELS], down[REMAP_LEVELS];
};

// The least change along four pixels in a line, since positions may jump, as at the edge of a tile.
// In its corner they jump on both sides.
FORMULA float least_change(float first, float second, float third, float fourth) {
  precise float early = second - first;
  precise float middle = third - second;
  precise float late = fourth - third;
  return min(min(magnitude(early), magnitude(middle)), magnitude(late));
}

#define CHANGE(along, index) least_change(along(index, 0), along(index, 1), along(index, 2), along(index, 3))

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
  // A box of barely more than a pixel is one of a pixel, with rounding errors.
  precise float wanted = box_pixels(box, pixels) + 0.98f;
  Taps taps;
  taps.count = to_int(clamped(wanted, 1.0f, to_float(MOST_TAPS)));
  precise float span = either(taps.count > 1, min(box_pixels(box, pixels), to_float(2 * MOST_TAPS)) - 1.0f, 0.0f);
  precise float first = (position * to_float(pixels) - 0.5f) - 0.5f * span;
  precise float spacing = span * reciprocal(max(to_float(taps.count - 1), 1.0f));
  taps.first = first;
  taps.spacing = spacing;
  return taps;
}

FORMULA float tap_position(float first, float spacing, int tap) {
  precise float at = first + to_float(tap) * spacing;
  return at;
}

// Whether a box that covers so many pixels of a source is read from that, and not from a smaller one.
FORMULA bool suits_level(float wide, float tall) {
  return (to_int(min(wide, tall) < 1.98f) & to_int(max(wide, tall) <= to_float(MOST_TAPS))) != 0;
}

FORMULA float box_side(float across, float down) {
  precise float squared = across * across + down * down;
  return square_root(max(squared, 1e-20f));
}

KERNEL(remap, Remap, 1) {
  int i = p.first_x + x, j = p.first_y + y;
  float u = POSITION(6, i, j), v = POSITION(7, i, j);
  float box_width = box_side(CHANGE(ALONG_ROW, 6), CHANGE(ALONG_COLUMN, 6));
  float box_height = box_side(CHANGE(ALONG_ROW, 7), CHANGE(ALONG_COLUMN, 7));

  int level = 0;
  while (level < REMAP_LEVELS - 1 && !suits_level(box_pixels(box_width, p.across[level].pixels), box_pixels(box_height, p.down[level].pixels)))
    level++;
  Taps columns = taps_over(u, box_width, p.across[level].pixels), rows = taps_over(v, box_height, p.down[level].pixels);
  float first = read_copies(source_numbered(level), p.across[level], p.down[level], columns.first, rows.first);
  float weight = reciprocal(to_float(columns.count * rows.count));
  precise float sum = 0.0f; // About the first tap, so that a flat picture stays exactly flat.
  for (int row = 0; row < rows.count; row++)
    for (int column = row == 0 ? 1 : 0; column < columns.count; column++) {
      float at_x = tap_position(columns.first, columns.spacing, column), at_y = tap_position(rows.first, rows.spacing, row);
      float value = read_copies(source_numbered(level), p.across[level], p.down[level], at_x, at_y);
      sum = add_difference(sum, weight, value, first);
    }
  return finish_box(sum, first);
}
