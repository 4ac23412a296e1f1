// The function sample() of a formula. It interpolates source 0 at the positions in the other sources.
#include "lib/bilinear.glsl"
#include "filter/lib/positions.glsl"

STRUCT(LookUp) {
  int first_x, first_y; // The rectangle's first pixel.
  int columns;          // Of a volume's atlas.
  int unused;           // A struct starts at a multiple of 16 bytes.
  Copies across, down, deep;
};

FORMULA Between between_at(Copies axis, float position) {
  precise float at = position * to_float(axis.pixels) - 0.5f;
  return between_copies(axis, at);
}

FORMULA Between shifted(Between between, int pixels) {
  between.first += pixels;
  between.second += pixels;
  return between;
}

KERNEL(look_up, LookUp, 1) {
  int i = p.first_x + x, j = p.first_y + y;
  return bilinear(source_numbered(0), between_at(p.across, POSITION(1, i, j)), between_at(p.down, POSITION(2, i, j)));
}

#define IN_SLICE(slice) bilinear(source_numbered(0), shifted(u, (slice) % p.columns * p.across.pixels), shifted(v, (slice) / p.columns * p.down.pixels))

// A pass over one slice. Source 0 is the atlas of all the slices.
KERNEL(look_up_volume, LookUp, 1) {
  Between u = between_at(p.across, POSITION(1, x, y));
  Between v = between_at(p.down, POSITION(2, x, y));
  Between w = between_at(p.deep, POSITION(3, x, y));
  return mix_values(IN_SLICE(w.first), IN_SLICE(w.second), w.share);
}
