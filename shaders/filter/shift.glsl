// Samples source 0 bilinearly, at the same offset from every pixel.
#include "lib/math.glsl"
#include "lib/mix.glsl"

#define SPECIALIZED_MEMBER is_whole
#define SPECIALIZED_VALUES(inputs) 2

STRUCT(Translation) {
  int x, y;
  float share_x, share_y; // The weights of the next column and row.
  int is_whole;           // Both shares are 0.
};

KERNEL(shift, Translation, 1) {
  int i = x + p.x, j = y + p.y;
  if (p.is_whole != 0)
    return source(0, i, j);
  int right = i + to_int(p.share_x > 0.0f), below = j + to_int(p.share_y > 0.0f);
  return mix_values(mix_values(flushed(source(0, i, j)), flushed(source(0, right, j)), p.share_x),
                    mix_values(flushed(source(0, i, below)), flushed(source(0, right, below)), p.share_x), p.share_y);
}
