// The leapfrog is drift, kick, drift. Between steps two half drifts join, so on the device
// positions are always half a step ahead.
#include "steps/simulation/gravity.h"

#include "device/cpu/glsl.h"

#include "simulation/lib/params.glsl"

// With these, 8,192 bodies fill a large GPU, and the most stay within llvmpipe's loop budget.
enum { MOST_BLOCKS = 32 };

#define PAIR_COST 0.5 // As a node's.

typedef struct {
  const GravitySettings *settings;
  Gravity params;
  PingPong bodies;
  Field pulls, sums;
  vec4 *texels;
  Body *latest; // The bodies at the last moment that was shown. They are the node's array.
  bool hard;    // Some body's pull on itself could overflow before it cancels.
  bool moved;
  Sprites sprites;
} GravityState;

static void upload(Workspace *space, GravityState *gravity) {
  const double heaviest = 1e30 * pow(gravity->settings->softening, 3);
  const float half = gravity->params.dt / 2;
  for (int i = 0; i < gravity->params.count; i++) {
    const Body *body = &gravity->settings->first.bodies[i];
    gravity->hard |= fmax(fabsf(body->mass), 1) >= heaviest;
    const float *x = body->position, *v = body->velocity;
    gravity->texels[i] =
        (vec4){x[0] + half * v[0], x[1] + half * v[1], x[2] + half * v[2], body->mass};
    gravity->texels[gravity->params.rows * BODY_ROW + i] = (vec4){v[0], v[1], v[2]};
  }
  workspace_write(space, gravity->bodies.front, &gravity->texels->x);
}

static void download(Workspace *space, GravityState *gravity) {
  const float half = gravity->params.dt / 2;
  workspace_read(space, gravity->bodies.front, &gravity->texels->x);
  for (int i = 0; i < gravity->params.count; i++) {
    const vec4 x = gravity->texels[i], v = gravity->texels[gravity->params.rows * BODY_ROW + i];
    gravity->latest[i] =
        (Body){{x.x - half * v.x, x.y - half * v.y, x.z - half * v.z}, {v.x, v.y, v.z}, x.w};
    if (!isfinite(x.x + x.y + x.z + v.x + v.y + v.z))
      simulation_blow_up(space);
  }
}

static void start(Workspace *space, void *state, const void *model_settings) {
  GravityState *gravity = state;
  const GravitySettings *settings = gravity->settings = model_settings;
  const int64_t count = settings->first.count, rows = divide_up(count, BODY_ROW);
  // Each block's pulls take `rows` rows of one texture.
  const int64_t most_blocks = clamp(gl_info(space->gl)->max_side / rows, 1, MOST_BLOCKS);
  const int64_t block_rows = divide_up(rows, most_blocks), blocks = divide_up(rows, block_rows);
  gravity->params = (Gravity){
      (int)count,  (int)rows,           (int)block_rows,
      (int)blocks, (float)settings->dt, (float)(settings->softening * settings->softening)};
  gravity->bodies = workspace_ping_pong(space, TEXELS_VEC4, (Size){BODY_ROW, 2 * rows});
  gravity->pulls = workspace_field(space, TEXELS_VEC4, (Size){BODY_ROW, blocks * rows});
  gravity->sums =
      workspace_field(space, TEXELS_VEC4, (Size){BODY_ROW, divide_up(blocks, FORCE_FOLD) * rows});
  gravity->texels = workspace_memory(space, (size_t)rows * 2 * BODY_ROW, sizeof(vec4));
  if (space->failed)
    return;
  Raster *array = &space->result->array;
  *array = (Raster){BODY_COLUMNS, count, 1, .channels = 1, .depth = 32};
  space->failed = !raster_allocate(array, space->error);
  if (space->failed)
    return;
  gravity->latest = memcpy(array->samples, settings->first.bodies, (size_t)count * sizeof(Body));
  upload(space, gravity);
}

static bool step(Workspace *space, void *state) {
  _Static_assert(MOST_BLOCKS <= FORCE_FOLD * FORCE_FOLD, "two levels sum all the blocks");
  GravityState *gravity = state;
  Gravity params = gravity->params;
  workspace_draw(space, gravity->pulls,
                 (Draw){.shader = workspace_computes(space) ? "simulation/gravity_pull.comp"
                                                            : "simulation/gravity_pull.glsl",
                        .defines = gravity->hard ? "#define HARD\n" : NULL,
                        .groups = {(int)divide_up(params.rows, FORCE_ROWS), params.blocks},
                        PARAMS_OF(params),
                        .sources = {{gravity->bodies.front.texture}},
                        .cost = PAIR_COST * params.block_rows * BODY_ROW});
  Draw sum = {.shader = "simulation/gravity_sum.glsl",
              PARAMS_OF(params),
              .sources = {{gravity->pulls.texture}, {gravity->bodies.front.texture}}};
  if (params.blocks > FORCE_FOLD) {
    workspace_draw(space, gravity->sums, sum);
    params.blocks = (int)divide_up(params.blocks, FORCE_FOLD);
    sum.sources[0].texture = gravity->sums.texture;
  }
  sum.defines = "#define MOVE\n";
  workspace_advance(space, &gravity->bodies, sum);
  gravity->moved = true;
  return true;
}

static void show(Workspace *space, void *state, Field picture) {
  GravityState *gravity = state;
  const GravitySettings *settings = gravity->settings;
  if (gravity->moved)
    download(space, gravity);
  if (!settings->draws)
    return;
  draw_bodies(space, &gravity->sprites,
              (Bodies){settings->first.count, gravity->latest, settings->first.looks},
              settings->camera, picture);
}

const Model gravity_model = {sizeof(GravityState), .start = start, .step = step, .show = show};
