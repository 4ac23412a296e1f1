// The native versions of affine.glsl, pick.glsl and displace.glsl in shaders/filter/, which each
// take one sample for a pixel.
#include "steps/filter/native/spans.h"

#include "filter/affine.glsl"
#include "filter/lib/displace.glsl"
#include "filter/pick.glsl"

// Samples source 0 into the first `count` pixels from x, y. Any further positions must be valid.
static void store_span(const Work *work, Copies across, Copies down, const Positions *at, int x,
                       int y, int count) {
  float *to = target_row(work, 0, y) + x, values[SPAN];
  sample_span(work->sources[0], across, down, at, count == SPAN ? to : values);
  if (count < SPAN)
    memcpy(to, values, (size_t)count * sizeof(float));
}

NATIVE_KERNEL(affine) {
  const Affine p = *(const Affine *)work->params;
  Positions at;
  for (int y = 0; y < work->height; y++)
    for (int x = 0; x < work->width; x += SPAN) {
      for (int i = 0; i < SPAN; i++) {
        at.x[i] = affine_position(p, p.x, x + i, y);
        at.y[i] = affine_position(p, p.y, x + i, y);
      }
      store_span(work, p.across, p.down, &at, x, y, (int)smaller(SPAN, work->width - x));
    }
}

NATIVE_KERNEL(pick) {
  const Pick p = *(const Pick *)work->params;
  const Work from = *work;
  Positions at = {0};
  for (int y = 0; y < from.height; y++)
    for (int x = 0; x < from.width; x += SPAN) {
      const int count = (int)smaller(SPAN, from.width - x);
      const int left = p.first_x + x, row = p.first_y + y;
      INDEPENDENT
      for (int i = 0; i < count; i++) {
        at.x[i] = pixel_under(POSITION(1, left + i, row), p.across);
        at.y[i] = pixel_under(POSITION(2, left + i, row), p.down);
      }
      store_span(work, p.across, p.down, &at, x, y, count);
    }
}

// Where each pixel of a span reads, relative to the span's first pixel.
typedef struct {
  _Alignas(64) int columns[SPAN], rows[SPAN];
  float rights[SPAN], downs[SPAN];
} Shifts;

// The rows are padded to whole vectors, and the shifts past `count` are 0.
static void displace_span(Source input, const Shifts *shifts, int x, int y, int count, float *to) {
  const float *origin = input.pixels + y * input.stride + x;
  for (int i = 0; i < count; i += LANES) {
    const Whole offsets =
        load_wholes(shifts->rows + i) * (uint)input.stride + load_wholes(shifts->columns + i);
    const Pairs upper = read_pairs(origin, offsets);
    const Pairs lower = read_pairs(origin + input.stride, offsets);
    const Real right = lanes_load(shifts->rights + i);
    lanes_store(to + i, mix_lanes(mix_lanes(upper.left, upper.right, right),
                                  mix_lanes(lower.left, lower.right, right),
                                  lanes_load(shifts->downs + i)));
  }
}

NATIVE_KERNEL(displace) {
  const Displace p = *(const Displace *)work->params;
  const Work from = *work;
  Shifts shifts;
  for (int y = 0; y < from.height; y++)
    for (int x = 0; x < from.width; x += SPAN) {
      const int count = (int)smaller(SPAN, from.width - x);
      if (count < SPAN)
        shifts = (Shifts){0};
      INDEPENDENT
      for (int i = 0; i < count; i++) {
        const Shift right = shift_of(source(0, x + i, y), p),
                    down = shift_of(source(1, x + i, y), p);
        shifts.columns[i] = i + right.pixels;
        shifts.rows[i] = down.pixels;
        shifts.rights[i] = right.share;
        shifts.downs[i] = down.share;
      }
      for (int channel = 0; channel < p.channels; channel++)
        displace_span(from.sources[2 + channel], &shifts, x, y, count,
                      target_row(work, channel, y) + x);
    }
}
