// Joins each strip's runs to those that they touch on the left and above.
// Variants: TARGET=FLOAT
#include "filter/lib/runs.glsl"

// Roots are ranked by a hash, which keeps the trees shallow in any picture.
void join(uint run, uint other, uint crossing) {
  uint a = run << 2, b = other << 2 | crossing;
  while (true) {
    a = follow(a);
    b = follow(b);
    if (a >> 2 == b >> 2)
      return;
    bool a_leads = scramble(a >> 2) < scramble(b >> 2);
    uint child = a_leads ? b : a, root = a_leads ? a : b, alone = child & ~CROSSINGS;
    if (atomicCompSwap(parents[child >> 2], alone, root ^ (child & CROSSINGS)) == alone)
      return;
  }
}

void main() {
  ivec2 strip = own_strip();
  if (strip.x >= p.width)
    return;
  ivec2 left = ivec2((strip.x > 0 ? strip.x : p.width) - 1, strip.y);
  ivec2 above = ivec2(strip.x, strip.y > 0 ? strip.y - 1 : (p.height - 1) / STRIP_ROWS);
  uint bits = marks[number_of(strip)];
  uint left_bits = strip.x > 0 || (p.wraps & 1) != 0 ? marks[number_of(left)] : 0u;
  uint above_bits = strip.y > 0 || (p.wraps & 2) != 0 ? marks[number_of(above)] : 0u;
  for (uint starts = starts_of(bits & left_bits); starts != 0u; starts &= starts - 1u)
    join(run_at(strip, bits, findLSB(starts)), run_at(left, left_bits, findLSB(starts)), strip.x > 0 ? 0u : CROSSES_X);

  // If the column on the left runs on too, it makes this join.
  int last_row = rows_of(above) - 1;
  uint is_joined = strip.x > 0 ? left_bits & marks[number_of(above) - 1] >> last_row : 0u;
  if ((bits & above_bits >> last_row & ~is_joined & 1u) != 0u)
    join(run_at(strip, bits, 0), run_at(above, above_bits, last_row), strip.y > 0 ? 0u : CROSSES_Y);
}
