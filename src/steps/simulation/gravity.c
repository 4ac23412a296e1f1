// The integrator is leapfrog: drift, kick, drift. The half drifts of consecutive steps are merged,
// so the positions on the device are always half a step ahead.
#include "steps/simulation/gravity.h"

#include "device/cpu/glsl.h"

#include "simulation/lib/bodies.glsl"

// With this many blocks, 8,192 bodies fill a large GPU, and MAX_BODIES stay within llvmpipe's loop
// budget.
enum { MOST_BLOCKS = 32 };

#define PAIR_COST 0.5 // In the unit of a node's cost.
#define STEP_COST 5.0 // The same, for each pixel of the picture.

typedef struct {
  const GravitySettings *settings;
  Gravity params;
  Map bodies;
  vec4 *texels;
  Body *latest; // The bodies at the last slice. This points into the node's array.
  bool hard;    // Some body's pull on itself could overflow before it cancels.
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
  gravity->bodies =
      map_upload(space, &gravity->texels->x, (Size){BODY_ROW, 2 * gravity->params.rows}, 4);
}

static void download(Workspace *space, GravityState *gravity) {
  const float half = gravity->params.dt / 2;
  map_read(space, gravity->bodies, &gravity->texels->x);
  for (int i = 0; i < gravity->params.count; i++) {
    const vec4 x = gravity->texels[i], v = gravity->texels[gravity->params.rows * BODY_ROW + i];
    gravity->latest[i] =
        (Body){{x.x - half * v.x, x.y - half * v.y, x.z - half * v.z}, {v.x, v.y, v.z}, x.w};
    if (!isfinite(x.x + x.y + x.z + v.x + v.y + v.z))
      simulation_blow_up(space);
  }
}

static void start(Workspace *space, GravityState *gravity) {
  const GravitySettings *settings = gravity->settings;
  const int64_t count = settings->first.count, rows = divide_up(count, BODY_ROW);
  // Each block's pulls take `rows` rows of one texture.
  const int64_t most_blocks = clamp(space->device->max_side / rows, 1, MOST_BLOCKS);
  const int64_t block_rows = divide_up(rows, most_blocks), blocks = divide_up(rows, block_rows);
  gravity->params = (Gravity){
      (int)count,  (int)rows,           (int)block_rows,
      (int)blocks, (float)settings->dt, (float)(settings->softening * settings->softening)};
  gravity->texels = workspace_memory(space, (size_t)rows * 2 * BODY_ROW, sizeof(vec4));
  if (space->failed)
    return;
  Raster *array = &space->result->array;
  raster_free(array); // A run that restarts has one already.
  *array = (Raster){BODY_COLUMNS, count, 1, .channels = 1, .depth = 32};
  space->failed = !raster_allocate(array, space->error);
  if (space->failed)
    return;
  gravity->latest = memcpy(array->samples, settings->first.bodies, (size_t)count * sizeof(Body));
  upload(space, gravity);
}

static void pull_groups(const void *params, Rect rect, int groups[2]) {
  (void)rect;
  const Gravity *gravity = params;
  groups[0] = (int)divide_up(gravity->rows, FORCE_ROWS);
  groups[1] = gravity->blocks;
}

static void step(Workspace *space, GravityState *gravity) {
  _Static_assert(MOST_BLOCKS <= FORCE_FOLD * FORCE_FOLD, "two levels sum all the blocks");
  static const Kernel pull = {KERNEL_OF(gravity_pull), .kind = NODE_PASS,
                              .tuned = {"simulation/gravity_pull.comp", .groups = pull_groups}};
  static const Kernel sum = {KERNEL_OF(gravity_sum), .kind = NODE_PASS, .cost = 2};
  Gravity params = gravity->params;
  const int64_t rows = params.rows;
  Map forces = NULL;
  map_run(space, (MapPass){&pull,
                           &params,
                           {gravity->bodies},
                           {&forces},
                           {BODY_ROW, params.blocks * rows},
                           .defines = gravity->hard ? "#define HARD\n" : NULL,
                           .cost = PAIR_COST * params.block_rows * BODY_ROW});
  if (params.blocks > FORCE_FOLD) {
    const int64_t blocks = divide_up(params.blocks, FORCE_FOLD);
    map_run(space, (MapPass){&sum, &params, {forces}, {&forces}, {BODY_ROW, blocks * rows}});
    params.blocks = (int)blocks;
  }
  map_run(space, (MapPass){&sum,
                           &params,
                           {forces, gravity->bodies},
                           {&gravity->bodies},
                           {BODY_ROW, 2 * rows},
                           .defines = "#define MOVE\n"});
  map_free(&forces);
}

static void simulate(Workspace *space) {
  const GravitySettings *settings = space->node->data;
  GravityState gravity = {settings};
  Sprites sprites = {0};
  start(space, &gravity);
  for (int64_t slice = 0, done = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    while (done < steps_until_slice(space, settings->steps, slice) && !workspace_is_over(space)) {
      step(space, &gravity);
      workspace_count_step(space, ++done, settings->steps);
    }
    if (done > 0)
      download(space, &gravity);
    if (settings->draws && !workspace_is_over(space))
      draw_bodies(space, &sprites,
                  (Bodies){settings->first.count, gravity.latest, settings->first.looks},
                  settings->camera, slice);
  }
}

Image add_gravity(Graph *graph, const GravitySettings *settings) {
  static const Kernel kernel = {
      .name = "gravity", .kind = NODE_GLOBAL, .algorithm = simulate, .needs = NEEDS_OPENGL};
  const Node *node =
      graph_add(graph, (Node){&kernel, .data = graph_copy(graph, settings, sizeof *settings),
                              .gpu_scratch = graph->picture.slices > 1 ? (int)sizeof(vec4) : 0,
                              .size = settings->draws ? (Size){0} : (Size){1, 1}, .channels = 4,
                              .reads = {0, 1}, .cost = STEP_COST * (double)(settings->steps + 1),
                              .bound = INFINITY});
  if (!settings->draws)
    return split_channels(graph, node, 1, NULL);
  return split_channels(graph, node, 3,
                        simulation_check(graph, split_channels(graph, node, 3, NULL)));
}
