// The native twin of shaders/remap.glsl. Most maps shrink nothing, so it first gives a whole row
// one tap for each pixel, which vectorises. Pixels that need more then go through the plain kernel.
#include "base/rect.h"
#include "cpu/glsl.h"

#include "remap.glsl"

enum { SPAN = 1024, SOURCE_U = 6, SOURCE_V = 7 };

// Of the positions in one source, for a pixel that is not near the picture's sides.
FORMULA float inner_box(const Work from, int index, int i, int j, const int rows[4]) {
  return box_side(least_change(POSITION(index, i - 2, j), POSITION(index, i - 1, j),
                               POSITION(index, i, j), POSITION(index, i + 1, j)),
                  least_change(POSITION(index, i, rows[0]), POSITION(index, i, rows[1]),
                               POSITION(index, i, rows[2]), POSITION(index, i, rows[3])));
}

// For pixels `left` to `right` of the rectangle's row `y`.
static void remap_span(const Remap *params, const Work from, int left, int right, int y) {
  const Copies across = params->across[0], down = params->down[0];
  const int first_x = params->first_x, j = params->first_y + y, height = params->height;
  const int rows[] = {in_line(j, 0, height), in_line(j, 1, height), in_line(j, 2, height),
                      in_line(j, 3, height)};
  const int start = (int)larger(left, 2 - first_x);
  const int end = (int)smaller(right, params->width - 1 - first_x);
  float *results = (float *)from.target + y * from.target_stride;
  float taps[SPAN];
  INDEPENDENT
  for (int x = start; x < end; x++) {
    const int i = first_x + x;
    taps[x - left] = max(taps_wanted(inner_box(from, SOURCE_U, i, j, rows), across.pixels),
                         taps_wanted(inner_box(from, SOURCE_V, i, j, rows), down.pixels));
    results[x] = read_copies(from.sources[0], across, down,
                             middle_tap(POSITION(SOURCE_U, i, j), across.pixels),
                             middle_tap(POSITION(SOURCE_V, i, j), down.pixels));
  }
  const Remap p = *params;
  for (int x = left; x < right; x++)
    if (x < start || x >= end || taps[x - left] >= 2)
      results[x] = remap_plainly_pixel(p, from, NULL, x, y);
}

CPU_KERNEL(remap) {
  for (int y = 0; y < work->height; y++)
    for (int left = 0; left < work->width; left += SPAN)
      remap_span(work->params, *work, left, (int)smaller(left + SPAN, work->width), y);
}
