// The tuned twin of reaction_step.glsl: several steps without leaving the work group. A thread keeps
// a run of two columns in registers, and sees its neighbours through shared memory.
#define OWN_MAIN
#include "maps/lib/gray_scott.glsl"

PARAMS(Reaction)

#define TILE REACTION_TILE
#define PAIRS 32 // Of columns.
#define RUNS 8   // Threads to a pair.
#define RUN (TILE / RUNS)

layout(local_size_x = PAIRS, local_size_y = RUNS) in;

// By row, and by the pair's side. It holds one chemical at a time: NVIDIA's OpenGL has room for just
// one work group of 32 kB on a multiprocessor, and nothing would then hide its fetches.
shared float tile[TILE][2][PAIRS];

vec2 shared_pair(int row, int pair) {
  return vec2(tile[row][0][pair], tile[row][1][pair]);
}

void sum_neighbours(vec2 own[RUN], out vec2 sums[RUN]) {
  int pair = int(gl_LocalInvocationID.x), top = int(gl_LocalInvocationID.y) * RUN;
  barrier();
  for (int i = 0; i < RUN; i++) {
    tile[top + i][0][pair] = own[i].x;
    tile[top + i][1][pair] = own[i].y;
  }
  barrier();
  vec2 above = shared_pair(max(top - 1, 0), pair), last = shared_pair(min(top + RUN, TILE - 1), pair);
  for (int i = 0; i < RUN; i++) {
    vec2 beside = vec2(tile[top + i][1][max(pair - 1, 0)], tile[top + i][0][min(pair + 1, PAIRS - 1)]);
    vec2 below = i + 1 < RUN ? own[min(i + 1, RUN - 1)] : last;
    sums[i] = vec2(sum_of_four(beside.x, own[i].y, above.x, below.x), sum_of_four(own[i].x, beside.y, above.y, below.y));
    above = own[i];
  }
}

// Past a closed edge lies the picture's mirror image, which evolves just as the picture does.
int cell_of(int at, int size) {
  int period = WRAPS != 0 ? size : 2 * size, cell = (at + REACTION_HALO * period) % period;
  return min(cell, 2 * size - 1 - cell);
}

#define pair_at(index, at) vec2(flushed(source_far(index, at.x, at.z)), flushed(source_far(index, at.y, at.z)))

void main() {
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * (TILE - 2 * REACTION_HALO) - REACTION_HALO;
  ivec2 held = ivec2(gl_LocalInvocationID.xy) * ivec2(2, RUN), first = corner + held;
  ivec2 columns = ivec2(cell_of(first.x, extent.x), cell_of(first.x + 1, extent.x));
  vec2 u[RUN], v[RUN], u_sums[RUN], v_sums[RUN], feed[RUN], kill[RUN];
  for (int i = 0; i < RUN; i++) {
    ivec3 at = ivec3(columns, cell_of(first.y + i, extent.y));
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

  for (int turn = 0; turn < p.steps; turn++) {
    sum_neighbours(u, u_sums);
    sum_neighbours(v, v_sums);
    for (int i = 0; i < RUN; i++) {
      vec4 cells = vec4(react(p, u[i].x, v[i].x, u_sums[i].x, v_sums[i].x, feed[i].x, kill[i].x).xy,
                        react(p, u[i].y, v[i].y, u_sums[i].y, v_sums[i].y, feed[i].y, kill[i].y).xy);
      u[i] = cells.xz;
      v[i] = cells.yw;
    }
  }

  // The halo is whole runs and pairs. What falls outside the picture is never read.
  if (min(held.x, held.y) >= REACTION_HALO && max(held.x, held.y) < TILE - REACTION_HALO)
    for (int i = 0; i < RUN; i++)
      for (int side = 0; side < 2; side++)
        store_outputs(first + ivec2(side, i), vec4(u[i][side], v[i][side], 0.0, 0.0));
}
