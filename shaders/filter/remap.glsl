// Samples a picture at the texture coordinates in sources 6 and 7. Sources 0 to 5 are its mip levels. The
// neighbours' coordinates give each pixel's footprint as a box. A grid of taps averages that box, in the
// smallest level that still has enough detail.
#include "lib/bilinear.glsl"
#include "filter/lib/positions.glsl"
#include "filter/lib/resample.glsl"

#define REMAP_LEVELS 6
#define MOST_TAPS 8 // On each axis.

STRUCT(Remap) {
  int first_x, first_y; // The rectangle's first pixel.
  int width, height;
  Copies across[REMAP_LEVELS], down[REMAP_LEVELS];
};

// Returns the smallest difference among four consecutive pixels. Positions may jump at a tile's edge, and at
// a tile's corner they can jump on both sides of a pixel, so two differences are not enough.
FORMULA float least_change(float first, float second, float third, float fourth) {
  precise float early = second - first;
  precise float middle = third - second;
  precise float late = fourth - third;
  return min(min(magnitude(early), magnitude(middle)), magnitude(late));
}

#define CHANGE(along, index) least_change(along(index, 0), along(index, 1), along(index, 2), along(index, 3))

// Converts a box's side from texture coordinates to the pixels of a source that is `pixels` long.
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
  // Rounds up, but ignores an excess of under 0.02 pixels, which is rounding error.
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

// Whether a mip level is the one to sample, given the box's size in that level's pixels.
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
  precise float sum = 0.0f; // Sums differences from the first tap, so that a flat picture stays flat.
  for (int row = 0; row < rows.count; row++)
    for (int column = row == 0 ? 1 : 0; column < columns.count; column++) {
      float at_x = tap_position(columns.first, columns.spacing, column), at_y = tap_position(rows.first, rows.spacing, row);
      float value = read_copies(source_numbered(level), p.across[level], p.down[level], at_x, at_y);
      sum = add_difference(sum, weight, value, first);
    }
  return finish_box(sum, first);
}
