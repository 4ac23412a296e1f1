#include "steps/simulation/flow.h"

#include "steps/simulation/multigrid.h"

enum { AXES = 2, OBSTACLE_INPUT = 2 };

typedef struct {
  const FluidSettings *settings;
  Field walls, trace, problem;
  PingPong flow, dye;
  Multigrid pressure;
  Field viscous_edges[AXES];
  Multigrid viscosity[AXES];
} FluidState;

// Most kernels read some field, the walls, and one field more.
static Draw pass(const FluidState *fluid, const char *shader, const char *defines, Field first,
                 Field third) {
  return (Draw){.shader = shader,
                .defines = defines,
                PARAMS_OF(fluid->settings->params),
                .sources = {{first.texture}, {fluid->walls.texture}, {third.texture}}};
}

static void project(Workspace *space, FluidState *fluid, const char *defines) {
  const char *const shader = "simulation/fluid_pressure.glsl";
  workspace_draw(space, fluid->problem,
                 pass(fluid, shader, "#define PROBLEM\n", fluid->flow.front,
                      fluid->pressure.levels[0].diagonal));
  const Field solution = multigrid_solve(space, &fluid->pressure, fluid->problem);
  workspace_advance(space, &fluid->flow, pass(fluid, shader, defines, fluid->flow.front, solution));
}

static const struct {
  const char *edges, *problem, *solution;
} viscous_parts[AXES] = {
    {"#define EDGES\n", "#define PROBLEM\n", NULL},
    {"#define EDGES\n#define AXIS 1\n", "#define PROBLEM\n#define AXIS 1\n", "#define AXIS 1\n"},
};
static const char viscous_shader[] = "simulation/fluid_viscosity.glsl";

static void diffuse(Workspace *space, FluidState *fluid, int axis) {
  Multigrid *solver = &fluid->viscosity[axis];
  Draw problem = pass(fluid, viscous_shader, viscous_parts[axis].problem, fluid->flow.front,
                      solver->levels[0].diagonal);
  problem.sources[1].texture = fluid->viscous_edges[axis].texture;
  workspace_draw(space, fluid->problem, problem);
  const Field solution = multigrid_solve(space, solver, fluid->problem);
  workspace_advance(
      space, &fluid->flow,
      pass(fluid, viscous_shader, viscous_parts[axis].solution, fluid->flow.front, solution));
}

// The solvers learn the walls here, once. No later kernel branches on them but the trace.
static void build_walls(Workspace *space, FluidState *fluid) {
  const FluidSettings *settings = fluid->settings;
  fluid->walls = workspace_field(space, TEXELS_VEC4, space->target.size);
  workspace_draw(space, fluid->walls,
                 (Draw){.shader = "simulation/fluid_walls.glsl",
                        .defines = settings->obstacles ? "#define OBSTACLES\n" : NULL,
                        PARAMS_OF(settings->params),
                        .sources = {space->inputs[OBSTACLE_INPUT]}});
  multigrid_start(space, &fluid->pressure, fluid->walls, false);
  for (int axis = 0; axis < AXES && settings->params.inertia > 0; axis++) {
    const Field edges = fluid->viscous_edges[axis] =
        workspace_field(space, TEXELS_VEC4, space->target.size);
    workspace_draw(
        space, edges,
        pass(fluid, viscous_shader, viscous_parts[axis].edges, fluid->walls, (Field){0}));
    multigrid_start(space, &fluid->viscosity[axis], edges, true);
  }
}

static void pour_dye(Workspace *space, FluidState *fluid) {
  const int first = OBSTACLE_INPUT + fluid->settings->obstacles,
            channels = space->node->input_count - first;
  fluid->dye =
      workspace_ping_pong(space, channels == 1 ? TEXELS_FLOAT : TEXELS_VEC4, space->target.size);
  Draw merge = {.shader = "engine/merge.glsl"};
  for (int i = 0; i < MAX_CHANNELS; i++)
    merge.sources[i] = space->inputs[first + i % channels];
  workspace_draw(space, fluid->dye.front, merge);
}

static void start(Workspace *space, void *state, const void *model_settings) {
  FluidState *fluid = state;
  const FluidSettings *settings = fluid->settings = model_settings;
  build_walls(space, fluid);
  fluid->trace = workspace_field(space, TEXELS_VEC4, space->target.size);
  fluid->problem = workspace_field(space, TEXELS_VEC4, space->target.size);
  fluid->flow = workspace_ping_pong(space, TEXELS_VEC4, space->target.size);
  if (settings->shows == SHOWS_DYE)
    pour_dye(space, fluid);
  workspace_draw(space, fluid->flow.front,
                 (Draw){.shader = "simulation/fluid_start.glsl",
                        .defines = settings->params.swirl > 0 ? "#define CURL\n" : NULL,
                        PARAMS_OF(settings->params),
                        .sources = {space->inputs[0], space->inputs[1], {fluid->walls.texture}}});
  // The first pressure can be so large that a float is too coarse for it. Again, it is small.
  for (int round = 0; round < 2; round++)
    project(space, fluid, "#define FORGET\n");
}

static bool step(Workspace *space, void *state) {
  static const char *const features[2][2] = {
      {NULL, "#define CONFINED\n"},
      {"#define OBSTACLES\n", "#define OBSTACLES\n#define CONFINED\n"}};
  FluidState *fluid = state;
  const FluidSettings *settings = fluid->settings;
  const char *defines = features[settings->obstacles][settings->params.vorticity > 0];
  workspace_draw(
      space, fluid->trace,
      pass(fluid, "simulation/fluid_trace.glsl", defines, fluid->flow.front, (Field){0}));
  if (settings->shows == SHOWS_DYE)
    workspace_advance(
        space, &fluid->dye,
        pass(fluid, "simulation/fluid_dye.glsl", defines, fluid->dye.front, fluid->trace));
  workspace_advance(
      space, &fluid->flow,
      pass(fluid, "simulation/fluid_advect.glsl", defines, fluid->flow.front, fluid->trace));
  for (int axis = 0; axis < AXES && settings->params.inertia > 0; axis++)
    diffuse(space, fluid, axis);
  project(space, fluid, NULL);
  return true;
}

static void show(Workspace *space, void *state, Field picture) {
  static const char *const defines[] = {NULL, "#define VELOCITY\n", "#define FLOW_MAP\n"};
  const FluidState *fluid = state;
  workspace_draw(space, picture,
                 pass(fluid, "simulation/fluid_show.glsl", defines[fluid->settings->shows],
                      fluid->flow.front, fluid->dye.front));
}

const Model fluid_model = {sizeof(FluidState), .pixel_bytes = 360, .start = start, .step = step,
                           .show = show};
