// The native versions of affine.glsl, pick.glsl and displace.glsl in shaders/filter/, which each
// take one sample for a pixel.
#include "steps/filter/native/spans.h"

#include "filter/affine.glsl"
#include "filter/displace.glsl"
#include "filter/pick.glsl"

// Samples source 0 into the first `count` pixels from x, y. Any further positions must be valid.
static void store_span(const Work *work, Copies across, Copies down, const Positions *at, int x,
                       int y, int count) {
  float *to = (float *)work->targets[0] + y * work->target_stride + x, values[SPAN];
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

NATIVE_KERNEL(displace) {
  const Displace p = *(const Displace *)work->params;
  const Work from = *work;
  const Source input = from.sources[0];
  _Alignas(64) int offsets[SPAN] = {0};
  _Alignas(64) float rights[SPAN] = {0}, downs[SPAN] = {0};
  for (int y = 0; y < from.height; y++)
    for (int x = 0; x < from.width; x += SPAN) {
      const int count = (int)smaller(SPAN, from.width - x);
      INDEPENDENT
      for (int i = 0; i < count; i++) {
        const Shift right = shift_of(source(1, x + i, y), p),
                    down = shift_of(source(2, x + i, y), p);
        offsets[i] = (y + down.pixels) * (int)input.stride + x + i + right.pixels;
        rights[i] = right.share;
        downs[i] = down.share;
      }
      // The rows are padded to whole vectors, and offsets from an earlier span are still valid.
      float *to = (float *)from.targets[0] + y * from.target_stride + x;
      for (int i = 0; i < count; i += LANES) {
        const Pairs upper = read_pairs(input.pixels, load_wholes(offsets + i));
        const Pairs lower = read_pairs(input.pixels + input.stride, load_wholes(offsets + i));
        const Real right = lanes_load(rights + i);
        lanes_store(to + i,
                    mix_lanes(mix_lanes(upper.left, upper.right, right),
                              mix_lanes(lower.left, lower.right, right), lanes_load(downs + i)));
      }
    }
}
