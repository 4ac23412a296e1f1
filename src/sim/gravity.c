// The leapfrog is drift, kick, drift. Between steps two half drifts join, so on the device
// positions are always half a step ahead.
#include "sim/gravity.h"

#include "cpu/glsl.h"

#include "sim/lib/params.glsl"

// With these, 8,192 bodies fill a large GPU, and the most stay within llvmpipe's loop budget.
enum { MOST_BLOCKS = 32 };

typedef struct {
  const GravitySettings *settings;
  Gravity params;
  Pair bodies;
  Field pulls, sums;
  vec4 *texels;
  bool hard; // Some body's pull on itself could overflow before it cancels.
  bool moved;
  Sprites sprites;
} Space;

static void upload(Lab *lab, Space *space) {
  const double heaviest = 1e30 * pow(space->settings->softening, 3);
  const float half = space->params.dt / 2;
  for (int i = 0; i < space->params.count; i++) {
    const Body *body = &space->settings->first.bodies[i];
    space->hard |= fmax(fabsf(body->mass), 1) >= heaviest;
    const float *x = body->position, *v = body->velocity;
    space->texels[i] =
        (vec4){x[0] + half * v[0], x[1] + half * v[1], x[2] + half * v[2], body->mass};
    space->texels[space->params.rows * BODY_ROW + i] = (vec4){v[0], v[1], v[2]};
  }
  lab_write(lab, space->bodies.now, &space->texels->x);
}

static void download(Lab *lab, Space *space) {
  const float half = space->params.dt / 2;
  lab_read(lab, space->bodies.now, &space->texels->x);
  for (int i = 0; i < space->params.count; i++) {
    const vec4 x = space->texels[i], v = space->texels[space->params.rows * BODY_ROW + i];
    space->settings->latest[i] =
        (Body){{x.x - half * v.x, x.y - half * v.y, x.z - half * v.z}, {v.x, v.y, v.z}, x.w};
    if (!isfinite(x.x + x.y + x.z + v.x + v.y + v.z))
      lab_blow_up(lab);
  }
}

static void start(Lab *lab, void *state, const void *model_settings) {
  Space *space = state;
  const GravitySettings *settings = space->settings = model_settings;
  const int64_t count = settings->first.count, rows = divide_up(count, BODY_ROW);
  const int64_t block_rows = divide_up(rows, MOST_BLOCKS), blocks = divide_up(rows, block_rows);
  space->params = (Gravity){
      (int)count,  (int)rows,           (int)block_rows,
      (int)blocks, (float)settings->dt, (float)(settings->softening * settings->softening)};
  space->bodies = lab_pair(lab, TEXELS_VEC4, BODY_ROW, 2 * rows);
  space->pulls = lab_field(lab, TEXELS_VEC4, BODY_ROW, blocks * rows);
  space->sums = lab_field(lab, TEXELS_VEC4, BODY_ROW, divide_up(blocks, FORCE_FOLD) * rows);
  space->texels = lab_memory(lab, (size_t)rows * 2 * BODY_ROW, sizeof(vec4));
  memcpy(settings->latest, settings->first.bodies, (size_t)count * sizeof(Body));
  if (!lab->failed)
    upload(lab, space);
}

static int64_t advance(Lab *lab, void *state, int64_t most) {
  _Static_assert(MOST_BLOCKS <= FORCE_FOLD * FORCE_FOLD, "two levels sum all the blocks");
  (void)most;
  Space *space = state;
  Gravity params = space->params;
  lab_draw(lab, space->pulls,
           (Draw){.shader = lab_computes(lab) ? "sim/gravity_pull.comp" : "sim/gravity_pull.glsl",
                  .defines = space->hard ? "#define HARD\n" : NULL,
                  .groups = {(int)divide_up(params.rows, FORCE_ROWS), params.blocks},
                  PARAMS_OF(params),
                  .sources = {{space->bodies.now.texture}}});
  Draw sum = {.shader = "sim/gravity_sum.glsl",
              PARAMS_OF(params),
              .sources = {{space->pulls.texture}, {space->bodies.now.texture}}};
  if (params.blocks > FORCE_FOLD) {
    lab_draw(lab, space->sums, sum);
    params.blocks = (int)divide_up(params.blocks, FORCE_FOLD);
    sum.sources[0].texture = space->sums.texture;
  }
  sum.defines = "#define MOVE\n";
  lab_advance(lab, &space->bodies, sum);
  space->moved = true;
  return 1;
}

static void show(Lab *lab, void *state, Field picture) {
  Space *space = state;
  const GravitySettings *settings = space->settings;
  if (space->moved)
    download(lab, space);
  draw_bodies(lab, &space->sprites,
              (Bodies){settings->first.count, settings->latest, settings->first.looks},
              settings->camera, picture);
}

const Model gravity_model = {"--nbody", sizeof(Space), .start = start, .advance = advance,
                             .show = show};
