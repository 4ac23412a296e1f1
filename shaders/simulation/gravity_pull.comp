// The tuned version of gravity_pull.glsl (Nyland, Harris and Prins, "Fast N-body simulation with
// CUDA", 2007). A row of bodies is held in shared memory. Each thread sums the forces on several
// bodies, so every read from that row is used several times.
// Variants: TARGET=VEC4 | HARD
#include "lib/store.glsl"
#include "simulation/lib/gravity.glsl"

PARAMS(Gravity)

#define THREADS 128
#define OWN (FORCE_ROWS * BODY_ROW / THREADS)

layout(local_size_x = THREADS) in;

shared vec4 others[BODY_ROW];

ivec2 own_place(int k) {
  int index = k * THREADS + int(gl_LocalInvocationID.x);
  return ivec2(index % BODY_ROW, int(gl_WorkGroupID.x) * FORCE_ROWS + index / BODY_ROW);
}

void main() {
  int block = int(gl_WorkGroupID.y), end = min((block + 1) * p.block_rows, p.rows);
  vec3 positions[OWN], sums[OWN];
  for (int k = 0; k < OWN; k++) {
    positions[k] = fetch(0, own_place(k)).xyz;
    sums[k] = vec3(0.0);
  }
  for (int row = block * p.block_rows; row < end; row++) {
    barrier();
    for (int i = int(gl_LocalInvocationID.x); i < BODY_ROW; i += THREADS)
      others[i] = fetch(0, ivec2(i, row));
    barrier();
    for (int i = 0; i < BODY_ROW; i += 8)
      for (int j = 0; j < 8; j++) {
        vec4 other = others[i + j];
        for (int k = 0; k < OWN; k++)
          sums[k] = add_pull(sums[k], positions[k], other, p.softening_squared);
      }
  }
  for (int k = 0; k < OWN; k++)
    if (own_place(k).y < p.rows)
      store(own_place(k) + ivec2(0, block * p.rows), vec4(sums[k], 0.0));
}
