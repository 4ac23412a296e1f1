// The tuned version of reaction_step, which runs several steps within a work group. Each thread
// keeps a few rows of two columns in registers, and reads its neighbours from shared memory.
// Variants: OUTPUTS=2 WRAPS=0 | OUTPUTS=2
#include "lib/halo.glsl"
#include "lib/store.glsl"
#include "simulation/lib/gray_scott.glsl"

PARAMS(Reaction)

#define TILE REACTION_TILE
#define PAIRS 32 // Pairs of columns in a tile.
#define RUNS 8   // Threads for each pair.
#define RUN (TILE / RUNS)
#define SQUARE 16 // The square root of the number of threads.

layout(local_size_x = PAIRS, local_size_y = RUNS) in;

// Indexed by row, column within the pair, and pair. The tile holds one chemical at a time, because
// NVIDIA's OpenGL fits only one work group of 32 kB on a multiprocessor, and nothing would then
// hide the latency of its fetches.
shared float tile[TILE][2][PAIRS];

vec2 shared_pair(int row, int pair) {
  return vec2(tile[row][0][pair], tile[row][1][pair]);
}

void share(vec2 own[RUN]) {
  int pair = int(gl_LocalInvocationID.x), top = int(gl_LocalInvocationID.y) * RUN;
  barrier();
  for (int i = 0; i < RUN; i++) {
    tile[top + i][0][pair] = own[i].x;
    tile[top + i][1][pair] = own[i].y;
  }
  barrier();
}

void sum_neighbours(vec2 own[RUN], out vec2 sums[RUN]) {
  int pair = int(gl_LocalInvocationID.x), top = int(gl_LocalInvocationID.y) * RUN;
  share(own);
  vec2 above = shared_pair(max(top - 1, 0), pair), last = shared_pair(min(top + RUN, TILE - 1), pair);
  for (int i = 0; i < RUN; i++) {
    vec2 beside = vec2(tile[top + i][1][max(pair - 1, 0)], tile[top + i][0][min(pair + 1, PAIRS - 1)]);
    vec2 below = i + 1 < RUN ? own[min(i + 1, RUN - 1)] : last;
    sums[i] = vec2(sum_of_four(beside.x, own[i].y, above.x, below.x), sum_of_four(own[i].x, beside.y, above.y, below.y));
    above = own[i];
  }
}

#define cell_of(at, side, wraps) halo_place(at, side, wraps, REACTION_HALO)
#define pair_at(index, at) vec2(flushed(source_far(index, at.x, at.z)), flushed(source_far(index, at.y, at.z)))

// Stores the tile without its halo, with the threads arranged as a square. Pixels outside the
// picture are never read.
void store_tile(int chemical, ivec2 corner) {
  ivec2 thread = ivec2(gl_LocalInvocationIndex % SQUARE, gl_LocalInvocationIndex / SQUARE);
  for (int y = REACTION_HALO; y < TILE - REACTION_HALO; y += SQUARE)
    for (int x = REACTION_HALO; x < TILE - REACTION_HALO; x += SQUARE) {
      ivec2 at = ivec2(x, y) + thread;
      vec4 value = vec4(tile[at.y][at.x & 1][at.x >> 1]);
      if (chemical == 0)
        put(target, corner + at, value);
      else
        put(second_target, corner + at, value);
    }
}

void main() {
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * (TILE - 2 * REACTION_HALO) - REACTION_HALO;
  ivec2 first = corner + ivec2(gl_LocalInvocationID.xy) * ivec2(2, RUN);
  ivec2 columns = ivec2(cell_of(first.x, extent.x, WRAPS_ACROSS), cell_of(first.x + 1, extent.x, WRAPS_ACROSS));
  vec2 u[RUN], v[RUN], u_sums[RUN], v_sums[RUN], feed[RUN], kill[RUN];
  for (int i = 0; i < RUN; i++) {
    ivec3 at = ivec3(columns, cell_of(first.y + i, extent.y, WRAPS_DOWN));
    u[i] = pair_at(0, at);
    v[i] = pair_at(1, at);
#ifdef MAPPED
    feed[i] = pair_at(2, at);
    kill[i] = pair_at(3, at);
#else
    feed[i] = vec2(flushed(p.feed));
    kill[i] = vec2(flushed(p.kill));
#endif
  }

  for (int done = 0; done < p.steps; done++) {
    sum_neighbours(u, u_sums);
    sum_neighbours(v, v_sums);
    for (int i = 0; i < RUN; i++) {
      vec4 cells = vec4(react(p, u[i].x, v[i].x, u_sums[i].x, v_sums[i].x, feed[i].x, kill[i].x).xy,
                        react(p, u[i].y, v[i].y, u_sums[i].y, v_sums[i].y, feed[i].y, kill[i].y).xy);
      u[i] = cells.xz;
      v[i] = cells.yw;
    }
  }

  share(u);
  store_tile(0, corner);
  share(v);
  store_tile(1, corner);
}
